"""A table's binder, and the one gate from it to a reader."""

from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crosscut.binder.contents import CardText, Contents, ListText
from crosscut.engine.events import ERASED
from crosscut.engine.seats import SeatId

# In place of a seat: the whole table, its shared screens, and whoever joins later.
TABLE = "table"

T = TypeVar("T", CardText, ListText)


class Kept(Struct, Generic[T], frozen=True):
    """A card or a list. One that is erased stays, unseen, so that the lines about it keep their audiences."""

    # Random, so that it tells nothing of how many others there are.
    id: str
    keeper: SeatId
    text: T
    # When each reader came to see it, by the binder's own count, which nobody is told.
    readers: dict[str, int]
    # Who may read a card's back, besides its keeper.
    confidants: frozenset[str] = frozenset()
    # The entries drawn from a list since it was last shuffled.
    drawn: frozenset[int] = frozenset()

    def known_since(self, viewer: SeatId | None) -> int | None:
        if self.text.title == ERASED:
            return None
        return self.readers.get(viewer or TABLE, self.readers.get(TABLE))

    @property
    def audience(self) -> frozenset[SeatId] | None:
        """For a line about it."""
        return None if TABLE in self.readers else frozenset(self.readers)


Card = Kept[CardText]
List = Kept[ListText]


class Seen(Struct, Generic[T], frozen=True):
    """A card or a list, as one viewer knows it."""

    id: str
    keeper: SeatId
    text: T
    own: bool
    # Whom it is shown to, and who can read its back. Only its keeper is told of more than the table and themselves.
    shown_to: tuple[str, ...]
    back_to: tuple[str, ...]
    # Of a list used as a deck.
    drawn: int


class SeenBinder(Struct, frozen=True, cache_hash=True):
    """Each in the order in which the viewer came to know it."""

    cards: tuple[Seen[CardText], ...]
    lists: tuple[Seen[ListText], ...]
    scenes: tuple[Seen[CardText], ...]
    scene: Seen[CardText] | None

    @property
    def own(self) -> Contents:
        return Contents(tuple(c.text for c in self.cards if c.own), tuple(c.text for c in self.lists if c.own))


def seen(kept: Kept[T], viewer: SeatId | None) -> Seen[T] | None:
    if kept.known_since(viewer) is None:
        return None
    own, text = viewer == kept.keeper, kept.text
    shown_to, back_to = (
        (TABLE,) if TABLE in group else tuple(sorted(s for s in group if s != kept.keeper and (own or s == viewer)))
        for group in (kept.readers, kept.confidants)
    )
    if isinstance(text, CardText) and text.back and not (own or back_to):
        text = replace(text, back="")
    return Seen(kept.id, kept.keeper, text, own, shown_to, back_to, len(kept.drawn))


def _all_seen(things: dict[str, Kept[T]], viewer: SeatId | None) -> tuple[Seen[T], ...]:
    known = sorted((since, id) for id, kept in things.items() if (since := kept.known_since(viewer)) is not None)
    return tuple(filter(None, (seen(things[id], viewer) for _, id in known)))


class Binder(Struct, frozen=True, dict=True):
    cards: dict[str, Card] = {}
    lists: dict[str, List] = {}
    # The cards that lie open as scenes, the one in play last.
    scenes: tuple[str, ...] = ()
    count: int = 0

    def __getitem__(self, id: str) -> Card | List:
        return self.cards.get(id) or self.lists[id]

    def shows(self, id: str, viewer: SeatId | None) -> bool:
        kept = self.cards.get(id) or self.lists.get(id)
        return kept is not None and kept.known_since(viewer) is not None

    def with_(self, kept: Card | List, *readers: str) -> "Binder":
        """With this one as it now stands, and shown to these readers too."""
        if TABLE not in kept.readers:
            kept = replace(kept, readers=dict.fromkeys(readers, self.count) | kept.readers)
        if isinstance(kept.text, CardText):
            return replace(self, cards={**self.cards, kept.id: kept}, count=self.count + 1)
        return replace(self, lists={**self.lists, kept.id: kept}, count=self.count + 1)

    @cached_property
    def _seen(self) -> dict[SeatId | None, SeenBinder]:
        return {}

    def seen_by(self, viewer: SeatId | None) -> SeenBinder:
        """All that anything sent to this viewer may be made from."""
        if viewer not in self._seen:
            cards = _all_seen(self.cards, viewer)
            scenes = tuple(card for card in cards if card.id in self.scenes)
            scene = max(scenes, key=lambda card: self.scenes.index(card.id), default=None)
            self._seen[viewer] = SeenBinder(cards, _all_seen(self.lists, viewer), scenes, scene)
        return self._seen[viewer]

    @cached_property
    def pictures(self) -> frozenset[str]:
        """Those that are on a card."""
        return frozenset(card.text.picture for card in self.cards.values() if card.text.title != ERASED) - {""}
