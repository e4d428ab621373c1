"""The binder's part of an agreed archive: all that the table can see, and what was hidden only if its people agreed."""

from collections.abc import Callable

from msgspec.structs import replace

from crosscut.binder.contents import CardText
from crosscut.binder.state import TABLE, Binder, Card, List, seen
from crosscut.engine.seats import SeatId
from crosscut.tables.moves.binder_base import BinderEvent
from crosscut.tables.moves.cards import BackShared, CardShown, CardWritten
from crosscut.tables.moves.handing import HandedOver
from crosscut.tables.moves.lists import ListRolled, ListShown, ListWritten


class AgreedBinder:
    """Give it every event of the binder, in order."""

    def __init__(self, covers: Callable[..., bool]) -> None:
        self._covers = covers
        self._whole, self._agreed = Binder(), Binder()
        # Those that have an event left out, after which only what the table saw of them is kept.
        self._parted: set[str] = set()

    def covered(self, seq: int, event: BinderEvent) -> list[BinderEvent]:
        before, self._whole = _public(self._whole, event.id), event.change(self._whole)
        kept = self._kept(seq, event, before)
        for each in kept:
            self._agreed = each.change(self._agreed)
        return kept

    def _kept(self, seq: int, event: BinderEvent, before: object) -> list[BinderEvent]:
        if isinstance(event, ListRolled):
            return [event] if not event.private or self._covers(seq, event.seat, event.keeper) else []
        thing = self._whole[event.id]
        if event.id not in self._parted and self._covers(seq, *_concerned(thing, event)):
            return [event]
        self._parted.add(event.id)
        to_one = isinstance(event, CardShown | BackShared | ListShown) and event.to != TABLE
        if TABLE not in thing.readers or to_one:
            return []
        if isinstance(event, CardWritten | ListWritten):
            return self._as_shown(thing) if _public(self._whole, event.id) != before else []
        # It may have been written, or changed, unseen since the agreement.
        caught_up = self._as_shown(thing) if before is None or TABLE in thing.confidants else []
        return [*caught_up, event] if before is None else [event, *caught_up]

    def _as_shown(self, thing: Card | List) -> list[BinderEvent]:
        """What brings the archive's copy in line with what the table sees."""
        text, had = thing.text, self._agreed.cards.get(thing.id)
        if not isinstance(text, CardText):
            same = thing.id in self._agreed.lists and self._agreed[thing.id].text == text
            return [] if same else [ListWritten(thing.id, thing.keeper, text, shuffled=not thing.drawn)]
        if TABLE not in thing.confidants:
            text = replace(text, back=had.text.back if had else "")
        return [] if had and had.text == text else [CardWritten(thing.id, thing.keeper, text)]


def _concerned(thing: Card | List, event: BinderEvent) -> set[SeatId]:
    if isinstance(event, HandedOver):
        return {event.by, event.to}
    return {thing.keeper, event.to if isinstance(event, CardShown | BackShared | ListShown) else TABLE} - {TABLE}


def _public(binder: Binder, id: str) -> object:
    if id in binder.cards:
        return seen(binder.cards[id], None)
    return seen(binder.lists[id], None) if id in binder.lists else None
