"""What a seat has missed since its person last did anything, on whichever device."""

from itertools import islice, takewhile

from msgspec import Struct

from crosscut.engine.events import ERASED
from crosscut.engine.seats import SeatId
from crosscut.tables.clock import Minute
from crosscut.tables.journal import Entry
from crosscut.tables.table import Table

# At an ordinary table, a shorter absence is only a phone that went dark.
AWAY_MINUTES = 30
MOST_READ = 2000


class Missed(Struct, frozen=True):
    """Each oldest first."""

    private: tuple[Entry, ...]
    public: tuple[Entry, ...]
    since: Minute | None


def missed(table: Table, seat: SeatId, now: Minute, after: int = 0) -> Missed | None:
    """`after` is how many lines this device has shown already."""
    last = table.attendance.last.get(seat, -1)
    unseen = takewhile(lambda shown: shown.n > after and shown.entry.seq > last, table.journal.backwards(seat))
    entries = [each.entry for each in islice(unseen, MOST_READ)][::-1]
    entries = [entry for entry in entries if not entry.undone and entry.line.quote != ERASED]
    private = tuple([each for each in entries if each.line.only is not None or each.line.style == "private"])
    public = tuple([each for each in entries if each.line.only is None and each.line.style != "private"])
    since = next((entry.at for entry in entries if entry.at is not None), None)
    whispered = any(entry.line.quote and entry.author != seat for entry in private)
    long_away = since is not None and now - since >= AWAY_MINUTES
    return Missed(private, public, since) if entries and (table.state.post or whispered or long_away) else None
