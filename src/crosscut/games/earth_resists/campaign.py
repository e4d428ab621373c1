"""The weeks of the war: events, who answers them, what comes of it, and the finale."""

from collections.abc import Sequence
from typing import TypeVar

from crosscut.cast.state import characters_needed
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step, Throw
from crosscut.games.earth_resists import control, people
from crosscut.games.earth_resists.events import world as events
from crosscut.games.earth_resists.events.missions import MissionEnded
from crosscut.games.earth_resists.pack import Case, Map
from crosscut.games.earth_resists.state import (
    AGENTS,
    BROKEN,
    MAX_MORALE,
    MAX_THREAT,
    SQUAD,
    Ending,
    Front,
    Incident,
    Order,
    Outcome,
    State,
)

M = TypeVar("M", Map, Case)

OCCUPATION = 12
IGNORED_WORSENS = 3
_ENDINGS: tuple[Ending, ...] = ("defeat", "truce", "victory")


def start(step: Step[State]) -> None:
    """A founder from each region. Any more that the staffing needs come out of the reserve."""
    staffing, players = step.state.cast.staffing, len(step.state.seats.players)
    for region in range(len(step.state.threats)):
        people.recruit(step, region, founder=True)
    while len(step.state.characters) < characters_needed(staffing, players):
        people.recruit(step)
    control.restaff(step)
    begin_week(step)


def must_strike(state: State) -> bool:
    return state.week >= state.pack.numbers.weeks or bool(state.occupied)


def may_strike(state: State) -> bool:
    return state.week >= state.pack.numbers.finale_from or must_strike(state)


