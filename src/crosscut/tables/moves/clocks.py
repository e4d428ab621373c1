"""Clocks and counters on a card. Whoever sees the card sees them, and may move them."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.binder.contents import CLOCKS, COUNT, SEGMENTS, Clock
from crosscut.binder.state import Binder, Card
from crosscut.engine.fields import Number, Text
from crosscut.engine.lines import Line, Style
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.moves.base import Place
from crosscut.tables.moves.binder_base import CARD, BinderEvent, BinderMove, card_for
from crosscut.tables.state import TableState

_CLOCK = Text("clock", "The clock’s name")


def _place(card: Card, label: str) -> int:
    """By name, as a place in the list would be another clock's once one is removed."""
    for place, clock in enumerate(card.text.clocks):
        if clock.label == label:
            return place
    raise Refused("That clock is no longer on the card.")


def _with_clocks(binder: Binder, id: str, place: int, *clocks: Clock) -> Binder:
    card = binder.cards[id]
    changed = (*card.text.clocks[:place], *clocks, *card.text.clocks[place + 1 :])
    return binder.with_(replace(card, text=replace(card.text, clocks=changed)))


class AddClock(BinderMove, tag="add_clock"):
    card: str
    clock: str
    size: int | None

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        size = Number("size", "Segments", 1, SEGMENTS, 6, optional=True, help="Leave it empty for a counter.")
        yield cls.offer("Add a clock", CARD, Text("clock", "What it counts"), size)

    def decide(self, draft: Draft) -> None:
        clocks = card_for(draft, self.card).text.clocks
        if len(clocks) >= CLOCKS:
            raise Refused(f"The limit is {CLOCKS} clocks on one card.")
        if any(clock.label == self.clock for clock in clocks):
            raise Refused(f"That card already has a clock called “{self.clock}”. Give another name.")
        draft.emit(ClockSet(self.card, len(clocks), Clock(self.clock, self.size)))


class RemoveClock(BinderMove, tag="remove_clock"):
    card: str
    clock: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Remove the clock", CARD, _CLOCK, confirm="The clock and its count will be gone.")

    def decide(self, draft: Draft) -> None:
        draft.emit(ClockSet(self.card, _place(card_for(draft, self.card), self.clock), None))


class ClockSet(BinderEvent, frozen=True, tag="table.clock-set.1"):
    place: int
    clock: Clock | None

    def change(self, binder: Binder) -> Binder:
        return _with_clocks(binder, self.id, self.place, *filter(None, [self.clock]))


class TickClock(BinderMove, tag="tick_clock"):
    card: str
    clock: str
    # A step rather than a value, so that two people's ticks both count.
    by: int

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Tick", CARD, _CLOCK, Number("by", "By", -COUNT, COUNT, 1))

    def decide(self, draft: Draft) -> None:
        card = card_for(draft, self.card, own=False)
        clock = card.text.clocks[place := _place(card, self.clock)]
        low, high = (0, clock.size) if clock.size else (-COUNT, COUNT)
        if (count := min(max(clock.count + self.by, low), high)) != clock.count:
            draft.emit(ClockTicked(self.card, draft.seat, place, count))


class ClockTicked(BinderEvent, frozen=True, tag="table.clock-ticked.1"):
    seat: SeatId
    place: int
    count: int

    def change(self, binder: Binder) -> Binder:
        clock = binder.cards[self.id].text.clocks[self.place]
        return _with_clocks(binder, self.id, self.place, replace(clock, count=self.count))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        card = table.binder.cards[self.id]
        clock = card.text.clocks[self.place]
        stands = (
            "is full" if self.count == clock.size else f"is at {self.count}" + f" of {clock.size}" * bool(clock.size)
        )
        style: Style = "private" if card.audience else "moment" if self.count == clock.size else "note"
        # Not whose tick it was, unless all see the card: its readers do not know of each other.
        by = "" if card.audience else f" ({seats.name(self.seat)})"
        yield Line(f"{card.text.title}: {clock.label} {stands}{by}.", style, only=card.audience, card=self.id)
