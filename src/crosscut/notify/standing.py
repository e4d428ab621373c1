"""How a seat's notifications stand, as that seat may know it. No address is in it."""

import hashlib
from typing import Literal

from msgspec import Struct

from crosscut.engine.seats import SeatId
from crosscut.notify.progress import progress_of
from crosscut.store.base import Store
from crosscut.store.outbox import Pending
from crosscut.tables import keys
from crosscut.tables.addresses import Service
from crosscut.tables.channels import EVERYONE, setup_of
from crosscut.tables.room import Room

Place = Literal["table", "own", "this device", "another device"]


class ChannelShown(Struct, frozen=True):
    place: Place
    service: Service
    story: bool
    # Whether its first message has gone.
    reached: bool
    # Why calls keep failing, for its owner alone; and whether they have been given up.
    trouble: str
    ended: bool


def _shown(row: Pending, digest: bytes, hosting: bool) -> ChannelShown:
    setup, progress, holder = setup_of(row.channel), progress_of(row), row.channel.holder
    device: Place = "this device" if row.channel.digest == digest else "another device"
    place: Place = "table" if holder == EVERYONE else device if setup.service == "push" else "own"
    trouble = progress.trouble if hosting or holder != EVERYONE else ""
    return ChannelShown(place, setup.service, setup.story, progress.greeted, trouble, bool(trouble) and progress.ended)


async def channels_of(store: Store, room: Room, seat: SeatId, secret: str) -> list[ChannelShown]:
    """The seat's own, and the table's."""
    if not any(each.holder in (seat, EVERYONE) for each in room.keys.channels):
        return []
    digest, hosting = keys.digest(secret), room.table.state.host == seat
    rows = await store.outbox.rows(room.id)
    return [_shown(row, digest, hosting) for row in rows if row.channel.holder in (seat, EVERYONE)]


def fingerprint(url: str) -> str:
    """For a page to tell whether its browser still has the subscription that the server has."""
    return hashlib.sha256(url.encode()).hexdigest()[:16]
