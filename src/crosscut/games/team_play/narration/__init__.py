"""Journal lines, in the present, and the past-tense sentences that the chronicle is made from."""

from collections.abc import Iterator

from crosscut.cast import events as cast
from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.games.team_play.narration import actions, calls, missions, squad, team_sheet
from crosscut.games.team_play.state import State

# Each module of events has one of narration, of the same name.
_TELLERS = {
    "actions": actions.lines,
    "calls": calls.lines,
    "missions": missions.lines,
    "squad": squad.lines,
    "team_sheet": team_sheet.lines,
}


def narrate(state: State, event: Event) -> Iterator[Line]:
    if isinstance(event, cast.CastEvent):
        return iter(event.lines(state))
    return _TELLERS[type(event).__module__.rpartition(".")[2]](state, event)
