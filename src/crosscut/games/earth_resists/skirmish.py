"""A round on the map: orders, the cut, arrivals, the aliens, then Threat."""

from collections.abc import Sequence

from crosscut.engine.records import by_id
from crosscut.engine.step import Step, Throw
from crosscut.games.earth_resists import campaign, control, people, rolls
from crosscut.games.earth_resists.events import skirmish as events
from crosscut.games.earth_resists.events.missions import Cut, Fell
from crosscut.games.earth_resists.events.skirmish import field
from crosscut.games.earth_resists.pack import Map, links
from crosscut.games.earth_resists.state import Operative, Order, State, awaited

MOVES = ("A sound nearby", "A trace", "A complication", "A horror", "An alien takes position", "Under fire")
COMPLICATION, HORROR, POSITION, UNDER_FIRE = 3, 4, 5, 6


def land(step: Step[State], order: Order, map: Map) -> None:
    state, pack = step.state, step.state.pack
    stage, alien = state.incidents[order.incident].stage, by_id(pack.aliens, map.alien)
    toughness, needed = pack.numbers.alien[stage - 1], campaign.needed(state, "skirmish", stage)
    step.emit(events.SquadLanded(order.incident, map, links(map.places), alien, order.team, toughness, needed))


def helped(team: Sequence[Operative], who: Operative) -> bool:
    """A companion in cover gives covering fire."""
    return any(each.cover and each.place == who.place and each.id != who.id for each in team)


def _operative(step: Step[State], id: str) -> Operative:
    return step.state.posting(id)[2]


def set_off(step: Step[State], who: Sequence[str], to: int) -> None:
    step.emit(events.SetOff(tuple(who), to, field(step.state).map.places[to].name))


def fire(step: Step[State], id: str) -> None:
    skirmish, who = field(step.state), _operative(step, id)
    roll = people.roll(step, id, skirmish.alien.approach, step.state.pack.skills.fire, helped(skirmish.team, who))
    before, standing, hits = skirmish.aliens[who.place], [], roll.successes
    for alien in sorted(before):
        if alien > hits:
            standing.append(alien - hits)
        hits = max(0, hits - alien)
    cover = who.cover and roll.successes > 0
    step.emit(events.Fired(id, roll, who.place, tuple(standing), len(before) - len(standing), cover))
    people.check_morale(step, [id] * (roll.successes == 1))


def work(step: Step[State], id: str) -> None:
    skirmish, who = field(step.state), _operative(step, id)
    skills = getattr(step.state.pack.skills, skirmish.map.objective)
    roll = people.roll(step, id, skirmish.map.approach, skills, helped(skirmish.team, who))
    progress = min(skirmish.progress + roll.successes, skirmish.needed)
    step.emit(events.Worked(id, roll, progress, who.cover and roll.successes > 0))
    people.check_morale(step, [id] * (roll.successes == 1))


def seek_cover(step: Step[State], ids: Sequence[str], *, time: bool) -> None:
    state, throws = step.state, []
    cover = field(state).map.places[_operative(step, ids[0]).place].cover
    for id in ids:
        who = state.who(id)
        skill = people.fitting_skill(who, _operative(step, id), state.pack.skills.cover)
        throws.append(Throw(1 + time + bool(skill), 6, control.roller(step, id), f"{who.name}’s cover"))
    tries = tuple((id, faces, min(faces) <= cover) for id, faces in zip(ids, step.throw(*throws), strict=True))
    step.emit(events.CoverSought(cover, tries))


def attend(step: Step[State], id: str) -> None:
    state, skirmish, place = step.state, field(step.state), _operative(step, id).place
    find = skirmish.map.places[place].find
    assert find
    intel, reserve = state.intel + (find == "technology"), state.reserve + (find == "civilians")
    shows = tuple(range(len(skirmish.links))) if find == "witness" else ()
    prepares = tuple(each.id for each in skirmish.at(place)) if find == "witness" else ()
    step.emit(events.Attended(id, place, find, intel, reserve, shows, prepares))


def reinforce(step: Step[State], id: str | None) -> None:
    id = people.recruit(step) if id is None else id
    control.adopt(step, id, step.seat)
    step.emit(events.Reinforced(id))


