"""What the shared store asks of one connection. Every write is conditional on the table's row, which settles races."""

import json
from typing import Any

from msgspec.structs import asdict
from psycopg import AsyncConnection

from crosscut.store.base import (
    Conflict,
    Key,
    Mark,
    Picture,
    Stored,
    Write,
    no_room_for_pictures,
)
from crosscut.store.outbox import Channel

Connection = AsyncConnection[Any]

# A reply is taken apart on the event loop, so a long log is read this many commits at a time.
COMMITS_A_READ = 200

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
NOTE = """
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

LISTINGS = "SELECT id, game, title FROM crosscut_tables WHERE keyings > 0 ORDER BY number"


async def fetch(db: Connection, query: str, *values: object) -> list[Any]:
    return await (await db.execute(query, values, binary=True)).fetchall()


async def read(db: Connection, table: str, start: int) -> Stored | None:
    stored = await _read_part(db, table, start)
    if stored is None or len(stored.commits) < COMMITS_A_READ:
        return stored
    async with db.transaction():
        if db.autocommit:
            await db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        stored = await _read_part(db, table, start)
        if stored:
            stored.commits.extend(await between(db, table, start + COMMITS_A_READ, stored.mark.length))
        return stored


async def between(db: Connection, table: str, start: int, stop: int) -> list[bytes]:
    query = "SELECT body FROM crosscut_commits WHERE table_id = %s AND seq >= %s AND seq < %s ORDER BY seq"
    bodies: list[bytes] = []
    for at in range(start, stop, COMMITS_A_READ):
        bodies += [body for (body,) in await fetch(db, query, table, at, min(at + COMMITS_A_READ, stop))]
    return bodies


async def _read_part(db: Connection, table: str, start: int) -> Stored | None:
    for length, keyings, commits, keys, outbox in await fetch(db, _READ, start, COMMITS_A_READ, table):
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
        query += f", noted AS ({NOTE.format('advanced')})"
        values |= asdict(write.note)
    if write.stir:
        query += f", stirred AS ({_STIR})"
        values |= {"stirred": list(write.stir.channels), "news": json.dumps(write.stir.news)}
    if not (await db.execute(f"{query} SELECT id FROM advanced", values)).rowcount:
        raise Conflict


async def apply(db: Connection, write: Write) -> None:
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


async def add_picture(db: Connection, table: str, picture: Picture, most: int | None) -> None:
    async with db.transaction():
        # Holding the table's row keeps two servers from each filling the last of its room.
        if not await fetch(db, "SELECT 1 FROM crosscut_tables WHERE id = %s FOR NO KEY UPDATE", table):
            raise Conflict
        query = "SELECT coalesce(sum(size), 0) FROM crosscut_pictures WHERE table_id = %s AND id != %s"
        [(used,)] = await fetch(db, query, table, picture.id)
        if most is not None and used + picture.size > most:
            raise no_room_for_pictures(most)
        row = table, picture.id, picture.sender, picture.size, picture.expires, picture.small, picture.whole
        await db.execute(
            "INSERT INTO crosscut_pictures VALUES (%s, %s, %s, %s, %s, %b, %b) ON CONFLICT DO NOTHING", row
        )


async def has_landed(db: Connection, write: Write) -> bool:
    stored = await read(db, write.table, write.seq)
    if stored is None or write.deletes:
        return stored is None and write.deletes
    appended = stored.commits[: len(write.commits)] == list(write.commits)
    added = set(write.grants) <= set(stored.keys) and set(write.connects) <= set(stored.channels)
    return bool(write.commits or write.grants or write.connects) and appended and added
