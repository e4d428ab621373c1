"""No numbered rule: a way past whatever the table is waiting for."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import flow
from crosscut.games.way_of_the_earth.pack import Opening
from crosscut.games.way_of_the_earth.rules.breaks import finish_resting, take_break
from crosscut.games.way_of_the_earth.rules.calls import Called, set_call
from crosscut.games.way_of_the_earth.rules.framing import past
from crosscut.games.way_of_the_earth.rules.rolls import RollsDropped
from crosscut.games.way_of_the_earth.rules.scenes import EndScene
from crosscut.games.way_of_the_earth.rules.sessions import SessionBegan
from crosscut.games.way_of_the_earth.state import OTHER, Call, Stage, State
from crosscut.games.way_of_the_earth.view import View

_LABELS = {
    "session": "Skip to the next session",
    "rolls": "Drop the rolls that are waiting",
    "follow": "Skip to a round of calls",
    "rest": "Skip the rest of the break",
    "call": "Skip this call",
    "scene": "Skip the rest of the scene",
    "travel": "Skip the choice: travel casually",
    "cut": "Skip to a quick cut",
    "between": "Skip the next ready scene",
}


def _skipped(due: str, stage: Stage, call: Call) -> str:
    if due in ("players", "foes") and call.kind != "open":
        return "call"
    return due if due in ("session", "rolls", "follow", "rest") else stage


class Skip(Move, tag="skip"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if (what := _skipped(view.due, view.stage, view.call)) != "between" or view.scenes_to_come:
            yield cls.offer(_LABELS[what], when=(view.session, view.due, view.call.number, view.scenes_to_come))

    def decide(self, step: Step[State]) -> None:
        state, call = step.state, step.state.call
        match _skipped(flow.due(state), state.stage, call):
            case "session":
                step.emit(SessionBegan())
            case "rolls":
                step.emit(RollsDropped(tuple(roll.character for roll in state.pending), step.seat))
            case "follow":
                set_call(step, Opening("round", call.favoured or OTHER[call.side]))
            case "rest":
                finish_resting(step)
            case "call":
                passed = replace(call, left=0) if call.kind == "strong" else replace(call, side=OTHER[call.side])
                step.emit(Called(replace(passed, previous=call.side, near=None, last=(), number=call.number + 1)))
            case "scene":
                EndScene("open").decide(step)
            case "travel" if state.travel:
                take_break(step, state.travel.length, "casual", state.travel.possessions)
            case "cut":
                take_break(step, "quick", "rest", False)
            case _:
                step.emit(ScriptSkipped(step.seat))


class ScriptSkipped(GameEvent, frozen=True, tag="script-skipped.1"):
    by: SeatId

    def apply(self, state: State) -> State:
        return replace(past(state, state.to_come[0]) if state.to_come else state, late=False)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.seats.name(self.by)} skips a ready scene.", "note")
