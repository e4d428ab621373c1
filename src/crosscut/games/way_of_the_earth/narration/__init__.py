"""Journal lines, in the present, and the past-tense sentences that the chronicle is made from."""

from collections.abc import Iterator

from crosscut.cast import events as cast
from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.games.way_of_the_earth.narration import actions, scenes, sheets, spaces
from crosscut.games.way_of_the_earth.state import State

# Each module of events has one of narration, of the same name.
_TELLERS = {"actions": actions.lines, "scenes": scenes.lines, "sheets": sheets.lines, "spaces": spaces.lines}


def narrate(state: State, event: Event) -> Iterator[Line]:
    if isinstance(event, cast.CastEvent):
        return iter(event.lines(state))
    return _TELLERS[type(event).__module__.rpartition(".")[2]](state, event)
