"""How a game lays out its board."""

from collections.abc import Hashable

from msgspec import Struct

from crosscut.engine.offers import Offer


class Region(Struct, frozen=True, cache_hash=True):
    """A part of the page, drawn by `macro(piece, offers)` and from nothing else.

    Equal regions are drawn once for everyone and are not sent again, so keep each piece small.
    """

    key: str
    macro: str
    piece: Hashable = None
    offers: tuple[Offer, ...] = ()
    template: str = "board.html"
