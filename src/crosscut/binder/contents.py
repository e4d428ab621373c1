"""Cards and lists as their keeper wrote them. These are stored in events, so their fields and defaults are fixed."""

from typing import Literal

from msgspec import Struct

from crosscut.engine.events import Words

Kind = Literal["person", "place", "clue", "scene", "note"]

# The most clocks on a card, segments in a clock, and count on a counter.
CLOCKS = 12
SEGMENTS = 24
COUNT = 1_000_000
# Characters of alternative text.
ALT = 400


class Clock(Struct, frozen=True, omit_defaults=True):
    label: Words
    # Its segments. A counter has none.
    size: int | None = None
    count: int = 0


class CardText(Struct, frozen=True, omit_defaults=True):
    title: Words
    face: Words = ""
    back: Words = ""
    kind: Kind = "note"
    # A picture's id, and its alternative text.
    picture: str = ""
    alt: Words = ""
    clocks: tuple[Clock, ...] = ()


class Entry(Struct, frozen=True, omit_defaults=True):
    text: Words
    # Its chance is its share of the list's weights.
    weight: int = 1
    # The lowest and highest totals of the list's die that give it.
    span: tuple[int, int] | None = None


class ListText(Struct, frozen=True, omit_defaults=True):
    title: Words
    entries: tuple[Entry, ...]
    # Such as "2d6" or "d66", where the entries have spans.
    die: str = ""


class Contents(Struct, frozen=True, omit_defaults=True):
    """What a file brings."""

    cards: tuple[CardText, ...] = ()
    lists: tuple[ListText, ...] = ()
