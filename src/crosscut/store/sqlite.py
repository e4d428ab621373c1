"""The embedded store: one file, and one thread that commits writes in groups."""

import asyncio
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from crosscut.errors import Unavailable
from crosscut.store.base import Conflict, Key, Listing, Write, migrations

# Marks the file as ours: "XCUT".
APPLICATION_ID = 0x58435554


class SqliteStore:
    def __init__(self, path: str, *, serving: bool = False) -> None:
        self._path = Path(path).expanduser()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds every secret, so it is its owner's alone.
            if not self._path.exists():
                self._path.touch(mode=0o600)
            self._guard = self._claim() if serving else None
            self._writer = self._connect()
            self._migrate()
            self._reader = self._connect()
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"Cannot open the database {self._path}: {error}.") from None
        self._write_thread = ThreadPoolExecutor(1, "sqlite-write")
        self._read_thread = ThreadPoolExecutor(1, "sqlite-read")
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None

    def _claim(self) -> sqlite3.Connection:
        """A lock that the system drops if we die. A second server would never hear of this one's moves."""
        guard = sqlite3.connect(f"{self._path.resolve()}-server", timeout=0, check_same_thread=False)
        try:
            guard.execute("PRAGMA journal_mode = OFF")
            guard.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Unavailable(f"Another Crosscut server is using {self._path}. Stop it, or use --db.") from None
        return guard

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=10, isolation_level=None, check_same_thread=False)
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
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

    async def write(self, write: Write) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        await done

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue:
            group, self._queue = self._queue, []
            errors = await loop.run_in_executor(self._write_thread, self._commit, [w for w, _ in group])
            for (_, done), error in zip(group, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)

    def _commit(self, writes: Sequence[Write]) -> list[Exception | None]:
        db = self._writer
        try:
            db.execute("BEGIN IMMEDIATE")
            for write in writes:
                self._execute(write)
            db.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                db.execute("ROLLBACK")
            if len(writes) > 1:
                # One bad write must not fail its neighbours.
                return [self._commit([write])[0] for write in writes]
            if isinstance(error, sqlite3.IntegrityError):
                return [Conflict()]
            return [Unavailable(f"The server could not save that ({error}). Nothing was changed.")]
        if any(write.rewrites or write.deletes for write in writes):
            # Erased words would otherwise linger in the write-ahead log.
            with suppress(sqlite3.Error):
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return [None] * len(writes)

    def _execute(self, write: Write) -> None:
        run, table = self._writer.execute, write.table
        if new := write.opens:
            run("INSERT INTO tables (id, game, title) VALUES (?, ?, ?)", (table, new.game, new.title))
        for seq, body in enumerate(write.commits, write.seq):
            run("INSERT INTO commits VALUES (?, ?, ?)", (table, seq, body))
        for seq, body in write.rewrites.items():
            run("UPDATE commits SET body = ? WHERE table_id = ? AND seq = ?", (body, table, seq))
        for holder in write.revokes:
            run("DELETE FROM keys WHERE table_id = ? AND holder = ?", (table, holder))
        for key in write.grants:
            run("REPLACE INTO keys VALUES (?, ?, ?, ?)", (key.digest, table, key.holder, key.sealed))
        if write.deletes:
            run("DELETE FROM tables WHERE id = ?", (table,))

    async def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._read_thread, lambda: self._reader.execute(query, values).fetchall()
            )
        except sqlite3.Error as error:
            raise Unavailable(f"The server could not read its database ({error}).") from None

    async def log(self, table: str, start: int = 0) -> list[bytes]:
        query = "SELECT body FROM commits WHERE table_id = ? AND seq >= ? ORDER BY seq"
        return [body for (body,) in await self._rows(query, table, start)]

    async def keys(self, table: str) -> list[Key]:
        return [Key(*row) for row in await self._rows("SELECT * FROM keys WHERE table_id = ?", table)]

    async def keys_for(self, digest: bytes) -> list[tuple[Key, Listing]]:
        query = "SELECT keys.*, id, game, title FROM keys JOIN tables ON id = table_id WHERE digest = ? ORDER BY number"
        return [(Key(*row[:4]), Listing(*row[4:])) for row in await self._rows(query, digest)]

    async def listings(self) -> list[Listing]:
        return [Listing(*row) for row in await self._rows("SELECT id, game, title FROM tables ORDER BY number")]

    async def backup(self, target: Path) -> None:
        def copy() -> None:
            target.touch(mode=0o600, exist_ok=False)
            with closing(sqlite3.connect(target)) as destination:
                self._reader.backup(destination)

        try:
            await asyncio.get_running_loop().run_in_executor(self._read_thread, copy)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"Cannot write the backup {target}: {error}.") from None

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        self._write_thread.shutdown()
        self._read_thread.shutdown()
        for connection in (self._reader, self._writer, self._guard):
            if connection:
                connection.close()
