"""From what a store holds to a table in memory. Damage is reported for that table alone."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from crosscut.engine.events import Event
from crosscut.errors import Unavailable
from crosscut.store.base import PART_COMMITS, Stored, parts
from crosscut.tables import log
from crosscut.tables.events import Commit, Retracted, Reworded
from crosscut.tables.table import Table

logger = logging.getLogger("crosscut")


@contextmanager
def _reading(id: str) -> Iterator[None]:
    try:
        yield
    except Unavailable:
        raise
    except MemoryError:
        raise Unavailable("The server has too little memory to open this table. Tell the operator.") from None
    except Exception as error:
        logger.error("Table %s cannot be read: %s", id, type(error).__name__)
        raise Unavailable("This table’s record is damaged, or from a newer Crosscut. Tell the operator.") from None


class Decoded(Sequence[Commit[Event]]):
    """A log whose commits are decoded as they are asked for, so that a long one is never in memory twice."""

    def __init__(self, bodies: Sequence[bytes]) -> None:
        self.bodies = bodies
        self._game = log.game_of(bodies[0])

    def __len__(self) -> int:
        return len(self.bodies)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return log.decode(self._game, self.bodies[at])
        return log.decode(self._game, [self.bodies[at]])[0]

    def __iter__(self) -> Iterator[Commit[Event]]:
        # Decoding holds the interpreter's lock, so each lot must be quick.
        for start, part in parts(self.bodies):
            commits = log.decode(self._game, part)
            if [commit.seq for commit in commits] != list(range(start, start + len(part))):
                raise LookupError("a commit is missing")
            yield from commits


def replay(bodies: Sequence[bytes]) -> Table:
    return Table.replay(Decoded(bodies))


def numbered(table: Table) -> Table:
    """Each viewer's lines are numbered when first asked for, which would be on the event loop."""
    for viewer in (None, *(seat.id for seat in table.seats.seated if not seat.bot)):
        table.journal.count(viewer)
    return table


async def replayed(id: str, stored: Stored) -> Table:
    with _reading(id):
        table = await asyncio.to_thread(lambda: numbered(replay(stored.commits)))
        if table.length != stored.mark.length:
            raise LookupError("a commit is missing")
        return table


def extend(id: str, table: Table, newer: Stored) -> bool:
    """Adds what another writer has appended. False if the table must be read from its start instead."""
    with _reading(id):
        # A shorter log means that the database was restored from a backup.
        if table.length + len(newer.commits) != newer.mark.length or len(newer.commits) > PART_COMMITS:
            return False
        commits = log.decode(table.game, newer.commits)
        # Words have changed in earlier commits.
        if any(isinstance(event, Reworded) for commit in commits for event in commit.events):
            return False
        for commit in commits:
            undone = {event.seq for event in commit.events if isinstance(event, Retracted)}
            # An undo can reach further back than this copy's history, if the other server had kept more.
            if undone and not undone <= {played.seq for played in table.history.undoable.values()}:
                return False
            table.record(table.work_out(commit))
    return True
