"""Archives and packs going out: the same for the API and the pages."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from litestar import Response
from litestar.response import Stream

from crosscut import limits
from crosscut.binder import zips
from crosscut.errors import NotFound, TooLarge
from crosscut.tables import agreed_archive, pictures
from crosscut.tables.room import NO_TABLE
from crosscut.web import file_jobs, preparing
from crosscut.web.callers import Caller
from crosscut.web.site import Connection, Site, site_of
from crosscut.web.spool import Spool

T = TypeVar("T")


def saved_as(title: str, ending: str) -> dict[str, str]:
    name = re.sub(r"\W+", "-", title).strip("-") or "table"
    plain = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-") or "table"
    return {"content-disposition": f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{quote(name)}{ending}"}


async def on_log(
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


async def pack_file(connection: Connection, caller: Caller) -> Response[Any]:
    pack = await preparing.as_file(site_of(connection), caller)
    return Response(pack, media_type="application/toml", headers=saved_as(caller.room.table.state.title, ".toml"))


async def archive_file(connection: Connection, caller: Caller) -> Response[Any]:
    site, table, spool, ids = site_of(connection), caller.room.table, Spool(), set[str]()
    args = table.game.id, table.state.title, agreed_archive.agreed(table, caller.seat)
    held = {each.id for each in await site.registry.store.pictures(caller.room.id)}

    def keep(made: bytes | set[str]) -> None:
        if isinstance(made, set):
            ids.update(made)
        else:
            spool.write(made)

    await on_log(site, caller, keep, file_jobs.write_archive, *args, held)
    return json_file(site, caller, ".crosscut", zips.ARCHIVE, spool, ids)


def json_file(site: Site, caller: Caller, ending: str, name: str, spool: Spool, ids: Collection[str]) -> Stream:
    """With any pictures it goes in a zip, under `name`."""
    title = caller.room.table.state.title
    if not ids:
        return _whole(spool, media_type="application/json", headers=saved_as(title, f"{ending}.json"))
    zipped = pictures.zipped(site.registry.store, caller.room.id, name, _pieces(spool), ids)
    return Stream(zipped, media_type="application/zip", headers=saved_as(title, f"{ending}.zip"))
