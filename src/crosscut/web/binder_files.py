"""A seat's cards and lists with their pictures: coming in from a file or the last table, and going out as a file."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from crosscut.binder.contents import CardText, Contents
from crosscut.binder.images import Images
from crosscut.errors import Refused, TooLarge, Unavailable
from crosscut.web import picture_uploads
from crosscut.web.callers import Caller
from crosscut.web.site import Site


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
