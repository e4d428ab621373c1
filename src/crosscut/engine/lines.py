"""What the journal says, and to whom."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.seats import SeatId
from crosscut.engine.stock import Stock

Style = Literal["plain", "heading", "scene", "moment", "note", "talk", "voice", "private"]


class Hand(Struct, frozen=True):
    """Dice to draw beside a line."""

    faces: tuple[int, ...]
    sides: int
    label: str = ""


class Line(Struct, frozen=True):
    text: str
    # "heading" opens a chapter, "scene" a part of one, "moment" stands out, and "note" is housekeeping.
    style: Style = "plain"
    # Someone's own words, shown after the text. Their author can edit them here.
    quote: str = ""
    hands: tuple[Hand, ...] = ()
    rule: int | None = None
    # How the chronicle tells this. With no story and no quote, the chronicle leaves it out.
    story: str = ""
    # Who sees the line: these seats alone, or else everyone but the seats in `unless`.
    only: frozenset[SeatId] | None = None
    unless: frozenset[SeatId] = frozenset()
    # The speaker, on lines of talk.
    seat: SeatId | None = None
    # Anything hashable that the game's own chronicle needs. It is never sent.
    detail: Any = None
    # The id of the card or list that it is about.
    card: str = ""
    # The key of the `Voice` that speaks it, or whose attempt it tells.
    voice: str = ""
    # The story without its stock prose, for when people's own words have told the move. It may be empty.
    bare: str | None = None
    # Other ways of putting the story. `telling` sets it.
    stock: Stock | None = None

    def telling(self, stock: Stock | None) -> "Line":
        """With this as its story."""
        if stock is None:
            return self
        return replace(self, story=stock.text, stock=stock, bare=stock.put(stock.bare[0]) if stock.bare else self.bare)

    def reaches(self, viewer: SeatId | None) -> bool:
        return viewer not in self.unless if self.only is None else viewer in self.only


def only(*seats: SeatId | None) -> frozenset[SeatId]:
    return frozenset(seat for seat in seats if seat is not None)
