"""Pictures coming in, alone or in a zip. A worker draws each afresh, and nothing else of what was sent is kept."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from msgspec import Struct

from crosscut import limits
from crosscut.binder import images, zips
from crosscut.binder.images import Images
from crosscut.errors import NotFound, TooLarge
from crosscut.store.base import Conflict, no_room_for_pictures
from crosscut.tables import pictures
from crosscut.tables.room import NO_TABLE
from crosscut.web import binder_jobs, receiving
from crosscut.web.callers import Caller
from crosscut.web.pages import AnyRequest
from crosscut.web.site import Site, site_of
from crosscut.web.spool import Spool

_PICTURE = receiving.Limit(limits.PICTURE_BYTES, images.TOO_MANY_BYTES)


def _check(caller: Caller) -> None:
    if not (caller.seat and caller.admitted):
        raise NotFound(NO_TABLE)
    pictures.check_welcome(caller.room.table)


async def add_picture(request: AnyRequest, caller: Caller) -> str:
    site, found = site_of(request), list[Images]()
    _check(caller)
    with receiving.spooled(site) as spool:
        await receiving.receive_body(request, spool, _PICTURE)
        async with site.workers.pictures.turn() as worker:
            await worker.run(found.append, binder_jobs.redraw, await asyncio.to_thread(spool.whole))
    return await keep(site, caller, found[0])


async def keep(site: Site, caller: Caller, drawn: Images) -> str:
    """Returns its id. The seat and the game are looked at again, as an upload can be made to last."""
    await site.registry.room(caller.room.id)
    _check(caller)
    picture = pictures.loose(caller.seat, drawn)
    try:
        await site.registry.store.add_picture(caller.room.id, picture, site.settings.picture_bytes)
    except Conflict:
        raise NotFound(NO_TABLE) from None
    return picture.id


async def opened_zip(site: Site, spool: Spool, name: str, limit: receiving.Limit) -> zips.Reader | None:
    if not spool.start.startswith(zips.MARK):
        return None
    zipped = await asyncio.to_thread(zips.Reader, spool.file, name)
    limit.check(site, zipped.json_bytes, zipped=False)
    if zipped.picture_bytes > site.settings.picture_bytes:
        raise no_room_for_pictures(site.settings.picture_bytes)
    return zipped


class Unzipped(Struct, frozen=True):
    """A zip's pictures as they will be kept. They wait on disk, so that a bad one is found before any is stored."""

    spool: Spool
    # Where each starts, and the lengths of its two sizes.
    places: dict[str, tuple[int, int, int]]

    def images(self, id: str) -> Images:
        start, whole, small = self.places[id]
        return Images(self.spool.read(start, whole), self.spool.read(start + whole, small))


@asynccontextmanager
async def unzipped(site: Site, zipped: zips.Reader | None, ids: Iterable[str]) -> AsyncIterator[Unzipped]:
    with receiving.spooled(site) as spool:
        places, seconds = {}, 0.0
        for id in ids:
            assert zipped
            found: list[Images] = []
            # A turn for each, so that someone's one photo goes in between.
            async with site.workers.pictures.turn() as worker:
                start = time.monotonic()
                with zipped.naming(id):
                    await worker.run(found.append, binder_jobs.redraw, await asyncio.to_thread(zipped.picture, id))
                seconds += time.monotonic() - start
            whole, small = found[0].whole, found[0].small
            if spool.size + len(whole) + len(small) > site.settings.picture_bytes:
                raise no_room_for_pictures(site.settings.picture_bytes)
            if seconds > limits.ZIP_PICTURES_SECONDS:
                raise TooLarge("That zip’s pictures take more than 10 minutes to read, which is the limit.")
            places[id] = spool.size, len(whole), len(small)
            await receiving.add(site, spool, whole + small)
        yield Unzipped(spool, places)
