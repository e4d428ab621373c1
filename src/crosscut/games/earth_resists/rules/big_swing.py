"""Rule 8: the campaign ends in one last effort, for which intel buys dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Flag
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.radio import OperativeEvent
from crosscut.games.earth_resists.rules.weeks import begin_week
from crosscut.games.earth_resists.state import Ending, Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch

# What the agents leave for a squad that is still fighting.
SQUADS_SHARE = 2
ENDINGS: dict[Ending, str] = {"defeat": "Earth falls", "truce": "A bitter truce", "victory": "Earth is free"}


class Finale(Move, tag="finale"):
    rule, during = 8, ("debrief",)

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.plays and (view.world.week >= view.world.numbers.finale_from or not view.may_wait):
            confirm = "This is the last mission of the war, won or lost."
            yield cls.offer("Take the big swing", when=view.world.week, confirm=confirm)

    def decide(self, step: Step[State]) -> None:
        begin_week(step, finale=True)


class SpendIntel(Order, tag="spend_intel"):
    rule = 8

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        usable = view.world.finale and view.world.intel and not op.intel and view.lit.has_roll_for(op)
        return cls.order(view, op, "Spend 1 intel", hint="+1 die on the next roll.") if usable else None

    def decide(self, step: Step[State]) -> None:
        step.emit(IntelSpent(self.who, step.state.intel - 1))


class Boosted(Order, kw_only=True):
    """An order that rolls. In the big swing it spends intel too, unless its player says otherwise."""

    intel: bool = False

    @classmethod
    def boost(cls, view: View, op: Operative) -> tuple[Operative, tuple[Flag, ...]]:
        """The character as they will roll by default, and the blank that changes it."""
        if not (view.world.finale and view.world.intel) or op.intel:
            return op, ()
        spare = view.spotlight == "skirmish" or view.world.intel > SQUADS_SHARE or view.skirmish not in view.running
        return replace(op, intel=spare), (Flag("intel", f"Spend 1 of {view.world.intel} intel, for a die", spare),)

    def decide(self, step: Step[State]) -> None:
        if self.intel:
            SpendIntel(self.who).decide(step)
        super().decide(step)


class IntelSpent(OperativeEvent, frozen=True, tag="intel-spent.1"):
    left: int

    def apply(self, state: State) -> State:
        return replace(state.with_operative(self.who, intel=True), intel=self.left)

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"{state.name_of(self.who)} spends 1 intel, leaving {self.left}.", 8)


def end_war(step: Step[State]) -> None:
    step.emit(WarEnded(list(ENDINGS)[sum(bool(m and m.won) for m in (step.state.skirmish, step.state.shadow))]))
    step.emit(Ended())


class WarEnded(GameEvent, frozen=True, tag="war-ended.1"):
    ending: Ending

    def apply(self, state: State) -> State:
        return replace(state, phase="ended", ending=self.ending)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(ENDINGS[self.ending], "heading", rule=8)
        text = getattr(state.pack.prompts, self.ending) or ENDINGS[self.ending]
        yield Line(text, "moment", story=text)
