"""Rule 5: the GM opens a scene, from the ready adventure or of their own."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.pack import LARGEST_LIBRARY, FoeKind, Movement, Purpose, Space
from crosscut.games.way_of_the_earth.rules.atlas import Layout, SpacePrepared
from crosscut.games.way_of_the_earth.rules.base import Awaited, with_sheets
from crosscut.games.way_of_the_earth.rules.breaks import finish_resting
from crosscut.games.way_of_the_earth.rules.calls import CALLS, OPENINGS, set_call, usual_opening
from crosscut.games.way_of_the_earth.rules.foes import enter
from crosscut.games.way_of_the_earth.rules.scenes import LONGEST_GOAL, usual_length
from crosscut.games.way_of_the_earth.rules.shelves import check_name
from crosscut.games.way_of_the_earth.state import DEFAULT_CHALLENGE, Frame, Scene, State
from crosscut.games.way_of_the_earth.view import View

NEW_SPACE = "new.space"
FRAMES_KEPT = 24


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

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.gm.coming:
            yield cls.offer(f"Open “{view.gm.coming.title}”", when=view.scenes_to_come)

    def decide(self, step: Step[State]) -> None:
        state, script, party = step.state, step.state.coming, len(step.state.party)
        assert script
        space, goal = by_id(state.pack.spaces, script.space), max(len(script.steps), party + 1) if script.steps else 0
        slate = _number(state.scene), script.title, script.purpose, script.setting, script.aim, space
        scene = Scene(
            *slate, script.challenge, script.movement, goal, usual_length(state, script.purpose), state.next_script
        )
        opening = (script.if_late if state.late else None) or script.opening or usual_opening(script.purpose)
        finish_resting(step)
        step.emit(SceneOpened(scene))
        for placing in script.foes:
            spot = space.spots.index(placing.spot) if placing.spot else len(space.spots) - 1
            count = min(max(1, party // 2), 4) if placing.crowd else 1
            enter(step, by_id(state.pack.foes, placing.foe), count, spot, placing.hidden)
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

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return lasting(cls.drawn, _number(view.scene), view.gm.atlas, view.gm.bestiary)

    @classmethod
    def drawn(cls, number: int, atlas: tuple[Space, ...], bestiary: tuple[FoeKind, ...]) -> Iterator[Offer]:
        blanks: list[AnyField] = [
            Text("title", "Title", optional=True, placeholder=f"Scene {number}"),
            Choice("purpose", "Purpose", fields.PURPOSES),
            fields.words("Setting", "Or just say it aloud", "setting"),
            Choice("space", "Where", (Option(NEW_SPACE, "Somewhere new"), *(Option(s.id, s.name) for s in atlas))),
            Text("place", "Its name", optional=True, help="A named space is kept for later scenes."),
            *cls.layout(),
            Text("aim", "What do they want here?", optional=True),
            Number("goal", "Successes it takes", 0, LONGEST_GOAL, 0, help="0 keeps no count."),
            Choice("call", "First call", (Option("usual", "As the purpose suggests"), *CALLS)),
        ]
        if kinds := tuple(Option(each.id, each.name) for each in bestiary):
            blanks += Picks("foes", "Foes", kinds, 0, min(len(kinds), 12)), Flag("hidden", "They start hidden")
        yield cls.offer("Open the scene", *blanks, when=number)

    def decide(self, step: Step[State]) -> None:
        state, purpose, number = step.state, self.purpose, _number(step.state.scene)
        space = next((each for each in state.atlas if each.id == self.space), None)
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
        step.emit(SceneOpened(scene, self.setting))
        for kind in state.bestiary:
            if kind.id in self.foes:
                enter(step, kind, 1, len(space.spots) - 1, self.hidden)
        set_call(step, OPENINGS.get(self.call) or usual_opening(purpose), first=True)


class SceneOpened(GameEvent, frozen=True, tag="scene-opened.1"):
    scene: Scene
    words: Words = ""

    def apply(self, state: State) -> State:
        scene = replace(self.scene, setting=self.words or self.scene.setting, details=state.advantages)
        strip = (*state.strip[1 - FRAMES_KEPT :], Frame(scene.number, scene.title, scene.purpose, state.session))
        next_script = state.next_script if scene.script is None else scene.script + 1
        state = with_sheets(state, lambda who: replace(who, spot=0, acts=0, may_heal=0, pondering=False))
        state = replace(state, rolls=(), advantages=(), late=False, weaving=False, interval=False)
        return replace(state, stage="scene", scene=scene, strip=strip, next_script=next_script)

    def lines(self, state: State) -> Iterator[Line]:
        scene, space, purpose = self.scene, self.scene.space, wording.PURPOSES[self.scene.purpose]
        subtitle = f"Session {state.session} · {purpose}" + f" · {scene.aim}" * bool(scene.aim)
        yield Line(scene.title, "heading", rule=5, detail=Beat(subtitle=subtitle))
        if described := self.words or scene.setting:
            yield Line("The setting:" if self.words else scene.setting, quote=self.words, story=scene.setting)
        features = f", with {listed(space.features)}" if space.features else ""
        aim = f" The aim: {scene.aim}." if scene.aim else ""
        place = f"{space.name}: a {wording.SIZES[space.size].lower()} space{features}."
        story = f"They came to a place of {listed(space.features)}." if features and not described else ""
        yield Line(f"{purpose}. {place}{aim}", rule=19, story=story)
