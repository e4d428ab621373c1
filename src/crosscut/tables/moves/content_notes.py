"""The content notes: the game's own, until the host or the GM changes them."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import Seats
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState


class SetNotes(TableMove, tag="set_notes"):
    text: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting or at.seat == at.seats.gm:
            notes = today({}, text=at.table.state.notes)
            yield cls.offer("Change the content notes", Text("text", "Notes", long=True), edits=(notes,))

    def decide(self, draft: Draft) -> None:
        draft.emit(NotesSet(self.text))


class NotesSet(TableEvent, frozen=True, tag="table.notes.1"):
    text: Words

    def apply(self, state: TableState) -> TableState:
        """Erasing a change brings back the notes that it replaced."""
        return state if self.text == ERASED else replace(state, notes=self.text)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The content notes now read:", "note", self.text)
