"""The outbox in SQLite. Only one server uses the file, so its claims are in memory and die with it."""

import asyncio
import json
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from crosscut.store.batches import Batches
from crosscut.store.outbox import Channel, Outbox, Pending, Settled, Stir

Statement = tuple[str, Sequence[object]]

_ROWS = """
SELECT table_id, id, holder, digest, setup,
    (SELECT coalesce(max(seq) + 1, 0) FROM commits WHERE table_id = outbox.table_id), news, stirs, progress
FROM outbox
"""
_SETTLE = """
UPDATE outbox SET progress = ?1, rest = ?3, due = CASE WHEN stirs = ?4 THEN ?2 ELSE ?3 END
WHERE table_id = ?5 AND id = ?6
"""
_STIR = """
UPDATE outbox SET due = rest, stirs = stirs + 1, news = json_patch(news, ?)
WHERE table_id = ? AND id IN (SELECT value FROM json_each(?))
"""


class SqliteOutbox(Outbox):
    def __init__(
        self, read: Callable[..., Awaitable[list[Any]]], change: Callable[[Sequence[Statement]], Awaitable[None]]
    ) -> None:
        self.stirred = asyncio.Event()
        self._read = read
        self._change = change
        self._claimed: set[tuple[str, str]] = set()
        # Together, as moves wait behind each sync.
        self._settling: Batches[Statement, None] = Batches(self._settle_all)

    async def claim(self, now: float, most: int) -> list[Pending]:
        # As it is now: a row that is settled during the read may still be read as it was.
        busy = set(self._claimed)
        rows = await self._read(f"{_ROWS} WHERE due <= ? ORDER BY due LIMIT ?", now, most + len(busy))
        found = [_pending(*row) for row in rows if row[:2] not in busy and row[:2] not in self._claimed][:most]
        self._claimed.update((each.table, each.channel.id) for each in found)
        return found

    async def hold(self) -> None:
        pass

    async def settle(self, pending: Pending, settled: Settled) -> None:
        key = pending.table, pending.channel.id
        await self._settling.add((_SETTLE, (settled.progress, settled.due, settled.rest, pending.stirs, *key)))
        self._claimed.discard(key)

    async def _settle_all(self, statements: list[Statement]) -> list[None]:
        await self._change(statements)
        return [None] * len(statements)

    async def next_due(self, now: float) -> float | None:
        due: float | None = (await self._read("SELECT min(due) FROM outbox WHERE due > ?", now))[0][0]
        return due

    async def hurry(self, now: float) -> None:
        await self._change([("UPDATE outbox SET due = 0 WHERE due > ?1 AND due = rest", (now,))])

    async def rows(self, table: str) -> list[Pending]:
        return [_pending(*row) for row in await self._read(f"{_ROWS} WHERE table_id = ? ORDER BY id", table)]

    async def finish(self) -> None:
        await self._settling.finish()


def _pending(
    table: str, id: str, holder: str, digest: bytes, setup: bytes, length: int, news: str, stirs: int, progress: bytes
) -> Pending:
    return Pending(table, Channel(id, holder, digest, setup), length, json.loads(news), stirs, progress)


def channels(db: sqlite3.Connection, table: str) -> list[Channel]:
    query = "SELECT id, holder, digest, setup FROM outbox WHERE table_id = ? ORDER BY id"
    return [Channel(*row) for row in db.execute(query, (table,))]


def connect(db: sqlite3.Connection, table: str, new: Sequence[Channel], old: Sequence[str]) -> None:
    for id in old:
        db.execute("DELETE FROM outbox WHERE table_id = ? AND id = ?", (table, id))
    for each in new:
        query = "INSERT INTO outbox (table_id, id, holder, digest, setup) VALUES (?, ?, ?, ?, ?)"
        db.execute(query, (table, each.id, each.holder, each.digest, each.setup))


def stir(db: sqlite3.Connection, table: str, stirred: Stir) -> None:
    db.execute(_STIR, (json.dumps(stirred.news), table, json.dumps(stirred.channels)))
