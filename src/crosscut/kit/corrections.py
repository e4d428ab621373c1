"""Correcting any number on a small game's board."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.kit.moves import Move
from crosscut.kit.state import State, Value, numbers_of

LARGEST = 1_000_000


def _numbers(state: State) -> dict[str, tuple[Value, SeatId | None, int]]:
    """Each with whose it is and what it stands at, by the value that picks it in a form."""
    found: dict[str, tuple[Value, SeatId | None, int]] = {}
    for value in numbers_of(type(state)):
        held = getattr(state, value.name)
        for seat, now in held.items() if value.each_seat else [(None, held)]:
            found[f"{value.name}.{seat}" if seat else value.name] = value, seat, now
    return found


def _called(state: State, label: str, seat: SeatId | None) -> str:
    return f"{label} for {state.seats.names.get(seat, seat)}" if seat else label


class CorrectNumber(Move, tag="correct_number"):
    which: str
    number: int

    @classmethod
    def corrections(cls, view: State) -> Iterator[Offer]:
        if numbers := _numbers(view):
            options = tuple(Option(key, _called(view, value.label, seat)) for key, (value, seat, _) in numbers.items())
            edits = tuple(today({"which": key}, number=now) for key, (_, _, now) in numbers.items())
            fields = Choice("which", "Which", options), Number("number", "To", -LARGEST, LARGEST)
            yield cls.offer("Correct a number", *fields, edits=edits)

    def decide(self, step: Step[State]) -> None:
        value, seat, before = _numbers(step.state)[self.which]
        if value.most is not None and not 0 <= self.number <= value.most:
            raise Refused(f"{value.label} runs from 0 to {value.most}.")
        step.emit(NumberCorrected(step.seat, value.name, value.label, seat, before, self.number))


class NumberCorrected(GameEvent, frozen=True, tag="kit.corrected.1"):
    by: SeatId
    name: str
    label: str
    seat: SeatId | None
    before: int
    after: int

    def apply(self, state: State) -> State:
        after = {**getattr(state, self.name), self.seat: self.after} if self.seat else self.after
        return replace(state, **{self.name: after})

    def lines(self, state: State) -> Iterator[Line]:
        what = _called(state, self.label, self.seat)
        yield Line(f"{state.name_of(self.by)} corrects {what} from {self.before} to {self.after}.")
