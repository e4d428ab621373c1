"""Rule 5: the GM opens a scene, from the ready adventure or of their own."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import clean, listed
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.chronicle import NARRATED, Beat
from crosscut.games.way_of_the_earth.pack import LARGEST_LIBRARY, FoeKind, Movement, Purpose, Space
from crosscut.games.way_of_the_earth.rules.atlas import Layout, SpacePrepared
from crosscut.games.way_of_the_earth.rules.base import Awaited, with_sheets
from crosscut.games.way_of_the_earth.rules.breaks import finish_resting
from crosscut.games.way_of_the_earth.rules.calls import CALLS, OPENINGS, set_call, usual_opening
from crosscut.games.way_of_the_earth.rules.foes import enter
from crosscut.games.way_of_the_earth.rules.scenes import LONGEST_GOAL, usual_length
from crosscut.games.way_of_the_earth.rules.shelves import check_name
from crosscut.games.way_of_the_earth.rules.wants import others
from crosscut.games.way_of_the_earth.state import DEFAULT_CHALLENGE, Frame, Scene, State, is_talk
from crosscut.games.way_of_the_earth.view import View

NEW_SPACE = "new.space"
FRAMES_KEPT = 24
_OTHERS, _APART = "Ashka: to hear how her son died", "A name, a colon and a want. Put a semicolon between people."


class AdventureBegan(GameEvent, frozen=True, tag="adventure-began.1"):
    title: str
    opening: str

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(self.title, "heading")
        yield Line(self.opening or "The story begins.", story=self.opening)


class Framing(Awaited):
    rule = 5

    @classmethod
    def allowed(cls, view: View) -> bool:
        return view.chair is not None and view.stage == "between" and view.due not in ("session", "rolls")


def _number(last: Scene | None) -> int:
    return last.number + 1 if last else 1


class NextScene(Framing, tag="next_scene"):
    during = ("script",)
    scene: int | None = None

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.gm.coming:
            scenes = tuple(Option(at, title) for at, title in view.gm.to_come)
            which = [Choice("scene", "Which prepared scene?", scenes)] * (len(scenes) > 1)
            yield cls.offer(f"Open “{view.gm.coming.title}”", *which, when=view.scenes_to_come)

    def decide(self, step: Step[State]) -> None:
        """With its space and foes as the GM has them now. Any that were discarded are left out."""
        state, party = step.state, len(step.state.party)
        at = state.to_come[0] if self.scene is None else self.scene
        script, kinds = state.pack.adventure.scenes[at], {each.id: each for each in state.bestiary}
        space = next((s for s in state.atlas if s.id == script.space), Space(script.space, "The space"))
        goal, length = max(len(script.steps), party + 1) if script.steps else 0, usual_length(state, script.purpose)
        slate = _number(state.scene), script.title, script.purpose, script.setting, script.aim, space
        opening = (script.if_late if state.late else None) or script.opening or usual_opening(script.purpose)
        finish_resting(step)
        step.emit(SceneOpened(Scene(*slate, script.challenge, script.movement, goal, length, at)))
        for placing in script.foes:
            if kind := kinds.get(placing.foe):
                spot = space.spots.index(placing.spot) if placing.spot in space.spots else len(space.spots) - 1
                count = min(max(1, party // 2), 4) if placing.crowd else 1
                enter(step, replace(kind, wants=placing.wants or kind.wants), count, spot, placing.hidden)
        set_call(step, opening, first=True)


class FrameScene(Layout, Framing, tag="frame"):
    during = ("frame",)
    title: str
    purpose: Purpose
    setting: str
    space: str
    place: str
    aim: str
    goal: int
    call: str
    foes: tuple[str, ...] = ()
    hidden: bool = False
    others: str = ""
    words: str = ""

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return lasting(cls.drawn, _number(view.scene), view.gm.atlas, view.gm.bestiary)

    @classmethod
    def drawn(cls, number: int, atlas: tuple[Space, ...], bestiary: tuple[FoeKind, ...]) -> Iterator[Offer]:
        blanks: list[AnyField] = [
            Text("title", "Title", optional=True, placeholder=f"Scene {number}"),
            Choice("purpose", "Purpose", fields.PURPOSES),
            fields.words("Setting", "Or just say it aloud", "setting"),
            # Not drawn: it is where the writing box puts its words.
            fields.words("More of the setting"),
            Choice("space", "Where", (Option(NEW_SPACE, "Somewhere new"), *(Option(s.id, s.name) for s in atlas))),
            Text("place", "Its name", optional=True, help="A named space is kept for later scenes."),
            *cls.layout(),
            Text("aim", "What do they want here?", optional=True),
            Number("goal", "Successes it takes", 0, LONGEST_GOAL, 0, help="0 keeps no count."),
            Text("others", "Who, and what do they want?", optional=True, placeholder=_OTHERS, max=1000, help=_APART),
            Choice("call", "First call", (Option("usual", "As the purpose suggests"), *CALLS)),
        ]
        if kinds := tuple(Option(each.id, each.name) for each in bestiary):
            blanks += Picks("foes", "Foes", kinds, 0, min(len(kinds), 12)), Flag("hidden", "They start hidden")
        yield cls.offer("Open the scene", *blanks, when=number)

    def decide(self, step: Step[State]) -> None:
        state, purpose, number = step.state, self.purpose, _number(step.state.scene)
        space = next((each for each in state.atlas if each.id == self.space), None)
        setting = clean(f"{self.setting}\n{self.words}", "Setting", fields.ERASABLE + 1, lines=True, required=False)
        named = others(state, self.others, purpose)
        title = self.title or (space.name if space else self.place) or f"Scene {number}"
        if space is None:
            space = self.laid_out(state, self.place or "The space")
            if self.place and len(state.atlas) < LARGEST_LIBRARY:
                check_name(state.atlas, self.place, "", "a space")
                step.emit(SpacePrepared(space))
        # A GM in person needs no prompting, except to stop a party of bots that would play for ever.
        patient = not state.bot_gm and any(seat.in_person for seat in state.seats.players)
        length = usual_length(state, purpose) * (3 if patient else 1)
        movement: Movement = "race" if purpose == "chase" else "free"
        scene = Scene(number, title, purpose, "", self.aim, space, DEFAULT_CHALLENGE, movement, self.goal, length, None)
        finish_resting(step)
        step.emit(SceneOpened(scene, setting))
        for kind in state.bestiary:
            if kind.id in self.foes and all(each.id != kind.id for each in named):
                enter(step, kind, 1, len(space.spots) - 1, self.hidden)
        for kind in named:
            spot = 0 if is_talk(purpose, kind) else len(space.spots) - 1
            enter(step, kind, 1, spot, self.hidden and kind.id in self.foes)
        set_call(step, OPENINGS.get(self.call) or usual_opening(purpose), first=True)


def past(state: State, script: int) -> State:
    to_come = tuple(at for at in state.to_come if at != script)
    return replace(state, to_come=to_come, behind=(*state.behind, script))


class SceneOpened(GameEvent, frozen=True, tag="scene-opened.1"):
    scene: Scene
    words: Words = ""

    def apply(self, state: State) -> State:
        scene = replace(self.scene, setting=self.words or self.scene.setting, details=state.advantages)
        strip = (*state.strip[1 - FRAMES_KEPT :], Frame(scene.number, scene.title, scene.purpose, state.session))
        state = state if scene.script is None else past(state, scene.script)
        state = with_sheets(
            state, lambda who: replace(who, spot=0, acts=0, may_heal=0, pondering=False, woven_in_break=())
        )
        state = replace(state, rolls=(), advantages=(), late=False, weaving=False, interval=False)
        return replace(state, stage="scene", scene=scene, strip=strip, ground=0)

    def lines(self, state: State) -> Iterator[Line]:
        scene, space, purpose = self.scene, self.scene.space, wording.PURPOSES[self.scene.purpose]
        yield Line(
            scene.title, "heading", rule=5, detail=Beat(aim=scene.aim, scene=f"Session {state.session} · {purpose}")
        )
        if described := self.words or scene.setting:
            yield Line(
                "The setting:" if self.words else scene.setting, quote=self.words, story=scene.setting, detail=NARRATED
            )
        features = f", with {listed(space.features)}" if space.features else ""
        aim = f" The aim: {scene.aim}." if scene.aim else ""
        place = f"{space.name}: a {wording.SIZES[space.size].lower()} space{features}."
        story = f"They came to a place of {listed(space.features)}." if features and not described else ""
        yield Line(f"{purpose}. {place}{aim}", rule=19, story=story, bare="")
