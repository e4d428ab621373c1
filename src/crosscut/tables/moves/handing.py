"""Cards and lists changing hands: brought in from a file or the last table, handed over, or thrown away."""

from collections.abc import Iterator, Sequence
from itertools import chain

import msgspec
from msgspec.structs import replace

from crosscut import limits
from crosscut.binder.contents import Contents
from crosscut.binder.state import Binder, Card, List
from crosscut.engine.events import ERASED
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft, Rewording
from crosscut.tables.moves.base import Place, seat_choice
from crosscut.tables.moves.binder_base import BinderEvent, BinderMove, card_for, check_room, list_for, new_id
from crosscut.tables.moves.cards import CardWritten
from crosscut.tables.moves.lists import ListWritten
from crosscut.tables.state import TableState

# What a file is stored in, so that other tables' moves can go between the parts.
PART_BYTES = 128 * 1024
PART_EVENTS = 200


def not_yet_kept(binder: Binder, seat: SeatId, contents: Contents) -> Contents:
    """So that bringing the same file twice, or again after a failure, doubles nothing. Refuses what would not fit."""
    own = binder.seen_by(seat).own
    kept = {*own.cards, *own.lists}
    cards, lists = dict.fromkeys(contents.cards), dict.fromkeys(contents.lists)
    fresh = Contents(tuple(c for c in cards if c not in kept), tuple(c for c in lists if c not in kept))
    _check_room(binder, seat, len(fresh.cards), len(fresh.lists))
    return fresh


def in_parts(seat: SeatId, contents: Contents) -> Iterator[list[BinderEvent]]:
    part, size = list[BinderEvent](), 0
    cards = (CardWritten(new_id(), seat, text) for text in contents.cards)
    for event in chain[BinderEvent](cards, (ListWritten(new_id(), seat, text) for text in contents.lists)):
        part.append(event)
        size += len(msgspec.json.encode(event))
        if size >= PART_BYTES or len(part) >= PART_EVENTS:
            yield part
            part, size = [], 0
    if part:
        yield part


def add(draft: Draft, part: Sequence[BinderEvent]) -> None:
    cards = [event for event in part if isinstance(event, CardWritten)]
    _check_room(draft.state.binder, draft.seat, len(cards), len(part) - len(cards))
    draft.pictures += filter(None, (card.text.picture for card in cards))
    for event in part:
        draft.emit(event)


def _check_room(binder: Binder, seat: SeatId, cards: int, lists: int) -> None:
    check_room(binder.cards.values(), seat, cards, limits.CARDS, "cards")
    check_room(binder.lists.values(), seat, lists, limits.LISTS, "lists")


def _own(draft: Draft, id: str) -> Card | List:
    kept = draft.state.binder.lists.get(id)
    return list_for(draft, id) if kept and kept.known_since(draft.seat) is not None else card_for(draft, id)


class HandOver(BinderMove, tag="hand_over"):
    id: str
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.people:
            which = Text("id", "A card’s or a list’s id", optional=True, help="With none, all that you keep.")
            confirm = "They will read all of it, backs too, and only they can hand it back."
            yield cls.offer("Hand it over", which, seat_choice("To", at.people), confirm=confirm, whom="seat")

    def decide(self, draft: Draft) -> None:
        seen = draft.state.binder.seen_by(draft.seat)
        every = [card.id for card in seen.cards if card.own] + [listed.id for listed in seen.lists if listed.own]
        ids = [_own(draft, self.id).id] if self.id else every
        if not ids:
            raise Refused("You keep no cards or lists.")
        # The taker's limit is not checked, as a refusal would tell how much they keep.
        for id in ids:
            draft.emit(HandedOver(id, draft.seat, self.seat, len(ids) if id == ids[-1] else 0))


class HandedOver(BinderEvent, frozen=True, tag="table.handed-over.1"):
    """Whoever gave it can still see its face."""

    by: SeatId
    to: SeatId
    # How many went together, on the last of them.
    together: int = 0

    def change(self, binder: Binder) -> Binder:
        return binder.with_(replace(binder[self.id], keeper=self.to), self.to)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        if self.together:
            what = table.binder[self.id].text.title if self.together == 1 else f"{self.together:,} cards and lists"
            text = f"{seats.name(self.by)} hands {seats.name(self.to)} {what}."
            yield Line(text, "private", only=only(self.by, self.to), card=self.id if self.together == 1 else "")


class ThrowAway(BinderMove, tag="throw_away"):
    id: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        confirm = "It will be gone for everyone, for good, with its picture and every earlier draft."
        yield cls.offer("Throw it away", Text("id", "A card’s or a list’s id"), confirm=confirm)

    def decide(self, draft: Draft) -> None:
        draft.rewording = Rewording(draft.seat, ERASED, kept=_own(draft, self.id).id)
