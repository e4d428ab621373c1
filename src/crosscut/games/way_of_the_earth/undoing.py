"""Which moves can be taken back."""

from crosscut.engine.events import Event
from crosscut.games.way_of_the_earth.events import actions, base, spaces
from crosscut.games.way_of_the_earth.state import EVERYONE, State

_SCENE = frozenset({"scene"})


def touches(state: State, event: Event) -> frozenset[str]:
    match event:
        case base.PreparedEvent() | spaces.FoeRenamed():
            return frozenset()
        case base.FoeEvent():
            foe = state.foe(event.foe)
            return _SCENE if foe and foe.known_to_all else frozenset()
        case base.ActionEvent():
            return _SCENE | {event.character}
        case base.SheetEvent():
            return frozenset({event.character})
        case base.SceneEvent():
            return _SCENE
    return _SCENE | {who.id for who in state.characters}


def discloses(state: State, event: Event) -> bool:
    if isinstance(event, spaces.FoeNoticed):
        return EVERYONE not in event.before and not {*event.sighted, *event.sensed} <= set(event.before)
    # Channelling counts even when it finds nothing, or the lost undo would be the tell.
    return isinstance(event, spaces.Channelled) or (isinstance(event, actions.Judged) and bool(event.text))
