"""The content notes: the game's own, until the host or the GM changes them."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.draft import Handler
from crosscut.tables.events import TableEvent
from crosscut.tables.journal import ERASED
from crosscut.tables.state import TableState
from crosscut.tables.table import Table


class NotesSet(TableEvent, frozen=True, tag="table.notes.1"):
    text: Words

    def apply(self, state: TableState) -> TableState:
        """Erasing a change brings back the notes that it replaced."""
        return state if self.text == ERASED else replace(state, notes=self.text)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The content notes now read:", "note", self.text)


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    if seat in (table.state.host, table.seats.gm):
        notes = table.state.notes
        text = Text("text", "Notes", notes, long=True)
        yield Offer("set_notes", "Change the content notes", (text,), edits=(today({}, text=notes),))


MOVES: dict[str, Handler] = {"set_notes": lambda draft, offer, args: draft.emit(NotesSet(args["text"]))}
