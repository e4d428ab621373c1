"""The kinds of move, by whose they are and when, and the kinds of event, by what they touch."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import ClassVar

from msgspec.structs import replace

from crosscut.engine.fields import Args
from crosscut.engine.game_events import GameEvent
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth.state import Character, State
from crosscut.games.way_of_the_earth.view import View

SCENE = frozenset({"scene"})


def about(who: Character, **more: Hashable) -> dict[str, Hashable]:
    return {"character": who.id, **more}


class Aside(Move):
    """A move that nobody waits for, outside the phases in `during`."""

    # The attribute that takes every field which has no attribute of its own.
    gathers: ClassVar[str] = ""

    @classmethod
    def allowed(cls, view: View) -> bool:
        return True

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return ()

    @classmethod
    def asides(cls, view: View) -> Iterable[Offer]:
        return cls.forms(view) if view.phase not in (None, *cls.during) and cls.allowed(view) else ()

    @classmethod
    def gathered(cls, values: Args) -> Args:
        if not cls.gathers:
            return values
        own = {name: value for name, value in values.items() if name in cls.__struct_fields__}
        return own | {cls.gathers: {name: value for name, value in values.items() if name not in own}}


class Awaited(Aside):
    """The next step `during` some phases, and an aside in the rest."""

    @classmethod
    def offers(cls, view: View) -> Iterable[Offer]:
        return cls.forms(view) if cls.allowed(view) else ()


class PlayerMove(Awaited):
    during: ClassVar[tuple[Hashable, ...]] = ("play",)

    @classmethod
    def allowed(cls, view: View) -> bool:
        return view.chair is None and view.due != "session"


class GmMove(Aside):
    @classmethod
    def allowed(cls, view: View) -> bool:
        return view.chair is not None


class SceneTool(Aside):
    @classmethod
    def allowed(cls, view: View) -> bool:
        return view.chair is not None and view.playing


class SheetMove(Aside):
    """On offer for each sheet that the seat may write on."""

    character: str

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [offer for who in view.writable for offer in cls.on_sheet(view, who)]

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterable[Offer]:
        return ()

    def decide(self, step: Step[State]) -> None:
        self.take(step, step.state.character(self.character))

    def take(self, step: Step[State], who: Character) -> None:
        raise NotImplementedError


def blocked_last(offers: Iterable[Offer]) -> Iterator[Offer]:
    blocked = []
    for offer in offers:
        if offer.blocked:
            blocked.append(offer)
        else:
            yield offer
    yield from blocked


class SceneEvent(GameEvent, frozen=True):
    """Concerns the scene, and no sheet. A plain `GameEvent` concerns the scene and everyone in it."""

    def touches(self, state: State) -> frozenset[str]:
        return SCENE


class SheetEvent(GameEvent, frozen=True):
    character: str

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({self.character})

    def _name(self, state: State) -> str:
        return state.name_of(self.character)

    def _sheet(self, state: State, **changes: object) -> State:
        sheets = [replace(who, **changes) if who.id == self.character else who for who in state.characters]
        return replace(state, characters=tuple(sheets))


class ActionEvent(SheetEvent, frozen=True):
    def touches(self, state: State) -> frozenset[str]:
        return SCENE | {self.character}


def with_sheets(state: State, change: Callable[[Character], Character]) -> State:
    return replace(state, characters=tuple(map(change, state.characters)))


def with_scene(state: State, **changes: object) -> State:
    return replace(state, scene=replace(state.now, **changes))


def counting(state: State, **more: int) -> State:
    return replace(state, counts=state.counts | {key: state.counts.get(key, 0) + n for key, n in more.items()})
