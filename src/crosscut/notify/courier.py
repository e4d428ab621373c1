"""Takes rows from the outbox and sends what they are owed. No move ever waits for it."""

import asyncio
import importlib
import logging
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from crosscut.errors import NotFound, Problem, Unavailable
from crosscut.notify import planning, wishes
from crosscut.notify.progress import NOT_ALLOWED, Progress, progress_of
from crosscut.notify.services import PUSH, SERVICES, Call, Message
from crosscut.store.base import SharedStore
from crosscut.store.outbox import Pending, Settled
from crosscut.tables import addresses
from crosscut.tables.channels import Setup, setup_of
from crosscut.tables.registry import Registry

if TYPE_CHECKING:
    import httpx

    from crosscut.notify.push import Signer

logger = logging.getLogger("crosscut")

# After a move, so that its pushes go first, and a burst of moves makes one message.
GATHER_SECONDS = 0.25
# For rows that another node left, and in case the machine has slept.
SHARED_POLL_SECONDS = 2.0
POLL_SECONDS = 60.0
HOLD_SECONDS = 3.0
AT_ONCE = 256
# Between the starts of calls that fall due together, so that moves get in between them.
APART_SECONDS = 0.004
# Each wait is twice the last.
FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 3600
GIVE_UP_SECONDS = 7 * 24 * 3600
STOPPING_SECONDS = 5


