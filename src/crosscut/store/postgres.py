"""The shared store. Every write is conditional on the table's row, which settles races between servers."""

import asyncio
import json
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
    no_room_for_pictures,
)
from crosscut.store.batches import Batches
from crosscut.store.outbox import Channel
from crosscut.store.postgres_outbox import PostgresOutbox
from crosscut.store.sqlite import SqliteStore, new_backup

T = TypeVar("T")
Connection = AsyncConnection[Any]

logger = logging.getLogger("crosscut")

CONNECTIONS = 8
# How long a request waits for the database to come back. A page gives up on a request after six seconds.
PATIENCE_SECONDS = 4.0
# A reply is taken apart on the event loop, so a long log is read this many commits at a time.
COMMITS_A_READ = 200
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

_ADVANCE = """
WITH advanced AS (
    UPDATE crosscut_tables SET length = length + cardinality(%(commits)b::bytea[]), keyings = keyings + %(rekeys)s
    WHERE id = %(table)s AND length = %(seq)s AND keyings = coalesce(%(keyings)s, keyings)
    RETURNING id
), appended AS (
    INSERT INTO crosscut_commits
    SELECT id, %(seq)s + place - 1, body
    FROM advanced, unnest(%(commits)b::bytea[]) WITH ORDINALITY AS new (body, place)
)
"""
_NOTE = """
INSERT INTO crosscut_notes AS old SELECT id, %(length)s, %(body)b, %(wake)s FROM {}
ON CONFLICT (table_id) DO UPDATE SET length = excluded.length, body = excluded.body, wake = excluded.wake
WHERE excluded.length >= old.length
"""
_STIR = """
UPDATE crosscut_outbox SET due = rest, stirs = stirs + 1, news = news || %(news)s::jsonb
WHERE table_id = (SELECT id FROM advanced) AND id = ANY(%(stirred)s)
"""

# One statement, so that it sees one moment.
_READ = """
SELECT length, keyings,
    ARRAY(SELECT body FROM crosscut_commits WHERE table_id = id AND seq >= %s ORDER BY seq LIMIT %s),
    ARRAY(SELECT ARRAY[digest, convert_to(holder, 'UTF8'), sealed] FROM crosscut_keys WHERE table_id = id),
    ARRAY(
        SELECT ARRAY[convert_to(box.id, 'UTF8'), convert_to(holder, 'UTF8'), digest, setup]
        FROM crosscut_outbox AS box WHERE table_id = crosscut_tables.id ORDER BY box.id
    )
FROM crosscut_tables WHERE id = %s
"""

_LISTINGS = "SELECT id, game, title FROM crosscut_tables WHERE keyings > 0 ORDER BY number"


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
        return await self._reading(lambda db: _fetch(db, query, *values))

    async def write(self, write: Write) -> None:
        tries = 0

        async def work(db: Connection) -> None:
            nonlocal tries
            tries += 1
            try:
                await _apply(db, write)
            except Conflict:
                # The writer that got there first may be this one, on the connection that was lost.
                if tries == 1 or not await _has_landed(db, write):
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
        return await self._reading(lambda db: _read(db, table, start))

    async def between(self, table: str, start: int, stop: int) -> list[bytes]:
        return await self._reading(lambda db: _between(db, table, start, stop))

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
        return [Listing(*row) for row in await self._rows(_LISTINGS)]

    async def _changing(self, work: Callable[[Connection], Awaitable[object]]) -> None:
        try:
            await self._using(work)
        except psycopg.Error as error:
            raise _not_saved(error) from None

    async def add_picture(self, table: str, picture: Picture, most: int | None = None) -> None:
        await self._changing(lambda db: _add_picture(db, table, picture, most))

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
        query = _NOTE.format("crosscut_tables WHERE id = %(table)s FOR KEY SHARE")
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
                    await db.set_isolation_level(psycopg.IsolationLevel.REPEATABLE_READ)
                    for id, game, title in await _fetch(db, _LISTINGS):
                        if stored := await _read(db, id, 0):
                            await copy.write(Write(id, 0, stored.commits, Listing(id, game, title), grants=stored.keys))
                            await _copy_pictures(db, id, copy)
                    await _copy_the_rest(db, copy)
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


async def _fetch(db: Connection, query: str, *values: object) -> list[Any]:
    return await (await db.execute(query, values, binary=True)).fetchall()


async def _read(db: Connection, table: str, start: int) -> Stored | None:
    stored = await _read_part(db, table, start)
    if stored is None or len(stored.commits) < COMMITS_A_READ:
        return stored
    async with db.transaction():
        if db.autocommit:
            await db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        stored = await _read_part(db, table, start)
        if stored:
            stored.commits.extend(await _between(db, table, start + COMMITS_A_READ, stored.mark.length))
        return stored


async def _between(db: Connection, table: str, start: int, stop: int) -> list[bytes]:
    query = "SELECT body FROM crosscut_commits WHERE table_id = %s AND seq >= %s AND seq < %s ORDER BY seq"
    bodies: list[bytes] = []
    for at in range(start, stop, COMMITS_A_READ):
        bodies += [body for (body,) in await _fetch(db, query, table, at, min(at + COMMITS_A_READ, stop))]
    return bodies


