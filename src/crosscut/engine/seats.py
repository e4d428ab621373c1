"""Who is at the table. A seat is a person or a bot, never a character."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import Event

SeatId = str
BOT = "bot"
_WHOLE_GAME = frozenset({"game"})


class Seat(Struct, frozen=True):
    id: SeatId
    name: str
    bot: bool = False
    away: bool = False
    # Who plays for the seat while it is away: another seat, `BOT`, or nobody.
    lent_to: str | None = None
    gone: bool = False

    @property
    def present(self) -> bool:
        """Whether someone answers for this seat. Rotations skip it otherwise."""
        return not self.gone and (not self.away or self.lent_to is not None)

    @property
    def in_person(self) -> bool:
        return not (self.bot or self.away or self.gone)

    @property
    def automated(self) -> bool:
        """Whether a bot makes all of this seat's moves."""
        return self.bot or self.gone or self.lent_to == BOT


class Seats(Struct, frozen=True, cache_hash=True, dict=True):
    # Everyone who ever sat down, in order, so that old lines can still name them.
    ever: tuple[Seat, ...] = ()
    gm: SeatId | None = None

    def __getitem__(self, id: SeatId) -> Seat:
        for seat in self.ever:
            if seat.id == id:
                return seat
        raise KeyError(id)

    def name(self, id: SeatId) -> str:
        return self.names[id]

    # Rules ask for these on every move, and seats seldom change.

    @cached_property
    def names(self) -> dict[SeatId, str]:
        return {seat.id: seat.name for seat in self.ever}

    @cached_property
    def absent(self) -> frozenset[SeatId]:
        return frozenset([seat.id for seat in self.ever if not seat.present])

    @cached_property
    def away(self) -> frozenset[SeatId]:
        return frozenset([seat.id for seat in self.ever if seat.away])

    @cached_property
    def seated(self) -> tuple[Seat, ...]:
        return tuple([seat for seat in self.ever if not seat.gone])

    @cached_property
    def players(self) -> tuple[Seat, ...]:
        """Everyone seated but the GM."""
        return tuple([seat for seat in self.ever if not seat.gone and seat.id != self.gm])

    def people_first(self, ids: Sequence[SeatId]) -> list[SeatId]:
        """Bots leave a choice to people whenever people can make it."""
        return [id for id in ids if not self[id].automated] or list(ids)

    def after(self, id: SeatId | None) -> tuple[Seat, ...]:
        """The seats present, going left from this one and ending with it."""
        start = 0 if id is None else self.ever.index(self[id]) + 1
        return tuple([seat for seat in self.ever[start:] + self.ever[:start] if seat.present])


class GameState(Struct, frozen=True, kw_only=True):
    """What the engine keeps in every game's state."""

    seats: Seats = Seats()
    started: bool = False
    over: bool = False

    def everything(self) -> frozenset[str]:
        """What an event touches unless it says otherwise. It must include all that any open event can touch."""
        return _WHOLE_GAME


S = TypeVar("S", bound=GameState)


def _changed(state: S, id: SeatId, **changes: object) -> S:
    ever = tuple(replace(seat, **changes) if seat.id == id else seat for seat in state.seats.ever)
    return replace(state, seats=replace(state.seats, ever=ever))


class SeatEvent(Event, frozen=True):
    """The engine's own events. The table narrates them."""


class SeatTaken(SeatEvent, frozen=True, tag="seat.taken.1"):
    seat: SeatId
    name: str
    bot: bool = False

    def apply(self, state: S) -> S:
        ever = (*state.seats.ever, Seat(self.seat, self.name, self.bot))
        return replace(state, seats=replace(state.seats, ever=ever))


class SeatRenamed(SeatEvent, frozen=True, tag="seat.renamed.1"):
    seat: SeatId
    was: str
    name: str

    def apply(self, state: S) -> S:
        return _changed(state, self.seat, name=self.name)


class SeatLeft(SeatEvent, frozen=True, tag="seat.left.1"):
    seat: SeatId

    def apply(self, state: S) -> S:
        return _changed(state, self.seat, gone=True, away=False, lent_to=None)


class SteppedAway(SeatEvent, frozen=True, tag="seat.away.1"):
    seat: SeatId
    lent_to: str | None = None

    def apply(self, state: S) -> S:
        return _changed(state, self.seat, away=True, lent_to=self.lent_to)


class CameBack(SeatEvent, frozen=True, tag="seat.back.1"):
    seat: SeatId

    def apply(self, state: S) -> S:
        return _changed(state, self.seat, away=False, lent_to=None)


class GmChanged(SeatEvent, frozen=True, tag="seat.gm.1"):
    seat: SeatId

    def apply(self, state: S) -> S:
        return replace(state, seats=replace(state.seats, gm=self.seat))


class Started(SeatEvent, frozen=True, tag="game.started.1"):
    def apply(self, state: S) -> S:
        return replace(state, started=True)


class Ended(SeatEvent, frozen=True, tag="game.ended.1"):
    def apply(self, state: S) -> S:
        return replace(state, over=True)
