"""Taking back your last move."""

from msgspec.structs import replace

from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import shortened
from crosscut.tables.draft import Draft, gm_in_person
from crosscut.tables.events import Retracted
from crosscut.tables.journal import Journal
from crosscut.tables.moves.base import TableMove
from crosscut.tables.moves.votes import agreed
from crosscut.tables.undo_history import Played


def _what(journal: Journal, played: Played, viewer: SeatId | None) -> str:
    lines = [journal.entries[at].line for at in journal.from_commit(played.seq)]
    lines.sort(key=lambda line: line.style in ("note", "voice", "talk", "private"))
    return next((shortened(line.text) for line in lines if line.reaches(viewer)), "")


class Undo(TableMove, tag="undo"):
    @classmethod
    def for_move(cls, journal: Journal, played: Played, count: int) -> Offer:
        """A journal only grows, so what it says of this move is settled. `count` is the seat's own count of moves."""
        label = "Ask to undo my roll" if played.rolled else "Undo my last move"
        return replace(cls.offer(label, when=count, hint=_what(journal, played, played.owner)), kind="table")

    def decide(self, draft: Draft) -> None:
        seat = draft.seat
        played = draft.table.history.undoable[seat]
        if played.rolled:
            gm, what = gm_in_person(draft.seats), _what(draft.table.journal, played, None)
            question = f"Undo {draft.seats.name(seat)}’s roll" + (f" ({what.rstrip('.')})?" if what else "?")
            if not agreed(draft, question, decider=None if gm == seat else gm):
                return
        draft.emit(Retracted(played.seq, seat))
