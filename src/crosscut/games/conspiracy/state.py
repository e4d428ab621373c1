"""Who is who, what each knows and wants, and how the nights have gone. Players go by their place in the deal."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.seats import GameState, SeatId
from crosscut.engine.text import listed
from crosscut.games.conspiracy.pack import Character, Mode, Pack, Scenario, StakeId, Want
from crosscut.games.conspiracy.promises import Bargain

Phase = Literal["brief", "search", "show", "dusk", "plan", "ballot", "night", "end"]
Fate = Literal["fell", "safe"]

NOTHING = "nothing"
EVERYONE = "all"


class Objective(Struct, frozen=True):
    stake: StakeId
    wants: Want
    # The rank of the belief that sets it.
    belief: int


class Clue(Struct, frozen=True):
    """A fact as its reader has it."""

    id: str
    name: str
    text: str
    # Each way that it can push someone in the whole cast. It says nothing of who was dealt.
    leanings: tuple[tuple[StakeId, Want], ...]
    forged: bool = False


class Find(Struct, frozen=True):
    day: int
    place: int
    fact: str | None


class Showing(Struct, frozen=True):
    day: int
    by: int
    fact: str
    # None is everyone.
    to: int | None


class Turn(Struct, frozen=True):
    day: int
    objective: Objective
    facts: tuple[str, ...]
    # The forgery that the old objective rested on, when its exposure did this.
    exposed: str | None


class Player(Struct, frozen=True, cache_hash=True):
    seat: SeatId
    character: int
    objectives: tuple[Objective, ...]
    known: tuple[str, ...] = ()
    finds: tuple[Find, ...] = ()
    turns: tuple[Turn, ...] = ()
    # The night and the stake of each.
    strikes: tuple[tuple[int, StakeId], ...] = ()
    public: bool = False
    points: int = 0
    won: bool = False

    def wants(self, stake: StakeId) -> Want:
        return next(each.wants for each in self.objectives if each.stake == stake)


class Tally(Struct, frozen=True):
    stake: StakeId
    breaches: int = 0
    quiet: int = 0
    fate: Fate | None = None


class Watch(Struct, frozen=True):
    stake: StakeId
    players: tuple[int, ...]
    # None until the night has passed.
    strikes: int | None = None


class Plan(Struct, frozen=True, cache_hash=True):
    """All of this is public."""

    night: int
    leader: int
    watches: tuple[Watch, ...]
    result: Literal["open", "passed", "rejected", "imposed", "dropped"] = "open"
    ayes: tuple[int, ...] = ()
    noes: tuple[int, ...] = ()


class Sealed(Struct, frozen=True):
    """A choice that nobody else sees until all are in, if then."""

    pick: str | int = ""
    to: int | None = None


class Title(Struct, frozen=True):
    """A scenario that the next deal could use, at these numbers of seats."""

    id: str
    name: str
    seats: tuple[int, ...]


# A player, and at night the stake that they watch.
Slot = tuple[int, StakeId | None]


class State(GameState, frozen=True):
    mode: Mode
    pack: Pack
    scenario: Scenario
    clues: dict[str, Clue]
    titles: tuple[Title, ...] = ()
    bargaining: bool = False
    # A pack that came during this deal, and waits for the next.
    prepared: Pack | None = None
    deals: int = 0
    # Counts the steps, all of which are public, to date offers.
    beat: int = 0
    phase: Phase = "brief"
    day: int = 0
    players: tuple[Player, ...] = ()
    # The facts in each place.
    hiding: tuple[tuple[str, ...], ...] = ()
    leader: int = 0
    tallies: tuple[Tally, ...] = ()
    plans: tuple[Plan, ...] = ()
    showings: tuple[Showing, ...] = ()
    bargains: tuple[Bargain, ...] = ()
    # Players' own words for a stake's night, or with night 0 for its ending.
    tellings: dict[tuple[StakeId, int], str] = {}
    owed: tuple[Slot, ...] = ()
    sealed: dict[Slot, Sealed] = {}

    def place(self, seat: SeatId) -> int:
        return [player.seat for player in self.players].index(seat)

    def place_of(self, viewer: SeatId | None) -> int | None:
        return {player.seat: at for at, player in enumerate(self.players)}.get(viewer or "")

    def name(self, player: int) -> str:
        return self.seats.name(self.players[player].seat)

    def names(self, players: Iterable[int]) -> str:
        return listed(map(self.name, players)) or "nobody"

    def character(self, player: int) -> Character:
        return self.scenario.characters[self.players[player].character]

    def tally(self, stake: StakeId) -> Tally:
        return next(each for each in self.tallies if each.stake == stake)

    def bargain(self, day: int, by: int) -> Bargain:
        return next(each for each in self.bargains if (each.day, each.by) == (day, by))

    def came_true(self, objective: Objective) -> bool:
        return self.tally(objective.stake).fate == ("fell" if objective.wants == "strike" else "safe")

    def scored(self, player: Player) -> tuple[StakeId, ...]:
        """The stakes that earn this player a point."""
        # If proof of loyalty cost nothing, every protector would go public at once.
        return tuple(
            each.stake
            for each in player.objectives
            if self.came_true(each) and (each.wants == "strike" or not player.public)
        )

    @property
    def days(self) -> int:
        """How many days have a search."""
        return self.pack.days if self.mode == "beliefs" else 0

    @property
    def open_stakes(self) -> tuple[StakeId, ...]:
        return tuple([each.stake for each in self.tallies if each.fate is None])

    @property
    def rejections(self) -> int:
        return sum([plan.night == self.day and plan.result == "rejected" for plan in self.plans])

    @property
    def undecided(self) -> tuple[int, ...]:
        return tuple({slot[0]: None for slot in self.owed if slot not in self.sealed})

    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.leader,) if self.phase == "plan" else self.undecided

    def with_player(self, at: int, **changes: object) -> "State":
        players = list(self.players)
        players[at] = replace(players[at], **changes)
        return replace(self, players=tuple(players))

    def taught(self, at: int, fact: str | None) -> "State":
        known = self.players[at].known
        return self if fact is None or fact in known else self.with_player(at, known=(*known, fact))

    def with_tally(self, stake: StakeId, **changes: object) -> "State":
        return replace(self, tallies=tuple(replace(t, **changes) if t.stake == stake else t for t in self.tallies))

    def with_bargain(self, day: int, by: int, **changes: object) -> "State":
        bargains = (replace(each, **changes) if (each.day, each.by) == (day, by) else each for each in self.bargains)
        return replace(self, bargains=tuple(bargains))

    def with_plan(self, **changes: object) -> "State":
        return replace(self, plans=(*self.plans[:-1], replace(self.plans[-1], **changes)))
