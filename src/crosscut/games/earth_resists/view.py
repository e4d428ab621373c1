"""What a seat knows. Locations and leads enter a player's view only once they are found."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from crosscut.cast.state import Cast
from crosscut.engine.attempts import Attempts
from crosscut.engine.fields import Option
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import capitalised
from crosscut.games.earth_resists import control, prompts
from crosscut.games.earth_resists.pack import (
    KINDS,
    STAGES,
    Approach,
    Device,
    Find,
    Kind,
    Lead,
    Links,
    Numbers,
    Skills,
    map_faults,
)
from crosscut.games.earth_resists.state import (
    CELLS,
    FRONTS,
    OWN,
    SQUAD,
    Awaited,
    Character,
    Draft,
    Ending,
    Front,
    Healing,
    Life,
    Mission,
    Operative,
    Party,
    Shadow,
    Skirmish,
    State,
    awaited,
)
from crosscut.games.earth_resists.wording import Feed, last_word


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
    open_cases: bool
    # Whether each cell has only its own people, and whether any alien find is still to be had.
    apart: bool
    unfound: bool
    # At the end of a week, what the big swing would add to its targets.
    swing: int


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
    # The names of those whose home region it is in.
    homes: tuple[str, ...]
    # While the cells are apart: whose it is, and the names of those whom that cell could send.
    cell: str
    local: tuple[str, ...]


class Spot(Struct, frozen=True):
    name: str
    threat: int
    cover: int
    find: Find | None = None
    aliens: tuple[int, ...] = ()
    # Seen by the GM alone.
    secret: bool = False


class MissionView(Party, frozen=True):
    name: str
    city: str
    briefing: str

    def has_roll_for(self, op: Operative) -> bool:
        return True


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
    # Who could be sent in, and the alien finds that have yet to be used.
    bench: tuple[str, ...]
    devices: tuple[Device, ...]

    def here(self, op: Operative) -> Spot:
        spot = self.spots[op.place]
        assert spot
        return spot

    def has_roll_for(self, op: Operative) -> bool:
        return op.place == len(self.spots) - 1 or bool(self.here(op).aliens)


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
    cue: str

    def helps(self, op: Operative) -> bool:
        return len(self.active) > 1


class Screen(Struct, frozen=True):
    """What lies behind the GM's screen."""

    draft: Draft | None
    faults: tuple[str, ...]
    aliens: tuple[Option, ...]
    library: tuple[Option, ...]
    drawn: tuple[Option, ...]
    # At a briefing, the maps and cases to choose from, with the one that was dealt first.
    maps: tuple[Option, ...]
    cases: tuple[Option, ...]
    questions: tuple[tuple[str, str], ...]
    tried: frozenset[str]
    # While a Threat move is awaited: two draws of a stock line for each.
    lines: tuple[tuple[str, ...], ...]


