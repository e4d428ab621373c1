"""What happens on a mission, in words. All of it is public: the board and the journal both tell it."""

from collections.abc import Iterable

from msgspec import Struct

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists import mission_events as either
from crosscut.games.earth_resists import skirmish_events as map_
from crosscut.games.earth_resists.rolls import RESULTS, Roll, target
from crosscut.games.earth_resists.shadow import QUESTIONS
from crosscut.games.earth_resists.skirmish import MOVES, POSITION, UNDER_FIRE
from crosscut.games.earth_resists.state import State

_WHY = {
    "time": "Time has run out.",
    "retreat": "The squad has withdrawn.",
    "nobody": "Nobody is left.",
    "exposed": "The agents are exposed.",
}
_FINDS = {
    "civilians": "leads the civilians out, and one joins the reserve",
    "witness": "questions the witness, and the whole map is known",
    "technology": "collects the technology, for 1 intel",
}


class Dispatch(Struct, frozen=True):
    text: str
    rule: int | None = None
    hands: tuple[Hand, ...] = ()
    quote: str = ""
    # How the chronicle tells it.
    story: str = ""
    grave: bool = False


def names(state: State, ids: Iterable[str]) -> str:
    return listed(state.who(id).name for id in ids)


def _verb(ids: tuple[str, ...], verb: str) -> str:
    return verb if len(ids) > 1 else f"{verb}s"


def _hand(roll: Roll) -> tuple[Hand, ...]:
    return (Hand(roll.faces, 6, target(roll.number, roll.approach)),)


def _result(roll: Roll) -> str:
    insight = f" {counted(roll.insights, 'question')} earned." if roll.insights else ""
    return f"{counted(roll.successes, 'success', 'successes')}, {RESULTS[min(roll.successes, 3)]}.{insight}"


def dispatch(state: State, event: Event) -> Dispatch:
    return _on_either(state, event) or _on_the_map(state, event)


def _on_either(state: State, event: Event) -> Dispatch | None:
    match event:
        case either.Prepared():
            return Dispatch(f"{state.who(event.who).name} prepares.", 11)
        case either.IntelSpent():
            return Dispatch(f"{state.who(event.who).name} spends 1 intel, leaving {event.left}.", 8)
        case either.SkillClaimed():
            return Dispatch(f"{state.who(event.who).name} brings {event.skill} to bear.", 11)
        case either.Improvised():
            name = state.who(event.who).name
            story = f"{name} {'tried, and it went wrong' if not event.roll.successes else 'managed it'}:" * bool(
                event.text
            )
            return Dispatch(f"{name} rolls: {_result(event.roll)}", 11, _hand(event.roll), event.text, story)
        case either.MoraleChecked():
            told = (f"{state.who(id).name} {'holds at' if a == b else 'falls to'} {b}" for id, _, a, b in event.checks)
            return Dispatch(f"Morale: {', '.join(told)}.", 13, (Hand(tuple(c[1] for c in event.checks), 6),))
        case either.Fell():
            return _fell(state, event)
        case either.Answered():
            text = f"{state.who(event.who).name} asks: {QUESTIONS[event.question]} {event.answer}"
            ready = f" Now prepared: {names(state, event.prepares)}." if event.prepares else ""
            story = f"It was {state.who(event.who).name} who saw it. {event.answer}" if event.prepares else ""
            return Dispatch(text + ready, 12, story=story)
        case either.Asked():
            return Dispatch(f"{state.who(event.who).name} asks:", 12, quote=event.text)
        case either.Replied():
            return Dispatch(f"The GM answers {state.who(event.who).name}:", 12, quote=event.text)
        case either.CaseOpened():
            team, city = names(state, event.team), state.incidents[event.incident].city
            story = f"{team} went quietly to {city}. {event.case.briefing}"
            return Dispatch(
                f"{team} {_verb(event.team, 'arrive')} in {city}. {event.case.briefing}",
                24,
                story=story,
            )
        case either.LeadFollowed() if state.shadow:
            name, lead, roll = state.who(event.who).name, state.shadow.case.leads[event.lead], event.roll
            exposed = f" Exposure is {event.exposure}." if roll.successes < 2 else ""
            text = f"{name} tries to {_lowered(lead.name)}: {_result(roll)}{exposed} {event.text}".strip()
            went = ("tried", "managed, barely,", "went", "found a way")[min(roll.successes, 3)]
            story = f"{name} {went} to {_lowered(lead.name)}. {event.text}" if event.text else ""
            return Dispatch(text, 24, _hand(roll), story=story)
        case either.MissionEnded():
            parts = (f"{event.name}: {'success' if event.won else 'failure'}.", _WHY.get(event.why), event.text)
            story = event.text or f"{event.name} ended in {'success' if event.won else 'failure'}."
            return Dispatch(" ".join(filter(None, parts)), 3, story=story, grave=True)
    return None


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:]


