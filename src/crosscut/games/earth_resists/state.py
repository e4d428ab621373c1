"""The world, the people who fight for it, and this week's two missions."""

from typing import Literal

from msgspec import Struct

from crosscut.cast.state import CastState
from crosscut.engine.events import Event
from crosscut.games.earth_resists.pack import Alien, Case, Links, Map, Pack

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
MAX_THREAT = 6
MAX_MORALE = 6
BROKEN = 1
# In forms: no event, and someone new.
NOBODY = -1
RECRUIT = "new"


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


class Mission(Struct, frozen=True, kw_only=True):
    incident: int
    team: tuple[Operative, ...]
    needed: int
    progress: int = 0
    won: bool | None = None
    # Stock questions that have no answer left.
    asked: frozenset[str] = frozenset()
    # The latest events, for the board to tell.
    feed: tuple[Event, ...] = ()

    @property
    def active(self) -> list[Operative]:
        return [each for each in self.team if not each.fate]

    @property
    def written(self) -> Map | Case:
        raise NotImplementedError


class Skirmish(Mission, frozen=True, kw_only=True):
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

    @property
    def written(self) -> Map:
        return self.map

    def at(self, place: int) -> list[Operative]:
        return [each for each in self.team if not each.fate and each.place == place]


class Shadow(Mission, frozen=True, kw_only=True):
    case: Case
    exposure: int = 0
    opened: int = 2
    followed: frozenset[int] = frozenset()
    last_agent: str = ""
    # Leads tried in all and since the last cut, and whether the GM has yet to say if the scene goes on.
    tries: int = 0
    scene: int = 0
    beat: bool = False

    @property
    def written(self) -> Case:
        return self.case


class Order(Struct, frozen=True):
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
    squad: Order | None = None
    agents: Order | None = None
    skirmish: Skirmish | None = None
    shadow: Shadow | None = None
    spotlight: Front = "skirmish"
    # Maps and cases, oldest first.
    played: tuple[str, ...] = ()
    # Questions in players' own words that the GM has yet to answer.
    questions: tuple[tuple[str, str], ...] = ()
    draft: Draft | None = None
    tally: Tally = Tally()

    def name_of(self, character: str) -> str:
        return self.who(character).name

    def who(self, id: str) -> Character:
        return self.characters[int(id)]

    def mission(self, front: Front) -> Mission | None:
        return self.skirmish if front == "skirmish" else self.shadow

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
    if skirmish.gaps and (state.reserve or state.at_base):
        return "gap"
    return "orders" if any(not each.acted for each in skirmish.active) else None
