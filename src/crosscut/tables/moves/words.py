"""Editing and erasing one's own words."""

from collections.abc import Iterator

from crosscut.engine.events import ERASED
from crosscut.engine.fields import Number, Text
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.errors import Refused
from crosscut.tables.draft import Draft, Rewording
from crosscut.tables.journal import Entry
from crosscut.tables.moves.base import Place, TableMove

_LINE = Number("line", "Journal line", 1, 2**31 - 1)


def may_reword(entry: Entry, seat: SeatId | None, host: SeatId) -> bool:
    """Anonymous words have no author to tidy them, so the host may."""
    return entry.line.quote not in ("", ERASED) and seat == (entry.author or host)


def _reword(draft: Draft, line: int, text: str) -> None:
    journal = draft.table.journal
    at = journal.original(draft.seat, line)
    if at is None or not may_reword(entry := journal.entries[at], draft.seat, draft.state.host):
        raise Refused("That line holds no words of yours.")
    place = journal.from_commit(entry.seq).index(at)
    draft.rewording = Rewording(entry.author, text, entry.line.quote, entry.seq, place)


class EditWords(TableMove, tag="edit_words"):
    line: int
    text: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Save", _LINE, Text("text", "Your words", long=True))

    def decide(self, draft: Draft) -> None:
        _reword(draft, self.line, self.text)


class EraseWords(TableMove, tag="erase_words"):
    line: int

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Erase", _LINE, confirm="These words will be gone for everyone, for good.")

    def decide(self, draft: Draft) -> None:
        _reword(draft, self.line, ERASED)


class EraseAllWords(TableMove, tag="erase_all_words"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        confirm = "All you have written here, your secrets and whispers too, will be gone for good."
        hint = "Names stay, and so does anything written on the Prepare page."
        yield cls.offer("Erase all my words", confirm=f"{confirm} {hint}")

    def decide(self, draft: Draft) -> None:
        draft.rewording = Rewording(draft.seat, ERASED)
