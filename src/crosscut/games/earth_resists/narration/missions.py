"""What happens on either kind of mission, and in the Shadow War alone, in words."""

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand
from crosscut.engine.text import counted
from crosscut.games.earth_resists.events import missions as either
from crosscut.games.earth_resists.events import skirmish as map_
from crosscut.games.earth_resists.narration import skirmish
from crosscut.games.earth_resists.narration.dispatches import Dispatch, lowered, names, of_roll, result, the, verb
from crosscut.games.earth_resists.shadow import QUESTIONS
from crosscut.games.earth_resists.state import State

_WHY = {
    "time": "Time has run out.",
    "retreat": "The squad has withdrawn.",
    "nobody": "Nobody is left.",
    "exposed": "The agents are exposed.",
}


def dispatch(state: State, event: Event) -> Dispatch:
    match event:
        case either.Prepared():
            return Dispatch(f"{state.who(event.who).name} prepares.", 11)
        case either.IntelSpent():
            return Dispatch(f"{state.who(event.who).name} spends 1 intel, leaving {event.left}.", 8)
        case either.SkillClaimed():
            return Dispatch(f"{state.who(event.who).name} brings {event.skill} to bear.", 11)
        case either.Improvised():
            name, went = state.who(event.who).name, "managed it" if event.roll.successes else "tried, and it went wrong"
            story = f"{name} {went}:" if event.text else ""
            return of_roll(event, f"{name} rolls: {result(event.roll)}", 11, story, event.text)
        case either.MoraleChecked():
            told = (f"{state.who(id).name} {'holds at' if a == b else 'falls to'} {b}" for id, _, a, b in event.checks)
            return Dispatch(f"Morale: {', '.join(told)}.", 13, (Hand(tuple(c[1] for c in event.checks), 6),))
        case either.Fell():
            return _fell(state, event)
        case either.Answered():
            text = f"{state.who(event.who).name} asks: {QUESTIONS[event.question]} {event.answer}"
            ready = f" Now prepared: {names(state, event.prepares)}." if event.prepares else ""
            story = f"{state.who(event.who).name} worked it out. {event.answer}" if event.prepares else ""
            return Dispatch(text + ready, 12, story=story)
        case either.Asked():
            return Dispatch(f"{state.who(event.who).name} asks:", 12, quote=event.text)
        case either.Replied():
            return Dispatch(f"The GM answers {state.who(event.who).name}:", 12, quote=event.text)
        case either.CaseOpened():
            team, city = names(state, event.team), state.incidents[event.incident].city
            story = f"{team} went quietly to {city}. {event.case.briefing}"
            return Dispatch(
                f"{team} {verb(event.team, 'arrive')} in {city}. {event.case.briefing}",
                24,
                story=story,
            )
        case either.LeadFollowed() if state.shadow:
            name, lead, roll = state.who(event.who).name, state.shadow.case.leads[event.lead], event.roll
            exposed = f" Exposure is {event.exposure}." if roll.successes < 2 else ""
            text = f"{name} sets out to {lowered(lead.name)}: {result(roll)}{exposed} {event.text}".strip()
            went = ("tried", "took a risk", "managed", "knew just how")[min(roll.successes, 3)]
            story = f"{name} {went} to {lowered(lead.name)}. {event.text}" if event.text else ""
            return of_roll(event, text, 24, story)
        case either.MissionEnded():
            parts = (f"{event.name}: {'success' if event.won else 'failure'}.", _WHY.get(event.why), event.text)
            story = event.text or f"{event.name} ended in {'success' if event.won else 'failure'}."
            return Dispatch(" ".join(filter(None, parts)), 3, story=story, grave=True)
    return skirmish.dispatch(state, event)


def _fell(state: State, event: either.Fell) -> Dispatch:
    name, (front, _, who) = state.who(event.who).name, state.posting(event.who)
    place = f" at {the(map_.field(state).map.places[who.place].name)}" if front == "skirmish" else ""
    if event.fate == "broken":
        return Dispatch(f"{name} breaks, and leaves the mission.", 13, story=f"{name} could take no more.", grave=True)
    hands = (Hand((event.face,), 6, "Wound"),)
    if event.fate == "killed":
        return Dispatch(f"{name} is killed.", 21, hands, story=f"{name} died{place}.", grave=True)
    text = f"{name} is out of action, with a wound of {counted(event.face, 'week')}."
    return Dispatch(text, 21, hands, story=f"{name} was hit{place}, and had to be carried out.", grave=True)
