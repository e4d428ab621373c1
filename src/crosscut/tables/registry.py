"""All the tables on a server: those in use are in memory, and the rest only in the store."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakValueDictionary

from msgspec.structs import replace

from crosscut.dice.sources import Dice, SystemDice
from crosscut.engine.events import Event
from crosscut.errors import NotFound, Problem, Unavailable
from crosscut.store.base import Conflict, Key, Listing, Picture, SharedStore, Store, Stored, Write, parts
from crosscut.tables import clock, keys, loading, log, memory
from crosscut.tables.draft import INVITE
from crosscut.tables.events import Commit
from crosscut.tables.keys import Keyring
from crosscut.tables.looks import Looks
from crosscut.tables.notes import Notes
from crosscut.tables.peers import Peers
from crosscut.tables.room import NO_INVITE, NO_TABLE, Room
from crosscut.tables.table import Table

BOT_DELAY = 0.9
IDLE_SECONDS = 300
SWEEP_SECONDS = 30
LAST_NOTES_SECONDS = 2
# With more idle tables than this in memory, the longest idle leave early.
IDLE_TABLES = 100
# Before it can be crowded out a table rests this long for each commit, as a long one costs more to read again.
REST_SECONDS = 0.02
# A table in memory takes up to six times its log. Long logs are read one at a time, and idle ones leave to keep the
# sum of them within a bound.
LONG_LOG_BYTES = 4 * 1024 * 1024
LONG_LOGS_BYTES = 96 * 1024 * 1024


class Registry:
    def __init__(self, store: Store, dice: Dice | None = None, bot_delay: float = BOT_DELAY) -> None:
        self.store = store
        self.dice = dice or SystemDice()
        self._bot_delay = bot_delay
        # A slow request may still hold a room that has been swept. Finding it here keeps to one room for a table.
        self.rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._kept: dict[str, Room] = {}
        self._sweep_at = 2 * IDLE_TABLES
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._long_logs: WeakKeyDictionary[Room, int] = WeakKeyDictionary()
        self._reading_long = asyncio.Lock()
        self.notes = Notes(store, self.rooms, self.room)
        self._peers = Peers(store, self.rooms) if isinstance(store, SharedStore) else None
        self.looks = self._peers.looks if self._peers else Looks()
        # Where notifications may go, besides the known services.
        self.notify_hosts: frozenset[str] = frozenset()

    async def open(
        self, commits: Sequence[Commit[Event]], secrets: dict[str, str], invite: str = ""
    ) -> tuple[Room, str]:
        """Stores a new table, given a secret for each seat that needs one. Returns it with its invite."""
        id, invite = keys.new_table_id(), invite or keys.new_secret()
        commits = [replace(commit, at=clock.minute()) if commit.seat else commit for commit in commits]
        table = await asyncio.to_thread(Table.replay, commits)
        bodies = [log.encode(commit) for commit in commits]
        held = await self.add(Listing(id, table.game.id, table.state.title), bodies, secrets, invite)
        return self._admit(id, table, Keyring(held, 1)), invite

    async def add(
        self,
        listing: Listing,
        bodies: Sequence[bytes],
        secrets: dict[str, str],
        invite: str,
        pictures: Iterable[Picture] | None = None,
    ) -> list[Key]:
        """Stores a table without opening it. Its keys come last, so until then nobody can find it."""
        id, stored = listing.id, 0
        held = [keys.key(invite, id, INVITE), *(keys.key(s, id, seat, invite) for seat, s in secrets.items())]
        try:
            for start, part in parts(bodies):
                grants = held if start + len(part) == len(bodies) and pictures is None else ()
                await self.store.write(Write(id, start, part, None if start else listing, grants=grants))
                stored += len(part)
            if pictures is not None:
                each = iter(pictures)
                while picture := await asyncio.to_thread(lambda: next(each, None)):
                    await self.store.add_picture(id, picture)
                await self.store.write(Write(id, stored, grants=held))
        except Problem:
            with suppress(Unavailable, Conflict):
                if stored:
                    await self.store.write(Write(id, stored, deletes=True))
            raise
        return held

    async def opened_with(self, secrets: Sequence[str]) -> str | None:
        """The table that any of these is still a key to."""
        for secret in secrets:
            for key, _ in await self.store.keys_for(keys.digest(secret)):
                return key.table
        return None

    def _admit(self, id: str, table: Table, held: Keyring) -> Room:
        if len(self._kept) >= self._sweep_at:
            self.sweep()
        room = self.rooms[id] = self._kept[id] = Room(id, table, held, self.store, self.dice, self._bot_delay)
        room.notify_hosts = self.notify_hosts
        room.wake()
        return room

    async def room(self, id: str, *, visiting: bool = True) -> Room:
        """The table, with every change that any server had acknowledged when this was called."""
        room = self.rooms.get(id)
        if room is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            room = await asyncio.shield(self._loading[id])
        self._kept[id] = room
        # Or posting what bots do would keep them playing for ever.
        if visiting:
            room.visit()
        if self._peers:
            await self._peers.freshen(room)
        if room.deleted:
            raise NotFound(NO_TABLE)
        return room

    async def _load(self, id: str) -> Room:
        try:
            if (size := await self.store.size(id)) < LONG_LOG_BYTES:
                return await self._read(id)
            async with self._reading_long:
                self.make_way(size)
                await asyncio.to_thread(memory.give_back)
                room = await self._read(id)
                self._long_logs[room] = size
                await asyncio.to_thread(memory.give_back)
                return room
        finally:
            del self._loading[id]

    async def _read(self, id: str) -> Room:
        stored = await _stored(self.store, id)
        held = Keyring(stored.keys, stored.mark.keyings, stored.channels)
        return self._admit(id, await loading.replayed(id, stored), held)

    def make_way(self, size: int) -> None:
        """Lets idle long tables go, before a log of this size is read, here or in a worker."""
        over = size + sum(self._long_logs.values()) - LONG_LOGS_BYTES
        for room in sorted(self._long_logs, key=Room.idle_for, reverse=True):
            if over > 0 and size >= LONG_LOG_BYTES and room.idle_for() and not room.table.state.votes:
                self._kept.pop(room.id, None)
                over -= self._long_logs[room]

    async def entered(self, id: str, secret: str) -> tuple[Room, list[str]]:
        """The room, and who this secret may be in it. A stranger never causes a table to be loaded."""
        if id not in self.rooms and all(key.table != id for key, _ in await self.held_by(secret)):
            raise NotFound(NO_TABLE)
        room = await self.room(id)
        if not (holders := room.holders(secret)):
            raise NotFound(NO_TABLE)
        return room, holders

    async def held_by(self, secret: str) -> list[tuple[Key, Listing]]:
        return [found for found in await self.store.keys_for(keys.digest(secret)) if found[0].holder != INVITE]

    async def invited_by(self, invite: str) -> Room:
        for key, _ in await self.store.keys_for(keys.digest(invite)):
            if key.holder == INVITE:
                return await self.room(key.table)
        raise NotFound(NO_INVITE)

    async def check(self) -> None:
        """Raises `Unavailable` while a shared store is out of reach."""
        if self._peers:
            await self._peers.check()

    async def tend(self) -> None:
        """A server's background work. It runs until it is cancelled."""
        await asyncio.gather(self._keep_sweeping(), self.notes.keep(), *([self._peers.follow()] if self._peers else []))

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.sweep()
            with suppress(Unavailable):
                await self.store.sweep_pictures(time.time())
            await asyncio.to_thread(memory.give_back)

    def sweep(self, idle_seconds: float = IDLE_SECONDS) -> None:
        idle = sorted((room.idle_for(), id) for id, room in self._kept.items())
        resting = [id for seconds, id in idle if seconds > _rest(self._kept[id].table)]
        crowded_out = set(resting[IDLE_TABLES:])
        for seconds, id in idle:
            if seconds > idle_seconds or id in crowded_out or self._kept[id].deleted:
                del self._kept[id]
        self._sweep_at = len(self._kept) + max(IDLE_TABLES, len(self._kept) // 4)

    async def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        # A store that is out of reach must not hold up the stopping. A note can always be worked out again.
        with suppress(TimeoutError):
            await asyncio.wait_for(self.notes.write(list(self.rooms.values())), LAST_NOTES_SECONDS)
        await self.store.close()


def _rest(table: Table) -> float:
    """A vote may be waiting to see who has gone quiet, which only a room in memory knows."""
    return IDLE_SECONDS if table.state.votes else min(SWEEP_SECONDS, REST_SECONDS * table.length)


async def _stored(store: Store, id: str) -> Stored:
    if stored := await store.read(id):
        return stored
    raise NotFound(NO_TABLE)


async def load(store: Store, id: str) -> Table:
    return await loading.replayed(id, await _stored(store, id))
