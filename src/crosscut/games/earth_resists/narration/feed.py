"""The latest from a mission, as the board tells it."""

from msgspec.structs import replace

from crosscut.games.earth_resists.events import missions as either
from crosscut.games.earth_resists.events import skirmish as map_
from crosscut.games.earth_resists.narration.dispatches import Dispatch
from crosscut.games.earth_resists.narration.missions import dispatch
from crosscut.games.earth_resists.state import Mission, State

_ASIDES = (either.MoraleChecked, either.Prepared, either.SkillClaimed)
_BY_A_ROLL = ("objective", "solved", "exposed")


def _last_word(state: State, mission: Mission) -> Dispatch:
    """The line that it stopped on. An ending shows the dice that brought it about."""
    *earlier, last = [event for event in mission.feed if not isinstance(event, _ASIDES)] or mission.feed
    line = dispatch(state, last)
    if isinstance(last, either.MissionEnded) and last.why in _BY_A_ROLL and earlier:
        rolled = dispatch(state, earlier[-1])
        return replace(line, hands=rolled.hands, roll=rolled.roll) if rolled.roll else line
    return line


def feed(state: State, mission: Mission) -> tuple[Dispatch, ...]:
    if mission.won is not None or mission is not state.mission(state.spotlight):
        return (_last_word(state, mission),)
    lines: list[Dispatch] = []
    for previous, event in zip((None, *mission.feed), mission.feed, strict=False):
        line = dispatch(state, event)
        # A Threat roll and the move that came of it share a line.
        if isinstance(event, map_.ThreatMade) and isinstance(previous, map_.ThreatRolled):
            line = replace(line, hands=lines.pop().hands)
        # Once the squad has moved on, nobody's roll is news.
        if isinstance(event, map_.Arrived):
            lines = [replace(each, who=None) if each.who else each for each in lines]
        lines.append(line)
    return tuple(lines)
