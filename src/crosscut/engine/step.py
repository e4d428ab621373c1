"""One move being decided: the rules roll dice and emit events through this."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from crosscut.dice.sources import Dice
from crosscut.engine.events import Event
from crosscut.engine.seats import S, SeatId

T = TypeVar("T")


class Throw(Struct, frozen=True):
    """A handful of dice. `by` may roll them for real; with nobody named, they are the server's."""

    count: int
    sides: int
    by: SeatId | None = None
    label: str = ""


class Step(Generic[S]):
    __slots__ = ("dice", "events", "rolled", "seat", "state")

    def __init__(self, state: S, seat: SeatId, dice: Dice) -> None:
        self.state = state
        self.seat = seat
        self.dice = dice
        self.events: list[Event] = []
        self.rolled = False

    def emit(self, event: Event) -> None:
        """Records the event, and brings `state` up to date with it."""
        self.state = event.apply(self.state)
        self.events.append(event)

    def throw(self, *throws: Throw) -> list[tuple[int, ...]]:
        """Rolls several handfuls at one moment, so that people with real dice need not wait in line."""
        self.rolled = True
        return [self.dice.roll(throw.count, throw.sides) for throw in throws]

    def roll(self, count: int, sides: int, by: SeatId | None = None, label: str = "") -> tuple[int, ...]:
        """Leave out `by` for anything secret: the whole table sees who is asked for real dice."""
        return self.throw(Throw(count, sides, by, label))[0]

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(1, len(items))[0] - 1] if len(items) > 1 else items[0]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Scripted dice that all show 1 keep the order."""
        left = list(items)
        return [left.pop(self.pick(range(len(left)))) for _ in items]
