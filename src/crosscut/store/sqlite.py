"""The embedded store: one file, and one thread that commits writes in groups."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from msgspec.structs import replace

from crosscut.errors import Unavailable
from crosscut.store import sqlite_outbox
from crosscut.store.base import (
    PART_BYTES,
    PART_COMMITS,
    WAKINGS,
    Conflict,
    Key,
    Listing,
    Mark,
    Note,
    Picture,
    PictureListed,
    Store,
    Stored,
    Write,
    migrations,
    no_room_for_pictures,
    parts,
)
from crosscut.store.batches import Batches
from crosscut.store.sqlite_outbox import SqliteOutbox, Statement

T = TypeVar("T")

logger = logging.getLogger("crosscut")

# Marks the file as ours: "XCUT".
APPLICATION_ID = 0x58435554
# Each statement makes the writing thread queue for the interpreter's lock, so appends share one, up to this many.
ROWS_A_STATEMENT = 200
# So that reading one long log keeps nobody else waiting.
READERS = 4
BUSY_SECONDS = 10
SCRUB_SECONDS = 0.2
# In place of its count of keyings, while a deleted table's commits are being cleared away.
DELETED = -1
# In place of its expiry, while a deleted picture's bytes are being cleared away.
DROPPED = 0

_PICTURES = f"table_id = ? AND expires IS NOT {DROPPED}"
_AMONG = "id IN (SELECT value FROM json_each(?))"
_LIVE = f"FROM tables WHERE id = ? AND keyings != {DELETED}"
_PUT_NOTE = f"""
INSERT INTO notes SELECT id, ?, ?, ? {_LIVE}
ON CONFLICT (table_id) DO UPDATE SET length = excluded.length, body = excluded.body, wake = excluded.wake
WHERE excluded.length >= length
"""


class SqliteStore(Store):
    outbox: SqliteOutbox

    def __init__(self, path: str, *, serving: bool = False) -> None:
        self._path = Path(path).expanduser().absolute()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds every secret, so it is its owner's alone.
            if not self._path.exists():
                self._path.touch(mode=0o600)
            self._guard = self._claim() if serving else None
            self._writer = self._connect()
            self._migrate()
            self._readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
            for _ in range(READERS):
                self._readers.put(self._connect())
            if serving:
                # The last server may have stopped halfway through deleting or erasing.
                with suppress(sqlite3.Error):
                    self._writer.execute("DELETE FROM tables WHERE keyings = ?", (DELETED,))
                    self._writer.execute("DELETE FROM pictures WHERE expires = ?", (DROPPED,))
                self._scrub()
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"Cannot open the database {self._path}: {error}.") from None
        self._write_thread = ThreadPoolExecutor(1, "sqlite-write")
        self._read_threads = ThreadPoolExecutor(READERS, "sqlite-read")
        self._writes: Batches[Write, None] = Batches(lambda writes: self._writing(self._commit, writes))
        self._scrubbing: asyncio.Task[None] | None = None
        self._failing = False
        self.outbox = SqliteOutbox(self._rows, self.execute)

    def _claim(self) -> sqlite3.Connection:
        """A lock that the system drops if we die. A second server would never hear of this one's moves."""
        guard = sqlite3.connect(f"{self._path.resolve()}-server", timeout=0, check_same_thread=False)
        try:
            guard.execute("PRAGMA journal_mode = OFF")
            guard.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            guard.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            advice = "Stop it, or give this one another --db. Only PostgreSQL can be shared."
            raise Unavailable(f"Another Crosscut server is using {self._path}. {advice}") from None
        return guard

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        # A small cache will do, as tables in play are in memory already.
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "cache_size = -500"):
            connection.execute(f"PRAGMA {pragma}")
        # On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
        connection.execute("PRAGMA fullfsync = ON")
        return connection

    def _migrate(self) -> None:
        db, scripts = self._writer, migrations("sqlite")
        ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not ours and db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            raise Unavailable(f"{self._path} is not a Crosscut database.")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(scripts):
            raise Unavailable(f"{self._path} is from a newer Crosscut. Upgrade to open it.")
        db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
            db.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")

    async def _rewrite_early(self, write: Write) -> Write:
        """Returns what is left to write. All at once, a long erasure would hold up other tables' moves."""
        rewrites = list(write.rewrites.items())
        *early, (last, _) = parts(list(write.rewrites.values()))
        for start, part in early:
            some = dict(rewrites[start : start + len(part)])
            await self._writes.add(Write(write.table, write.seq, rewrites=some, keyings=write.keyings))
        return replace(write, rewrites=dict(rewrites[last:]))

    async def write(self, write: Write) -> None:
        await self._writes.add(await self._rewrite_early(write) if write.rewrites else write)
        if write.stir or write.connects:
            self.outbox.stirred.set()
        if write.drops or write.deletes:
            await self._clear_pictures(DROPPED)
        with suppress(sqlite3.Error):
            while write.deletes and await self._writing(self._clear_part, write.table):
                pass
        if write.rewrites or write.drops or write.deletes or write.disconnects:
            await self._start_scrubbing()

    async def _start_scrubbing(self) -> None:
        if not await self._writing(self._scrub):
            if self._scrubbing:
                self._scrubbing.cancel()
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    def _writing(self, work: Callable[..., T], *args: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._write_thread, work, *args)

    def _clear_part(self, table: str) -> bool:
        """Whether any of a deleted table is left. All at once, a long one would hold up other tables' moves."""
        run = self._writer.execute
        query = "SELECT seq, length(body) FROM commits WHERE table_id = ? ORDER BY seq LIMIT ?"
        rows, size = run(query, (table, PART_COMMITS)).fetchall(), 0
        for seq, length in rows:
            size += length
            if size >= PART_BYTES or seq == rows[0][0] + PART_COMMITS - 1:
                run("DELETE FROM commits WHERE table_id = ? AND seq <= ?", (table, seq))
                return True
        run("DELETE FROM tables WHERE id = ?", (table,))
        return False

    def _scrub(self) -> bool:
        """Empties the write-ahead log, where erased words linger. False, at once, if a reader still needs it."""
        self._writer.execute("PRAGMA busy_timeout = 0")
        try:
            return not self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False
        finally:
            self._writer.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    async def _keep_scrubbing(self) -> None:
        while not await self._writing(self._scrub):
            await asyncio.sleep(SCRUB_SECONDS)

    def _commit(self, writes: Sequence[Write]) -> list[Exception | None]:
        db = self._writer
        try:
            self._store(writes)
        except (sqlite3.Error, Conflict) as error:
            with suppress(sqlite3.Error):
                db.rollback()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                return [self._failure(error) for _ in writes]
            if len(writes) > 1:
                # One bad write must not fail its neighbours.
                return [self._commit([write])[0] for write in writes]
            return [Conflict() if isinstance(error, sqlite3.IntegrityError | Conflict) else self._failure(error)]
        self._failing = False
        return [None] * len(writes)

    def _failure(self, error: Exception) -> Unavailable:
        if not self._failing:
            logger.error("Cannot write to %s: %s", self._path, error)
        self._failing = True
        return Unavailable(f"The server could not save that ({error}). Its disk may be full. Nothing was changed.")

    def _store(self, writes: Sequence[Write]) -> None:
        db = self._writer
        plain = all(write.only_appends and not (write.note or write.stir) for write in writes)
        if plain and sum(len(w.commits) for w in writes) <= ROWS_A_STATEMENT:
            self._append(writes)
            return
        with _transaction(db, "BEGIN IMMEDIATE"):
            for write in writes:
                if write.only_appends:
                    self._append([write])
                else:
                    self._change(write)
                if note := write.note:
                    db.execute(_PUT_NOTE, (note.length, note.body, note.wake, write.table))
                if write.stir:
                    sqlite_outbox.stir(db, write.table, write.stir)

    def _append(self, writes: Sequence[Write]) -> None:
        rows = [(write.table, *numbered) for write in writes for numbered in enumerate(write.commits, write.seq)]
        self._insert(rows)

    def _insert(self, rows: Sequence[tuple[str, int, bytes]], on_conflict: str = "") -> None:
        for start in range(0, len(rows), ROWS_A_STATEMENT):
            some = rows[start : start + ROWS_A_STATEMENT]
            query = f"INSERT INTO commits VALUES {', '.join(['(?, ?, ?)'] * len(some))} {on_conflict}"
            self._writer.execute(query, [value for row in some for value in row])

    def _change(self, write: Write) -> None:
        run, table = self._writer.execute, write.table
        if new := write.opens:
            run("INSERT INTO tables (id, game, title) VALUES (?, ?, ?)", (table, new.game, new.title))
        elif _mark(self._writer, table) != Mark(write.seq, write.keyings):
            raise Conflict
        self._append([write])
        rewritten = [(table, seq, body) for seq, body in write.rewrites.items()]
        self._insert(rewritten, "ON CONFLICT (table_id, seq) DO UPDATE SET body = excluded.body")
        for holder in write.revokes:
            run("DELETE FROM keys WHERE table_id = ? AND holder = ?", (table, holder))
        for key in write.grants:
            run("REPLACE INTO keys VALUES (?, ?, ?, ?)", (key.digest, table, key.holder, key.sealed))
        sqlite_outbox.connect(self._writer, table, write.connects, write.disconnects)
        if write.rekeys:
            run("UPDATE tables SET keyings = keyings + 1 WHERE id = ?", (table,))
        for id in write.keeps:
            if not run(f"UPDATE pictures SET expires = NULL WHERE {_PICTURES} AND id = ?", (table, id)).rowcount:
                raise Conflict
        for id in write.drops:
            run("UPDATE pictures SET expires = ? WHERE table_id = ? AND id = ?", (DROPPED, table, id))
        if write.deletes:
            run("UPDATE pictures SET expires = ? WHERE table_id = ?", (DROPPED, table))
            for each in ("keys", "notes", "outbox"):
                run(f"DELETE FROM {each} WHERE table_id = ?", (table,))
            run("UPDATE tables SET keyings = ? WHERE id = ?", (DELETED, table))

    def _read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        reader = self._readers.get()
        try:
            return work(reader)
        finally:
            self._readers.put(reader)

    async def _reading(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._read_threads, self._read, work)
        except sqlite3.Error as error:
            raise Unavailable(f"The server could not read its database ({error}).") from None

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._reading(lambda db: db.execute(query, values).fetchall())

    async def read(self, table: str, start: int = 0) -> Stored | None:
        def work(db: sqlite3.Connection) -> Stored | None:
            with _transaction(db, "BEGIN"):
                if (mark := _mark(db, table)) is None:
                    return None
                query = "SELECT CAST(body AS BLOB) FROM commits WHERE table_id = ? AND seq >= ? ORDER BY seq"
                commits = [body for (body,) in db.execute(query, (table, start))]
                keys = [Key(*row) for row in db.execute("SELECT * FROM keys WHERE table_id = ?", (table,))]
                return Stored(mark, commits, keys, sqlite_outbox.channels(db, table))

        return await self._reading(work)

    async def between(self, table: str, start: int, stop: int) -> list[bytes]:
        query = "SELECT CAST(body AS BLOB) FROM commits WHERE table_id = ? AND seq >= ? AND seq < ? ORDER BY seq"
        return [body for (body,) in await self._rows(query, table, start, stop)]

    async def size(self, table: str) -> int:
        [(size,)] = await self._rows("SELECT total(length(body)) FROM commits WHERE table_id = ?", table)
        return int(size)

    async def keys_for(self, digest: bytes) -> list[tuple[Key, Listing]]:
        query = "SELECT keys.*, id, game, title FROM keys JOIN tables ON id = table_id WHERE digest = ? ORDER BY number"
        return [(Key(*row[:4]), Listing(*row[4:])) for row in await self._rows(query, digest)]

    async def listings(self) -> list[Listing]:
        query = "SELECT id, game, title FROM tables WHERE keyings > 0 ORDER BY number"
        return [Listing(*row) for row in await self._rows(query)]

    async def add_picture(self, table: str, picture: Picture, most: int | None = None) -> None:
        try:
            await self._writing(self._add_picture, table, picture, most)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def _add_picture(self, table: str, picture: Picture, most: int | None) -> None:
        run = self._writer.execute
        with _transaction(self._writer, "BEGIN IMMEDIATE"):
            if _mark(self._writer, table) is None:
                raise Conflict
            [(used,)] = run(f"SELECT total(size) FROM pictures WHERE {_PICTURES}", (table,)).fetchall()
            if most is not None and used + picture.size > most:
                raise no_room_for_pictures(most)
            row = table, picture.id, picture.sender, picture.size, picture.expires
            number = run("INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            run("INSERT INTO picture_files VALUES (?, ?, ?)", (number, picture.small, picture.whole))

    async def pictures(self, table: str, ids: Sequence[str] | None = None) -> list[PictureListed]:
        query = f"SELECT id, sender, expires FROM pictures WHERE {_PICTURES}"
        rows = self._rows(query, table) if ids is None else self._rows(f"{query} AND {_AMONG}", table, json.dumps(ids))
        return [PictureListed(*row) for row in await rows]

    async def image(self, table: str, id: str, *, small: bool = False) -> bytes | None:
        column = "small" if small else "whole"
        query = f"SELECT {column} FROM pictures JOIN picture_files USING (number) WHERE {_PICTURES} AND id = ?"
        return next((image for (image,) in await self._rows(query, table, id)), None)

    async def discard_pictures(self, table: str, ids: Sequence[str]) -> None:
        query = f"UPDATE pictures SET expires = {DROPPED} WHERE table_id = ? AND expires IS NOT NULL AND {_AMONG}"
        try:
            await self._writing(lambda: self._writer.execute(query, (table, json.dumps(ids))).rowcount)
        except sqlite3.Error as error:
            raise self._failure(error) from None
        await self.sweep_pictures(DROPPED)

    async def sweep_pictures(self, now: float) -> None:
        if await self._clear_pictures(now):
            await self._start_scrubbing()

    async def _clear_pictures(self, now: float) -> bool:
        """Whether any had expired. One at a time, as overwriting them all would hold up other tables' moves."""
        rows: list[Any] = []
        # What a failure leaves cannot be read, and goes with the next sweep.
        with suppress(sqlite3.Error, Unavailable):
            rows = await self._rows("SELECT number FROM pictures WHERE expires <= ?", now)
            for (number,) in rows:
                await self._writing(self._clear_picture, number, now)
        return bool(rows)

    def _clear_picture(self, number: int, now: float) -> None:
        self._writer.execute("DELETE FROM pictures WHERE number = ? AND expires <= ?", (number, now))

    async def execute(self, statements: Sequence[Statement]) -> None:
        """In one transaction."""

        def work() -> None:
            with _transaction(self._writer, "BEGIN IMMEDIATE"):
                for query, values in statements:
                    self._writer.execute(query, values)

        try:
            await self._writing(work)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    async def put_note(self, table: str, note: Note) -> None:
        await self.execute([(_PUT_NOTE, (note.length, note.body, note.wake, table))])

    async def notes(self, tables: Sequence[str]) -> dict[str, Note]:
        query = """SELECT * FROM notes WHERE table_id IN (SELECT value FROM json_each(?))
            AND length = (SELECT max(seq) + 1 FROM commits WHERE table_id = notes.table_id)"""
        return {id: Note(*row) for id, *row in await self._rows(query, json.dumps(list(tables)))}

    async def to_wake(self, now: float) -> list[str]:
        query = "SELECT table_id FROM notes WHERE wake <= ? ORDER BY wake LIMIT ?"
        return [id for (id,) in await self._rows(query, now, WAKINGS)]

    async def put_setting(self, table: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self.execute([("DELETE FROM settings WHERE table_id = ? AND name = ?", (table, name))])
        else:
            await self.execute([(f"REPLACE INTO settings SELECT id, ?, ? {_LIVE}", (name, body, table))])

    async def settings(self, table: str) -> dict[str, bytes]:
        return dict(await self._rows("SELECT name, body FROM settings WHERE table_id = ?", table))

    async def server_key(self, name: str, fresh: bytes) -> bytes:
        await self.execute([("INSERT OR IGNORE INTO server_keys VALUES (?, ?)", (name, fresh))])
        [(body,)] = await self._rows("SELECT body FROM server_keys WHERE name = ?", name)
        return bytes(body)

    async def backup(self, target: Path) -> None:
        # Rows, not pages, so that nothing erased is copied.
        query, path = "VACUUM INTO ?", [str(target.absolute())]
        with new_backup(target):
            await asyncio.get_running_loop().run_in_executor(
                self._read_threads, self._read, lambda db: db.execute(query, path)
            )

    async def close(self) -> None:
        await self._writes.finish()
        await self.outbox.finish()
        if self._scrubbing:
            self._scrubbing.cancel()
        self._write_thread.shutdown()
        self._read_threads.shutdown()
        readers = [self._readers.get() for _ in range(self._readers.qsize())]
        for connection in (*readers, self._writer, self._guard):
            if connection:
                connection.close()


@contextmanager
def _transaction(db: sqlite3.Connection, begin: str) -> Iterator[None]:
    db.execute(begin)
    with db:
        yield


def _mark(db: sqlite3.Connection, table: str) -> Mark | None:
    length = "SELECT coalesce(max(seq) + 1, 0) FROM commits WHERE table_id = id"
    rows = db.execute(
        f"SELECT ({length}), keyings FROM tables WHERE id = ? AND keyings != ?", (table, DELETED)
    ).fetchall()
    return Mark(*rows[0]) if rows else None


@contextmanager
def new_backup(target: Path) -> Iterator[None]:
    """Never overwrites a file, and leaves none that could be taken for a whole backup."""
    try:
        target.touch(mode=0o600, exist_ok=False)
        try:
            yield
        except BaseException:
            target.unlink()
            raise
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"Cannot write the backup {target}: {getattr(error, 'strerror', error)}.") from None