class View(Struct, frozen=True):
    you: SeatId | None
    # Whether this seat plays characters, until the war ends.
    plays: bool
    # Whether another person is playing for this seat.
    lent: bool
    awaited: Awaited | None
    spotlight: Front
    # The week, and the round or the lead: what an order is given for.
    moment: str
    world: World
    skills: Skills
    # The regions with an event that is still open, and between missions the events themselves.
    struck: tuple[int, ...]
    reports: tuple[Report, ...]
    characters: tuple[Character, ...]
    seats: Seats
    cast: Cast
    # Whom this seat may act with now.
    able: tuple[str, ...]
    deployed: tuple[str, ...]
    unchecked: tuple[str, ...]
    open_reports: tuple[int, ...]
    may_wait: bool
    skirmish: SkirmishView | None
    shadow: ShadowView | None
    ending: tuple[Ending, str] | None
    opening: str
    screen: Screen | None
    lives: tuple[Life, ...]
    devices: tuple[Device, ...]
    attempts: Attempts
    # The kinds of case that the agents may choose now.
    kinds: tuple[Kind, ...]
    # News from outside the missions, and a question for the end of the week.
    feed: Feed
    afterwards: str

    def life(self, id: str) -> Life:
        return self.lives[int(id)]

    @property
    def living(self) -> list[str]:
        """Those in the field first."""
        return list(dict.fromkeys([*self.fielded, *(who.id for who in self.characters if not who.dead)]))

    @property
    def own(self) -> list[str]:
        """This seat's living characters, and then those in the pool."""
        return [id for seat in (self.you, None) for id in self.living if self.player(id) == seat] if self.you else []

    def posting(self, id: str) -> tuple[MissionView, Operative] | None:
        return next(((mission, op) for mission in self.running for op in mission.active if op.id == id), None)

    def helped(self, op: Operative) -> bool:
        posted = self.posting(op.id)
        return posted is not None and posted[0].helps(op)

    def who(self, id: str) -> Character:
        return self.characters[int(id)]

    def player(self, id: str) -> SeatId | None:
        """Nobody, for one who is in the pool or dead."""
        return None if self.who(id).dead else self.cast.controller(self.seats, id)

    @property
    def at_base(self) -> list[Character]:
        return [who for who in self.characters if who.id not in self.deployed and who.fit]

    def options(self, ids: Iterable[str]) -> tuple[Option, ...]:
        return tuple([Option(id, self.who(id).name) for id in ids])

    @property
    def field(self) -> SkirmishView:
        assert self.skirmish
        return self.skirmish

    @property
    def inquiry(self) -> ShadowView:
        assert self.shadow
        return self.shadow

    @property
    def lit(self) -> MissionView:
        return self.field if self.spotlight == "skirmish" else self.inquiry

    @property
    def running(self) -> list[MissionView]:
        return [each for each in (self.skirmish, self.shadow) if each and each.won is None]

    @property
    def fielded(self) -> list[str]:
        return [op.id for mission in self.running for op in mission.active]

    @property
    def on_stage(self) -> list[Operative]:
        return self.lit.active if self.running else []

    @property
    def acting(self) -> list[Operative]:
        return [op for id in self.able for op in self.lit.team if op.id == id]


def _reports(state: State) -> tuple[Report, ...]:
    pack, found = state.pack, []
    for n, each in enumerate(state.incidents):
        map = by_id(pack.maps, each.map)
        case = by_id(pack.cases, each.case)
        map = state.skirmish.map if state.skirmish and state.skirmish.incident == n else map
        case = state.shadow.case if state.shadow and state.shadow.incident == n else case
        told = (n, each.region, each.city, each.title, each.stage, STAGES[each.stage - 1])
        missions = (map.name, map.approach, getattr(pack.skills, map.objective), case.name, case.kind)
        by = tuple(
            [front for front, t in zip(FRONTS, (state.squad, state.agents), strict=True) if t and t.incident == n]
        )
        homes = tuple([who.name for who in state.characters if who.region == each.region and not who.dead])
        cell = CELLS[state.cell(each.region)] if state.apart else ""
        local = tuple([who.name for who in state.local(n)]) if state.apart else ()
        found.append(Report(*told, *missions, by, dict(state.outcomes).get(n, ""), homes, cell, local))
    return tuple(found)


def _public(state: State, now: Mission) -> dict[str, Any]:
    lit = now.won is None and now is state.mission(state.spotlight)
    feed = now.feed if lit else (last_word(now.feed),)
    score = {"needed": now.needed, "progress": now.progress, "won": now.won}
    return {"team": now.team, "asked": now.asked, "feed": feed, **score}


def _skirmish(state: State, now: Skirmish, gm: bool) -> SkirmishView:
    map, spots = now.map, list[Spot | None]()
    for n, p in enumerate(map.places):
        seen, find = n in now.seen, None if n in now.attended else p.find
        spots.append(Spot(p.name, p.threat, p.cover, find, now.aliens[n], not seen) if gm or seen else None)
    met = now.met or any(spot and spot.aliens for spot in spots)
    slate = map.name, state.incidents[now.incident].city, map.briefing
    task = map.goal, map.approach, getattr(state.pack.skills, map.objective)
    ground = now.links, tuple(spots), (now.alien.name, now.alien.approach) if met else None
    bench = tuple([who.id for who in state.bench]) if len(now.active) < SQUAD or now.gaps else ()
    kit = bench, tuple([each for each in state.devices if each.id not in now.used])
    return SkirmishView(*slate, *task, *ground, now.round, now.threat, now.gaps, *kit, **_public(state, now))


