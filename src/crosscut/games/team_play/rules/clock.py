"""Rule 19: a mission's clock."""

from collections.abc import Iterator

from crosscut.engine.editing import editing
from crosscut.engine.fields import Number
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.state import Change, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import corrected


class CorrectClock(Move, tag="correct_clock"):
    ticks: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.phase == "mission" and (mission := view.mission) and mission.clock:
            yield editing(cls.offer("Correct the clock", Number("ticks", "To", 0, mission.clock - 1, mission.ticks)))

    def decide(self, step: Step[State]) -> None:
        assert step.state.mission
        step.emit(ClockChanged(step.state.mission.ticks, self.ticks, step.seat))


class ClockChanged(GameEvent, frozen=True, tag="clock-changed.1"):
    before: int
    after: int
    # Who corrected it, if this is a correction.
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        state = state if self.by else state.noting(Change("clock", self.after - self.before))
        return state.with_mission(ticks=self.after)

    def lines(self, state: State) -> Iterator[Line]:
        if self.by:
            yield corrected(state, self.by, "the clock", self.before, self.after)
        elif mission := state.mission:
            story = "Time was getting short." * (2 * self.before <= mission.clock < 2 * self.after)
            yield Line(f"Time slips: the clock is at {self.after} of {mission.clock}.", rule=19, story=story)
