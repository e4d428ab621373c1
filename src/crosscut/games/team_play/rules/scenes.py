"""Rule 19: a scene is won by making the steps to its goal, or by putting every foe down."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line, Style
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import filled
from crosscut.games.team_play.chronicle import GM_SAYS, Break, Offered
from crosscut.games.team_play.pack import LONGEST_TRACK, MOST_FOES, ScenePlan, Stat
from crosscut.games.team_play.rules.chair import ChairMove, ChairTool
from crosscut.games.team_play.rules.foes import joining
from crosscut.games.team_play.state import Change, Scene, State
from crosscut.games.team_play.view import Screen, View
from crosscut.games.team_play.wording import corrected

_GAINED = (
    "{name} gained ground.",
    "That got them a little further.",
    "It was slow going, but {name} was getting there.",
    "{name} waved the others up.",
    "One more thing was behind them.",
)
_WON = ("{name} saw it through.", "And with that, {name} had done it.", "{name} gave the all clear.")


def planned(state: State) -> ScenePlan | None:
    """The mission's next scene, if it has one."""
    plan, played = state.plan, state.mission.scenes_played if state.mission else 0
    return plan.scenes[played] if plan and played < len(plan.scenes) else None


def begin_next(step: Step[State]) -> None:
    state, plan = step.state, planned(step.state)
    assert plan
    foes = joining((), [by_id(state.pack.foes, id) for id in plan.foes])
    scene = Scene(state.tally.scenes + 1, plan.name, plan.text, plan.goal, plan.stat, plan.steps, plan.beats, foes=foes)
    step.emit(SceneBegan(scene, planned=True))


class NextScene(ChairMove, tag="next_scene"):
    rule, during = 19, ("next-scene",)

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if plan := screen.next_scene if view.phase == "mission" else None:
            scene = view.scene
            confirm = "This scene is not won, and there is no going back to it." * bool(scene and not scene.won)
            yield cls.offer(f"Next: {plan.name}", when=scene.number if scene else 0, hint=plan.text, confirm=confirm)

    def decide(self, step: Step[State]) -> None:
        begin_next(step)


class Frame(ChairTool, tag="frame"):
    rule = 19
    name: str
    words: str
    goal: str
    stat: Stat
    steps: int
    kind: str
    count: int

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.phase == "mission":
            yield cls.offer(
                "Frame a scene of your own",
                Text("name", "Scene"),
                Text("words", "What they see", optional=True, long=True),
                Text("goal", "Goal", "Get through"),
                Choice("stat", "Pushing on takes", tuple(Option(stat.id, stat.name) for stat in view.stats), "nerve"),
                Number(
                    "steps", "Steps to the goal", 0, LONGEST_TRACK, 4, help="With 0, it lasts while any foe stands."
                ),
                Choice("kind", "Foes", (Option("", "None"), *(Option(foe.id, foe.name) for foe in screen.foes))),
                Number("count", "How many of them", 1, MOST_FOES, 2),
            )

    def decide(self, step: Step[State]) -> None:
        foes = joining((), [by_id(step.state.foe_kinds, self.kind)] * self.count if self.kind else [])
        scene = Scene(step.state.tally.scenes + 1, self.name, "", self.goal, self.stat, self.steps, foes=foes)
        step.emit(SceneBegan(scene, False, self.words))


class SceneBegan(GameEvent, frozen=True, tag="scene-began.1"):
    scene: Scene
    planned: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        assert state.mission
        state = state.with_mission(scenes_played=state.mission.scenes_played + self.planned).counting(scenes=1)
        # Foes are numbered afresh, so a Forward against one of the old must not find a new one.
        squad = tuple(replace(c, forwards=tuple(f for f in c.forwards if f.against is None)) for c in state.squad)
        scene = replace(self.scene, text=self.words or self.scene.text)
        return replace(
            state, scene=scene, squad=squad, openings=(), outcomes=(), fresh=True, wary=False, suggestions=()
        )

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(self.scene.name, "heading", rule=19)
        if (text := self.scene.text) or self.words:
            yield Line(text or GM_SAYS, quote=self.words, story=text, detail=Break.ALONE)

    def discloses(self, state: State) -> bool:
        return self.planned


class CorrectSteps(Move, tag="correct_steps"):
    steps: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if (scene := view.scene) and scene.steps:
            steps = Number("steps", "Steps made", 0, scene.steps, min(scene.ground, scene.steps))
            yield editing(cls.offer("Correct the steps made", steps, when=scene.number))

    def decide(self, step: Step[State]) -> None:
        assert step.state.scene
        step.emit(GroundChanged(step.state.scene.ground, self.steps, by=step.seat))


class GroundChanged(GameEvent, frozen=True, tag="ground-changed.1"):
    before: int
    after: int
    # The character who gained it, or else the seat that corrected it.
    who: str | None = None
    by: SeatId | None = None

    def _beats(self, state: State) -> str:
        """The scene's lines for these steps, unless the player's words or the move's own text have told them."""
        last = state.outcome
        if not (self.who and state.scene) or (last and (last.words or last.text)):
            return ""
        beats = state.scene.beats[self.before : self.after]
        return " ".join(filled(beat, name=state.name_of(self.who)) for beat in beats)

    def apply(self, state: State) -> State:
        state = state if self.by else state.noting(Change("steps", self.after - self.before), self._beats(state))
        return state.with_scene(ground=self.after)

    def lines(self, state: State) -> Iterator[Line]:
        if self.by:
            yield corrected(state, self.by, "the steps made", self.before, self.after)
        elif self.who and (scene := state.scene):
            name, beats, last = state.name_of(self.who), self._beats(state), state.outcome
            told = bool(last and (last.text or last.attempt))
            facts = _WON if scene.won else ("",) if told else _GAINED
            text = f"{scene.goal}: {self.after} of {scene.steps}. {beats}".strip()
            style: Style = "moment" if scene.won else "plain"
            detail = Offered(last.number) if last and beats else None
            ways = stock(("{beats}",) if beats else facts, bare=facts, name=name, beats=beats)
            yield Line(text, style, rule=19, detail=detail).telling(ways)
