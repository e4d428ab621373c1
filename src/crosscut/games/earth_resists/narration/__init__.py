"""Journal lines, and the sentences that the chronicle is later made from."""

from collections.abc import Iterator

from crosscut.cast import events as cast_events
from crosscut.engine.events import Event
from crosscut.engine.lines import Line, Style, only
from crosscut.games.earth_resists.events import missions as either
from crosscut.games.earth_resists.events import skirmish as map_
from crosscut.games.earth_resists.events.world import Corrected, Described
from crosscut.games.earth_resists.narration import corrections, missions, world
from crosscut.games.earth_resists.state import Front, State


def _scene(state: State, event: Event) -> str | None:
    """The title of the mission that the event belongs to, by which the chronicle gathers its lines."""
    front: Front = state.spotlight
    match event:
        case either.MissionEnded():
            front = event.front
        case either.CaseOpened():
            front = "shadow"
        case either.Rolled() | either.Fell():
            front = state.posting(event.who)[0]
    mission = state.mission(front)
    if not mission or state.phase != "missions":
        return None
    return f"{state.incidents[mission.incident].city}: {mission.written.name}"


def narrate(state: State, event: Event) -> Iterator[Line]:
    match event:
        case cast_events.CastEvent():
            yield from event.lines(state)
        case either.Radioed():
            told = missions.dispatch(state, event)
            style: Style = "moment" if told.grave else "plain"
            yield Line(told.text, style, told.quote, told.hands, told.rule, told.story, detail=_scene(state, event))
        case Described():
            yield Line("The GM:", quote=event.text, detail=_scene(state, event))
        case Corrected():
            hidden = isinstance(event, map_.PlaceCorrected) and event.hidden
            text = f"{state.seats.name(event.by)} corrects {corrections.corrected(state, event)}."
            yield Line(text, "private", only=only(state.seats.gm)) if hidden else Line(text)
        case map_.RoundBegan():
            yield Line(f"Round {event.round} of {state.pack.numbers.rounds}.", "note")
        case either.Cut():
            mission = state.mission(event.to)
            assert mission
            city = state.incidents[mission.incident].city
            yield Line("The GM waives the cut." if event.waived else f"Cut to {city}.", "moment", rule=25)
        case _:
            yield from world.of_the_roster(state, event)
            yield from world.of_the_world(state, event)
