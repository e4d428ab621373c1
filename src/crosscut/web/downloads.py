"""Chronicles, archives and packs going out: the same for the API and the pages."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from litestar import Response
from litestar.response import Stream

from crosscut import limits
from crosscut.binder import zips
from crosscut.errors import NotFound, TooLarge
from crosscut.tables import agreed_archive, chronicle, pictures
from crosscut.tables.room import NO_TABLE
from crosscut.tables.table import Table
from crosscut.web import file_jobs, preparing
from crosscut.web.callers import Caller
from crosscut.web.site import Connection, Site, site_of
from crosscut.web.spool import Spool

T = TypeVar("T")


def _saved_as(title: str, ending: str) -> dict[str, str]:
    name = re.sub(r"\W+", "-", title).strip("-") or "table"
    plain = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-") or "table"
    return {"content-disposition": f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{quote(name)}{ending}"}


async def _on_log(
    site: Site, caller: Caller, keep: Callable[[T], object], job: Callable[..., Iterator[T]], *args: Any
) -> None:
    """Sets a worker to the table's log."""
    id = caller.room.id
    size = await site.registry.store.size(id)
    if size > limits.DOWNLOAD_BYTES:
        raise TooLarge("This table is past the limit of 128 MB for a download. The operator can still export it.")
    async with site.workers.for_size(size).turn() as worker:
        site.registry.make_way(size)
        bodies = await site.registry.store.log(id)
        # Its turn may have been long in coming.
        if not (bodies and caller.admitted):
            raise NotFound(NO_TABLE)
        await worker.run(keep, job, bodies, *args)


async def _from_log(
    connection: Connection, caller: Caller, job: Callable[..., Iterator[bytes]], *args: Any, **reply: Any
) -> Stream:
    spool = Spool()
    await _on_log(site_of(connection), caller, spool.write, job, *args)
    return _whole(spool, **reply)


def _whole(spool: Spool, **reply: Any) -> Stream:
    # The length tells a reader when a download was cut short.
    reply["headers"] = {**reply.get("headers", {}), "content-length": str(spool.size)}
    return Stream(_pieces(spool), **reply)


def _pieces(spool: Spool) -> Iterator[bytes]:
    """Litestar takes each in a thread."""
    try:
        for start in range(0, spool.size, file_jobs.PIECE):
            yield spool.read(start, file_jobs.PIECE)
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


async def pack_file(connection: Connection, caller: Caller) -> Response[Any]:
    pack = await preparing.as_file(site_of(connection), caller)
    return Response(pack, media_type="application/toml", headers=_saved_as(caller.room.table.state.title, ".toml"))


async def archive_file(connection: Connection, caller: Caller) -> Response[Any]:
    site, table, spool, ids = site_of(connection), caller.room.table, Spool(), set[str]()
    args = table.game.id, table.state.title, agreed_archive.agreed(table, caller.seat)
    held = {each.id for each in await site.registry.store.pictures(caller.room.id)}

    def keep(made: bytes | set[str]) -> None:
        if isinstance(made, set):
            ids.update(made)
        else:
            spool.write(made)

    await _on_log(site, caller, keep, file_jobs.write_archive, *args, held)
    return json_file(site, caller, ".crosscut", zips.ARCHIVE, spool, ids)


def json_file(site: Site, caller: Caller, ending: str, name: str, spool: Spool, ids: Collection[str]) -> Stream:
    """With any pictures it goes in a zip, under `name`."""
    title = caller.room.table.state.title
    if not ids:
        return _whole(spool, media_type="application/json", headers=_saved_as(title, f"{ending}.json"))
    zipped = pictures.zipped(site.registry.store, caller.room.id, name, _pieces(spool), ids)
    return Stream(zipped, media_type="application/zip", headers=_saved_as(title, f"{ending}.zip"))
