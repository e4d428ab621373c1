"""What a seat knows. Locations and leads enter a player's view only once they are found."""

from msgspec import Struct

from crosscut.engine.fields import Option
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.games.earth_resists import campaign, control, drafts, people, shadow
from crosscut.games.earth_resists.narration.dispatches import Dispatch
from crosscut.games.earth_resists.narration.feed import feed
from crosscut.games.earth_resists.pack import STAGES, Approach, Find, Kind, Lead, Links, Numbers, Skills
from crosscut.games.earth_resists.state import (
    Awaited,
    Character,
    Draft,
    Ending,
    Front,
    Healing,
    Mission,
    Operative,
    Shadow,
    Skirmish,
    State,
    awaited,
)


class World(Struct, frozen=True):
    week: int
    finale: bool
    # Each region's id, name and Threat, and whether it is occupied.
    regions: tuple[tuple[str, str, int, bool], ...]
    reserve: int
    funded: bool
    cells: bool
    intel: int
    healing: Healing
    numbers: Numbers


class Report(Struct, frozen=True):
    """An event, as the players are told of it."""

    number: int
    region: int
    city: str
    title: str
    stage: int
    stage_name: str
    mission: str
    approach: Approach
    skills: tuple[str, ...]
    case: str
    kind: Kind
    answered_by: tuple[Front, ...]
    outcome: str


class Spot(Struct, frozen=True):
    name: str
    threat: int
    cover: int
    find: Find | None = None
    aliens: tuple[int, ...] = ()
    # Seen by the GM alone.
    secret: bool = False


class MissionView(Struct, frozen=True):
    name: str
    city: str
    briefing: str
    team: tuple[Operative, ...]
    progress: int
    needed: int
    won: bool | None
    asked: tuple[str, ...]
    feed: tuple[Dispatch, ...]

    @property
    def active(self) -> list[Operative]:
        return [each for each in self.team if not each.fate]


class SkirmishView(MissionView, frozen=True):
    goal: str
    approach: Approach
    skills: tuple[str, ...]
    links: Links
    spots: tuple[Spot | None, ...]
    alien: tuple[str, Approach] | None
    round: int
    threat: tuple[int, tuple[int, ...]] | None
    gaps: tuple[str, ...]


class ShadowView(MissionView, frozen=True):
    kind: Kind
    exposure: int
    # Each open lead's number, name, scene, approach and skill.
    leads: tuple[tuple[int, str, str, Approach, str], ...]
    tries: int
    scene: int
    # For the GM alone.
    truth: str
    every_lead: tuple[Lead, ...]


class Screen(Struct, frozen=True):
    """What lies behind the GM's screen."""

    draft: Draft | None
    faults: tuple[str, ...]
    aliens: tuple[Option, ...]
    library: tuple[Option, ...]
    # At a briefing, the maps and cases to choose from, with the one that was dealt first.
    maps: tuple[Option, ...]
    cases: tuple[Option, ...]
    questions: tuple[tuple[str, str], ...]


class View(Struct, frozen=True):
    you: SeatId | None
    plays: bool
    # Whether another person is playing for this seat.
    lent: bool
    gm_in_person: bool
    awaited: Awaited | None
    spotlight: Front
    world: World
    skills: Skills
    reports: tuple[Report, ...]
    characters: tuple[Character, ...]
    # Each living character's id, seat and player's name. One in the pool has neither.
    players: tuple[tuple[str, SeatId | None, str], ...]
    # Whom this seat may act with now, and whether several of them may go at once.
    able: tuple[str, ...]
    together: bool
    token: tuple[SeatId, str] | None
    at_base: tuple[str, ...]
    deployed: tuple[str, ...]
    unchecked: tuple[str, ...]
    open_reports: tuple[int, ...]
    may_wait: bool
    may_strike: bool
    skirmish: SkirmishView | None
    shadow: ShadowView | None
    ending: tuple[Ending, str] | None
    opening: str
    screen: Screen | None

    def who(self, id: str) -> Character:
        return self.characters[int(id)]

    def player(self, id: str) -> SeatId | None:
        return next((seat for each, seat, _ in self.players if each == id), None)


def _reports(state: State) -> tuple[Report, ...]:
    pack, found = state.pack, []
    orders: tuple[tuple[Front, object], ...] = (("skirmish", state.squad), ("shadow", state.agents))
    for n, each in enumerate(state.incidents):
        map = by_id(pack.maps, each.map)
        case = by_id(pack.cases, each.case)
        map = state.skirmish.map if state.skirmish and state.skirmish.incident == n else map
        case = state.shadow.case if state.shadow and state.shadow.incident == n else case
        told = (n, each.region, each.city, each.title, each.stage, STAGES[each.stage - 1])
        missions = (map.name, map.approach, getattr(pack.skills, map.objective), case.name, case.kind)
        by = tuple([front for front, order in orders if getattr(order, "incident", None) == n])
        found.append(Report(*told, *missions, by, dict(state.outcomes).get(n, "")))
    return tuple(found)


