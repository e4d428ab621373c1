"""The outbox in PostgreSQL. A claim lasts while its node keeps renewing it, by the database's own clock."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from crosscut.store.outbox import Channel, Outbox, Pending, Settled

# How long after a node's last word its rows go to another.
CLAIM_SECONDS = 15

_COLUMNS = """table_id, id, holder, digest, setup,
    (SELECT length FROM crosscut_tables AS its WHERE its.id = table_id), news, stirs, progress"""


def _free_rows(where: str) -> str:
    """Never waiting for a lock, this cannot deadlock with a move that stirs several rows."""
    return f"(table_id, id) IN (SELECT table_id, id FROM crosscut_outbox WHERE {where} FOR UPDATE SKIP LOCKED)"


_AMONG = "(table_id, id) IN (SELECT * FROM unnest(%s::text[], %s::text[]))"
_CLAIM = f"""
UPDATE crosscut_outbox SET claimant = %s, claimed_until = now() + make_interval(secs => %s)
WHERE {_free_rows(f"due <= %s AND claimed_until < now() AND NOT {_AMONG} ORDER BY due LIMIT %s")}
RETURNING {_COLUMNS}
"""
_HOLD = f"""
UPDATE crosscut_outbox SET claimed_until = now() + make_interval(secs => %s)
WHERE {_free_rows(f"claimant = %s AND {_AMONG}")}
"""
_SETTLE = """
UPDATE crosscut_outbox SET progress = %b, rest = %s, due = CASE WHEN stirs = %s THEN %s::float8 ELSE %s::float8 END,
    claimant = NULL, claimed_until = '-infinity'
WHERE table_id = %s AND id = %s AND claimant = %s
"""


class PostgresOutbox(Outbox):
    def __init__(
        self, node: str, read: Callable[..., Awaitable[list[Any]]], change: Callable[..., Awaitable[None]]
    ) -> None:
        self.stirred = asyncio.Event()
        self._node = node
        self._read = read
        self._change = change
        # A claim whose reply was lost is not here, so it lapses.
        self._claimed: set[tuple[str, str]] = set()

    def _in_hand(self) -> tuple[list[str], list[str]]:
        return [table for table, _ in self._claimed], [id for _, id in self._claimed]

    async def claim(self, now: float, most: int) -> list[Pending]:
        # Without those in hand, as after an outage this node's own claims may have lapsed.
        rows = await self._read(_CLAIM, self._node, CLAIM_SECONDS, now, *self._in_hand(), most)
        found = [_pending(*row) for row in rows]
        self._claimed.update((each.table, each.channel.id) for each in found)
        return found

    async def hold(self) -> None:
        if self._claimed:
            await self._change(_HOLD, CLAIM_SECONDS, self._node, *self._in_hand())

    async def settle(self, pending: Pending, settled: Settled) -> None:
        key, rest = (pending.table, pending.channel.id), settled.rest
        await self._change(_SETTLE, settled.progress, rest, pending.stirs, settled.due, rest, *key, self._node)
        self._claimed.discard(key)

    async def next_due(self, now: float) -> float | None:
        due: float | None = (await self._read("SELECT min(due) FROM crosscut_outbox WHERE due > %s", now))[0][0]
        return due

    async def hurry(self, now: float) -> None:
        await self._change(f"UPDATE crosscut_outbox SET due = 0 WHERE {_free_rows('due > %s AND due = rest')}", now)

    async def rows(self, table: str) -> list[Pending]:
        query = f"SELECT {_COLUMNS} FROM crosscut_outbox WHERE table_id = %s ORDER BY id"
        return [_pending(*row) for row in await self._read(query, table)]


def _pending(table: str, id: str, holder: str, digest: bytes, setup: bytes, *rest: Any) -> Pending:
    return Pending(table, Channel(id, holder, digest, setup), *rest)
