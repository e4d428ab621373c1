"""Who is who, what each knows and wants, and how the nights have gone. Players go by their place in the deal."""

from typing import Literal

from msgspec import Struct

from crosscut.engine.seats import GameState, SeatId
from crosscut.games.conspiracy.pack import Character, Mode, Pack, Scenario, StakeId, Want

Phase = Literal["brief", "search", "show", "dusk", "plan", "ballot", "night", "end"]
Fate = Literal["fell", "safe"]

TO_SETTLE = 3
REJECTIONS_ALLOWED = 3
NOTHING = "nothing"
EVERYONE = "all"


class Objective(Struct, frozen=True):
    stake: StakeId
    wants: Want
    # The rank of the belief that sets it.
    belief: int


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


class Player(Struct, frozen=True):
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


class Plan(Struct, frozen=True):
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


# A player, and at night the stake that they watch.
Slot = tuple[int, StakeId | None]


class State(GameState, frozen=True):
    mode: Mode
    pack: Pack
    scenario: Scenario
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
    owed: tuple[Slot, ...] = ()
    sealed: dict[Slot, Sealed] = {}

    def place_of(self, seat: SeatId | None) -> int | None:
        return next((at for at, player in enumerate(self.players) if player.seat == seat), None)

    def name(self, player: int) -> str:
        return self.seats.name(self.players[player].seat)

    def character(self, player: int) -> Character:
        return self.scenario.characters[self.players[player].character]

    def tally(self, stake: StakeId) -> Tally:
        return next(each for each in self.tallies if each.stake == stake)

    @property
    def open_stakes(self) -> tuple[StakeId, ...]:
        return tuple([each.stake for each in self.tallies if each.fate is None])

    @property
    def rejections(self) -> int:
        return sum([plan.night == self.day and plan.result == "rejected" for plan in self.plans])

    @property
    def undecided(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys([slot[0] for slot in self.owed if slot not in self.sealed]))
