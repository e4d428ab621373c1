"""The first release's database is upgraded at start with nothing lost, wherever a start is killed."""

import asyncio
import itertools
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from crosscut.store import open_store
from tests.promises.keep_release import RELEASES, restore
from tests.support.servers import ENV

# Opens the store, and is killed as it comes to a statement. Those that only set up a connection do not count.
KILLED = """
import itertools, os, signal, sys
from crosscut.store import open_store

location, last, counted = sys.argv[1], int(sys.argv[2]), itertools.count()

def before(query):
    if any(word in query for word in ("BEGIN", "CREATE", "INSERT", "_version =", "COMMIT")) and next(counted) == last:
        os.kill(os.getpid(), signal.SIGKILL)

if "://" in location:
    from psycopg import Connection
    execute, commit = Connection.execute, Connection.commit
    Connection.execute = lambda db, query, *args: before(query) or execute(db, query, *args)
    Connection.commit = lambda db: before("COMMIT") or commit(db)
else:
    import sqlite3
    connect = sqlite3.connect
    sqlite3.connect = lambda *args, **more: (db := connect(*args, **more)).set_trace_callback(before) or db
open_store(location, serving=True)
"""


def contents(location):
    """The rows of each table in the database, and the names of its indexes."""
    if "://" in location:
        db = psycopg.connect(location)
        named = "SELECT relname, relkind = 'r' FROM pg_class WHERE relname LIKE 'crosscut%' AND relkind IN ('r', 'i')"
    else:
        db, named = sqlite3.connect(location), "SELECT name, type = 'table' FROM sqlite_master"
    with closing(db):
        found = db.execute(named).fetchall()
        return {name: is_table and set(db.execute(f"SELECT * FROM {name}")) for name, is_table in found}


def started(location):
    asyncio.run(open_store(location, serving=True).close())
    return contents(location)


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_an_upgrade_that_is_killed_at_any_statement_is_done_by_the_next_start(store, tmp_path, request):
    def old_database(name):
        location = str(tmp_path / name) if store == "sqlite" else request.getfixturevalue("cluster").database()
        restore(RELEASES / "0.1.0", location)
        return location

    before = contents(undisturbed := old_database("undisturbed"))
    whole = started(undisturbed)
    assert whole.keys() > before.keys()
    assert all(rows <= whole[name] for name, rows in before.items() if rows)
    for last in itertools.count():
        location = old_database(f"killed-{last}")
        ended = subprocess.run([sys.executable, "-c", KILLED, location, str(last)], env=ENV).returncode
        assert started(location) == whole
        if ended == 0:
            break
        assert ended == -signal.SIGKILL
    assert last >= 6
