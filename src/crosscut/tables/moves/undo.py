"""Taking back your last move."""

from collections.abc import Iterator

from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import shortened
from crosscut.tables.draft import Draft, gm_in_person
from crosscut.tables.events import Retracted
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.moves.votes import agreed
from crosscut.tables.table import Table


def _what(table: Table, seat: SeatId, viewer: SeatId | None) -> str:
    journal = table.journal
    lines = [journal.entries[at].line for at in journal.from_commit(table.history.undoable[seat].seq)]
    lines.sort(key=lambda line: line.style == "note")
    return next((shortened(line.text) for line in lines if line.reaches(viewer)), "")


class Undo(TableMove, tag="undo"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        history = at.table.history
        if (played := history.undoable.get(at.seat)) and not at.away:
            label = "Ask to undo my roll" if played.rolled else "Undo my last move"
            yield cls.offer(label, when=history.count[at.seat], hint=_what(at.table, at.seat, at.seat))

    def decide(self, draft: Draft) -> None:
        seat = draft.seat
        played = draft.table.history.undoable[seat]
        if played.rolled:
            gm, what = gm_in_person(draft.seats), _what(draft.table, seat, None)
            question = f"Undo {draft.seats.name(seat)}’s roll" + (f" ({what.rstrip('.')})?" if what else "?")
            if not agreed(draft, question, decider=None if gm == seat else gm):
                return
        draft.emit(Retracted(played.seq, seat))
