"""The store's note of each table: whom it waits for, and when it must be woken though nobody is connected."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from crosscut.errors import Problem, Unavailable
from crosscut.store.base import Store
from crosscut.tables import clock, waits
from crosscut.tables.room import Room
from crosscut.tables.waits import Summary

logger = logging.getLogger("crosscut")

POLL_SECONDS = 15.0
# A table that could not do what it was woken for is tried again after this long.
RETRY_SECONDS = 120
# For one home page, how many tables that have no note are opened to find out, and the longest log that is.
MOST_OPENED = 2
MOST_BYTES = 1024 * 1024


class Notes:
    """By post, a note is stored with each move. Any other table's follows when it goes quiet, and slows no move."""

    def __init__(self, store: Store, rooms: Mapping[str, Room], opened: Callable[[str], Awaitable[Room]]) -> None:
        self._store, self._rooms, self._opened = store, rooms, opened
        # Each room's length when it was last looked at, and when its note was last written.
        self._seen: WeakKeyDictionary[Room, int] = WeakKeyDictionary()
        self._written: WeakKeyDictionary[Room, int] = WeakKeyDictionary()

    async def summaries(self, ids: Sequence[str]) -> dict[str, Summary]:
        """Leaves out any that it would cost too much to learn."""
        found = {id: waits.decode(note.body) for id, note in (await self._store.notes(ids)).items()}
        may_open = MOST_OPENED
        for id in ids:
            if found.get(id):
                continue
            room = self._rooms.get(id)
            if room is None and may_open:
                may_open -= 1
                with suppress(Exception):
                    if await self._store.size(id) <= MOST_BYTES:
                        room = await self._opened(id)
                        await self._write(room)
            # One game's fault must not take the home page with it.
            with suppress(Exception):
                found[id] = waits.summary(room.table) if room else None
        return {id: summary for id, summary in found.items() if summary}

    async def _write(self, room: Room) -> None:
        note = waits.note(room.table)
        with suppress(Unavailable):
            await self._store.put_note(room.id, note)
            self._written[room] = note.length

    async def write(self, rooms: Iterable[Room]) -> None:
        outdated = [room for room in rooms if self._written.get(room) != room.table.length and not room.deleted]
        await asyncio.gather(*map(self._write, outdated), return_exceptions=True)

    async def _wake_tables(self) -> None:
        now = clock.seconds()
        ids = await self._store.to_wake(now)
        for id, note in (await self._store.notes(ids) if ids else {}).items():
            if note.wake and note.wake <= now:
                # Its next move replaces this. Until then, a table that cannot make one keeps no other waiting.
                await self._store.put_note(id, replace(note, wake=now + RETRY_SECONDS))
                try:
                    await (await self._opened(id)).keep_deadlines()
                except Problem:
                    continue
                except Exception:
                    logger.exception("Table %s could not be woken", id)

    async def keep(self) -> None:
        """Runs until it is cancelled. Two servers may both wake a table: the second finds nothing left to do."""
        while True:
            with suppress(Unavailable):
                await self._wake_tables()
            await asyncio.sleep(POLL_SECONDS)
            await self._write_quiet()

    async def _write_quiet(self) -> None:
        quiet = [room for room in self._rooms.values() if self._seen.get(room) == room.table.length]
        self._seen.update({room: room.table.length for room in self._rooms.values()})
        await self.write(quiet)
