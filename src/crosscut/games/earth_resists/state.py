"""The world, the people who fight for it, and this week's two missions."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.cast.state import CastState
from crosscut.engine.attempts import Attempts
from crosscut.engine.records import tallied
from crosscut.engine.text import listed
from crosscut.games.earth_resists.pack import CONTINENTS, Alien, Case, Device, Links, Map, Numbers, Pack
from crosscut.games.earth_resists.wording import Feed, the

Phase = Literal["squad", "agents", "brief", "missions", "debrief", "ended"]
Front = Literal["skirmish", "shadow"]
Fate = Literal["wounded", "killed", "broken", "withdrew"]
Ending = Literal["victory", "truce", "defeat"]
Outcome = Literal["won", "lost", "worse", "quiet"]
Healing = Literal["roll", "weeks"]
Awaited = Literal["squad", "agents", "brief", "gap", "orders", "threat", "lead", "scene", "debrief"]

FRONTS: tuple[Front, ...] = ("skirmish", "shadow")
SQUAD = 4
AGENTS = 2
# So many players start with more than the six founders.
CROWD = 4
MAX_THREAT = 6
MAX_MORALE = 6
BROKEN = 1
# In forms: no event, and the GM's own map among the pack's.
NOBODY = OWN = -1
# Each holds two neighbouring continents.
CELLS = ("the Americas", "Europe and Africa", "Asia and Oceania")


class Tour(Struct, frozen=True):
    """One line of a service record."""

    week: int
    mission: str
    city: str
    won: bool
    fate: Fate | None


class Character(Struct, frozen=True):
    id: str
    name: str
    region: int
    number: int
    skills: tuple[str, ...]
    morale: int
    # Weeks, counted from the week in which it was taken.
    wound: int = 0
    wounded_in: int = 0
    checked_in: int = 0
    dead: bool = False
    kills: int = 0
    record: tuple[Tour, ...] = ()

    @property
    def fit(self) -> bool:
        return not (self.dead or self.wound) and self.morale > BROKEN

    @property
    def veteran(self) -> bool:
        return any(tour.won for tour in self.record)


class Death(Struct, frozen=True):
    week: int
    # Both are empty for someone who died at base.
    city: str = ""
    place: str = ""


class Life(Struct, frozen=True):
    """Who a character is, beyond their numbers."""

    # Picks the portrait.
    face: int
    look: str = ""
    town: str = ""
    ties: str = ""
    comrade: str | None = None
    # Each reads on from their name, as "held Lima alone".
    deeds: tuple[str, ...] = ()
    # Whether they have rolled Force or Precision, which fixes their number and skills.
    tested: bool = False
    death: Death | None = None
    # What has been said in their memory, and by whom.
    tributes: tuple[tuple[str, str], ...] = ()


class Incident(Struct, frozen=True):
    """One of the week's events, with the map and the case that would answer it."""

    region: int
    city: str
    title: str
    stage: int
    map: str
    case: str
    face: int = 0
    row: int = 0


class Operative(Struct, frozen=True):
    """A character on a mission."""

    id: str
    place: int = 0
    cover: bool = False
    heading: int | None = None
    acted: bool = False
    prepared: bool = False
    # An agent prepares once a case.
    has_prepared: bool = False
    intel: bool = False
    # The skill that its player says fits the next roll.
    claimed: str = ""
    questions: int = 0
    fate: Fate | None = None


class Party(Struct, frozen=True, kw_only=True):
    """What everyone knows of a mission."""

    team: tuple[Operative, ...]
    needed: int
    progress: int = 0
    won: bool | None = None
    # Stock questions that have no answer left.
    asked: tuple[str, ...] = ()
    feed: Feed = ()

    @property
    def active(self) -> list[Operative]:
        return [each for each in self.team if not each.fate]

    @property
    def retreating(self) -> bool:
        return "withdrew" in [each.fate for each in self.team]

    def at(self, place: int) -> list[Operative]:
        return [each for each in self.team if not each.fate and each.place == place]

    def helps(self, op: Operative) -> bool:
        """On the map, a companion in cover gives covering fire."""
        return any(each.cover and each.place == op.place and each.id != op.id for each in self.team)


class Mission(Party, frozen=True, kw_only=True):
    incident: int

    @property
    def written(self) -> Map | Case:
        raise NotImplementedError


class Skirmish(Mission, frozen=True):
    map: Map
    links: Links
    alien: Alien
    toughness: int
    # At each place, the successes that each alien there can still take.
    aliens: tuple[tuple[int, ...], ...]
    seen: frozenset[int]
    visited: frozenset[int] = frozenset({0})
    attended: frozenset[int] = frozenset()
    # Whether an alien has been seen yet.
    met: bool = False
    round: int = 0
    step: Literal["orders", "transit", "threats"] = "orders"
    # Places whose Threat has been rolled this round, and the roll that awaits the GM's move.
    threatened: frozenset[int] = frozenset()
    threat: tuple[int, tuple[int, ...]] | None = None
    # Casualties whom nobody has yet replaced or declined to replace.
    gaps: tuple[str, ...] = ()
    # The alien finds that have been used.
    used: frozenset[str] = frozenset()

    @property
    def written(self) -> Map:
        return self.map

    def the(self, place: int) -> str:
        return the(self.map.places[place].name)

    def seen_from(self, place: int) -> frozenset[int]:
        return self.seen | {place, *self.links[place]}


