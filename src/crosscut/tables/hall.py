"""All the tables on a server: those in use are in memory, and the rest only in the store."""

import asyncio
import logging
from collections.abc import Sequence

from crosscut.dice.sources import Dice, SystemDice
from crosscut.engine.events import Event
from crosscut.errors import NotFound, Problem, Unavailable
from crosscut.store.base import Key, Listing, Store, Write
from crosscut.tables import keys, log
from crosscut.tables.draft import INVITE
from crosscut.tables.events import Commit
from crosscut.tables.room import NO_TABLE, Room
from crosscut.tables.table import Table

logger = logging.getLogger("crosscut")

BOT_DELAY = 0.9
IDLE_SECONDS = 300


class Hall:
    def __init__(self, store: Store, dice: Dice | None = None, bot_delay: float = BOT_DELAY) -> None:
        self.store = store
        self.dice = dice or SystemDice()
        self._bot_delay = bot_delay
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}

    async def open(self, commits: Sequence[Commit[Event]], secrets: dict[str, str]) -> tuple[Room, str]:
        """Stores a new table, given a secret for each seat that needs one. Returns it with its invite."""
        id, invite = keys.new_table_id(), keys.new_secret()
        table = await asyncio.to_thread(Table.replay, commits)
        held = [keys.key(invite, id, INVITE), *(keys.key(s, id, seat, invite) for seat, s in secrets.items())]
        listing = Listing(id, table.game.id, table.state.title)
        await self.store.write(Write(id, 0, [log.encode(commit) for commit in commits], listing, grants=held))
        return self._admit(id, table, held), invite

    def _admit(self, id: str, table: Table, held: list[Key]) -> Room:
        room = self._rooms[id] = Room(id, table, held, self.store, self.dice, self._bot_delay)
        room.wake()
        return room

    async def room(self, id: str) -> Room:
        room = self._rooms.get(id)
        if room is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            room = await asyncio.shield(self._loading[id])
        if room.deleted:
            raise NotFound(NO_TABLE)
        return room

    async def _load(self, id: str) -> Room:
        try:
            return self._admit(id, await load(self.store, id), await self.store.keys(id))
        finally:
            del self._loading[id]

    async def entered(self, id: str, secret: str) -> tuple[Room, list[str]]:
        """The room, and who this secret may be in it. A stranger never causes a table to be loaded."""
        if id not in self._rooms and all(key.table != id for key, _ in await self.held_by(secret)):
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
        raise NotFound("That invite does not work. Ask the host for a new one.")

    def sweep(self, idle_seconds: float = IDLE_SECONDS) -> None:
        for id, room in list(self._rooms.items()):
            if room.deleted or room.idle_for() > idle_seconds:
                del self._rooms[id]

    async def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        await self.store.close()


async def load(store: Store, id: str) -> Table:
    bodies = await store.log(id)
    if not bodies:
        raise NotFound(NO_TABLE)
    try:
        return await asyncio.to_thread(lambda: Table.replay(log.read(bodies)))
    except Problem:
        raise
    except Exception as error:
        logger.error("Table %s cannot be read: %r", id, error)
        raise Unavailable("This table’s record is damaged, or from a newer Crosscut. Tell the operator.") from None
