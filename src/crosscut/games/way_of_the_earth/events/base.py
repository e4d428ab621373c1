"""The kinds of event, by what they touch, and the changes that many of them make."""

from collections.abc import Callable

from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.games.way_of_the_earth.state import Character, State


class PartyEvent(Event, frozen=True):
    """Concerns the scene and everyone in it."""


class SceneEvent(Event, frozen=True):
    """Concerns the scene, and no sheet."""


class SheetEvent(Event, frozen=True):
    character: str

    def _sheet(self, state: State, **changes: object) -> State:
        return with_sheets(state, lambda who: replace(who, **changes) if who.id == self.character else who)


class ActionEvent(SheetEvent, frozen=True):
    """Concerns one character, and the scene."""


class FoeEvent(Event, frozen=True):
    """The GM's doing. It may be hidden, so it must apply whatever has since been undone."""

    foe: str


class PreparedEvent(Event, frozen=True):
    """The GM's private preparation."""


def with_sheets(state: State, change: Callable[[Character], Character]) -> State:
    return replace(state, characters=tuple(map(change, state.characters)))


def with_scene(state: State, **changes: object) -> State:
    return replace(state, scene=replace(state.now, **changes))


def with_roll(state: State, character: str, **changes: object) -> State:
    return replace(state, rolls=tuple(replace(r, **changes) if r.character == character else r for r in state.rolls))


def with_foe(state: State, id: str, **changes: object) -> State:
    return replace(state, foes=tuple(replace(foe, **changes) if foe.id == id else foe for foe in state.foes))


def counting(state: State, **more: int) -> State:
    return replace(state, counts=state.counts | {key: state.counts.get(key, 0) + n for key, n in more.items()})
