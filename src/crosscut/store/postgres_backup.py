"""A PostgreSQL database, as of one moment, copied into an SQLite file."""

import psycopg

from crosscut.store.base import (
    Listing,
    Picture,
    Write,
)
from crosscut.store.postgres_statements import LISTINGS, Connection, fetch, read
from crosscut.store.sqlite import SqliteStore


async def copy_everything(db: Connection, copy: SqliteStore) -> None:
    await db.set_isolation_level(psycopg.IsolationLevel.REPEATABLE_READ)
    for id, game, title in await fetch(db, LISTINGS):
        if stored := await read(db, id, 0):
            await copy.write(Write(id, 0, stored.commits, Listing(id, game, title), grants=stored.keys))
            await _copy_pictures(db, id, copy)
    await _copy_the_rest(db, copy)


async def _copy_pictures(db: Connection, table: str, copy: SqliteStore) -> None:
    query = "SELECT id, sender, whole, small, expires FROM crosscut_pictures WHERE table_id = %s AND id = %s"
    for (id,) in await fetch(db, "SELECT id FROM crosscut_pictures WHERE table_id = %s", table):
        [row] = await fetch(db, query, table, id)
        await copy.add_picture(table, Picture(*row))


async def _copy_the_rest(db: Connection, copy: SqliteStore) -> None:
    listed = "WHERE table_id IN (SELECT id FROM crosscut_tables WHERE keyings > 0)"
    for name, columns, where in (
        ("notes", "*", listed),
        ("settings", "*", listed),
        ("outbox", "table_id, id, holder, digest, setup, news::text, stirs, progress, due, rest", listed),
        ("server_keys", "*", ""),
    ):
        rows = await fetch(db, f"SELECT {columns} FROM crosscut_{name} {where}")
        await copy.execute([(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", row) for row in rows])
