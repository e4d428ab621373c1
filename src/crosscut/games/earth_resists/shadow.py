"""The Shadow War: leads, the two clocks, and honest answers on either front."""

from crosscut.engine.step import Step
from crosscut.games.earth_resists import campaign, people
from crosscut.games.earth_resists.events import missions as events
from crosscut.games.earth_resists.pack import Case, distances
from crosscut.games.earth_resists.state import Order, Shadow, State

QUESTIONS = {
    "further": "What lies further on?",
    "weakness": "What is their weakness?",
    "truth": "What is really going on?",
    "missed": "What have we missed?",
}


def open_case(step: Step[State], order: Order, case: Case) -> None:
    needed = campaign.needed(step.state, "shadow", step.state.incidents[order.incident].stage)
    step.emit(events.CaseOpened(order.incident, case, order.team, needed))


def open_leads(shadow: Shadow) -> list[int]:
    return [n for n in range(shadow.opened) if n not in shadow.followed or n == len(shadow.case.leads) - 1]


def follow(step: Step[State], id: str, number: int) -> None:
    shadow, pack = step.state.shadow, step.state.pack
    assert shadow
    lead = shadow.case.leads[number]
    roll = people.roll(step, id, lead.approach, (lead.skill,), helped=len(shadow.active) > 1)
    if roll.successes:
        text = "" if number in shadow.followed else lead.finding
    else:
        text = pack.prompts.setback[(step.state.week + shadow.tries) % len(pack.prompts.setback)]
    progress = min(shadow.progress + roll.successes, shadow.needed)
    exposure = min(shadow.exposure + max(0, 2 - roll.successes), pack.numbers.exposure)
    opened = min(shadow.opened + bool(roll.successes), len(shadow.case.leads))
    step.emit(events.LeadFollowed(id, roll, number, progress, exposure, opened, text))
    people.check_morale(step, [id] * (roll.successes < 2))


def decided(step: Step[State]) -> bool:
    """Ends the case if a clock is full or no agent is left. When one roll fills both clocks, the agents win."""
    shadow = step.state.shadow
    assert shadow
    if shadow.progress >= shadow.needed:
        campaign.end_mission(step, "shadow", True, "solved")
    elif shadow.exposure >= step.state.pack.numbers.exposure or not shadow.active:
        campaign.end_mission(step, "shadow", False, "exposed" if shadow.active else "nobody")
    return shadow is not step.state.shadow


def answer(step: Step[State], id: str, question: str) -> None:
    skirmish, shadow, (_, mission, _) = step.state.skirmish, step.state.shadow, step.state.posting(id)
    team = tuple(each.id for each in mission.active)
    if question == "further" and skirmish:
        near = distances(skirmish.links, len(skirmish.links) - 1)
        shown = next(n for n in near if n not in skirmish.seen)
        place = skirmish.map.places[shown]
        text = f"{place.name}: Threat {place.threat}, Cover {place.cover}."
        step.emit(events.Answered(id, question, text, False, shows=shown))
    elif question == "weakness" and skirmish:
        step.emit(events.Answered(id, question, skirmish.alien.weakness, True, team))
    elif question == "truth" and shadow:
        step.emit(events.Answered(id, question, shadow.case.truth, True, (id,)))
    elif shadow and shadow.opened < len(shadow.case.leads):
        text = f"Another lead: {shadow.case.leads[shadow.opened].name}."
        step.emit(events.Answered(id, question, text, False, shows=shadow.opened + 1))
    else:
        step.emit(events.Answered(id, question, "Nothing. Every lead is in front of you.", True))
