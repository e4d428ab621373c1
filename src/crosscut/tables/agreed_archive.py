"""The part of a table's log that its players have agreed may be downloaded."""

from collections.abc import Callable, Sequence
from functools import partial

from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed
from crosscut.errors import Gone
from crosscut.tables.moves.archive_consent import yet_to_agree
from crosscut.tables.table import Table

# From a whole stored log to the one for the archive. It may be slow, so it holds no table and can be pickled.
Cut = Callable[[Sequence[bytes]], Sequence[bytes]]


def agreed(table: Table, asker: SeatId) -> Cut:
    if missing := yet_to_agree(table, asker):
        raise Gone(f"An archive holds every secret, so {listed(missing)} must agree to it first.")
    return partial(_first, table.length)


def _first(length: int, bodies: Sequence[bytes]) -> Sequence[bytes]:
    return bodies[:length]
