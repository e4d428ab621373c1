"""A seat's cards and lists with their pictures: coming in from a file or the last table, and going out as a file."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from hashlib import sha256

import msgspec
from litestar.response import Stream
from msgspec.structs import replace

from crosscut import limits
from crosscut.binder import zips
from crosscut.binder.contents import CardText, Contents, ListText
from crosscut.binder.images import Images
from crosscut.errors import NotFound, Refused, TooLarge, Unavailable
from crosscut.tables import pictures
from crosscut.tables.room import NO_TABLE
from crosscut.web import binder_jobs, downloads, picture_uploads, receiving
from crosscut.web.callers import Caller
from crosscut.web.pages import AnyRequest
from crosscut.web.site import Site, site_of
from crosscut.web.spool import Spool

_FILE = receiving.Limit(limits.BINDER_FILE_BYTES, "A file for a binder may be at most 8 MB.", zips=True)


def _own(caller: Caller) -> Contents:
    return caller.room.table.state.binder.seen_by(caller.seat).own


def _pictures_in(contents: Contents) -> list[str]:
    return list(dict.fromkeys(card.picture for card in contents.cards if card.picture))


def _renamed(contents: Contents, ids: Mapping[str, str]) -> Contents:
    """A card whose picture has no new id goes without."""

    def renamed(card: CardText) -> CardText:
        return replace(card, picture=ids[card.picture]) if card.picture in ids else replace(card, picture="", alt="")

    return replace(contents, cards=tuple(map(renamed, contents.cards)))


@asynccontextmanager
async def _adding(site: Site, caller: Caller) -> AsyncIterator[dict[str, str]]:
    """For the new id of each picture that is stored. Any that is on no card by the end is deleted."""
    ids: dict[str, str] = {}
    try:
        yield ids
    finally:
        with suppress(Unavailable):
            if ids:
                await site.registry.store.discard_pictures(caller.room.id, list(ids.values()))


async def carry_over(site: Site, last: Caller, caller: Caller) -> None:
    """Where the next table takes no more pictures, the cards go without them."""
    store, contents = site.registry.store, _own(last)
    async with _adding(site, caller) as ids:
        with suppress(Refused, TooLarge):
            for id in _pictures_in(contents):
                whole, small = await store.image(last.room.id, id), await store.image(last.room.id, id, small=True)
                if whole and small:
                    ids[id] = await picture_uploads.keep(site, caller, Images(whole, small))
        await caller.room.bring(caller.seat, caller.secret, _renamed(contents, ids))


async def add_file(request: AnyRequest, caller: Caller, name: str) -> Contents:
    """Returns what was new. All of the file is read before any of it is stored."""
    site, seat = site_of(request), caller.seat
    with receiving.spooled(site) as spool:
        await receiving.receive_body(request, spool, _FILE)
        zipped = await picture_uploads.opened_zip(site, spool, zips.BINDER, _FILE)
        contents = await _read(site, name, spool, zipped)
        contents = _renamed(contents, {id: id for id in zipped.pictures} if zipped else {})
        # A file that was saved at this table names the very pictures that the seat has.
        own = set(_own(caller).cards)
        contents = replace(contents, cards=tuple(card for card in contents.cards if card not in own))
        if wanted := _pictures_in(contents):
            pictures.check_welcome(caller.room.table)
        async with picture_uploads.unzipped(site, zipped, wanted) as drawn, _adding(site, caller) as ids:
            contents = await _without_twins(site, caller, contents, drawn)
            for id in _pictures_in(contents):
                ids[id] = await picture_uploads.keep(site, caller, await asyncio.to_thread(drawn.images, id))
            # Another server may have changed the table while the file was on its way.
            room = await site.registry.room(caller.room.id)
            return await room.bring(seat, caller.secret, _renamed(contents, ids))


async def _read(site: Site, name: str, spool: Spool, zipped: zips.Reader | None) -> Contents:
    found: list[CardText | ListText] = []
    async with site.workers.for_size(zipped.json_bytes if zipped else spool.size).turn() as worker:
        saved = await asyncio.to_thread(zipped.json if zipped else spool.whole)
        await worker.run(found.append, binder_jobs.read_file, zips.BINDER if zipped else name, saved)
    cards = tuple(each for each in found if isinstance(each, CardText))
    return Contents(cards, tuple(each for each in found if isinstance(each, ListText)))


async def _without_twins(site: Site, caller: Caller, contents: Contents, drawn: picture_uploads.Unzipped) -> Contents:
    """A picture gets a new id each time that it comes in, so a card that came before is known by its pixels."""

    def words(card: CardText) -> CardText:
        return replace(card, picture="")

    coming = {words(card) for card in contents.cards if card.picture}
    alike = [card for card in _own(caller).cards if card.picture and words(card) in coming]
    if not alike:
        return contents
    stored: dict[str, bytes] = {}
    for id in {card.picture for card in alike}:
        image = await site.registry.store.image(caller.room.id, id)
        stored[id] = (await asyncio.to_thread(sha256, image or b"")).digest()
    sent = await asyncio.to_thread(lambda: {id: sha256(drawn.images(id).whole).digest() for id in drawn.places})
    kept = {(words(card), stored[card.picture]) for card in alike}
    return replace(contents, cards=tuple(c for c in contents.cards if (words(c), sent.get(c.picture)) not in kept))


def _size(contents: Contents) -> int:
    return sum(len(msgspec.json.encode(each)) for each in (*contents.cards, *contents.lists))


async def own_file(site: Site, caller: Caller) -> Stream:
    size, spool = await asyncio.to_thread(_size, _own(caller)), Spool()
    async with site.workers.for_size(size).turn() as worker:
        # Its turn may have been long in coming.
        if not caller.admitted:
            raise NotFound(NO_TABLE)
        contents = _own(caller)
        held = {each.id: each.id for each in await site.registry.store.pictures(caller.room.id, _pictures_in(contents))}
        await worker.run(spool.write, binder_jobs.write_file, _renamed(contents, held))
    return downloads.json_file(site, caller, ".binder", zips.BINDER, spool, held)
