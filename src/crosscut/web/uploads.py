"""Packs and archives coming in: the same for the API and the pages."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from multipart import MultipartError, MultipartSegment, PushMultipartParser  # type: ignore[import-untyped]

from crosscut import limits
from crosscut.engine.game import AnyGame
from crosscut.errors import Invalid, TooLarge, Unavailable
from crosscut.store.base import Listing
from crosscut.tables import archive, keys
from crosscut.web import file_jobs, wire
from crosscut.web.pages import AnyRequest
from crosscut.web.site import Site, site_of
from crosscut.web.spool import Spool

FIELD_BYTES = 4096
MOST_FIELDS = 10


async def read_pack(site: Site, saved: bytes | str, game: AnyGame) -> Any:
    if len(saved) > limits.PACK_BYTES:
        raise TooLarge("A pack may be at most 1 MB.")
    found: list[Any] = []
    async with site.workers.for_size(len(saved)).turn() as worker:
        await worker.run(found.append, file_jobs.read_pack, saved, game.id)
    return found[0]


@contextmanager
def _receiving(site: Site) -> Iterator[Spool]:
    """An upload waits on disk and takes no turn until it is whole, so one that stalls holds nobody up."""
    spool = Spool()
    site.uploads.add(spool)
    try:
        yield spool
    finally:
        site.uploads.remove(spool)
        spool.close()


async def _add(site: Site, spool: Spool, chunk: bytes) -> None:
    if spool.size + len(chunk) > limits.ARCHIVE_BYTES:
        raise TooLarge("An archive may be at most 64 MB here. The server’s operator can import a larger one.")
    if sum(each.size for each in site.uploads) + len(chunk) > limits.UPLOADS_BYTES:
        raise Unavailable("The server is receiving 512 MB of archives, which is its limit. Try again shortly.")
    await asyncio.to_thread(spool.write, chunk)


async def import_body(request: AnyRequest) -> wire.Imported:
    site = site_of(request)
    with _receiving(site) as spool:
        async for chunk in request.stream():
            await _add(site, spool, chunk)
        return await _import(request, spool, keys.new_secret())


async def import_form(request: AnyRequest) -> wire.Imported:
    """The form has its host key before its file, so that none of a stranger's file is taken in."""
    site, fields = site_of(request), dict[str, bytes]()

    def check_key() -> None:
        site.check_host_key(fields.get("host_key", b"").decode(errors="replace"))

    with _receiving(site) as spool:
        try:
            async for name, chunk in _form_chunks(request):
                if name == "archive":
                    check_key()
                    await _add(site, spool, chunk)
                else:
                    fields[name] = (fields.get(name, b"") + chunk)[:FIELD_BYTES]
        except MultipartError:
            check_key()
            raise Invalid("The form did not arrive whole. Choose the archive again.") from None
        check_key()
        return await _import(request, spool, fields.get("once", b"").hex() or keys.new_secret())


async def _form_chunks(request: AnyRequest) -> AsyncIterator[tuple[str, bytes]]:
    if not (boundary := request.content_type[1].get("boundary")):
        raise MultipartError("This is no form with a file.")
    name = ""
    with PushMultipartParser(boundary, max_segment_count=MOST_FIELDS) as parser:
        async for received in request.stream():
            for part in parser.parse(received):
                if isinstance(part, MultipartSegment):
                    name = part.name or ""
                elif part:
                    yield name, bytes(part)
            if parser.closed:
                return


async def _import(request: AnyRequest, spool: Spool, once: str) -> wire.Imported:
    """The secrets follow from `once` and the file, so a form that is sent again finds its table and its links."""
    site = site_of(request)
    found: list[archive.Checked] = []
    async with site.workers.for_size(spool.size).turn() as worker:
        site.registry.make_way(spool.size)
        saved = await asyncio.to_thread(lambda: bytearray(spool.read()))
        seed = once + await asyncio.to_thread(lambda: hashlib.sha256(saved).hexdigest())
        await worker.run(found.append, file_jobs.read_archive, saved)
        checked = found[0]
        invite, tokens = _secret(seed, "invite"), {seat: _secret(seed, seat) for seat in checked.people}
        id = await site.registry.opened_with([invite, *tokens.values()])
        if id is None:
            id = keys.new_table_id()
            await site.registry.add(Listing(id, checked.game, checked.title), checked.bodies, tokens, invite)
    address = site.address(request)
    seats = [wire.ImportedSeat(seat, checked.people[seat], t, f"{address}/seat/{t}") for seat, t in tokens.items()]
    return wire.Imported(id, invite, seats)


def _secret(seed: str, holder: str) -> str:
    return keys.digest(f"import {seed} {holder}")[:18].hex()
