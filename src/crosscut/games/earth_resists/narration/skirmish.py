"""What happens on the map, in words."""

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand
from crosscut.engine.text import counted
from crosscut.games.earth_resists.events import skirmish as map_
from crosscut.games.earth_resists.narration.dispatches import Dispatch, lowered, names, of_roll, result, the, verb
from crosscut.games.earth_resists.skirmish import MOVES, POSITION, UNDER_FIRE
from crosscut.games.earth_resists.state import State

_ARRIVALS = ("The squad made for", "They pushed on to", "At last they came to")
_FINDS = {
    "civilians": "leads the civilians out, and one joins the reserve",
    "witness": "questions the witness, and the whole map is known",
    "technology": "collects the technology, for 1 intel",
}


def _threat_move(state: State, event: map_.ThreatMade) -> Dispatch:
    now = map_.field(state)
    place, prompt = the(now.map.places[event.place].name), "" if event.text else event.prompt
    if not event.level:
        return Dispatch(f"Nothing stirs at {place}.", 17)
    if event.level >= POSITION:
        alien = f"{'Another' if event.aliens[1:] else 'One'} {now.alien.name}"
        does = f"appears at {place}, firing" if event.level == UNDER_FIRE else f"takes position at {place}"
        story = f"At {place} they met their first {now.alien.name}. {prompt}" if prompt else ""
        return Dispatch(f"{alien} {does}. {prompt}".strip(), 18, (), event.text, story, True)
    flushed = f" {state.who(event.flushed).name} is caught in the open." if event.flushed else ""
    text = f"{MOVES[event.level - 1]}. {prompt}".strip() + flushed
    return Dispatch(text, 18, quote=event.text, story=prompt if event.level % 2 == 0 else "")


def dispatch(state: State, event: Event) -> Dispatch:
    now = map_.field(state)
    places = now.map.places
    match event:
        case map_.SquadLanded():
            team, city = names(state, event.team), state.incidents[event.incident].city
            text = f"{team} {verb(event.team, 'land')} in {city}. {event.map.briefing}".strip()
            return Dispatch(text, 23, story=f"{team} flew to {city}. {event.map.briefing}".strip())
        case map_.SetOff():
            return Dispatch(f"{names(state, event.who)} {verb(event.who, 'head')} for {the(event.known_as)}…", 25)
        case map_.Held():
            return Dispatch(f"{names(state, event.who)} {verb(event.who, 'hold')}.")
        case map_.Withdrew():
            team = names(state, event.who)
            return Dispatch(f"{team} {verb(event.who, 'withdraw')}.", 23, story=f"{team} pulled out.")
        case map_.Fired():
            name = state.who(event.who).name
            down = f" {counted(event.kills, now.alien.name)} down." if event.kills else ""
            # The chronicle keeps the last shot of someone's first fight, and not every kill.
            first = event.kills and not event.aliens and state.who(event.who).kills == event.kills
            story = f"{name} brought one down at {the(places[event.place].name)}." if first else ""
            return of_roll(event, f"{name} fires: {result(event.roll)}{down}", 20, story)
        case map_.Worked():
            name, goal = state.who(event.who).name, lowered(now.map.goal)
            text = f"{name} works to {goal}: {result(event.roll)} That is {event.progress} of {now.needed}."
            story = f"It was {name} who finished the job." if event.progress == now.needed else ""
            return of_roll(event, text, 23, story)
        case map_.CoverSought():
            sides = [
                (label, [id for id, _, found in event.tries if found == (label == "In cover")])
                for label in ("In cover", "In the open")
            ]
            hands = tuple(Hand(faces, 6, state.who(id).name.split()[0]) for id, faces, _ in event.tries)
            told = " ".join(f"{label}: {names(state, ids)}." for label, ids in sides if ids)
            return Dispatch(f"Cover needs {event.cover} or less. {told}", 16, hands)
        case map_.Attended():
            found = places[event.place].found
            return Dispatch(f"{state.who(event.who).name} {_FINDS[event.find]}. {found}".strip(), 19, story=found)
        case map_.Arrived():
            place, team = places[event.place], names(state, event.who)
            look = place.look if event.first else ""
            text = f"{team} {verb(event.who, 'enter')} {the(place.name)}. {look}".strip()
            went = _ARRIVALS[-1 if place is places[-1] else len(now.visited) % 2]
            return Dispatch(text, 15, story=f"{went} {the(place.name)}. {look}".strip() if event.first else "")
        case map_.ThreatRolled():
            text = f"Threat at {the(places[event.place].name)}: the highest die is {max(event.faces)}."
            return Dispatch(text, 17, (Hand(event.faces, 6, "Threat"),))
        case map_.ThreatMade():
            return _threat_move(state, event)
        case map_.ShotAt():
            text = f"{state.who(event.who).name} is shot at {'in cover' if event.cover else 'in the open'}"
            label = "Hits on 1" if event.cover else "Hits on 4 or less"
            return Dispatch(f"{text}: {'a hit' if event.hit else 'a miss'}.", 21, (Hand((event.face,), 6, label),))
        case map_.Reinforced():
            name = state.who(event.who).name
            return Dispatch(f"{name} enters at {the(places[0].name)}.", 22, story=f"{name} was sent in after them.")
        case map_.GapLeft():
            return Dispatch(f"Nobody replaces {state.who(event.who).name}.", 22)
    raise TypeError(event)
