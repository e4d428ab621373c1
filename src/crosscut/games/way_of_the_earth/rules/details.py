"""Rules 19 and 23: anyone adds a detail to the space, the GM weighs it, and it counts on one roll."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.games.way_of_the_earth.chronicle import NARRATED
from crosscut.games.way_of_the_earth.rules.base import Aside, SceneEvent, SceneTool, with_scene
from crosscut.games.way_of_the_earth.state import Detail, State
from crosscut.games.way_of_the_earth.view import View

MOST_DETAILS = 30
_WEIGHTS = Option(1, "+1"), Option(0, "Colour"), Option(-1, "−1"), Option("strike", "Strike it")


def with_detail(state: State, text: str, bonus: int, by: SeatId | None = None) -> State:
    detail = Detail(state.details_made + 1, text, bonus, by)
    return with_scene(replace(state, details_made=detail.number), details=(*state.now.details, detail))


class AddDetail(Aside, tag="add_detail"):
    text: str
    bonus: int

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.playing and len(view.now.details) < MOST_DETAILS:
            # One unused advantage each, so that a table with a bot GM has a limit too.
            helped = not view.chair and any(d.by == view.you and d.bonus > 0 and not d.used for d in view.now.details)
            options = (Option(1, "Helps", "+1 on a roll"),) * (not helped)
            options += (
                Option(0, "Just colour"),
                Option(-1, "Hinders", "−1 on a roll" if view.volunteered else "−1 on the next roll"),
            )
            text = Text("text", "What else is here?", placeholder="Candles on the tables")
            yield cls.offer("Add a detail", text, Choice("bonus", "It", options), when=view.now.number, rule=19)

    def decide(self, step: Step[State]) -> None:
        step.emit(DetailAdded(step.seat, self.text, self.bonus))


class DetailAdded(SceneEvent, frozen=True, tag="detail-added.1"):
    by: SeatId
    text: Words
    bonus: int

    def apply(self, state: State) -> State:
        return with_detail(state, self.text, self.bonus, self.by)

    def lines(self, state: State) -> Iterator[Line]:
        bonus = f" ({signed(self.bonus)})" if self.bonus else ""
        text = f"{state.seats.name(self.by)} adds to the space{bonus}:"
        yield Line(text, quote=self.text, rule=19, detail=NARRATED)


class WeighDetail(SceneTool, tag="weigh_detail"):
    number: int
    bonus: int | Literal["strike"]

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        for detail in view.now.details:
            weight = Choice("bonus", "It gives", _WEIGHTS, detail.bonus)
            yield editing(cls.offer("Weigh it", weight, about={"number": detail.number}, rule=19))

    def decide(self, step: Step[State]) -> None:
        step.emit(DetailWeighed(self.number, None if self.bonus == "strike" else self.bonus))


class DetailWeighed(SceneEvent, frozen=True, tag="detail-weighed.1"):
    number: int
    # None strikes it out.
    bonus: int | None

    def apply(self, state: State) -> State:
        kept = (each for each in state.now.details if each.number != self.number or self.bonus is not None)
        details = (replace(d, bonus=self.bonus, used=False) if d.number == self.number else d for d in kept)
        return with_scene(state, details=tuple(details))

    def lines(self, state: State) -> Iterator[Line]:
        verdict = "strikes a detail" if self.bonus is None else f"makes a detail worth {signed(self.bonus)}"
        yield Line(f"The GM {verdict}.", "note", rule=19)


class DetailUsed(SceneEvent, frozen=True, tag="detail-used.1"):
    number: int

    def apply(self, state: State) -> State:
        details = (replace(each, used=True) if each.number == self.number else each for each in state.now.details)
        return with_scene(state, details=tuple(details))
