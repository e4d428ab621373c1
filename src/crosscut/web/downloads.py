"""Chronicles, archives and packs going out: the same for the API and the pages."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Any
from urllib.parse import quote

from litestar import Response
from litestar.response import Stream

from crosscut import limits
from crosscut.errors import NotFound, TooLarge
from crosscut.tables import agreed_archive, chronicle
from crosscut.tables.room import NO_TABLE
from crosscut.tables.table import Table
from crosscut.web import file_jobs
from crosscut.web.callers import Caller
from crosscut.web.site import Connection, site_of
from crosscut.web.spool import Spool


def _saved_as(title: str, ending: str) -> dict[str, str]:
    name = re.sub(r"\W+", "-", title).strip("-") or "table"
    plain = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-") or "table"
    return {"content-disposition": f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{quote(name)}{ending}"}


async def _from_log(
    connection: Connection, caller: Caller, job: Callable[..., Iterator[bytes]], *args: Any, **reply: Any
) -> Stream:
    """What a worker makes of the table's log."""
    site, id, spool = site_of(connection), caller.room.id, Spool()
    size = await site.registry.store.size(id)
    if size > limits.DOWNLOAD_BYTES:
        raise TooLarge("This table is past the limit of 128 MB for a download. The operator can still export it.")
    async with site.workers.for_size(size).turn() as worker:
        site.registry.make_way(size)
        bodies = await site.registry.store.log(id)
        # Its turn may have been long in coming.
        if not (bodies and caller.admitted):
            raise NotFound(NO_TABLE)
        await worker.run(spool.write, job, bodies, *args)
    # The length tells a reader when a download was cut short.
    reply["headers"] = {**reply.get("headers", {}), "content-length": str(spool.size)}
    return Stream(_pieces(spool), **reply)


async def _pieces(spool: Spool) -> AsyncIterator[bytes]:
    try:
        for start in range(0, spool.size, file_jobs.PIECE):
            yield await asyncio.to_thread(spool.read, start, file_jobs.PIECE)
    finally:
        spool.close()


def _tellable(caller: Caller) -> Table:
    if caller.room.table.length > limits.CHRONICLE_COMMITS:
        raise TooLarge("This table is past the limit of 250,000 moves for a chronicle. The operator can make one.")
    return caller.room.table


async def chronicle_file(connection: Connection, caller: Caller) -> Response[Any]:
    table, write = _tellable(caller), file_jobs.chronicle_markdown
    reply: dict[str, Any] = {"media_type": "text/markdown", "headers": _saved_as(table.state.title, ".md")}
    if chronicle.is_short(table):
        return Response(b"".join(write(table, caller.viewer)), **reply)
    return await _from_log(connection, caller, file_jobs.replaying, write, caller.viewer, **reply)


async def chronicle_page(connection: Connection, caller: Caller) -> Response[Any]:
    site, table = site_of(connection), _tellable(caller)
    if chronicle.is_short(table):
        page = file_jobs.chronicle_page(site.renderer, table, caller.viewer, caller.path)
        return Response("".join(page), media_type="text/html")
    args = file_jobs.chronicle_html, caller.viewer, site.root, caller.path
    return await _from_log(connection, caller, file_jobs.replaying, *args, media_type="text/html")


async def pack_file(caller: Caller) -> Response[str]:
    table = caller.room.table
    chairs = table.match.started and caller.viewer is not None and caller.viewer == table.seats.gm
    pack = await asyncio.to_thread(table.game.drafted_pack, table.match) if chairs else None
    if pack is None:
        raise NotFound("You have made nothing at this table that can be saved as a pack.")
    return Response(pack, media_type="application/toml", headers=_saved_as(table.state.title, ".toml"))


async def archive_file(connection: Connection, caller: Caller) -> Response[Any]:
    table = caller.room.table
    args = table.game.id, table.state.title, agreed_archive.agreed(table, caller.seat)
    headers = _saved_as(table.state.title, ".crosscut.json")
    return await _from_log(
        connection, caller, file_jobs.write_archive, *args, media_type="application/json", headers=headers
    )