async def _read_part(db: Connection, table: str, start: int) -> Stored | None:
    for length, keyings, commits, keys, outbox in await _fetch(db, _READ, start, COMMITS_A_READ, table):
        held = [Key(digest, table, holder.decode(), sealed) for digest, holder, sealed in keys]
        channels = [Channel(id.decode(), holder.decode(), digest, setup) for id, holder, digest, setup in outbox]
        return Stored(Mark(length, keyings), commits, held, channels)
    return None


async def _advance(db: Connection, write: Write) -> None:
    values: dict[str, object] = {
        "table": write.table,
        "seq": write.seq,
        "commits": list(write.commits),
        "keyings": None if write.only_appends else write.keyings,
        "rekeys": int(write.rekeys),
    }
    # All in one statement, so that a move takes one trip to the database.
    query = _ADVANCE
    if write.note:
        query += f", noted AS ({_NOTE.format('advanced')})"
        values |= asdict(write.note)
    if write.stir:
        query += f", stirred AS ({_STIR})"
        values |= {"stirred": list(write.stir.channels), "news": json.dumps(write.stir.news)}
    if not (await db.execute(f"{query} SELECT id FROM advanced", values)).rowcount:
        raise Conflict


async def _apply(db: Connection, write: Write) -> None:
    if write.only_appends:
        await _advance(db, write)
        return
    run, table = db.execute, write.table
    async with db.transaction():
        if new := write.opens:
            query = "INSERT INTO crosscut_tables (id, game, title) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
            if not (await run(query, (table, new.game, new.title))).rowcount:
                raise Conflict
        await _advance(db, write)
        for seq, body in write.rewrites.items():
            await run("UPDATE crosscut_commits SET body = %s WHERE table_id = %s AND seq = %s", (body, table, seq))
        for holder in write.revokes:
            await run("DELETE FROM crosscut_keys WHERE table_id = %s AND holder = %s", (table, holder))
        for key in write.grants:
            query = """INSERT INTO crosscut_keys VALUES (%s, %s, %s, %s)
                ON CONFLICT (digest, table_id, holder) DO UPDATE SET sealed = excluded.sealed"""
            await run(query, (key.digest, table, key.holder, key.sealed))
        for id in write.disconnects:
            await run("DELETE FROM crosscut_outbox WHERE table_id = %s AND id = %s", (table, id))
        for each in write.connects:
            query = "INSERT INTO crosscut_outbox (table_id, id, holder, digest, setup) VALUES (%s, %s, %s, %b, %b)"
            await run(query, (table, each.id, each.holder, each.digest, each.setup))
        if write.keeps:
            query = "UPDATE crosscut_pictures SET expires = NULL WHERE table_id = %s AND id = ANY(%s)"
            if (await run(query, (table, list(write.keeps)))).rowcount < len(write.keeps):
                raise Conflict
        if write.drops:
            await run("DELETE FROM crosscut_pictures WHERE table_id = %s AND id = ANY(%s)", (table, list(write.drops)))
        if write.deletes:
            await run("DELETE FROM crosscut_tables WHERE id = %s", (table,))


async def _add_picture(db: Connection, table: str, picture: Picture, most: int | None) -> None:
    async with db.transaction():
        # Holding the table's row keeps two servers from each filling the last of its room.
        if not await _fetch(db, "SELECT 1 FROM crosscut_tables WHERE id = %s FOR NO KEY UPDATE", table):
            raise Conflict
        query = "SELECT coalesce(sum(size), 0) FROM crosscut_pictures WHERE table_id = %s AND id != %s"
        [(used,)] = await _fetch(db, query, table, picture.id)
        if most is not None and used + picture.size > most:
            raise no_room_for_pictures(most)
        row = table, picture.id, picture.sender, picture.size, picture.expires, picture.small, picture.whole
        await db.execute(
            "INSERT INTO crosscut_pictures VALUES (%s, %s, %s, %s, %s, %b, %b) ON CONFLICT DO NOTHING", row
        )


async def _copy_pictures(db: Connection, table: str, copy: SqliteStore) -> None:
    query = "SELECT id, sender, whole, small, expires FROM crosscut_pictures WHERE table_id = %s AND id = %s"
    for (id,) in await _fetch(db, "SELECT id FROM crosscut_pictures WHERE table_id = %s", table):
        [row] = await _fetch(db, query, table, id)
        await copy.add_picture(table, Picture(*row))


async def _copy_the_rest(db: Connection, copy: SqliteStore) -> None:
    listed = "WHERE table_id IN (SELECT id FROM crosscut_tables WHERE keyings > 0)"
    for name, columns, where in (
        ("notes", "*", listed),
        ("settings", "*", listed),
        ("outbox", "table_id, id, holder, digest, setup, news::text, stirs, progress, due, rest", listed),
        ("server_keys", "*", ""),
    ):
        rows = await _fetch(db, f"SELECT {columns} FROM crosscut_{name} {where}")
        await copy.execute([(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", row) for row in rows])


async def _has_landed(db: Connection, write: Write) -> bool:
    stored = await _read(db, write.table, write.seq)
    if stored is None or write.deletes:
        return stored is None and write.deletes
    appended = stored.commits[: len(write.commits)] == list(write.commits)
    added = set(write.grants) <= set(stored.keys) and set(write.connects) <= set(stored.channels)
    return bool(write.commits or write.grants or write.connects) and appended and added
