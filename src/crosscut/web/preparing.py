"""Changing a table's pack, and saving it: the same for the API and the pages. A worker does all that is slow."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec

from crosscut import limits
from crosscut.engine.pack_joining import Existing
from crosscut.errors import Gone, NotFound
from crosscut.tables.events import Prepared
from crosscut.tables.moves import preparing
from crosscut.tables.room import NO_TABLE
from crosscut.web import prepare_jobs, receiving
from crosscut.web.callers import Caller
from crosscut.web.pages import AnyRequest
from crosscut.web.prepare_jobs import Basis, Made, Refusal
from crosscut.web.site import Site, site_of

T = TypeVar("T")

_TRIES = 3
_FILE = receiving.Limit(limits.PACK_BYTES, "A pack may be at most 1 MB.")


def _basis(caller: Caller) -> Basis:
    """Taken when the worker's turn has come, which may have been long in coming."""
    table = caller.room.table
    if not caller.admitted:
        raise NotFound(NO_TABLE)
    preparing.check_reader(table, caller.viewer)
    return Basis(table.game.id, msgspec.json.encode(table.pack), table.options, table.match.started)


async def _change(
    site: Site, caller: Caller, move_id: str | None, job: Callable[..., Iterator[Made | Refusal]], *args: Any
) -> Made | Refusal:
    room, seat = caller.room, caller.seat
    # The turn lasts until the change is stored, so the next starts from it, unless another server gets in first.
    async with site.workers.for_size(limits.PACK_BYTES).turn() as worker:
        for _ in range(_TRIES):
            await site.registry.room(room.id)
            if move_id is not None and (seat, move_id) in room.table.move_ids:
                return Made((), {})
            found: list[Made | Refusal] = []
            basis, revision = _basis(caller), room.table.preparation.revision
            await worker.run(found.append, job, basis, *args)
            if isinstance(made := found[0], Refusal):
                return made
            event = Prepared(seat, made.edits, made.options)
            if await room.prepare(seat, caller.secret, move_id, event, (revision, basis.started)):
                return made
    raise Gone("The pack kept changing while that was checked. Try again.")


async def change_entry(request: AnyRequest, caller: Caller, move_id: str) -> Made | Refusal:
    preparing.check_writer(caller.room.table, caller.viewer)
    return await _change(site_of(request), caller, move_id, prepare_jobs.change_entry, await request.body())


async def load_file(request: AnyRequest, caller: Caller, existing: Existing) -> bool:
    """Whether it held anything new. It needs no id, as loading it again changes nothing."""
    site = site_of(request)
    preparing.check_writer(caller.room.table, caller.viewer)
    with receiving.spooled(site) as spool:
        await receiving.receive_body(request, spool, _FILE)
        saved = bytes(await asyncio.to_thread(spool.whole))
        made = await _change(site, caller, None, prepare_jobs.load_file, saved, existing)
    if isinstance(made, Refusal):
        raise Gone(made.detail)
    return bool(made.edits)


async def _read(site: Site, caller: Caller, job: Callable[..., Iterator[T]], *args: Any) -> list[T]:
    found: list[T] = []
    async with site.workers.for_size(limits.PACK_BYTES).turn() as worker:
        await worker.run(found.append, job, _basis(caller), *args)
    return found


async def notes(site: Site, caller: Caller) -> list[str]:
    preparing.check_reader(caller.room.table, caller.viewer)
    return await _read(site, caller, prepare_jobs.notes)


async def as_file(site: Site, caller: Caller) -> bytes:
    table = caller.room.table
    if caller.viewer and table.match.started and (made := table.game.open_pack(table.match)) is not None:
        stored, parts = msgspec.json.encode(made), list[bytes]()
        basis = Basis(table.game.id, stored, table.options, started=True)
        async with site.workers.for_size(limits.PACK_BYTES).turn() as worker:
            await worker.run(parts.append, prepare_jobs.write_file, basis, stored, None)
        return b"".join(parts)
    preparing.check_reader(table, caller.viewer)
    chairs = table.match.started and caller.viewer == table.seats.gm
    drafted = await asyncio.to_thread(table.game.drafted_pack, table.match) if chairs else None
    first = msgspec.json.encode(table.as_opened.pack)
    return b"".join(await _read(site, caller, prepare_jobs.write_file, first, drafted))
