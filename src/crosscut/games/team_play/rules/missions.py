"""Rule 19: a mission runs from its briefing until the GM ends it, the clock fills or the whole squad is down."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.games.team_play.chronicle import BRIEFING, Break
from crosscut.games.team_play.pack import LONGEST_TRACK, MissionPlan
from crosscut.games.team_play.rules import calling, scenes
from crosscut.games.team_play.rules.alternates import replacements
from crosscut.games.team_play.rules.chair import ChairMove, ChairTool
from crosscut.games.team_play.state import Mission, State
from crosscut.games.team_play.view import Screen, View
from crosscut.games.team_play.wording import standing_in_league

Ending = Literal["success", "failure", "late", "wiped-out"]

_ENDINGS: dict[Ending, str] = {
    "success": "The job is done.",
    "failure": "The job is blown.",
    "late": "The clock runs out. The job is blown.",
    "wiped-out": "Nobody is left standing. The job is blown.",
}
_ENDED: dict[Ending, str] = {
    "success": "The job was done.",
    "failure": "The job was blown.",
    "late": "Time ran out, and the job was blown.",
    "wiped-out": "Nobody was left standing, and the job was blown.",
}
_BETWEEN = ("briefing", "retiring")


def brief(step: Step[State], plan: MissionPlan) -> None:
    step.emit(MissionBegan(Mission(plan.id, plan.name, plan.briefing, plan.clock)))
    scenes.begin_next(step)


class Brief(ChairMove, tag="brief"):
    rule, during = 19, ("briefing",)
    mission: str

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.cue in _BETWEEN:
            played = {review.plan for review in view.team.reviews}
            options = [Option(id, name, "again" * (id in played)) for id, name in screen.missions]
            options.sort(key=lambda option: option.hint)
            yield cls.offer("Brief a ready mission", Choice("mission", "Which", tuple(options)))

    def decide(self, step: Step[State]) -> None:
        brief(step, by_id(step.state.pack.missions, self.mission))


class OwnMission(ChairTool, tag="own_mission"):
    rule = 19
    name: str
    words: str
    clock: int

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.cue in _BETWEEN:
            briefing = Text("words", "Briefing", optional=True, long=True)
            clock = Number("clock", "Clock", 0, LONGEST_TRACK, 0, help="The mission fails when it fills. 0 for none.")
            yield cls.offer("Run a mission of your own", Text("name", "Mission"), briefing, clock)

    def decide(self, step: Step[State]) -> None:
        step.emit(MissionBegan(Mission(None, self.name, "", self.clock), self.words))


class MissionBegan(GameEvent, frozen=True, tag="mission-began.1"):
    mission: Mission
    words: Words = ""

    def apply(self, state: State) -> State:
        mission = replace(self.mission, briefing=self.words or self.mission.briefing)
        return replace(state, phase="mission", mission=mission, scene=None, acted=(), outcomes=(), wary=False)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(self.mission.name, "heading", rule=19, detail=Break.CHAPTER)
        if (briefing := self.mission.briefing) or self.words:
            yield Line(briefing or BRIEFING, quote=self.words, story=briefing)


class EndMission(ChairMove, tag="end_mission"):
    during = ("last-scene",)
    outcome: Ending
    words: str = ""

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.phase == "mission":
            outcomes = Option("success", "The job is done"), Option("failure", "The job is blown")
            won = not view.scene or view.scene.won
            words = Text("words", "What comes of it?", optional=True, long=True, placeholder=screen.endings[not won])
            yield cls.offer("End the mission", words, Choice("outcome", "How", outcomes, None if won else "failure"))

    def decide(self, step: Step[State]) -> None:
        end(step, self.outcome, self.words)


def settle(step: Step[State]) -> None:
    state, mission = step.state, step.state.mission
    if state.phase != "mission" or not mission:
        return
    if out := [who.id for who in state.squad if who.out]:
        cast.put_back(step, *out)
    if mission.clock and mission.ticks >= mission.clock:
        end(step, "late")
    elif (
        out
        and state.cast.in_play
        and not state.able
        and not any(replacements(state, s.id) for s in state.seats.players)
    ):
        end(step, "wiped-out")


def end(step: Step[State], outcome: Ending, words: str = "") -> None:
    if step.state.call:
        calling.end(step)
    cast.put_back(step, *step.state.cast.in_play)
    step.emit(EndingTold(outcome, words) if words else MissionEnded(outcome))


class MissionEnded(GameEvent, frozen=True, tag="mission-ended.1"):
    outcome: Ending

    def _story(self, state: State) -> str:
        plan = state.plan
        return (plan.success if self.outcome == "success" else plan.failure) if plan else ""

    def apply(self, state: State) -> State:
        ending = _ENDINGS[self.outcome], self._story(state)
        state = replace(state.with_mission(success=self.outcome == "success"), ending=ending, suggestions=())
        return replace(state, phase="debrief", scene=None, openings=(), outcomes=(), chosen={}, wary=False)

    def lines(self, state: State) -> Iterator[Line]:
        how, story = state.ending
        yield Line("Debrief", "heading")
        yield Line(f"{how} {story}".strip(), story=story or _ENDED[self.outcome], detail=Break.ALONE)


class EndingTold(MissionEnded, frozen=True, tag="ending-told.1"):
    """The GM's own ending, in place of the mission's."""

    words: Words = ""

    def _story(self, state: State) -> str:
        return self.words

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("Debrief", "heading")
        yield Line(_ENDINGS[self.outcome], quote=self.words, story=_ENDED[self.outcome], detail=Break.ALONE)


class Retire(ChairMove, tag="retire"):
    during = ("retiring",)

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.cue in _BETWEEN:
            yield cls.offer("End the campaign", confirm="The team disbands, and the game is over.")

    def decide(self, step: Step[State]) -> None:
        step.emit(Retired())
        step.emit(Ended())


class Retired(GameEvent, frozen=True, tag="retired.1"):
    def lines(self, state: State) -> Iterator[Line]:
        text = f"{state.team.name} disbands, {standing_in_league(state.team)}."
        yield Line(text, "moment", story="And there the books were closed.", bare="")
