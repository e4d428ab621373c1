"""What the binder's moves share. They name things by id, so that no offer grows with the binder or betrays it."""

import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from crosscut.binder.state import TABLE, Binder, Card, Kept, List, T
from crosscut.engine.events import ERASED
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.names import check_visible
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove, seat_options
from crosscut.tables.state import TableState

CARD = Text("card", "The card’s id")
LIST = Text("list", "The list’s id")


class BinderMove(TableMove):
    pass


class BinderEvent(TableEvent, frozen=True):
    id: str

    def apply(self, state: TableState) -> TableState:
        return replace(state, binder=self.change(state.binder))

    def change(self, binder: Binder) -> Binder:
        raise NotImplementedError


def new_id() -> str:
    return secrets.token_hex(6)


def _found(things: dict[str, Kept[T]], id: str, seat: SeatId, what: str, own: bool) -> Kept[T]:
    """One that is hidden gets the same answer as one that does not exist."""
    kept = things.get(id)
    if kept is None or kept.known_since(seat) is None:
        raise Refused(f"That {what} is not in your binder. It may have been thrown away.")
    if own and kept.keeper != seat:
        raise Refused(f"Only its keeper can do that with a {what}.")
    return kept


def card_for(draft: Draft, id: str, *, own: bool = True) -> Card:
    return _found(draft.state.binder.cards, id, draft.seat, "card", own)


def list_for(draft: Draft, id: str, *, own: bool = True) -> List:
    return _found(draft.state.binder.lists, id, draft.seat, "list", own)


def check_room(things: Iterable[Kept[T]], seat: SeatId, more: int, most: int, what: str) -> None:
    if sum(kept.keeper == seat and kept.text.title != ERASED for kept in things) + more > most:
        raise Refused(f"The limit is {most:,} {what} in one person’s binder. Throw some away first.")


def check_title(title: str) -> None:
    check_visible(title)
    if title == ERASED:
        raise Refused(f"“{ERASED}” marks what is gone. Give another title.")


def readers(at: Place, label: str) -> Choice:
    return Choice("seat", label, (Option(TABLE, "The whole table"), *seat_options(at.people)))


def reader_named(seats: Seats, reader: str) -> str:
    return "the table" if reader == TABLE else seats.name(reader)


def between(keeper: SeatId, reader: str) -> frozenset[SeatId] | None:
    """The audience of a line about showing something."""
    return None if reader == TABLE else frozenset({keeper, reader})
