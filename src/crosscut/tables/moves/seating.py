"""Sitting down, names, bots, the GM's chair, and the start."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut import limits
from crosscut.engine import match
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import CameBack, GmChanged, Seat, SeatId, SeatRenamed, Seats, SeatTaken
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key
from crosscut.errors import Gone, Invalid, Refused
from crosscut.tables.draft import Draft, gm_in_person
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove, seat_choice
from crosscut.tables.state import TableState
from crosscut.tables.table import Setting, Table

BOT_NAMES = ("Wren", "Finch", "Rook", "Lark", "Heron", "Swift", "Plover", "Teal", "Kite", "Tern")
SEATS_EVER = 100


class Reclaimed(TableEvent, frozen=True, tag="table.reclaimed.1"):
    seat: SeatId

    def apply(self, state: TableState) -> TableState:
        return replace(state, unclaimed=state.unclaimed - {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{seats.name(self.seat)}’s seat is taken up on a new device.", "note")


def no_room(table: Table | Setting) -> str | None:
    if len(table.seats.seated) >= table.game.max_seats:
        return f"The table is full: {table.game.name} seats {table.game.max_seats}."
    if len(table.seats.ever) >= SEATS_EVER:
        return f"The limit is {SEATS_EVER} seats over a table’s life, counting those who have left. Open a new table."
    return None


def namesakes(seats: Seats, name: str) -> list[Seat]:
    """Those at the table whose names look like this one. An old table may have twins, so the very same is first."""
    alike = [seat for seat in seats.seated if alike_key(seat.name) == alike_key(name)]
    return sorted(alike, key=lambda seat: seat.name != name)


def _check_visible(name: str) -> None:
    if not alike_key(name):
        raise Invalid("Your name: this needs a letter or a sign that others can see.")


def join(draft: Draft, name: str) -> None:
    """Seats a person, and makes that seat the draft's."""
    for seat in namesakes(draft.seats, name):
        if seat.id in draft.state.unclaimed:
            draft.seat = seat.id
            draft.emit(Reclaimed(seat.id))
            if seat.away:
                draft.emit(CameBack(seat.id))
            return
    if draft.state.locked:
        raise Gone("The table is locked. Ask the host to unlock it.")
    draft.seat = sit(draft, name)


def sit(draft: Draft, name: str, *, bot: bool = False) -> SeatId:
    if reason := no_room(draft.table):
        raise Gone(reason)
    _check_visible(name)
    taken = {alike_key(seat.name) for seat in draft.seats.seated}
    numbered = (f"{name[: limits.NAME - 3]} {n}" for n in range(2, len(taken) + 2))
    seat = match.seat_id(len(draft.seats.ever))
    draft.emit(SeatTaken(seat, next(n for n in (name, *numbered) if alike_key(n) not in taken), bot))
    return seat


def sit_bot(draft: Draft) -> SeatId:
    count = sum(seat.bot for seat in draft.seats.ever)
    return sit(draft, BOT_NAMES[count % len(BOT_NAMES)], bot=True)


def start(draft: Draft) -> None:
    step = Step(draft.match, draft.seat, draft.dice)
    match.start(draft.game, step)
    draft.take(step)


def _arranges(at: Place) -> bool:
    return not at.table.match.over and (at.hosting or at.seat == at.seats.gm)


class ChangeName(TableMove, tag="change_name"):
    name: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        hint, now = "Earlier lines keep the old one.", today({}, name=at.seats.name(at.seat))
        yield cls.offer("Change my name", Text("name", "Call me"), hint=hint, edits=(now,))

    def decide(self, draft: Draft) -> None:
        _check_visible(self.name)
        if any(seat.id != draft.seat for seat in namesakes(draft.seats, self.name)):
            raise Refused(f"Someone here is already called {self.name}.")
        if self.name != (was := draft.seats.name(draft.seat)):
            draft.emit(SeatRenamed(draft.seat, was, self.name))


class Start(TableMove, tag="start"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if _arranges(at) and not at.table.match.started:
            yield cls.offer("Start the game", blocked=match.cannot_start(at.table.game, at.table.match))

    def decide(self, draft: Draft) -> None:
        start(draft)


class AddBot(TableMove, tag="add_bot"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if _arranges(at):
            yield cls.offer("Add a bot", blocked=no_room(at.table))

    def decide(self, draft: Draft) -> None:
        sit_bot(draft)


class HandGm(TableMove, tag="hand_gm"):
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        seats, started = at.seats, at.table.match.started
        # Once there are secrets, a host who took the chair from a GM in person would see them.
        may_move_chair = at.seat == seats.gm or not started or (seats.gm is not None and seats[seats.gm].gone)
        if _arranges(at) and at.heirs and may_move_chair:
            prepared = at.seat == seats.gm and at.table.preparation and at.table.preparation.authors
            secrets = (started and gm_in_person(seats)) or prepared
            confirm = "The new GM will see whatever the GM sees." if secrets else ""
            yield cls.offer("Pass the GM’s chair", seat_choice("To", at.heirs), confirm=confirm, whom="seat")

    def decide(self, draft: Draft) -> None:
        # Refused, and not withheld, so that the host's page does not change when the GM prepares.
        gm = draft.seats.gm
        if gm and gm != draft.seat and gm in draft.table.preparation.authors and not draft.seats[gm].gone:
            raise Refused(f"The chair comes with what has been prepared, so ask {draft.seats.name(gm)} to pass it.")
        draft.emit(GmChanged(self.seat))
