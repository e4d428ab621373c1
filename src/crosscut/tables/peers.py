"""Keeping this server's rooms in step with other servers on the same store.

Correctness never rests on a note arriving. Each request asks the store whether its table has changed, and so does a
poll. Notes only make pushes prompt: one is a table's id, and then any holders who have been heard from there.
Another kind says who is looking at a table.
"""

import asyncio
import time
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any

from crosscut.errors import Unavailable
from crosscut.store.base import Mark, SharedStore
from crosscut.store.batches import Batches
from crosscut.tables.looks import NOTE, Looks
from crosscut.tables.room import Room

POLL_SECONDS = 2.0
# Well inside the time after which a vote stops waiting for a quiet seat.
PRESENCE_SECONDS = 15.0


class Peers:
    def __init__(self, store: SharedStore, rooms: Mapping[str, Room]) -> None:
        self._store = store
        self._rooms = rooms
        self.looks = Looks(store.announce)
        self._marks: Batches[str, Mark | None] = Batches(self._ask)
        self._tasks: set[asyncio.Task[None]] = set()

    async def _ask(self, ids: list[str]) -> list[Mark | None]:
        marks = await self._store.marks(list(set(ids)))
        return [marks.get(id) for id in ids]

    async def _mark(self, id: str) -> Mark | None:
        # Or a request would wait out the batch before its own, and then its own.
        try:
            async with asyncio.timeout(self._store.patience):
                return await self._marks.add(id)
        except TimeoutError:
            raise Unavailable("The server cannot read its database. Try again in a moment.") from None

    async def freshen(self, room: Room) -> None:
        """Returns once the room has all that was stored before this call."""
        await room.catch_up(await self._mark(room.id))

    async def check(self) -> None:
        await self._mark("")

    async def follow(self) -> None:
        try:
            await asyncio.gather(self._listen(), self._poll(), self._share_presence())
        finally:
            for task in self._tasks:
                task.cancel()

    def _soon(self, work: Coroutine[Any, Any, None]) -> None:
        async def attempt() -> None:
            with suppress(Unavailable):
                await work

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _listen(self) -> None:
        async for note in self._store.announcements():
            self._heed(*note.split(" "))

    def _heed(self, id: str, *holders: str) -> None:
        if id == NOTE:
            self.looks.overheard(*holders)
        elif room := self._rooms.get(id):
            for holder in holders:
                room.presence.hear(holder, elsewhere=True)
            if not holders:
                self._soon(self.freshen(room))

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unavailable):
                await self._poll_once()

    async def _poll_once(self) -> None:
        rooms = [room for room in self._rooms.values() if not room.deleted]
        marks = await self._store.marks([room.id for room in rooms]) if rooms else {}
        for room in rooms:
            if marks.get(room.id) != room.mark:
                self._soon(room.catch_up(marks.get(room.id)))

    async def _share_presence(self) -> None:
        """Or a vote on one server would take a player on another for gone."""
        while True:
            since = time.monotonic()
            await asyncio.sleep(PRESENCE_SECONDS)
            for id, holders in [(id, room.presence.heard_since(since)) for id, room in self._rooms.items()]:
                if holders:
                    self._store.announce(" ".join([id, *sorted(holders)]))
