"""Packs and archives coming in: the same for the API and the pages."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from typing import Any

from multipart import MultipartError, MultipartSegment, PushMultipartParser  # type: ignore[import-untyped]

from crosscut import limits
from crosscut.binder import zips
from crosscut.engine.game import AnyGame
from crosscut.errors import Invalid, TooLarge
from crosscut.store.base import Listing
from crosscut.tables import archive, keys
from crosscut.web import file_jobs, picture_uploads, receiving, wire
from crosscut.web.pages import AnyRequest
from crosscut.web.site import Site, site_of
from crosscut.web.spool import Spool

FIELD_BYTES = 4096
MOST_FIELDS = 10

_ARCHIVE = receiving.Limit(
    limits.ARCHIVE_BYTES,
    "An archive may be at most 64 MB here. The server’s operator can import a larger one.",
    zips=True,
)


async def read_pack(site: Site, saved: bytes | str, game: AnyGame) -> Any:
    if len(saved) > limits.PACK_BYTES:
        raise TooLarge("A pack may be at most 1 MB.")
    found: list[Any] = []
    async with site.workers.for_size(len(saved)).turn() as worker:
        await worker.run(found.append, file_jobs.read_pack, saved, game.id)
    return found[0]


async def import_body(request: AnyRequest) -> wire.Imported:
    with receiving.spooled(site_of(request)) as spool:
        await receiving.receive_body(request, spool, _ARCHIVE)
        return await _import(request, spool, keys.new_secret())


async def import_form(request: AnyRequest) -> wire.Imported:
    """The form has its host key before its file, so that none of a stranger's file is taken in."""
    site, fields = site_of(request), dict[str, bytes]()

    declared = (request.content_length or 0) - limits.REQUEST_BYTES
    _ARCHIVE.check(site, declared, zipped=True)

    def check_key() -> None:
        site.check_host_key(fields.get("host_key", b"").decode(errors="replace"))

    with receiving.spooled(site) as spool:
        try:
            async for name, chunk in _form_chunks(request):
                if name == "archive":
                    check_key()
                    await receiving.receive(site, spool, chunk, _ARCHIVE, declared)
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
    name, size = "", 0
    with PushMultipartParser(boundary, max_segment_count=MOST_FIELDS) as parser:
        async for received in request.stream():
            # A form may declare no length, and its other fields are not kept.
            size += len(received)
            _ARCHIVE.check(site_of(request), size - limits.REQUEST_BYTES, zipped=True)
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
    zipped = await picture_uploads.opened_zip(site, spool, zips.ARCHIVE, _ARCHIVE)
    size = zipped.json_bytes if zipped else spool.size
    async with (
        picture_uploads.unzipped(site, zipped, zipped.pictures if zipped else ()) as drawn,
        site.workers.for_size(max(size, spool.size)).turn() as worker,
    ):
        site.registry.make_way(size)
        saved = await asyncio.to_thread(zipped.json if zipped else spool.whole)
        seed = once + await asyncio.to_thread(lambda: hashlib.sha256(saved).hexdigest())
        await worker.run(found.append, file_jobs.read_archive, saved)
        checked = found[0]
        invite, tokens = _secret(seed, "invite"), {seat: _secret(seed, seat) for seat in checked.people}
        id = await site.registry.opened_with([invite, *tokens.values()])
        if id is None:
            id, pictures = keys.new_table_id(), checked.pictures(drawn.places, drawn.images) if zipped else None
            await site.registry.add(Listing(id, checked.game, checked.title), checked.bodies, tokens, invite, pictures)
    address = site.address(request)
    seats = [wire.ImportedSeat(seat, checked.people[seat], t, f"{address}/seat/{t}") for seat, t in tokens.items()]
    return wire.Imported(id, invite, seats)


def _secret(seed: str, holder: str) -> str:
    return keys.digest(f"import {seed} {holder}")[:18].hex()
