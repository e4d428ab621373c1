"""What an expression is once checked, and what it is worked out against."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from crosscut.dice.terms import Term
from crosscut.engine.text import listed
from crosscut.games.homebrew.pack import LARGEST, Audience

# A team is several characters. A roll is a number with faces, and a card is text with parts.
Kind = Literal["number", "flag", "text", "tags", "character", "team", "roll", "card", "words"]
Held = bool | int | str | tuple[int | str, ...]
Sheet = Mapping[str, Held]

BLANKS: dict[Kind, Held] = {
    **dict.fromkeys(("number", "roll"), 0),
    **dict.fromkeys(("text", "character", "card", "words"), ""),
    **dict.fromkeys(("tags", "team"), ()),
    "flag": False,
}
IN_WORDS: dict[Kind, str] = {
    "number": "a number",
    "flag": "true or false",
    "text": "text",
    "tags": "a list of tags",
    "character": "a character",
    "team": "several characters",
    "roll": "a roll",
    "card": "a card",
    "words": "someone’s own words",
}
NO_SHEET: Sheet = {}


class Env(Struct, eq=False):
    """All that an expression can read. A value that is hidden is missing, and reads as blank."""

    shared: Sheet
    sheets: Mapping[str, Sheet]
    cast: Sequence[str]
    round: int = 1
    phase: str = ""
    left: Mapping[str, int] = {}
    name_of: Callable[[str], str] = str
    me: str = ""
    mine: Sheet = {}
    each: str = ""
    face: int = 0
    # A move's asks, cards and rolls. Their parts have keys such as "roll.faces", and a character's roll "roll.c1".
    locals: dict[str, Any] = {}

    def of(self, me: str) -> "Env":
        self.me, self.mine = me, self.sheets.get(me, NO_SHEET)
        return self


Run = Callable[[Env], Any]


def local_key(key: str, who: str) -> str:
    """Where a roll is among the locals. `who` is whose it is, if it is made for each character."""
    return f"{key}.{who}" if who else key


class Read(NamedTuple):
    # "table" is the round, the phase and the cards that are left, and "card" a deck's own.
    whose: Literal["me", "other", "shared", "table", "card"]
    key: str
    seen_by: Audience = "all"


class Look(NamedTuple):
    """What is read of a roll: total, highest, lowest, matches or faces; or a count of those that pass a test."""

    roll: str
    part: str
    sign: str = ""
    against: Run | None = None


@dataclass(slots=True)
class Uses:
    """What working something out takes."""

    reads: set[Read] = field(default_factory=set)
    locals: set[str] = field(default_factory=set)
    looks: list[Look] = field(default_factory=list)
    steps: int = 0
    depth: int = 0

    def add(self, other: "Uses", times: int = 1) -> None:
        self.reads |= other.reads
        self.locals |= other.locals
        self.looks += other.looks
        self.steps += other.steps * times
        self.depth = max(self.depth, other.depth)

    @property
    def secrets(self) -> list[Read]:
        return [read for read in self.reads if read.seen_by != "all"]

    def hidden_from(self, *, gm: bool) -> list[Read]:
        """What the maker of a move cannot count on seeing."""
        if gm:
            return [read for read in self.secrets if "gm" not in read.seen_by and read.whose != "card"]
        return [read for read in self.secrets if "owner" not in read.seen_by or read.whose == "other"]


def all_of(*parts: Uses) -> Uses:
    uses = Uses()
    for part in parts:
        uses.add(part)
    return uses


@dataclass(slots=True)
class Expr:
    kind: Kind
    run: Run
    # What a number or a flag could come to, and what a text could be, if that is known.
    low: int = -LARGEST
    high: int = LARGEST
    options: frozenset[str] | None = None
    # With dice in it, it is not run, but made into a term to throw. `example` is one such, for checking.
    term: Callable[[Env], Term] | None = None
    example: Term = 1
    # The steps that making the term takes.
    parts: int = 0
    uses: Uses = field(default_factory=Uses)
    # Whether it reads `each` with no function to go through them.
    each: bool = False


def flag(run: Run, *, sure: bool = False, possible: bool = True) -> Expr:
    return Expr("flag", run, int(sure), int(possible))


def constant(value: bool | int | str | tuple[str, ...]) -> Expr:
    if isinstance(value, int):
        return Expr("flag" if isinstance(value, bool) else "number", lambda env: value, value, value, example=+value)
    texts = frozenset([value] if isinstance(value, str) else value)
    return Expr("text" if isinstance(value, str) else "tags", lambda env: value, options=texts)


def spoken(value: Held, kind: Kind, name_of: Callable[[str], str]) -> str:
    if isinstance(value, tuple):
        names = [name_of(str(each)) if kind == "team" else each for each in value]
        return listed(names) or ("nobody" if kind == "team" else "nothing")
    if kind == "character":
        return name_of(str(value)) if value else "nobody"
    if kind == "flag":
        return "yes" if value else "no"
    return value if isinstance(value, str) else str(int(value)).replace("-", "−")


def held_to(number: int, most: int = LARGEST) -> int:
    return most if number > most else -most if number < -most else number


@dataclass(slots=True)
class Name:
    """A value, or one of a move's asks, cards or rolls, as expressions know it."""

    kind: Kind
    low: int = -LARGEST
    high: int = LARGEST
    options: frozenset[str] | None = None
    seen_by: Audience = "all"
    # For a value that is always worked out.
    equals: Callable[[], Expr] | None = None
    # For an ask, a card or a roll: the secrets that it may tell of, and its most dice.
    secrets: frozenset[Read] = frozenset()
    dice: int = 0
    # For a roll that is made for each character.
    each: bool = False
    # What players see a value called.
    label: str = ""


@dataclass(slots=True)
class Scope:
    """The names that an expression may use."""

    sheet: Mapping[str, Name]
    shared: Mapping[str, Name]
    decks: Sequence[str]
    phases: frozenset[str]
    most_characters: int
    locals: Mapping[str, Name] = field(default_factory=dict)
    me: bool = False
    # Whether `each` is someone already, as in a change to everyone.
    each: bool = False
    dice: bool = False
