"""What is erased leaves SQLite's files, and no write waits for that."""

import asyncio
import sqlite3
from contextlib import closing

from msgspec.structs import replace

from crosscut.store import base, open_store, sqlite
from crosscut.store.base import Key, Listing, Write

OPENING = Write("t", 0, [b"regrettable"], Listing("t", "game", "Test"), grants=[Key(b"ana", "t", "s1")])


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def test_erasing_waits_for_no_backup_and_the_words_go_when_it_does(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 40)

    async def main():
        store = open_store(str(tmp_path / "test.db"))
        await store.write(OPENING)
        with closing(sqlite3.connect(tmp_path / "test.db", isolation_level=None)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM commits").fetchall()
            async with asyncio.timeout(30):
                await store.write(Write("t", 1, [b"reworded"], rewrites={0: b"erased"}, keyings=1))
                await store.write(Write("t", 2, [b"play goes on"]))
            assert b"regrettable" in (tmp_path / "test.db-wal").read_bytes()
        async with asyncio.timeout(30):
            while b"regrettable" in on_disk(tmp_path):
                await asyncio.sleep(0.05)
        await store.close()

    asyncio.run(main())


def test_a_deletion_that_was_interrupted_is_hidden_and_the_next_server_finishes_it(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite.SqliteStore, "_clear_part", lambda self, table: False)

    async def main():
        store = open_store(str(tmp_path / "test.db"))
        await store.write(OPENING)
        await store.write(Write("t", 1, deletes=True, keyings=1))
        assert (await store.read("t"), await store.listings(), await store.keys_for(b"ana")) == (None, [], [])
        await store.close()
        assert b"regrettable" in on_disk(tmp_path)
        await open_store(str(tmp_path / "test.db"), serving=True).close()
        assert b"regrettable" not in on_disk(tmp_path)

    asyncio.run(main())


def test_a_sync_reaches_the_drive_on_macos_too(tmp_path):
    store = open_store(str(tmp_path / "test.db"))
    assert store._writer.execute("PRAGMA fullfsync").fetchone() == (1,)
    asyncio.run(store.close())


def test_another_table_writes_between_the_parts_of_a_long_erasure(tmp_path, monkeypatch):
    monkeypatch.setattr(base, "PART_COMMITS", 2)

    async def main():
        store = open_store(str(tmp_path / "test.db"))
        await store.write(replace(OPENING, commits=[b"regrettable"] * 20))
        await store.write(replace(OPENING, table="u", commits=[b"other"], opens=Listing("u", "game", "Test")))
        erasure = Write("t", 20, [b"reworded"], rewrites=dict.fromkeys(range(20), b"erased"), keyings=1)
        erasing = asyncio.create_task(store.write(erasure))
        await asyncio.sleep(0)
        await store.write(Write("u", 1, [b"play goes on"]))
        assert b"regrettable" in await store.log("t")
        await erasing
        assert await store.log("t") == [b"erased"] * 20 + [b"reworded"]
        await store.close()

    asyncio.run(main())
