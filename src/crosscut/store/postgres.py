"""The shared store: a pool of connections that outlasts a lost database, and news between servers."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psycopg
from msgspec.structs import asdict
from psycopg import AsyncConnection, errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import AsyncConnectionPool

from crosscut.errors import Invalid, Unavailable
from crosscut.store import postgres_statements as statements
from crosscut.store.base import (
    WAKINGS,
    Conflict,
    Key,
    Listing,
    Mark,
    Note,
    Picture,
    PictureListed,
    SharedStore,
    Stored,
    Write,
    migrations,
)
from crosscut.store.batches import Batches
from crosscut.store.postgres_backup import copy_everything
from crosscut.store.postgres_outbox import PostgresOutbox
from crosscut.store.postgres_statements import Connection
from crosscut.store.sqlite import SqliteStore, new_backup

T = TypeVar("T")

logger = logging.getLogger("crosscut")

CONNECTIONS = 8
# How long a request waits for the database to come back. A page gives up on a request after six seconds.
PATIENCE_SECONDS = 4.0
# "XCUT": the advisory lock under which one server at a time migrates.
MIGRATION_LOCK = 0x58435554

# The URL may override these. They turn a silent network into an error.
_DEFAULTS = {
    "application_name": "crosscut",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "15000",
}

# A frozen server must not hold a table's row, and a reply must mean that the write is on disk.
_SESSION = """
SET idle_in_transaction_session_timeout = '10s';
SET lock_timeout = '15s';
SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class PostgresStore(SharedStore):
    def __init__(self, url: str) -> None:
        try:
            self._address = make_conninfo("", **_DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "utf8"})
        except psycopg.Error:
            # The driver's own message would quote the password.
            raise Invalid("--db is not a valid URL. Write it as postgresql://USER:PASSWORD@HOST/DATABASE") from None
        try:
            with psycopg.connect(self._address) as db:
                _migrate(db)
        except psycopg.Error as error:
            raise Unavailable(f"Cannot open the PostgreSQL database: {_cause(error)}.") from None
        # Trouble is logged here once, in place of the pool's line for every connection.
        logging.getLogger("psycopg").setLevel(logging.ERROR)
        self._pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
            self._address,
            kwargs={"autocommit": True},
            min_size=1,
            max_size=CONNECTIONS,
            open=False,
            configure=_configure,
            # The pool backs off without limit, so it gives up early and the next request asks afresh.
            reconnect_timeout=1,
        )
        self._opened = False
        self._failing = False
        self._name = secrets.token_hex(4)
        self._notes: Batches[str, None] = Batches(self._notify)
        self.outbox = PostgresOutbox(self._name, self._rows, self._execute)

    @property
    def patience(self) -> float:
        return PATIENCE_SECONDS

    async def _using(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        """Tries again on another connection when one is lost, so `work` must be safe to repeat."""
        if not self._opened:
            await self._pool.open()
            self._opened = True
        deadline = time.monotonic() + self.patience
        while True:
            db = None
            try:
                db = await self._pool.getconn(timeout=min(1, max(0.01, deadline - time.monotonic())))
                result = await work(db)
            except psycopg.Error as error:
                if (db and not db.closed) or time.monotonic() > deadline:
                    if not self._failing:
                        logger.error("PostgreSQL failed: %s", _cause(error))
                    self._failing = True
                    raise
            else:
                self._failing = False
                return result
            finally:
                if db:
                    await self._pool.putconn(db)
            await asyncio.sleep(0.02)

    async def _reading(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            return await self._using(work)
        except psycopg.Error:
            raise Unavailable("The server cannot read its database. Try again in a moment.") from None

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._reading(lambda db: statements.fetch(db, query, *values))

    async def write(self, write: Write) -> None:
        tries = 0

        async def work(db: Connection) -> None:
            nonlocal tries
            tries += 1
            try:
                await statements.apply(db, write)
            except Conflict:
                # The writer that got there first may be this one, on the connection that was lost.
                if tries == 1 or not await statements.has_landed(db, write):
                    raise

        try:
            await self._using(work)
        except psycopg.Error as error:
            if tries == 0 or (tries == 1 and isinstance(error, errors.DiskFull | errors.ReadOnlySqlTransaction)):
                raise _not_saved(error) from None
            raise Unavailable("The database did not confirm that. Sending the same move again is safe.") from None
        # Afterwards, as a transaction that notifies makes every other such commit wait for its own to reach the disk.
        self.announce(write.table)
        if write.stir or write.connects:
            self.outbox.stirred.set()

    async def read(self, table: str, start: int = 0) -> Stored | None:
        return await self._reading(lambda db: statements.read(db, table, start))

    async def between(self, table: str, start: int, stop: int) -> list[bytes]:
        return await self._reading(lambda db: statements.between(db, table, start, stop))

    async def size(self, table: str) -> int:
        [(size,)] = await self._rows("SELECT sum(length(body)) FROM crosscut_commits WHERE table_id = %s", table)
        return size or 0

    async def marks(self, tables: Sequence[str]) -> dict[str, Mark]:
        rows = await self._rows("SELECT id, length, keyings FROM crosscut_tables WHERE id = ANY(%s)", list(tables))
        return {id: Mark(length, keyings) for id, length, keyings in rows}

    async def keys_for(self, digest: bytes) -> list[tuple[Key, Listing]]:
        query = """SELECT digest, table_id, holder, sealed, id, game, title
            FROM crosscut_keys JOIN crosscut_tables ON id = table_id WHERE digest = %s ORDER BY number, holder"""
        return [(Key(*row[:4]), Listing(*row[4:])) for row in await self._rows(query, digest)]

    async def listings(self) -> list[Listing]:
        return [Listing(*row) for row in await self._rows(statements.LISTINGS)]

    async def _changing(self, work: Callable[[Connection], Awaitable[object]]) -> None:
        try:
            await self._using(work)
        except psycopg.Error as error:
            raise _not_saved(error) from None

    async def add_picture(self, table: str, picture: Picture, most: int | None = None) -> None:
        await self._changing(lambda db: statements.add_picture(db, table, picture, most))

    async def pictures(self, table: str, ids: Sequence[str] | None = None) -> list[PictureListed]:
        query = "SELECT id, sender, expires FROM crosscut_pictures WHERE table_id = %s"
        rows = self._rows(query, table) if ids is None else self._rows(f"{query} AND id = ANY(%s)", table, list(ids))
        return [PictureListed(*row) for row in await rows]

    async def image(self, table: str, id: str, *, small: bool = False) -> bytes | None:
        query = f"SELECT {'small' if small else 'whole'} FROM crosscut_pictures WHERE table_id = %s AND id = %s"
        return next((image for (image,) in await self._rows(query, table, id)), None)

    async def discard_pictures(self, table: str, ids: Sequence[str]) -> None:
        query = "DELETE FROM crosscut_pictures WHERE table_id = %s AND id = ANY(%s) AND expires IS NOT NULL"
        await self._changing(lambda db: db.execute(query, (table, list(ids))))

    async def sweep_pictures(self, now: float) -> None:
        await self._changing(lambda db: db.execute("DELETE FROM crosscut_pictures WHERE expires <= %s", (int(now),)))

    async def _execute(self, query: str, *values: object) -> None:
        await self._changing(lambda db: db.execute(query, values))

    async def put_note(self, table: str, note: Note) -> None:
        query = statements.NOTE.format("crosscut_tables WHERE id = %(table)s FOR KEY SHARE")
        await self._changing(lambda db: db.execute(query, asdict(note) | {"table": table}))

    async def notes(self, tables: Sequence[str]) -> dict[str, Note]:
        query = """SELECT id, length, body, wake FROM crosscut_notes JOIN crosscut_tables USING (length)
            WHERE id = table_id AND id = ANY(%s)"""
        return {id: Note(*row) for id, *row in await self._rows(query, list(tables))}

    async def to_wake(self, now: float) -> list[str]:
        query = "SELECT table_id FROM crosscut_notes WHERE wake <= %s ORDER BY wake LIMIT %s"
        return [id for (id,) in await self._rows(query, int(now), WAKINGS)]

    async def put_setting(self, table: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self._execute("DELETE FROM crosscut_settings WHERE table_id = %s AND name = %s", table, name)
            return
        query = """INSERT INTO crosscut_settings SELECT id, %s, %b FROM crosscut_tables WHERE id = %s FOR KEY SHARE
            ON CONFLICT (table_id, name) DO UPDATE SET body = excluded.body"""
        await self._execute(query, name, body, table)

    async def settings(self, table: str) -> dict[str, bytes]:
        return dict(await self._rows("SELECT name, body FROM crosscut_settings WHERE table_id = %s", table))

    async def server_key(self, name: str, fresh: bytes) -> bytes:
        await self._execute("INSERT INTO crosscut_server_keys VALUES (%s, %b) ON CONFLICT DO NOTHING", name, fresh)
        [(body,)] = await self._rows("SELECT body FROM crosscut_server_keys WHERE name = %s", name)
        return bytes(body)

    def announce(self, note: str) -> None:
        self._notes.add(f"{self._name} {note}")

    async def _notify(self, notes: list[str]) -> list[None]:
        with suppress(Unavailable):
            await self._rows("SELECT pg_notify('crosscut', note) FROM unnest(%s::text[]) AS note", notes)
        return [None] * len(notes)

    async def announcements(self) -> AsyncIterator[str]:
        while True:
            with suppress(psycopg.Error):
                async with await AsyncConnection.connect(self._address, autocommit=True) as db:
                    await db.execute("LISTEN crosscut")
                    async for notice in db.notifies():
                        sender, _, note = notice.payload.partition(" ")
                        if sender != self._name:
                            yield note
            await asyncio.sleep(0.5)

    async def backup(self, target: Path) -> None:
        with new_backup(target):
            copy = SqliteStore(str(target))
            try:
                async with await AsyncConnection.connect(self._address) as db:
                    await copy_everything(db, copy)
            except psycopg.Error as error:
                raise Unavailable(f"Cannot read the database for the backup: {_cause(error)}.") from None
            finally:
                await copy.close()

    async def close(self) -> None:
        await self._notes.finish()
        await self._pool.close()


def _cause(error: psycopg.Error) -> str:
    """The first line only: the rest can quote a row."""
    return str(error).partition("\n")[0].rstrip(".")


def _not_saved(error: psycopg.Error) -> Unavailable:
    cause = "its disk is full" if isinstance(error, errors.DiskFull) else "its database is unavailable"
    return Unavailable(f"The server could not save that: {cause}. Nothing was changed.")


def _migrate(db: psycopg.Connection[Any]) -> None:
    scripts = migrations("postgres")
    db.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
    if db.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise Unavailable("The PostgreSQL database must use the UTF8 encoding, or it could not hold every name.")
    db.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
    db.execute("CREATE TABLE IF NOT EXISTS crosscut_migrations (number integer PRIMARY KEY)")
    [(version,)] = db.execute("SELECT coalesce(max(number), 0) FROM crosscut_migrations").fetchall()
    if version > len(scripts):
        raise Unavailable("The PostgreSQL database is from a newer Crosscut. Upgrade to open it.")
    for number, script in enumerate(scripts[version:], version + 1):
        db.execute(script)
        db.execute("INSERT INTO crosscut_migrations VALUES (%s)", [number])


async def _configure(db: Connection) -> None:
    await db.execute(_SESSION)
