"""What was corrected, and from what to what."""

from crosscut.games.earth_resists.events import missions as either
from crosscut.games.earth_resists.events import skirmish as map_
from crosscut.games.earth_resists.events import world
from crosscut.games.earth_resists.narration.dispatches import the
from crosscut.games.earth_resists.state import State


def corrected(state: State, event: world.Corrected) -> str:
    change = f"from {event.before} to {event.after}"
    match event:
        case world.ThreatCorrected():
            return f"the Threat in {state.pack.regions[event.region].name} {change}"
        case world.StoresCorrected(what="funded"):
            return f"funding from {'off to on' if event.after else 'on to off'}"
        case world.StoresCorrected():
            return f"the {event.what} {change}"
        case world.CharacterCorrected():
            return f"{state.who(event.who).name}’s {event.what} {change}"
        case either.ClockCorrected():
            return f"the {'skirmish' if event.front == 'skirmish' else 'case'}’s {event.what} {change}"
        case map_.PlaceCorrected():
            return f"the {event.what.title()} at {the(map_.field(state).map.places[event.place].name)} {change}"
    assert isinstance(event, map_.PositionCorrected)
    before, after = (the(map_.field(state).map.places[n].name) for n in (event.before, event.after))
    cover = "in cover" if event.cover else "in the open"
    return f"{state.who(event.who).name}’s position from {before} to {after}, {cover}"
