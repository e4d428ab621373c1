"""From what a store holds to a table in memory. Damage is reported for that table alone."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from crosscut.errors import Unavailable
from crosscut.store.base import Stored
from crosscut.tables import log
from crosscut.tables.table import Table

logger = logging.getLogger("crosscut")


@contextmanager
def reading(id: str) -> Iterator[None]:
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
    with reading(id):
        return await asyncio.to_thread(_replay, stored)
