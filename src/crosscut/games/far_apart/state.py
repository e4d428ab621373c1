"""Couples, their characters, and how far the war has got."""

from typing import Literal

from msgspec import Struct

from crosscut.engine.seats import GameState, SeatId
from crosscut.games.far_apart.contest import Contest
from crosscut.games.far_apart.pack import Life, Pronouns, Setting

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

    def score(self, attribute: Attribute) -> int:
        return self.scores[ATTRIBUTES.index(attribute)]

    @property
    def in_play(self) -> bool:
        return not (self.lost or self.survived)

    @property
    def room(self) -> int:
        return MAX_SCORE * len(ATTRIBUTES) - sum(self.scores)


class Turn(Struct, frozen=True, omit_defaults=True):
    role: Role
    attribute: Attribute | None = None
    scene: str = ""
    gm_dice: int = 0
    faced: bool = False
    # A final sacrifice that awaits confirmation.
    weighed: Scores | None = None
    sacrificed: bool = False


class Clash(Struct, frozen=True):
    """A couple's latest roll, left lying on the table."""

    role: Role
    attribute: Attribute
    contest: Contest
    before: int
    after: int
    shock: bool


class Beat(Struct, frozen=True, cache_hash=True):
    """A change that its player may yet explain in writing."""

    number: int
    role: Role
    about: str
    prompt: str


class Couple(Struct, frozen=True):
    number: int
    seat: SeatId
    front: Character
    home: Character
    love: int
    turn: Turn | None = None
    clash: Clash | None = None
    beats: int = 0
    untold: tuple[Beat, ...] = ()
    points_sent: int = 0
    final_sacrifice: bool = False
    # The period, of those its seat has played, in which an attribute first stood at 1.
    first_at_risk: int | None = None

    def character(self, role: Role) -> Character:
        return self.front if role == "front" else self.home

    @property
    def in_play(self) -> bool:
        return self.front.in_play or self.home.in_play

    def ending(self, role: Role) -> Ending:
        if self.character(role).lost:
            return "lost"
        return "alone" if self.character(OTHER[role]).lost else "reunited"


class State(GameState, frozen=True):
    options: Options
    setting: Setting
    phase: Phase = "muster"
    period: int = 0
    # Whose half of the period it is. There is none in a lull, when nobody can play.
    half: Role | None = None
    # The couples that have a part in this period.
    playing: tuple[int, ...] = ()
    couples: tuple[Couple, ...] = ()
    periods_played: dict[SeatId, int] = {}
    # Couples whose debts at the armistice have been skipped.
    excused: frozenset[int] = frozenset()
    # Where each stock of names and prompts is cut, and how many have been drawn from each.
    cut: int = 0
    drawn: dict[str, int] = {}

    def life(self, role: Role) -> Life:
        return self.setting.front if role == "front" else self.setting.home

    def couple_of(self, seat: SeatId | None) -> Couple | None:
        for couple in reversed(self.couples):
            if couple.seat == seat:
                return couple
        return None


def stage(couple: Couple) -> Stage | None:
    """What comes next in the couple's turn."""
    turn = couple.turn
    if turn is None:
        return None
    if turn.faced:
        return "love" if turn.sacrificed else "confirm" if turn.weighed else "sacrifice"
    if turn.attribute:
        return "roll" if turn.gm_dice else "pool"
    who, partner = (couple.front, couple.home) if turn.role == "front" else (couple.home, couple.front)
    return "place" if who.received else "shock" if partner.lost else "name"
