"""Editing and erasing one's own words."""

from collections.abc import Iterator

from crosscut.engine.fields import Args, Number, Text
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.errors import Refused
from crosscut.tables.draft import Draft, Handler, Rewording
from crosscut.tables.journal import ERASED, Entry
from crosscut.tables.table import Table

_LINE = Number("line", "Journal line", 1, 2**31 - 1)
_OFFERS = (
    Offer("edit_words", "Save", (_LINE, Text("text", "Your words", long=True))),
    Offer("erase_words", "Erase", (_LINE,), confirm="These words will be gone for everyone, for good."),
    Offer(
        "erase_all_words",
        "Erase all my words",
        confirm="All you have written here, your secrets and whispers too, will be gone for good.",
    ),
)


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    yield from _OFFERS


def may_reword(entry: Entry, seat: SeatId | None, host: SeatId) -> bool:
    """Anonymous words have no author to tidy them, so the host may."""
    return entry.line.quote not in ("", ERASED) and seat == (entry.author or host)


def _reword(draft: Draft, offer: Offer, args: Args) -> None:
    journal = draft.table.journal
    at = journal.original(draft.seat, args["line"])
    if at is None or not may_reword(entry := journal.entries[at], draft.seat, draft.state.host):
        raise Refused("That line holds no words of yours.")
    place = journal.from_commit(entry.seq).index(at)
    draft.rewording = Rewording(entry.author, args.get("text", ERASED), entry.line.quote, entry.seq, place)


def _erase_all(draft: Draft, offer: Offer, args: Args) -> None:
    draft.rewording = Rewording(draft.seat, ERASED)


MOVES: dict[str, Handler] = {"edit_words": _reword, "erase_words": _reword, "erase_all_words": _erase_all}