class Courier:
    def __init__(self, registry: Registry, site: str) -> None:
        """`site` is where links lead, unless the channel was set up from a page."""
        self._registry = registry
        self._site = site
        self._outbox = registry.store.outbox
        self._sending: set[asyncio.Task[None]] = set()
        self._transport: httpx.AsyncBaseTransport | None = None
        self._signer: Signer | None = None
        self._preparing = asyncio.Lock()

    async def run(self) -> None:
        """Until it is cancelled."""
        holding = asyncio.create_task(self._keep_holding())
        try:
            with suppress(Unavailable):
                await self._outbox.hurry(time.time())
            while True:
                await self._round()
        finally:
            # A call that is cut off would be made again.
            if self._sending:
                await asyncio.wait(self._sending, timeout=STOPPING_SECONDS)
            for task in (holding, *self._sending):
                task.cancel()
            if self._transport:
                await self._transport.aclose()

    async def _round(self) -> None:
        stirred, now = self._outbox.stirred, time.time()
        wait = SHARED_POLL_SECONDS if isinstance(self._registry.store, SharedStore) else POLL_SECONDS
        stirred.clear()
        try:
            for place, row in enumerate(await self._outbox.claim(now, AT_ONCE - len(self._sending))):
                task = asyncio.create_task(self._serve(row, place * APART_SECONDS))
                self._sending.add(task)
                task.add_done_callback(self._served)
            if due := await self._outbox.next_due(now):
                wait = min(wait, due - time.time())
        except Unavailable:
            await self._wait_for_the_store()
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                await stirred.wait()
        await asyncio.sleep(GATHER_SECONDS)

    async def _wait_for_the_store(self) -> None:
        """And then for other nodes to renew their claims, which may have lapsed through no fault of theirs."""
        while True:
            await asyncio.sleep(SHARED_POLL_SECONDS)
            with suppress(Unavailable):
                await self._outbox.next_due(0)
                return await asyncio.sleep(2 * HOLD_SECONDS)

    def _served(self, task: asyncio.Task[None]) -> None:
        self._sending.discard(task)
        self._outbox.stirred.set()

    async def _keep_holding(self) -> None:
        while True:
            await asyncio.sleep(HOLD_SECONDS)
            with suppress(Unavailable):
                await self._outbox.hold()

    async def _serve(self, row: Pending, after: float) -> None:
        await asyncio.sleep(after)
        try:
            row, settled = await self._attend(row)
        except Exception as error:
            if not isinstance(error, Unavailable | NotFound):
                # Only its kind, as the message may quote an address.
                logger.error("A notification failed at table %s: %s", row.table, type(error).__name__)
            later = time.time() + (15 if isinstance(error, Unavailable) else 300)
            settled = Settled(row.progress, later, later)
        # Giving up here would have the message sent twice.
        while True:
            with suppress(Unavailable):
                return await self._outbox.settle(row, settled)
            await asyncio.sleep(1)

    async def _attend(self, row: Pending) -> tuple[Pending, Settled]:
        was, setup, registry = progress_of(row), setup_of(row.channel), self._registry
        if was.not_before > time.time():
            return row, Settled(row.progress, was.not_before, was.not_before)
        wished = await wishes.read(registry.store, row.table)
        room = await registry.room(row.table, visiting=False)
        # The row and the table must be of one moment, or news that came between them would be told twice.
        if room.table.length != row.length:
            rows = await self._outbox.rows(row.table)
            latest = next((each for each in rows if each.channel == row.channel), row)
            row = replace(row, length=latest.length, news=latest.news)
        if room.table.length != row.length or row.channel not in room.keys.channels:
            return row, Settled(row.progress, 0, 0)
        moment = planning.Moment(room.table, row.news, wished, partial(registry.looks.of, row.table), time.time())
        plan = planning.plan(moment, row.channel.holder, setup, was)
        if plan.message is None:
            # Time in which there was nothing to send does not count towards giving up.
            return row, Settled(msgspec.json.encode(replace(plan.progress, failing_since=0)), plan.due)
        status, retry_after = await self._send(row, setup, plan.message)
        if not 200 <= status < 300:
            return row, _failed(replace(was, noticed=plan.progress.noticed), setup, status, retry_after)
        rest = time.time() + SERVICES[setup.service].pace
        done = replace(plan.progress, tries=0, failing_since=0, status=0, not_before=0)
        return row, Settled(msgspec.json.encode(done), plan.due and max(plan.due, rest), rest)

    async def _send(self, row: Pending, setup: Setup, message: Message) -> tuple[int, float]:
        try:
            # The operator's hosts may have changed since it was set up.
            addresses.service_at(setup.url, self._registry.notify_hosts, push=setup.service == "push")
        except Problem:
            return NOT_ALLOWED, 0
        async with self._preparing:
            self._transport = self._transport or await asyncio.to_thread(_transport)
        from crosscut.notify import calling

        answer = await calling.make(self._transport, await self._call(row, setup, message))
        return answer.status, answer.retry_after

    async def _call(self, row: Pending, setup: Setup, message: Message) -> Call:
        # A table's id grants nothing.
        site, path = setup.site or self._site, f"t/{row.table}"
        if setup.service != "push":
            return SERVICES[setup.service].call(setup.url, message, site and f"{site}/{path}")
        shown = {"title": message.title, "body": PUSH.text(message), "table": path, "seat": row.channel.holder}
        return (await self.signer()).call(setup, shown, site)

    async def signer(self) -> "Signer":
        async with self._preparing:
            if self._signer is None:
                push = await asyncio.to_thread(importlib.import_module, "crosscut.notify.push")
                self._signer = await push.Signer.of(self._registry.store)
            return self._signer


def _transport() -> "httpx.AsyncBaseTransport":
    """Off the event loop, as importing the client and reading its certificates take a while."""
    from crosscut.notify import calling

    return calling.new_transport()


def _failed(was: Progress, setup: Setup, status: int, retry_after: float) -> Settled:
    now = time.time()
    failed = replace(was, tries=was.tries + 1, failing_since=was.failing_since or now, status=status)
    if status in SERVICES[setup.service].final or now - failed.failing_since > GIVE_UP_SECONDS:
        return Settled(msgspec.json.encode(replace(failed, ended=True)), None, None)
    wait = max(retry_after, min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2 ** min(was.tries, 20)))
    failed = replace(failed, not_before=now + retry_after if retry_after else 0)
    return Settled(msgspec.json.encode(failed), now + wait, now + wait)
