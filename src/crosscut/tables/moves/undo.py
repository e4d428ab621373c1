"""Taking back your last move."""

from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import shortened
from crosscut.tables.draft import Draft, Handler, gm_in_person
from crosscut.tables.events import Retracted
from crosscut.tables.moves.votes import agreed
from crosscut.tables.table import Table


def _what(table: Table, seat: SeatId, viewer: SeatId | None) -> str:
    journal = table.journal
    lines = [journal.entries[at].line for at in journal.from_commit(table.history.undoable[seat].seq)]
    lines.sort(key=lambda line: line.style == "note")
    return next((shortened(line.text) for line in lines if line.reaches(viewer)), "")


def offer(table: Table, seat: SeatId) -> Offer | None:
    played = table.history.undoable.get(seat)
    if played is None or table.seats[seat].away:
        return None
    label = "Ask to undo my roll" if played.rolled else "Undo my last move"
    return Offer("undo", label, when=table.history.count[seat], hint=_what(table, seat, seat), kind="table")


def _undo(draft: Draft, offer: Offer, args: Args) -> None:
    seat = draft.seat
    played = draft.table.history.undoable[seat]
    if played.rolled:
        gm, what = gm_in_person(draft.seats), _what(draft.table, seat, None)
        question = f"Undo {draft.seats.name(seat)}’s roll" + (f" ({what.rstrip('.')})?" if what else "?")
        if not agreed(draft, offer, args, question, decider=None if gm == seat else gm):
            return
    draft.emit(Retracted(played.seq, seat))


MOVES: dict[str, Handler] = {"undo": _undo}