def _shoot(step: Step[State], target: Operative) -> None:
    state, name = step.state, step.state.who(target.id).name
    (face,) = step.roll(1, 6, state.seats.gm, f"the shot at {name}")
    hit = face <= (rolls.HIT_IN_COVER if target.cover else rolls.HIT_IN_THE_OPEN)
    step.emit(events.ShotAt(target.id, target.cover, face, hit))
    if hit:
        (face,) = step.roll(1, 6, control.roller(step, target.id), f"{name}’s wound")
        step.emit(Fell(target.id, "killed" if face == 1 else "wounded", face))
        people.check_morale(step, [each.id for each in field(step.state).at(target.place)])


def _volley(step: Step[State], place: int) -> None:
    """Each alien shoots once: at someone who is leaving, or else at anyone there."""
    for _ in field(step.state).aliens[place]:
        here = field(step.state).at(place)
        if targets := [each for each in here if each.heading is not None] or here:
            _shoot(step, step.pick(targets))


def make_threat_move(step: Step[State], level: int, target: str = "", text: str = "") -> None:
    skirmish, prompts = field(step.state), step.state.pack.prompts
    assert skirmish.threat
    place = skirmish.threat[0]
    aliens, prompt = skirmish.aliens[place], ""
    if level >= POSITION:
        aliens += (skirmish.toughness,)
        prompt = "" if skirmish.met else skirmish.alien.look
    elif level:
        stock = (prompts.sound, prompts.trace, prompts.complication, prompts.horror)[level - 1]
        prompt = stock[(step.state.tally.rounds + place) % len(stock)]
    step.emit(events.ThreatMade(place, level, aliens, prompt, text, target if level == COMPLICATION else None))
    if level == HORROR:
        people.check_morale(step, [each.id for each in skirmish.at(place)])
    elif level == UNDER_FIRE:
        _shoot(step, _operative(step, target))


def _arrive(step: Step[State]) -> None:
    before = field(step.state)
    left = sorted({each.place for each in before.active if each.heading is not None})
    for place in left:
        _volley(step, place)
    for place, there in enumerate(before.map.places):
        if ids := tuple(each.id for each in field(step.state).active if each.heading == place):
            step.emit(events.Arrived(ids, place, place not in before.visited))
            if there.threat or before.aliens[place]:
                seek_cover(step, ids, time=False)
    for place in range(len(before.links)):
        if place not in left:
            _volley(step, place)
    step.emit(events.ThreatsBegan())


def _begin_round(step: Step[State]) -> None:
    state = step.state
    present = sum(seat.present for seat in state.seats.players)
    step.emit(events.RoundBegan(field(state).round + 1, present, len(control.idle(state))))


def advance(step: Step[State]) -> bool:
    """Takes the skirmish one step on, unless it needs a decision."""
    state, skirmish = step.state, field(step.state)
    if skirmish.progress >= skirmish.needed:
        campaign.end_mission(step, "skirmish", True, "objective")
    elif not skirmish.round:
        _begin_round(step)
    elif skirmish.threat and not skirmish.at(skirmish.threat[0]):
        make_threat_move(step, 0)
    elif awaited(state):
        return False
    elif skirmish.step == "orders" and not skirmish.active:
        retreat = any(each.fate == "withdrew" for each in skirmish.team)
        campaign.end_mission(step, "skirmish", False, "retreat" if retreat else "nobody")
    elif skirmish.step == "orders":
        step.emit(events.OrdersClosed())
        if state.running("shadow") and any(each.heading is not None for each in skirmish.active):
            step.emit(Cut("shadow"))
    elif skirmish.step == "transit":
        _arrive(step)
    else:
        _roll_threat_or_end_round(step)
    return True


def _roll_threat_or_end_round(step: Step[State]) -> None:
    state, skirmish = step.state, field(step.state)
    for n, place in enumerate(skirmish.map.places):
        if place.threat and n not in skirmish.threatened and skirmish.at(n):
            step.emit(events.ThreatRolled(n, step.roll(place.threat, 6, state.seats.gm, f"Threat at {place.name}")))
            return
    if skirmish.round < state.pack.numbers.rounds:
        _begin_round(step)
    else:
        people.check_morale(step, [each.id for each in skirmish.active if each.place])
        campaign.end_mission(step, "skirmish", False, "time")
