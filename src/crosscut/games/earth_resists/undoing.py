"""Which moves can be taken back."""

from crosscut.cast.events import CastEvent
from crosscut.engine.events import Event
from crosscut.games.earth_resists.events import missions as either
from crosscut.games.earth_resists.events import skirmish as map_
from crosscut.games.earth_resists.events import world
from crosscut.games.earth_resists.state import State


def touches(state: State, event: Event) -> frozenset[str]:
    match event:
        case world.Drafted():
            return frozenset({"draft"})
        case world.Described() | map_.PlaceCorrected(hidden=True):
            return frozenset()
        case CastEvent():
            return frozenset({"cast"})
        case map_.SetOff() | map_.Held():
            return frozenset(event.who)
        case either.Prepared() | either.SkillClaimed() | world.Rewritten():
            return frozenset({event.who})
    return frozenset({"game", "cast", *(who.id for who in state.characters)})


def discloses(state: State, event: Event) -> bool:
    skirmish = state.skirmish
    match event:
        case map_.SquadLanded() | either.CaseOpened() | either.Answered() | either.Replied():
            return True
        case map_.Arrived():
            return event.first
        case map_.PositionCorrected() if skirmish:
            return not skirmish.seen >= {event.after, *skirmish.links[event.after]}
        case map_.Attended():
            return bool(event.shows)
        case map_.PlaceCorrected():
            # It touches nothing, so nothing would stop its undo after the squad had seen the place.
            return event.hidden
        case either.LeadFollowed():
            return event.roll.successes > 0
    return False
