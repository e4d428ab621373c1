"""Couples, their characters, and how far the war has got."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.attempts import Attempts
from crosscut.engine.seats import GameState, SeatId
from crosscut.games.far_apart.contest import Contest
from crosscut.games.far_apart.pack import Life, Pack, Pronouns, Setting

Attribute = Literal["health", "sanity", "friends"]
Role = Literal["front", "home"]
Scores = tuple[int, int, int]
Phase = Literal["muster", "war", "armistice", "epilogue"]
Stage = Literal["place", "shock", "name", "pool", "roll", "sacrifice", "confirm", "love"]
Ending = Literal["reunited", "alone", "lost"]

ATTRIBUTES: tuple[Attribute, ...] = ("health", "sanity", "friends")
ROLES: tuple[Role, ...] = ("front", "home")
OTHER: dict[Role, Role] = {"front": "home", "home": "front"}
MAX_SCORE = 6


class Options(Struct, frozen=True):
    die: int
    periods: int | None
    setting: str
    bond: str
    start: int
    start_love: int
    grief: Literal["as-written", "deep"]


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    pronouns: Pronouns
    scores: Scores
    # Points sacrificed by the partner, and not yet placed.
    received: int = 0
    last_faced: Attribute | None = None
    shocked: tuple[Attribute, ...] = ()
    lost: bool = False
    survived: bool = False
    epilogue: str | None = None
    # Those of their Friends who have names, the next at risk first, and those who have been lost.
    friends: tuple[str, ...] = ()
    mourned: tuple[str, ...] = ()

    def score(self, attribute: Attribute) -> int:
        return self.scores[ATTRIBUTES.index(attribute)]

    @property
    def in_play(self) -> bool:
        return not (self.lost or self.survived)

    @property
    def room(self) -> int:
        return MAX_SCORE * len(ATTRIBUTES) - sum(self.scores)

    def scored(self, attribute: Attribute, score: int) -> Scores:
        scores = list(self.scores)
        scores[ATTRIBUTES.index(attribute)] = score
        return scores[0], scores[1], scores[2]


class Turn(Struct, frozen=True, omit_defaults=True):
    role: Role
    attribute: Attribute | None = None
    scene: str = ""
    gm_dice: int = 0
    faced: bool = False
    # A final sacrifice that awaits confirmation.
    weighed: Scores | None = None
    sacrificed: bool = False
    # The challenge in the player's words, how many times they have put it, and what the GM added.
    proposal: str = ""
    proposals: int = 0
    answer: str = ""

    @property
    def worded(self) -> bool:
        return bool(self.proposal or self.answer)


class Clash(Struct, frozen=True):
    """A couple's latest roll, left lying on the table."""

    role: Role
    attribute: Attribute
    contest: Contest
    before: int
    after: int
    shock: bool


class Beat(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A change that its player may yet explain in writing."""

    number: int
    role: Role
    about: str
    prompt: str
    # On a couple's latest only: any words written in place of the prompt.
    told: str = ""


class Couple(Struct, frozen=True):
    number: int
    seat: SeatId
    front: Character
    home: Character
    love: int
    bond: str
    turn: Turn | None = None
    clash: Clash | None = None
    beats: int = 0
    latest: Beat | None = None
    points_sent: int = 0
    final_sacrifice: bool = False
    # The period, of those its seat has played, in which an attribute first stood at 1.
    first_at_risk: int | None = None

    def character(self, role: Role) -> Character:
        return self.front if role == "front" else self.home

    def pair(self, role: Role) -> tuple[Character, Character]:
        """The character in this role, and their partner."""
        return (self.front, self.home) if role == "front" else (self.home, self.front)

    def changed(self, role: Role, **changes: object) -> "Couple":
        if role == "front":
            return replace(self, front=replace(self.front, **changes))
        return replace(self, home=replace(self.home, **changes))

    @property
    def names(self) -> str:
        return f"{self.front.name} and {self.home.name}"

    @property
    def stage(self) -> Stage | None:
        """What comes next in the couple's turn."""
        turn = self.turn
        if turn is None:
            return None
        if turn.faced:
            return "love" if turn.sacrificed else "confirm" if turn.weighed else "sacrifice"
        if turn.attribute:
            return "roll" if turn.gm_dice else "pool"
        who, partner = self.pair(turn.role)
        return "place" if who.received else "shock" if partner.lost else "name"

    @property
    def in_play(self) -> bool:
        return self.front.in_play or self.home.in_play

    def ending(self, role: Role) -> Ending:
        if self.character(role).lost:
            return "lost"
        return "alone" if self.character(OTHER[role]).lost else "reunited"


class Billing(Struct, frozen=True):
    """How the setting and the options present the game."""

    setting: str
    opening: str
    bond: str
    titles: tuple[str, str]
    die: int
    periods: int | None


class State(GameState, frozen=True):
    options: Options
    pack: Pack
    setting: Setting
    billing: Billing
    # The id and name of each other setting.
    other_settings: tuple[tuple[str, str], ...] = ()
    phase: Phase = "muster"
    period: int = 0
    # Whose half of the period it is. There is none in a lull, when nobody can play.
    half: Role | None = None
    # The couples that have a part in this period.
    playing: tuple[int, ...] = ()
    couples: tuple[Couple, ...] = ()
    # For each couple, the changes that have no written line yet.
    untold: dict[int, tuple[Beat, ...]] = {}
    # To redraw each couple's latest line: its kind, and the friend who was made or lost.
    sources: dict[int, tuple[str, str]] = {}
    # For each couple that is not its seat's first, the earlier ones, newest first.
    earlier: dict[int, tuple[int, ...]] = {}
    periods_played: dict[SeatId, int] = {}
    # Couples whose debts at the armistice have been skipped.
    excused: frozenset[int] = frozenset()
    # Where each stock of names and prompts is cut, and how many have been drawn from each.
    cut: int = 0
    drawn: dict[str, int] = {}
    attempts: Attempts = Attempts()

    def life(self, role: Role) -> Life:
        return self.setting.front if role == "front" else self.setting.home

    def couple_of(self, seat: SeatId | None) -> Couple | None:
        for couple in reversed(self.couples):
            if couple.seat == seat:
                return couple
        return None

    def with_couple(self, couple: Couple, **changes: object) -> "State":
        couples = [*self.couples]
        couples[couple.number] = couple
        changes["couples"] = tuple(couples)
        return replace(self, **changes)

    @property
    def period_name(self) -> str:
        names = self.setting.periods
        return names[self.period - 1] if 0 < self.period <= len(names) else ""

    def has_periods_left(self, seat: SeatId) -> bool:
        return self.options.periods is None or self.periods_played.get(seat, 0) < self.options.periods

    def may_muster(self, seat: SeatId) -> bool:
        own = self.couple_of(seat)
        return own is None or not (own.in_play or own.turn or not self.has_periods_left(seat))

    def unmustered(self) -> list[SeatId]:
        # A seat that has played a period has a couple, and for most of a war every seat has.
        if len(self.periods_played) == len(self.seats.ever) or self.phase not in ("muster", "war"):
            return []
        mustered = {couple.seat for couple in self.couples}
        return [seat.id for seat in self.seats.ever if seat.id not in mustered and seat.present]

    def everything(self) -> frozenset[str]:
        return frozenset({"muster", *map(str, range(len(self.couples)))})
