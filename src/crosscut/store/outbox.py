"""The outbox: one row for each place that a table's notifications go to.

A row holds no message. A move marks it as due, in the move's own transaction, and whoever claims it works out what is
still worth saying. So nothing out of date is sent, and no erased word waits here.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct


class Channel(Struct, frozen=True):
    """It never changes. A new address is a new channel, with an id of its own."""

    id: str
    # The seat whose it is, and the key that set it up. Both are empty for the table's own.
    holder: str
    digest: bytes
    setup: bytes


class Stir(Struct, frozen=True):
    """Makes these channels due as soon as each has rested, and adds to the news of each."""

    channels: Sequence[str]
    news: Mapping[str, int] = {}


class Pending(Struct, frozen=True):
    """A channel's row, and the length of its table's log, at one moment."""

    table: str
    channel: Channel
    length: int
    news: Mapping[str, int]
    stirs: int
    progress: bytes


class Settled(Struct, frozen=True):
    """Times are in seconds since 1970, and `None` is never."""

    progress: bytes
    # When to look again if nothing stirs it, and how soon if something does.
    due: float | None = None
    rest: float | None = 0


class Outbox(Protocol):
    """A failure of the disk or the database is raised as `Unavailable`."""

    # Set whenever a write by this server makes a row due.
    stirred: asyncio.Event

    async def claim(self, now: float, most: int) -> list[Pending]:
        """Rows that are due. Nobody else gets one until it is settled, or this server dies."""

    async def hold(self) -> None:
        """Says that this server still lives. Call it every few seconds while any row is claimed."""

    async def settle(self, pending: Pending, settled: Settled) -> None:
        """Ends a claim. A row that has been stirred since `pending` was read stays due."""

    async def next_due(self, now: float) -> float | None:
        """The first time after `now` at which a row falls due."""

    async def hurry(self, now: float) -> None:
        """Makes due every row that is resting after a failure."""

    async def rows(self, table: str) -> list[Pending]: ...
