"""A table's pictures, which are stored beside its log: who may see and use each, and when each goes."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator, Iterable, Sequence

from crosscut.binder import zips
from crosscut.binder.images import Images
from crosscut.binder.state import Binder
from crosscut.engine.seats import SeatId
from crosscut.errors import NotFound, Refused
from crosscut.store.base import Picture, Store
from crosscut.tables import loading
from crosscut.tables.draft import Draft
from crosscut.tables.moves.binder_base import BinderEvent
from crosscut.tables.table import Table

ID = re.compile("[0-9a-f]{32}")
# How long a picture waits to be put on a card.
LOOSE_SECONDS = 24 * 3600


def loose(sender: SeatId, images: Images) -> Picture:
    """A new picture, on no card yet."""
    return Picture(secrets.token_hex(16), sender, images.whole, images.small, int(time.time()) + LOOSE_SECONDS)


def barred(table: Table) -> bool:
    return table.game.hidden_roles and table.match.started and not table.match.over


def check_welcome(table: Table) -> None:
    if barred(table):
        raise Refused("No new pictures until this game is over, as a screenshot could prove a role.")


async def seen_by(store: Store, table: str, binder: Binder, viewer: SeatId | None, id: str, *, small: bool) -> bytes:
    """One that is hidden gets the same answer as one that does not exist."""
    shown = ID.fullmatch(id) and (
        any(card.text.picture == id for card in binder.seen_by(viewer).cards)
        or any(each.sender == viewer for each in await store.pictures(table, [id]))
    )
    if shown and (image := await store.image(table, id, small=small)):
        return image
    raise NotFound("There is no such picture.")


async def kept_and_dropped(store: Store, table: str, draft: Draft, after: Binder) -> tuple[list[str], list[str]]:
    """The pictures that a change puts on a card for the first time, and those that it leaves nobody a use for."""
    before = draft.table.state.binder
    if after is before:
        return [], []
    if draft.pictures:
        own = {card.text.picture for card in before.seen_by(draft.seat).cards if card.own}
        wanted = set(draft.pictures) - own
        found = await store.pictures(table, list(filter(ID.fullmatch, wanted)))
        if wanted - {each.id for each in found if each.sender == draft.seat}:
            raise Refused("That is not a picture that you sent, or it is gone. Send it again.")
    dropped = list(before.pictures - after.pictures)
    if (rewording := draft.rewording) and rewording.old is None and not rewording.kept:
        dropped += [each.id for each in await store.pictures(table) if each.expires and each.sender == rewording.author]
    return list(set(draft.pictures) - before.pictures), dropped


def on_cards(bodies: Sequence[bytes]) -> frozenset[str]:
    """By the end of this log."""
    binder = Binder()
    for commit in loading.Decoded(bodies):
        for event in commit.events:
            if isinstance(event, BinderEvent):
                binder = event.change(binder)
    return binder.pictures


async def zipped(
    store: Store, table: str, name: str, json: Iterable[bytes], ids: Iterable[str]
) -> AsyncIterator[bytes]:
    """A JSON file with these pictures, of which one at a time is in memory."""
    writer = zips.Writer()
    pieces = writer.json(name, json)
    while (piece := await asyncio.to_thread(next, pieces, None)) is not None:
        yield piece
    for id in sorted(ids):
        if image := await store.image(table, id):
            yield await asyncio.to_thread(writer.picture, id, image)
    yield await asyncio.to_thread(writer.end)