def _shared(
    state: State, mission: Mission
) -> tuple[tuple[Operative, ...], int, int, bool | None, tuple[str, ...], tuple[Dispatch, ...]]:
    told = feed(state, mission)
    return mission.team, mission.progress, mission.needed, mission.won, tuple(sorted(mission.asked)), told


def _skirmish(state: State, now: Skirmish, gm: bool) -> SkirmishView:
    map = now.map
    spots = [
        Spot(p.name, p.threat, p.cover, None if n in now.attended else p.find, now.aliens[n], n not in now.seen)
        if gm or n in now.seen
        else None
        for n, p in enumerate(map.places)
    ]
    met = now.met or any(spot and spot.aliens for spot in spots)
    return SkirmishView(
        map.name,
        state.incidents[now.incident].city,
        map.briefing,
        *_shared(state, now),
        map.goal,
        map.approach,
        getattr(state.pack.skills, map.objective),
        now.links,
        tuple(spots),
        (now.alien.name, now.alien.approach) if met else None,
        now.round,
        now.threat,
        now.gaps,
    )


def _shadow(state: State, now: Shadow, gm: bool) -> ShadowView:
    case = now.case
    found = [(n, case.leads[n]) for n in shadow.open_leads(now)]
    return ShadowView(
        case.name,
        state.incidents[now.incident].city,
        case.briefing,
        *_shared(state, now),
        case.kind,
        now.exposure,
        tuple([(n, lead.name, lead.scene, lead.approach, lead.skill) for n, lead in found]),
        now.tries,
        now.scene,
        case.truth if gm else "",
        case.leads if gm else (),
    )


def _screen(state: State) -> Screen:
    pack, draft = state.pack, state.draft
    faults = drafts.faults(draft.map, pack.numbers.rounds) if draft else ()
    library = tuple([Option(n, each.name, STAGES[each.stage - 1]) for n, each in enumerate(pack.maps)])
    maps: list[Option] = []
    cases: list[Option] = []
    if state.phase == "brief" and state.squad:
        dealt = state.incidents[state.squad.incident].map
        maps = sorted(library, key=lambda option: pack.maps[int(option.value)].id != dealt)
        if draft and not faults:
            maps.insert(1, Option(drafts.OWN, draft.map.name, "your own"))
    if state.phase == "brief" and state.agents:
        case = by_id(pack.cases, state.incidents[state.agents.incident].case)
        # Funding hangs on diplomacy, so the players get the kind of stakes that they chose.
        alike = [(n, c) for n, c in enumerate(pack.cases) if (c.kind == "diplomacy") == (case.kind == "diplomacy")]
        cases = [Option(n, c.name, c.kind.title()) for n, c in sorted(alike, key=lambda pair: pair[1] is not case)]
    aliens = tuple([Option(alien.id, alien.name.capitalize(), alien.approach.title()) for alien in pack.aliens])
    return Screen(draft, faults, aliens, library, tuple(maps), tuple(cases), state.questions)


def view(state: State, viewer: SeatId | None) -> View:
    seats, pack, now, cast = state.seats, state.pack, awaited(state), control.cast(state)
    gm, plays = viewer is not None and viewer == seats.gm, viewer in control.players(seats)
    regions = tuple([(r.id, r.name, state.threats[n], n in state.occupied) for n, r in enumerate(pack.regions)])
    stores = (state.reserve, state.funded, state.cells, state.intel)
    controllers = [(sheet.character, cast.controller(seats, sheet.character)) for sheet in cast.sheets]
    planning = now in ("squad", "agents")
    return View(
        viewer,
        plays,
        viewer is not None and seats[viewer].lent_to is not None and not seats[viewer].automated,
        bool(seats.gm and seats[seats.gm].in_person),
        now,
        state.spotlight,
        World(state.week, state.finale, regions, *stores, state.healing, pack.numbers),
        pack.skills,
        _reports(state),
        state.characters,
        tuple([(id, seat, seats.name(seat) if seat else "") for id, seat in controllers]),
        tuple(control.playable(state, viewer, control.to_act(state, now))) if viewer and plays else (),
        not (cast.no_repeat or cast.uses_token) or len(seats.players) < 2,
        (cast.token, seats.name(cast.token)) if cast.token else None,
        tuple([who.id for who in state.at_base]),
        tuple(state.deployed),
        tuple([who.id for who in people.may_be_checked(state)]) if planning else (),
        tuple(campaign.open_incidents(state)) if planning else (),
        not campaign.must_strike(state),
        campaign.may_strike(state),
        _skirmish(state, state.skirmish, gm) if state.skirmish else None,
        _shadow(state, state.shadow, gm) if state.shadow else None,
        (state.ending, getattr(pack.prompts, state.ending)) if state.ending else None,
        pack.prompts.opening,
        _screen(state) if gm else None,
    )