def _shadow(state: State, now: Shadow, gm: bool) -> ShadowView:
    case, last = now.case, len(now.case.leads) - 1
    found = [(n, lead) for n, lead in enumerate(case.leads[: now.opened]) if n not in now.followed or n == last]
    leads = tuple([(n, lead.name, lead.scene, lead.approach, lead.skill) for n, lead in found])
    slate = case.name, state.incidents[now.incident].city, case.briefing, case.kind
    file = (case.truth, case.leads, now.cue) if gm else ("", (), "")
    return ShadowView(*slate, now.exposure, leads, now.tries, now.scene, *file, **_public(state, now))


def _screen(state: State) -> Screen:
    pack, draft = state.pack, state.draft
    faults = tuple(map(capitalised, map_faults(draft.map.places, pack.numbers.rounds))) if draft else ()
    library = tuple([Option(n, each.name, STAGES[each.stage - 1]) for n, each in enumerate(pack.maps)])
    drawn = tuple([Option(OWN - 1 - n, each.name, "your own") for n, each in enumerate(state.drawn)])
    maps: list[Option] = []
    cases: list[Option] = []
    if state.phase == "brief" and state.squad:
        dealt = state.incidents[state.squad.incident].map
        maps = sorted(library, key=lambda option: pack.maps[int(option.value)].id != dealt)
        maps[1:1] = drawn
        if draft and not faults:
            maps.insert(1, Option(OWN, draft.map.name, "your own"))
    if state.phase == "brief" and state.agents:
        case = by_id(pack.cases, state.incidents[state.agents.incident].case)
        # Where cases are dealt, the players get the stakes that they chose, since funding hangs on diplomacy.
        funding = case.kind == "diplomacy"
        alike = [(n, c) for n, c in enumerate(pack.cases) if state.open_cases or (c.kind == "diplomacy") == funding]
        cases = [Option(n, c.name, c.kind.title()) for n, c in sorted(alike, key=lambda pair: pair[1] is not case)]
    aliens = tuple([Option(alien.id, alien.name.capitalize(), alien.approach.title()) for alien in pack.aliens])
    threatening = state.skirmish and state.skirmish.threat and state.running("skirmish")
    lines = tuple([prompts.threat_lines(state, draw) for draw in (0, 1)]) if threatening else ()
    return Screen(draft, faults, aliens, library, drawn, tuple(maps), tuple(cases), state.questions, state.tried, lines)


def _kinds(state: State) -> tuple[Kind, ...]:
    anywhere = {case.kind for case in state.pack.cases if not case.region}
    return tuple([kind for kind in KINDS if kind in anywhere])


def view(state: State, viewer: SeatId | None) -> View:
    seats, pack, now, cast = state.seats, state.pack, awaited(state), control.cast(state)
    gm, plays = viewer is not None and viewer == seats.gm, viewer in control.players(seats) and not state.ending
    regions = tuple([(r.id, r.name, state.threats[n], n in state.occupied) for n, r in enumerate(pack.regions)])
    stores = (state.reserve, state.funded, state.cells, state.intel)
    rules = state.open_cases, state.apart, bool(state.unfound), state.swing if now == "debrief" else 0
    planning, closed = now in ("squad", "agents"), dict(state.outcomes)
    beat = f"s{state.inquiry.tries}" if now == "lead" else state.skirmish.round if state.skirmish else ""
    return View(
        viewer,
        plays,
        viewer is not None and seats[viewer].lent_to is not None and not seats[viewer].automated,
        now,
        state.spotlight,
        f"{state.week}.{beat}",
        World(state.week, state.finale, regions, *stores, state.healing, pack.numbers, *rules),
        pack.skills,
        () if state.ending else tuple([each.region for n, each in enumerate(state.incidents) if n not in closed]),
        () if state.phase == "missions" else _reports(state),
        state.characters,
        seats,
        cast,
        tuple(control.playable(state, viewer, control.to_act(state, now))) if viewer and plays else (),
        tuple(state.deployed),
        tuple([who.id for who in state.unchecked]) if planning else (),
        tuple(state.open_incidents) if planning else (),
        not state.must_strike,
        _skirmish(state, state.skirmish, gm) if state.skirmish else None,
        _shadow(state, state.shadow, gm) if state.shadow else None,
        (state.ending, getattr(pack.prompts, state.ending)) if state.ending else None,
        pack.prompts.opening,
        _screen(state) if gm else None,
        state.lives,
        state.devices,
        state.attempts,
        _kinds(state) if now == "agents" and state.open_cases else (),
        state.feed,
        prompts.afterwards(state) if now == "debrief" else "",
    )
