"""Taking in a file. It waits on disk and takes no turn until it is whole, so one that stalls holds nobody up."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from crosscut import limits
from crosscut.binder import zips
from crosscut.errors import TooLarge, Unavailable
from crosscut.web.pages import AnyRequest
from crosscut.web.site import Site, site_of
from crosscut.web.spool import Spool


class Limit(Struct, frozen=True):
    most: int
    refusal: str
    # Whether it may come as a zip with a table's worth of pictures besides.
    zips: bool = False

    def check(self, site: Site, size: int, *, zipped: bool) -> None:
        if not (zipped and self.zips):
            if size > self.most:
                raise TooLarge(self.refusal)
        elif size > self.most + site.settings.picture_bytes + 2 * zips.DIRECTORY_BYTES:
            raise TooLarge(f"{self.refusal} Its pictures may add {site.settings.picture_limit:,} MB.")


@contextmanager
def spooled(site: Site) -> Iterator[Spool]:
    spool = Spool()
    site.uploads.add(spool)
    try:
        yield spool
    finally:
        site.uploads.remove(spool)
        spool.close()


async def add(site: Site, spool: Spool, chunk: bytes) -> None:
    # A zip's pictures are on disk twice: as sent, and as they will be kept.
    more = 2 * max(0, site.settings.picture_limit - limits.TABLE_PICTURES_MB)
    if sum(each.size for each in site.uploads) + len(chunk) > limits.UPLOADS_BYTES + more * 2**20:
        raise Unavailable(f"The server is receiving {512 + more:,} MB of files, which is its limit. Try again shortly.")
    await asyncio.to_thread(spool.write, chunk)


async def receive(site: Site, spool: Spool, chunk: bytes, limit: Limit, declared: int) -> None:
    """Which limit applies is known from the first bytes."""
    start = (spool.start + chunk)[: len(zips.MARK)]
    limit.check(site, max(declared, spool.size + len(chunk)), zipped=zips.MARK.startswith(start))
    await add(site, spool, chunk)


async def receive_body(request: AnyRequest, spool: Spool, limit: Limit) -> None:
    site, declared = site_of(request), request.content_length or 0
    limit.check(site, declared, zipped=True)
    async for chunk in request.stream():
        await receive(site, spool, chunk, limit, declared)
