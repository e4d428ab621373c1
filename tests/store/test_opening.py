"""Opening each kind of store, and what is refused."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import psycopg
import pytest

from crosscut.errors import Invalid, Problem, Unavailable
from crosscut.store import open_store
from crosscut.store.base import Listing, Write
from tests.support.postgres import free_port


def close(store):
    asyncio.run(store.close())


def test_a_database_from_a_newer_release_is_refused(location):
    close(open_store(location))
    if "://" in location:
        with psycopg.connect(location) as db:
            db.execute("INSERT INTO crosscut_migrations VALUES (999)")
    else:
        with closing(sqlite3.connect(location)) as db:
            db.execute("PRAGMA user_version = 999")
    with pytest.raises(Unavailable, match="newer Crosscut"):
        open_store(location)


def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary. " * 50)
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    for path in tmp_path / "notes.txt", tmp_path / "other.db":
        before = path.read_bytes()
        with pytest.raises(Unavailable, match=path.name):
            open_store(str(path))
        assert path.read_bytes() == before


@pytest.mark.parametrize("location", ["", "mysql://127.0.0.1/tables", "sqlite:///tables.db"])
def test_another_kind_of_address_is_not_taken_for_a_path(location):
    with pytest.raises(Invalid, match="postgresql://"):
        open_store(location)


def test_erased_and_deleted_words_leave_the_sqlite_files(tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    async def main():
        store = open_store(str(tmp_path / "test.db"))
        await store.write(Write("t", 0, [b"regretted " * 2000, b"kept a while"], Listing("t", "game", "Title")))
        assert b"regretted" in on_disk()
        await store.write(Write("t", 2, [b"reworded"], rewrites={0: b"erased"}))
        assert b"regretted" not in on_disk()
        await store.write(Write("t", 3, deletes=True))
        assert b"kept a while" not in on_disk()
        await store.close()

    asyncio.run(main())


def test_words_erased_at_tables_that_shared_the_disk_leave_no_stray_copy(tmp_path):
    random, ids, seqs = Random(1), [f"t{n}" for n in range(30)], range(1, 100)

    def said(words):
        return words * random.randint(5, 50)

    async def main():
        store = open_store(str(tmp_path / "test.db"))
        await asyncio.gather(*(store.write(Write(id, 0, [b"p" * 9000], Listing(id, "game", "Title"))) for id in ids))
        for seq in seqs:
            bodies = {id: said(b"regret " if id in ids[::3] and seq % 2 else b"normal ") for id in ids}
            await asyncio.gather(*(store.write(Write(id, seq, [body])) for id, body in bodies.items()))
        for id in ids[::3]:
            await store.write(Write(id, 100, [b"reworded"], rewrites={seq: said(b"erased") for seq in seqs[::2]}))
        await store.backup(tmp_path / "backup.db")
        assert not [path.name for path in tmp_path.iterdir() if b"regret" in path.read_bytes()]
        await store.close()

    asyncio.run(main())


def test_servers_that_start_together_migrate_postgres_once(cluster):
    with ThreadPoolExecutor(4) as threads:
        stores = list(threads.map(open_store, [url := cluster.database()] * 4))
    for store in stores:
        close(store)
    with psycopg.connect(url) as db:
        assert db.execute("SELECT count(*) FROM crosscut_tables").fetchone() == (0,)


def test_failing_to_reach_postgres_never_shows_the_password(cluster):
    wrong = cluster.url("postgres").replace(cluster.password, f"{cluster.password}x")
    garbled = cluster.url("postgres").replace(cluster.password, f"{cluster.password}%zz")
    for url in (cluster.url("missing"), cluster.url("postgres", free_port()), wrong, garbled):
        with pytest.raises(Problem) as refusal:
            open_store(url)
        assert cluster.password not in str(refusal.value)
        assert "\n" not in str(refusal.value)