def begin_week(step: Step[State], *, finale: bool = False) -> None:
    state, week = step.state, step.state.week + 1
    resting = [w for w in state.characters if state.week and not w.dead and w.id not in state.deployed]
    rested = tuple((w.id, max(w.morale + 1, BROKEN + 1)) for w in resting if w.morale < MAX_MORALE)
    counted_down = state.characters if state.healing == "weeks" else ()
    healed = tuple(who.id for who in counted_down if who.wound and week - who.wounded_in >= who.wound)
    step.emit(events.WeekBegan(week, finale, state.reserve + (state.funded and week > 1), rested, healed))
    if finale:
        region = state.threats.index(max(state.threats))
        step.emit(events.IncidentStruck(_incident(step, region, "The last big swing", 4, diplomacy=False)))
        return
    grown = _regions(step, 2)
    step.emit(events.ThreatGrew(tuple((n, min(state.threats[n] + 1, MAX_THREAT)) for n in grown)))
    struck, names = _regions(step, 3), [region.name for region in state.pack.regions]
    thrown = step.throw(*(Throw(1, 6, state.seats.gm, f"the event in {names[n]}") for n in struck))
    for region, (face,) in zip(struck, thrown, strict=True):
        row = face + step.state.threats[region]
        diplomacy = True if not state.funded and region == struck[0] else None
        incident = _incident(step, region, state.pack.events[row - 1], (row + 2) // 3, diplomacy, face, row)
        step.emit(events.IncidentStruck(incident, occupies=row == OCCUPATION))
    state = step.state
    cells = not (state.reserve or state.funded) or state.threats.count(MAX_THREAT) >= 2
    if cells != state.cells:
        step.emit(events.CellsChanged(cells))


def _regions(step: Step[State], count: int) -> list[int]:
    left = list(range(len(step.state.threats)))
    return [left.pop(step.pick(range(len(left)))) for _ in range(count)]


def _freshest(step: Step[State], region: int, missions: Sequence[M], dealt: Sequence[str]) -> M:
    """The least played, then one not yet dealt this week, then one written for this region."""
    played, home = step.state.played, step.state.pack.regions[region].id
    ranked = [((played.count(m.id), m.id in dealt, not m.region), m) for m in missions if m.region in (None, home)]
    best = min(rank for rank, _ in ranked)
    return step.pick([mission for rank, mission in ranked if rank == best])


def _incident(
    step: Step[State], region: int, title: str, stage: int, diplomacy: bool | None, face: int = 0, row: int = 0
) -> Incident:
    pack, others = step.state.pack, step.state.incidents
    cases = [c for c in pack.cases if diplomacy in (None, c.kind == "diplomacy") and (diplomacy or stage in c.stages)]
    map = _freshest(step, region, [m for m in pack.maps if m.stage == stage], [each.map for each in others])
    case = _freshest(step, region, cases, [each.case for each in others])
    # A mission written for a region is set in its first city.
    cities = pack.regions[region].cities
    city = cities[0] if map.region or case.region else step.pick(cities)
    return Incident(region, city, title, stage, map.id, case.id, face, row)


def open_incidents(state: State) -> list[int]:
    """Those that the next team could be sent to."""
    if not (state.reserve or state.at_base):
        return []
    if state.finale or not state.squad:
        return list(range(len(state.incidents)))
    return [] if state.cells else [n for n in range(len(state.incidents)) if n != state.squad.incident]


def send(step: Step[State], front: Front, incident: int | None, picked: Sequence[str] = ()) -> None:
    """Empty places are filled from the reserve while it lasts."""
    if incident is None:
        step.emit(events.TeamSent(front, None, not (step.state.reserve or step.state.at_base)))
        return
    team, size = list(picked), SQUAD if front == "skirmish" else AGENTS
    while len(team) < size and step.state.reserve:
        owners = [control.owner(step.state, id) for id in (*step.state.deployed, *team)]
        team.append(people.recruit(step))
        present = [seat.id for seat in step.state.seats.players if seat.present]
        control.adopt(step, team[-1], min(present, key=owners.count, default=None))
    step.emit(events.TeamSent(front, Order(incident, tuple(team)), len(team) < size))


def end_mission(step: Step[State], front: Front, won: bool, why: str) -> None:
    state = step.state
    mission = state.mission(front)
    assert mission
    written = mission.written
    step.emit(MissionEnded(front, won, why, written.name, written.won if won else written.lost))
    if state.finale:
        return
    _close(step, mission.incident, "won" if won else "lost")
    if isinstance(written, Case) and written.kind == "diplomacy" and won != state.funded:
        step.emit(events.FundingChanged(won))


def _close(step: Step[State], incident: int, outcome: Outcome, face: int = 0) -> None:
    state = step.state
    threat = state.threats[state.incidents[incident].region] + {"won": -1, "quiet": 0}.get(outcome, 1)
    intel = state.intel + (outcome == "won")
    step.emit(events.IncidentClosed(incident, outcome, min(max(threat, 0), MAX_THREAT), intel, face))


def end_week(step: Step[State]) -> None:
    state = step.state
    if state.finale:
        step.emit(events.WarEnded(_ENDINGS[sum(bool(m and m.won) for m in (state.skirmish, state.shadow))]))
        step.emit(Ended())
        return
    ignored = [n for n in range(len(state.incidents)) if n not in dict(state.outcomes)]
    thrown = step.throw(*(Throw(1, 6, state.seats.gm, f"ignoring {state.incidents[n].city}") for n in ignored))
    for incident, (face,) in zip(ignored, thrown, strict=True):
        _close(step, incident, "worse" if face >= IGNORED_WORSENS else "quiet", face)
    if state.funded and not (state.squad or state.agents):
        step.emit(events.FundingChanged(False))
    step.emit(events.WeekEnded())


def needed(state: State, front: Front, stage: int) -> int:
    """The successes that win a mission."""
    numbers = state.pack.numbers
    if state.finale:
        return max(state.threats) + (numbers.finale_objective if front == "skirmish" else numbers.finale_clock)
    return (numbers.objective if front == "skirmish" else numbers.clock)[stage - 1]
