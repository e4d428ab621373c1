"""A table that is in use. It orders moves, stores each one, and only then tells those who are watching."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from crosscut import limits
from crosscut.dice.sources import Dice
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.errors import Invalid, NotFound, Problem
from crosscut.store.base import Conflict, Key, Store, Write
from crosscut.tables import acting, bots, keys, log
from crosscut.tables.draft import INVITE, SCREEN, Draft
from crosscut.tables.events import Reworded
from crosscut.tables.moves import seating
from crosscut.tables.rewording import reword
from crosscut.tables.table import Table

logger = logging.getLogger("crosscut")

NO_TABLE = "There is no such table, or you have no seat at it."
QUIET_SECONDS = 60

# Decides a change, and returns any keys that come with it.
Decision = Callable[[Draft], Sequence[Key] | None]


class Room:
    def __init__(self, id: str, table: Table, held: list[Key], store: Store, dice: Dice, bot_delay: float) -> None:
        self.id = id
        self.table = table
        self.keys = held
        self.deleted = False
        self._store = store
        self._dice = dice
        self._bot_delay = bot_delay
        self._lock = asyncio.Lock()
        self._watchers: dict[asyncio.Event, str] = {}
        self._opened = time.monotonic()
        self._heard: dict[str, float] = {}
        self._bots: asyncio.Task[None] | None = None

    def holders(self, secret: str) -> list[str]:
        """The seats, and perhaps the shared screen, that this token or device may be."""
        digest = keys.digest(secret)
        return [key.holder for key in self.keys if key.digest == digest and key.holder != INVITE]

    def invite(self, secret: str) -> str | None:
        """The invite, if it has not changed since this token or device was let in."""
        digest = keys.digest(secret)
        valid = {key.digest for key in self.keys if key.holder == INVITE}
        known = (keys.unsealed(key, secret) for key in self.keys if key.digest == digest)
        return next((invite for invite in known if keys.digest(invite) in valid), None)

    def hear(self, holder: str) -> None:
        self._heard[holder] = time.monotonic()

    @contextmanager
    def watching(self, holder: str) -> Iterator[asyncio.Event]:
        """An event that is set after each commit. Nothing queues, so a slow reader costs no memory."""
        changed = asyncio.Event()
        self._watchers[changed] = holder
        try:
            yield changed
        finally:
            del self._watchers[changed]
            self.hear(holder)

    def idle_for(self) -> float:
        busy = self._watchers or self._lock.locked() or (self._bots and not self._bots.done())
        return 0 if busy else time.monotonic() - max(self._heard.values(), default=self._opened)

    def _quiet(self) -> frozenset[SeatId]:
        since, watching = time.monotonic() - QUIET_SECONDS, set(self._watchers.values())
        seats = (seat.id for seat in self.table.seats.ever if seat.id not in watching)
        return frozenset(seat for seat in seats if self._heard.get(seat, self._opened) < since)

    async def move(
        self,
        seat: SeatId,
        secret: str,
        move_id: str,
        offer_id: str,
        args: Callable[[Offer], Mapping[str, Any]],
    ) -> None:
        if not 0 < len(move_id) <= limits.MOVE_ID:
            raise Invalid(f"A move’s id must be 1 to {limits.MOVE_ID} characters.")

        def decide(draft: Draft) -> Sequence[Key]:
            if (seat, move_id) in self.table.move_ids:
                return ()
            if seat not in self.holders(secret):
                raise NotFound(NO_TABLE)
            offer = acting.offer_for(draft, offer_id)
            acting.act(draft, offer, args(offer))
            if INVITE not in draft.revokes:
                return ()
            invite = keys.new_secret()
            return keys.key(invite, self.id, INVITE), keys.key(secret, self.id, seat, invite)

        await self._change(seat, move_id, decide)

    async def join(self, name: str, secret: str, invite: str) -> SeatId:
        def decide(draft: Draft) -> Sequence[Key]:
            seating.join(draft, name)
            return (keys.key(secret, self.id, draft.seat, invite),)

        seat = (await self._change("", None, decide)).seat
        self.hear(seat)
        return seat

    async def admit(self, holder: str, secret: str, invite: str | None, *, alone: bool = False) -> None:
        """Lets another token or device be this seat or the shared screen: with `alone`, in place of all others."""
        if holder == SCREEN and self.table.state.locked:
            raise Invalid("The table is locked. Ask the host to unlock it.")
        async with self._lock:
            key = keys.key(secret, self.id, holder, invite)
            await self._write(Write(self.id, revokes=[holder] if alone else [], grants=[key]))
            self.wake()

    async def _change(self, seat: SeatId, move_id: str | None, decide: Decision) -> Draft:
        async with self._lock:
            while True:
                if self.deleted:
                    raise NotFound(NO_TABLE)
                draft = Draft(self.table, seat, self._dice, self._quiet())
                grants = decide(draft) or ()
                try:
                    await self._commit(draft, move_id, grants)
                except Conflict:
                    await self._catch_up()
                else:
                    return draft

    async def _commit(self, draft: Draft, move_id: str | None, grants: Sequence[Key]) -> None:
        table, rewrites = self.table, {}
        if draft.deletes:
            await self._write(Write(self.id, deletes=True))
            self.deleted = True
        elif draft.rewording:
            commits = log.read(await self._store.log(self.id))[: table.length]
            table, changed, event = await asyncio.to_thread(reword, table, commits, draft.rewording)
            rewrites = {commit.seq: log.encode(commit) for commit in changed}
            draft.emit(event)
        elif draft.events:
            acting.follow_through(draft)
        if draft.events:
            outcome = table.work_out(draft.commit(move_id))
            body = log.encode(outcome.commit)
            await self._write(Write(self.id, table.length, [body], None, rewrites, draft.revokes, grants))
            table.record(outcome)
            self.table = table
        self.wake()

    async def _write(self, write: Write) -> None:
        await self._store.write(write)
        if write.deletes or write.revokes or write.grants:
            self.keys = await self._store.keys(self.id)

    async def _catch_up(self) -> None:
        """Reads what another writer has stored."""
        commits = log.decode(self.table.game, await self._store.log(self.id, self.table.length))
        self.keys = await self._store.keys(self.id)
        self.deleted = not self.keys
        if any(isinstance(event, Reworded) for commit in commits for event in commit.events):
            self.table = Table.replay(log.read(await self._store.log(self.id)))
        else:
            for commit in commits:
                self.table.record(self.table.work_out(commit))
        self.wake()

    def wake(self) -> None:
        for changed in self._watchers:
            changed.set()
        if (self._bots is None or self._bots.done()) and not self.deleted and bots.due(self.table):
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        """Bots that are due move together after one fixed pause, so their timing says nothing of their roles."""
        try:
            while not self.deleted and (seats := bots.due(self.table)):
                await asyncio.sleep(self._bot_delay)
                for seat in seats:
                    await self._change(seat, None, bots.move)
        except Problem as problem:
            logger.warning("A bot could not move at table %s: %s", self.id, problem)
        except Exception:
            logger.exception("A bot failed at table %s", self.id)

    def close(self) -> None:
        if self._bots:
            self._bots.cancel()
