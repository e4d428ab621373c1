"""From what a store holds to a table in memory. Damage is reported for that table alone."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from crosscut.errors import Unavailable
from crosscut.store.base import Stored
from crosscut.tables import log
from crosscut.tables.events import Retracted, Reworded
from crosscut.tables.table import Table

logger = logging.getLogger("crosscut")


@contextmanager
def _reading(id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        logger.error("Table %s cannot be read: %s", id, type(error).__name__)
        raise Unavailable("This table’s record is damaged, or from a newer Crosscut. Tell the operator.") from None


def _replay(stored: Stored) -> Table:
    commits = log.read(stored.commits)
    if [commit.seq for commit in commits] != list(range(stored.mark.length)):
        raise LookupError("a commit is missing")
    return Table.replay(commits)


async def replayed(id: str, stored: Stored) -> Table:
    with _reading(id):
        return await asyncio.to_thread(_replay, stored)


def extend(id: str, table: Table, newer: Stored) -> bool:
    """Adds what another writer has appended. False, with nothing done, if the table must be read from its start."""
    with _reading(id):
        commits = log.decode(table.game, newer.commits)
        # A shorter log means that the database was restored from a backup.
        if table.length + len(commits) != newer.mark.length:
            return False
        # Words have changed in earlier commits, or an undo may reach further back than this copy's history.
        if any(isinstance(event, Reworded | Retracted) for commit in commits for event in commit.events):
            return False
        for commit in commits:
            table.record(table.work_out(commit))
    return True