def _fell(state: State, event: either.Fell) -> Dispatch:
    name, (front, _, who) = state.who(event.who).name, state.posting(event.who)
    place = f" at the {map_.field(state).map.places[who.place].name}" if front == "skirmish" else ""
    if event.fate == "broken":
        return Dispatch(f"{name} breaks, and leaves the mission.", 13, story=f"{name} could take no more.", grave=True)
    hands = (Hand((event.face,), 6, "Wound"),)
    if event.fate == "killed":
        return Dispatch(f"{name} is killed.", 21, hands, story=f"{name} died{place}.", grave=True)
    text = f"{name} is out of action, with a wound of {counted(event.face, 'week')}."
    return Dispatch(text, 21, hands, story=f"{name} was hit{place}, and had to be carried out.", grave=True)


def _threat_move(state: State, event: map_.ThreatMade) -> Dispatch:
    now = map_.field(state)
    place, prompt = now.map.places[event.place].name, "" if event.text else event.prompt
    if not event.level:
        return Dispatch(f"Nothing stirs at the {place}.", 17)
    if event.level >= POSITION:
        alien = f"{'Another' if event.aliens[1:] else 'One'} {now.alien.name}"
        does = "appears, firing" if event.level == UNDER_FIRE else "takes position"
        story = f"At the {place} they met their first {now.alien.name}. {prompt}" if prompt else ""
        return Dispatch(f"{alien} {does} at the {place}. {prompt}".strip(), 18, (), event.text, story, True)
    flushed = f" {state.who(event.flushed).name} is caught in the open." if event.flushed else ""
    text = f"{MOVES[event.level - 1]}. {prompt}".strip() + flushed
    return Dispatch(text, 18, quote=event.text, story=prompt if event.level % 2 == 0 else "")


def _on_the_map(state: State, event: Event) -> Dispatch:
    now = map_.field(state)
    places = now.map.places
    match event:
        case map_.SquadLanded():
            team, city = names(state, event.team), state.incidents[event.incident].city
            text = f"{team} {_verb(event.team, 'land')} in {city}. {event.map.briefing}".strip()
            return Dispatch(text, 23, story=f"{team} flew to {city}. {event.map.briefing}".strip())
        case map_.SetOff():
            return Dispatch(f"{names(state, event.who)} {_verb(event.who, 'head')} for the {event.known_as}…", 25)
        case map_.Held():
            return Dispatch(f"{names(state, event.who)} {_verb(event.who, 'hold')}.")
        case map_.Withdrew():
            team = names(state, event.who)
            return Dispatch(f"{team} {_verb(event.who, 'withdraw')}.", 23, story=f"{team} pulled out.")
        case map_.Fired():
            name = state.who(event.who).name
            down = f" {counted(event.kills, now.alien.name)} down." if event.kills else ""
            story = f"{name} brought one down." if event.kills and not event.aliens and event.roll.successes > 2 else ""
            return Dispatch(f"{name} fires: {_result(event.roll)}{down}", 20, _hand(event.roll), story=story)
        case map_.Worked():
            name, goal = state.who(event.who).name, _lowered(now.map.goal)
            text = f"{name} works to {goal}: {_result(event.roll)} That is {event.progress} of {now.needed}."
            story = f"It was {name} who finished the job." if event.progress == now.needed else ""
            return Dispatch(text, 23, _hand(event.roll), story=story)
        case map_.CoverSought():
            sides = [
                (label, [id for id, _, found in event.tries if found == (label == "In cover")])
                for label in ("In cover", "In the open")
            ]
            hands = tuple(Hand(faces, 6, state.who(id).name.split()[0]) for id, faces, _ in event.tries)
            told = " ".join(f"{label}: {names(state, ids)}." for label, ids in sides if ids)
            return Dispatch(f"Cover {event.cover}. {told}", 16, hands)
        case map_.Attended():
            found = places[event.place].found
            return Dispatch(f"{state.who(event.who).name} {_FINDS[event.find]}. {found}".strip(), 19, story=found)
        case map_.Arrived():
            place, team = places[event.place], names(state, event.who)
            look = place.look if event.first else ""
            text = f"{team} {_verb(event.who, 'enter')} the {place.name}. {look}".strip()
            return Dispatch(text, 15, story=f"They reached the {place.name}. {look}".strip() if event.first else "")
        case map_.ThreatRolled():
            text = f"Threat at the {places[event.place].name}: the highest die is {max(event.faces)}."
            return Dispatch(text, 17, (Hand(event.faces, 6, "Threat"),))
        case map_.ThreatMade():
            return _threat_move(state, event)
        case map_.ShotAt():
            text = f"{state.who(event.who).name} is shot at {'in cover' if event.cover else 'in the open'}"
            label = "Hits on 1" if event.cover else "Hits on 4 or less"
            return Dispatch(f"{text}: {'a hit' if event.hit else 'a miss'}.", 21, (Hand((event.face,), 6, label),))
        case map_.Reinforced():
            name = state.who(event.who).name
            return Dispatch(f"{name} enters at the {places[0].name}.", 22, story=f"{name} was sent in after them.")
        case map_.GapLeft():
            return Dispatch(f"Nobody replaces {state.who(event.who).name}.", 22)
    raise TypeError(event)
