"""Rules 5 and 21: a scene's purpose, challenge and aim, and its end."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.chronicle import PARAGRAPH
from crosscut.games.way_of_the_earth.pack import Purpose
from crosscut.games.way_of_the_earth.rules.base import (
    ActionEvent,
    Awaited,
    SceneEvent,
    SceneTool,
    counting,
    with_scene,
    with_sheets,
)
from crosscut.games.way_of_the_earth.rules.calls import set_call, usual_opening
from crosscut.games.way_of_the_earth.rules.rolls import telling
from crosscut.games.way_of_the_earth.rules.talk import turn
from crosscut.games.way_of_the_earth.state import CONFLICTS, Character, Outcome, Scene, State
from crosscut.games.way_of_the_earth.view import View

LONGEST_GOAL = 20
_OUTCOMES = Option("won", "They prevail"), Option("lost", "A setback"), Option("open", "Just cut")
_ENDINGS = {"won": "The party prevails.", "lost": "The scene ends in a setback.", "open": "The scene ends."}
_TURNED = {"social": "It turned to talk.", "martial": "It came to blows.", "chase": "It became a chase."}
_ENDED = {"won": "They had what they came for.", "lost": "It had gone against them.", "open": ""}


def usual_length(state: State, purpose: Purpose) -> int:
    return 8 + len(state.party) * (5 if purpose in CONFLICTS else 3)


def last_frame(state: State, **changes: object) -> State:
    return replace(state, strip=(*state.strip[:-1], replace(state.strip[-1], **changes)))


class SetPurpose(SceneTool, tag="set_purpose"):
    purpose: Purpose

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        purpose = Choice("purpose", "Purpose", fields.PURPOSES, view.now.purpose)
        yield editing(cls.offer("Change the purpose", purpose, rule=5))

    def decide(self, step: Step[State]) -> None:
        change_purpose(step, self.purpose)


def change_purpose(step: Step[State], purpose: Purpose) -> None:
    was, usual = step.state.now.purpose, usual_opening(purpose)
    step.emit(PurposeChanged(purpose))
    turn(step, was)
    if step.state.call.kind == usual_opening(was).call != usual.call:
        set_call(step, usual)


class PurposeChanged(SceneEvent, frozen=True, tag="purpose-changed.1"):
    purpose: Purpose

    def apply(self, state: State) -> State:
        return last_frame(with_scene(state, purpose=self.purpose), purpose=self.purpose)

    def lines(self, state: State) -> Iterator[Line]:
        text = f"The purpose changes: {wording.PURPOSES[self.purpose].lower()}."
        yield Line(text, "moment", rule=5, story=_TURNED.get(self.purpose, ""))


class SetChallenge(SceneTool, tag="set_challenge"):
    challenge: int

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        now = view.now.challenge
        options = tuple(Option(number, str(number)) for number in sorted({*range(2, 10), now}))
        yield editing(cls.offer("Set the challenge", Choice("challenge", "Challenge", options, now), rule=3))

    def decide(self, step: Step[State]) -> None:
        step.emit(ChallengeSet(self.challenge))


class ChallengeSet(SceneEvent, frozen=True, tag="challenge-set.1"):
    challenge: int

    def apply(self, state: State) -> State:
        return with_scene(state, challenge=self.challenge)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The scene’s challenge is now {self.challenge}.", "note", rule=3)


class Aiming(SceneTool):
    progress: int
    goal: int
    aim: str | None = None

    @classmethod
    def form(cls, scene: Scene, label: str, *aim: Text) -> Offer:
        most = max(LONGEST_GOAL, scene.goal)
        progress = Number("progress", "Successes so far", 0, most, min(scene.progress, scene.goal))
        goal = Number("goal", "Successes it takes", 0, most, scene.goal)
        return editing(cls.offer(label, *aim, progress, goal, when=scene.number))

    def decide(self, step: Step[State]) -> None:
        scene, after = step.state.now, (min(self.progress, self.goal), self.goal)
        step.emit(AimSet(step.seat, scene.aim if self.aim is None else self.aim, (scene.progress, scene.goal), after))


class SetAim(Aiming, tag="set_aim"):
    rule = 5

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        yield cls.form(view.now, "Change the aim", Text("aim", "What do they want here?", view.now.aim, optional=True))


class CorrectAim(Aiming, tag="correct_aim"):
    @classmethod
    def corrections(cls, view: View) -> Iterable[Offer]:
        return [cls.form(view.now, "Correct the successes")] if view.playing else ()


class AimSet(SceneEvent, frozen=True, tag="aim-set.1"):
    by: SeatId
    aim: str
    # Successes so far, and the number needed.
    before: tuple[int, int]
    after: tuple[int, int]

    def apply(self, state: State) -> State:
        return with_scene(state, aim=self.aim, progress=self.after[0], goal=self.after[1])

    def lines(self, state: State) -> Iterator[Line]:
        counts = "from {} of {} to {} of {}".format(*self.before, *self.after)
        aim = f" The aim: {self.aim}." if self.aim else ""
        yield Line(f"{state.seats.name(self.by)} sets the successes {counts}.{aim}")


def advance(step: Step[State], who: Character) -> None:
    scene, steps = step.state.now, step.state.script.steps if step.state.script else ()
    if scene.progress < scene.goal:
        # A large party needs more successes than there are steps to tell.
        told, reached = (progress * len(steps) // scene.goal for progress in (scene.progress, scene.progress + 1))
        step.emit(Progressed(who.id, scene.progress + 1, " ".join(steps[told:reached]).replace("{name}", who.name)))


class Progressed(ActionEvent, frozen=True, tag="progressed.1"):
    progress: int
    text: str = ""

    def apply(self, state: State) -> State:
        return with_scene(telling(state, self.character, self.text), progress=self.progress)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self.text or 'A step nearer.'} ({self.progress} of {state.now.goal})", story=self.text)


class EndScene(SceneTool, Awaited, tag="end_scene"):
    rule, during = 5, ("end",)
    outcome: Outcome
    words: str = ""
    ready: bool = True

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        script = view.gm.script
        lost = view.due == "end" and (script or 0 < view.most_ground <= view.ground)
        outcome = Choice(
            "outcome", "How did it go?", _OUTCOMES, "won" if view.gm.fulfilled else "lost" if lost else "open"
        )
        endings = (("If they prevail", script.won), ("After a setback", script.lost)) if script else ()
        ready = fields.ready_line(*(f"{case}: {text}" for case, text in endings if text))
        yield cls.offer("End the scene", outcome, fields.words("How it ends"), *ready, when=view.now.number)

    def decide(self, step: Step[State]) -> None:
        script = step.state.script
        told = script is not None and self.ready and not self.words
        text = {"won": script.won, "lost": script.lost}.get(self.outcome, "") if script and told else ""
        step.emit(SceneEnded(self.outcome, bool(script and script.then.ends_session), text, self.words))


class SceneEnded(GameEvent, frozen=True, tag="scene-ended.1"):
    outcome: Outcome
    interval: bool = False
    text: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        state = with_sheets(state, lambda who: replace(who, channel="", used_in_scene=()))
        state = replace(state, stage="cut", foes=(), rolls=(), stakes=(), threat=None, interval=self.interval)
        state = replace(state, ending=self.words or self.text)
        return counting(last_frame(state, outcome=self.outcome), scenes=1, scenes_won=self.outcome == "won")

    def lines(self, state: State) -> Iterator[Line]:
        story = self.text or ("" if self.words else _ENDED[self.outcome])
        yield Line(
            f"{_ENDINGS[self.outcome]} {self.text}".strip(),
            "moment",
            self.words,
            story=story,
            bare=self.text,
            detail=PARAGRAPH,
        )


class PlayOn(Move, tag="play_on"):
    during = ("end",)

    @classmethod
    def offers(cls, view: View) -> Iterable[Offer]:
        return [cls.offer("Play on", when=(view.now.number, view.now.length))] if view.party else ()

    def decide(self, step: Step[State]) -> None:
        step.emit(PlayedOn(step.state.now.beats + usual_length(step.state, step.state.now.purpose)))


class PlayedOn(SceneEvent, frozen=True, tag="played-on.1"):
    length: int

    def apply(self, state: State) -> State:
        return with_scene(state, length=self.length, played_on=True)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("The scene plays on.", "note")