class Shadow(Mission, frozen=True):
    case: Case
    exposure: int = 0
    opened: int = 2
    followed: frozenset[int] = frozenset()
    last_agent: str = ""
    # Leads tried in all and since the last cut, and whether the GM has yet to say if the scene goes on.
    tries: int = 0
    scene: int = 0
    beat: bool = False
    # What the GM might tell of the last roll.
    cue: str = ""

    @property
    def written(self) -> Case:
        return self.case


class Team(Struct, frozen=True):
    incident: int
    team: tuple[str, ...]


class Draft(Struct, frozen=True):
    """The GM's own map, as far as it has got."""

    map: Map
    edits: int = 0


class Tally(Struct, frozen=True):
    skirmishes: int = 0
    skirmishes_won: int = 0
    cases: int = 0
    cases_won: int = 0
    casualties: int = 0
    deaths: int = 0
    broken: int = 0
    rolls: int = 0
    shaken_rolls: int = 0
    rounds: int = 0
    # Summed over rounds: the players at the table, and those of them with nobody to play.
    player_rounds: int = 0
    idle_rounds: int = 0
    split: bool = False
    # Teams that went short, and losses with nobody to send in.
    shortages: int = 0


class State(CastState, frozen=True):
    pack: Pack
    healing: Healing
    reserve: int
    open_cases: bool = False
    cells_apart: bool = False
    phase: Phase = "debrief"
    week: int = 0
    finale: bool = False
    ending: Ending | None = None
    threats: tuple[int, ...] = (1,) * 6
    occupied: frozenset[int] = frozenset()
    funded: bool = True
    cells: bool = False
    intel: int = 0
    characters: tuple[Character, ...] = ()
    incidents: tuple[Incident, ...] = ()
    # What became of each incident. One that was ignored got "worse" or stayed "quiet".
    outcomes: tuple[tuple[int, Outcome], ...] = ()
    squad: Team | None = None
    agents: Team | None = None
    skirmish: Skirmish | None = None
    shadow: Shadow | None = None
    spotlight: Front = "skirmish"
    # Maps and cases, oldest first.
    played: tuple[str, ...] = ()
    # Questions in players' own words that the GM has yet to answer.
    questions: tuple[tuple[str, str], ...] = ()
    draft: Draft | None = None
    # The GM's own maps that are finished.
    drawn: tuple[Map, ...] = ()
    # One for each character.
    lives: tuple[Life, ...] = ()
    devices: tuple[Device, ...] = ()
    attempts: Attempts = Attempts()
    # This week's news from outside the missions, and those who have tried something there.
    feed: Feed = ()
    tried: frozenset[str] = frozenset()
    # House numbers that were changed during a mission, and wait for the week to end.
    coming: Numbers | None = None
    tally: Tally = Tally()

    def name_of(self, character: str) -> str:
        return self.characters[int(character)].name

    def names(self, ids: Iterable[str]) -> str:
        return listed(map(self.name_of, ids))

    def everything(self) -> frozenset[str]:
        return frozenset({"game", "cast", *(who.id for who in self.characters)})

    def touched_by_staffing(self) -> frozenset[str]:
        return frozenset({"cast"})

    def who(self, id: str) -> Character:
        return self.characters[int(id)]

    def life(self, id: str) -> Life:
        return self.lives[int(id)]

    def cell(self, region: int) -> int:
        return CONTINENTS.index(self.pack.regions[region].id) // 2

    @property
    def apart(self) -> bool:
        """Whether each cell has only its own people to send. The big swing brings them all together."""
        return self.cells and self.cells_apart and not self.finale

    def local(self, incident: int) -> list[Character]:
        """Those at base whose cell this event is in, the steadiest first."""
        cell = self.cell(self.incidents[incident].region)
        return sorted((who for who in self.at_base if self.cell(who.region) == cell), key=lambda who: -who.morale)

    @property
    def unfound(self) -> list[Device]:
        held = [each.id for each in self.devices]
        return [each for each in self.pack.devices if each.id not in held]

    def map_at(self, at: int) -> Map:
        """As forms number them: the pack's from 0 up, the one being drawn at `OWN`, and finished ones below that."""
        if at == OWN:
            assert self.draft
            return self.draft.map
        return self.pack.maps[at] if at >= 0 else self.drawn[OWN - 1 - at]

    def city(self, front: Front) -> str:
        return self.incidents[self.under_way(front).incident].city

    def front_of(self, id: str) -> Front | None:
        """None, for someone who is not in the field."""
        return self.posting(id)[0] if id in self.in_the_field else None

    def mission(self, front: Front) -> Mission | None:
        return self.skirmish if front == "skirmish" else self.shadow

    @property
    def field(self) -> Skirmish:
        assert self.skirmish
        return self.skirmish

    @property
    def inquiry(self) -> Shadow:
        assert self.shadow
        return self.shadow

    def under_way(self, front: Front) -> Mission:
        return self.field if front == "skirmish" else self.inquiry

    def running(self, front: Front) -> bool:
        mission = self.mission(front)
        return mission is not None and mission.won is None

    def posting(self, id: str) -> tuple[Front, Mission, Operative]:
        for front in FRONTS:
            if mission := self.mission(front):
                for each in mission.team:
                    if each.id == id:
                        return front, mission, each
        raise KeyError(id)

    def operative(self, id: str) -> Operative:
        return self.posting(id)[2]

    @property
    def deployed(self) -> list[str]:
        """Everyone who has been sent anywhere this week."""
        ids = [id for order in (self.squad, self.agents) if order for id in order.team]
        return ids + [each.id for each in self.skirmish.team if each.id not in ids] if self.skirmish else ids

    @property
    def in_the_field(self) -> list[str]:
        return [o.id for m in (self.skirmish, self.shadow) if m and m.won is None for o in m.team if not o.fate]

    @property
    def at_base(self) -> list[Character]:
        """Those who are fit, and free to be sent."""
        deployed = self.deployed
        return [who for who in self.characters if who.fit and who.id not in deployed]

    @property
    def bench(self) -> list[Character]:
        """Those who could be sent in after the squad."""
        return self.local(self.skirmish.incident) if self.apart and self.skirmish else self.at_base

    @property
    def can_send(self) -> bool:
        return bool(self.reserve or self.bench)

    @property
    def open_incidents(self) -> list[int]:
        """Those that the next team could be sent to."""
        every = list(range(len(self.incidents))) if self.apart or self.can_send else []
        if self.finale or not self.squad:
            return every
        return [] if self.cells and not self.apart else [n for n in every if n != self.squad.incident]

    @property
    def unchecked(self) -> list[Character]:
        """The wounded who may roll to heal this week."""
        rolling = self.characters if self.healing == "roll" else ()
        return [who for who in rolling if who.wound and self.week not in (who.checked_in, who.wounded_in)]

    @property
    def must_strike(self) -> bool:
        return self.week >= self.pack.numbers.weeks or bool(self.occupied)

    @property
    def swing(self) -> int:
        """What is added to both of the big swing's targets."""
        return max(self.threats) + self.pack.numbers.finale_crowd * (len(self.seats.players) >= CROWD)

    def tallying(self, **more: int) -> "State":
        return replace(self, tally=tallied(self.tally, **more))

    def with_threats(self, *changes: tuple[int, int]) -> "State":
        return replace(self, threats=tuple([dict(changes).get(n, was) for n, was in enumerate(self.threats)]))

    def with_character(self, id: str, **changes: object) -> "State":
        characters = list(self.characters)
        characters[int(id)] = replace(characters[int(id)], **changes)
        return replace(self, characters=tuple(characters))

    def with_life(self, id: str, **changes: object) -> "State":
        lives = list(self.lives)
        lives[int(id)] = replace(lives[int(id)], **changes)
        return replace(self, lives=tuple(lives))

    def with_deed(self, id: str, deed: str) -> "State":
        deeds = self.life(id).deeds
        return self if deed in deeds else self.with_life(id, deeds=(*deeds, deed))

    def with_place(self, place: int, **ratings: int) -> "State":
        places = list(self.field.map.places)
        places[place] = replace(places[place], **ratings)
        return self.with_field(map=replace(self.field.map, places=tuple(places)))

    def with_mission(self, front: Front, **changes: object) -> "State":
        return replace(self, **{front: replace(self.under_way(front), **changes)})

    def with_field(self, **changes: object) -> "State":
        return replace(self, skirmish=replace(self.field, **changes))

    def with_aliens(self, place: int, aliens: tuple[int, ...], **changes: object) -> "State":
        return self.with_field(aliens=(*self.field.aliens[:place], aliens, *self.field.aliens[place + 1 :]), **changes)

    def with_operative(self, *ids: str, **changes: object) -> "State":
        """Any number of them, on one mission."""
        if not ids:
            return self
        front, mission, _ = self.posting(ids[0])
        return self.with_mission(front, team=tuple([replace(e, **changes) if e.id in ids else e for e in mission.team]))


def awaited(state: State) -> Awaited | None:
    """The decision that the game needs next, if it needs one."""
    if state.phase != "missions":
        return None if state.phase == "ended" else state.phase
    skirmish, shadow = state.skirmish, state.shadow
    if state.spotlight == "shadow":
        return "scene" if shadow and shadow.beat and state.running("skirmish") else "lead"
    assert skirmish
    if skirmish.step != "orders":
        return "threat" if skirmish.threat else None
    if skirmish.gaps and state.can_send:
        return "gap"
    return "orders" if any(not each.acted for each in skirmish.active) else None
