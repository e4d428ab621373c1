"""What a game puts on the stage: how things stand, and one moment at a time. `docs/stage.md` walks through it."""

from collections.abc import Hashable, Iterable
from typing import Literal

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.lines import Hand, Line

# In order of weight: when the stage falls behind, it passes over the first before the last.
Kind = Literal["aside", "news", "roll", "speech", "cut", "card", "great", "ending"]
Tone = Literal["", "good", "mixed", "bad"]


def drawn(macro: str, piece: Hashable = None) -> Region:
    """By a macro of the game's `stage.html`."""
    return Region("", macro, piece, template="stage.html")


class Dice(Struct, frozen=True):
    faces: tuple[int, ...]
    sides: int = 6
    label: str = ""
    # The places of the dice that count. The rest are dimmed once they land. With None, all count.
    lit: tuple[int, ...] | None = None
    # A class, for the game's stylesheet.
    look: str = ""


def dice_of(hands: Iterable[Hand]) -> tuple[Dice, ...]:
    return tuple(Dice(hand.faces, hand.sides, hand.label, () if hand.label == "dropped" else None) for hand in hands)


class Moment(Struct, frozen=True, cache_hash=True):
    """Read from the top: `over`, the art or the dice, `title`, `text`, `words` and `notes`."""

    kind: Kind
    title: str = ""
    text: str = ""
    # All that shows while dice are still tumbling.
    over: str = ""
    # Someone's own.
    words: str = ""
    tone: Tone = ""
    dice: tuple[Dice, ...] = ()
    art: Region | None = None
    # A class, for the game's stylesheet.
    look: str = ""
    # A person or a place. If the table can see a card of that title, its picture is shown.
    about: str = ""
    # The stage fills in these: a picture's id and alternative text, and what else the same move led to.
    picture: tuple[str, str] | None = None
    notes: tuple[str, ...] = ()


class Fact(Struct, frozen=True):
    """A number with a `most` is drawn as a track."""

    label: str
    value: int | str = ""
    most: int | None = None
    tone: Tone = ""


class Tile(Struct, frozen=True):
    """Someone or something whose standing is always in sight."""

    name: str
    facts: tuple[Fact, ...] = ()
    state: Literal["", "lit", "out"] = ""
    art: Region | None = None


class Stage(Struct, frozen=True):
    """How things stand. With no title, the journal's latest heading is used."""

    title: str = ""
    over: str = ""
    # Beside the title.
    facts: tuple[Fact, ...] = ()
    # Along the foot, unless the game draws a `strip` of its own there.
    tiles: tuple[Tile, ...] = ()
    strip: Region | None = None
    # What fills the stage between moments. With none, it is the title, the text and the facts.
    tableau: Region | None = None
    text: str = ""
    # The page's `data-mood`, for the game's stylesheet.
    mood: str = ""


def as_told(line: Line) -> Moment | None:
    """The moment that a line makes by itself, if any."""
    text, words = line.text, line.quote
    if line.style == "note":
        return None
    if line.style in ("heading", "scene"):
        return Moment("cut", text, words=words)
    if line.hands:
        return Moment("roll", text=text.removesuffix(":"), words=words, dice=dice_of(line.hands))
    if line.style == "moment":
        return Moment("great", text, words=words)
    if not words:
        # A line that only brings in words is nothing without them.
        return None if text.endswith(":") else Moment("aside", text=text)
    if line.style == "talk":
        return Moment("aside", over=text.removesuffix(":"), words=words)
    speaker = line.detail if isinstance(line.detail, str) else ""
    return Moment("speech", over=text.removesuffix(":"), words=words, about=speaker)


def all_as_told(lines: Iterable[Line]) -> list[Moment]:
    return [moment for line in lines if (moment := as_told(line))]
