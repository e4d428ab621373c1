"""A table that is in use. It orders moves, stores each one, and only then tells those who are watching."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from crosscut import limits
from crosscut.binder.contents import Contents
from crosscut.dice.sources import Dice
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.errors import Invalid, NotFound, Refused, Unavailable
from crosscut.store.base import Conflict, Key, Mark, Store, Write
from crosscut.tables import (
    acting,
    bots,
    chronicle_link,
    clock,
    deadlines,
    keys,
    loading,
    log,
    pictures,
    stirring,
    waits,
    worded,
)
from crosscut.tables.channels import ChannelDraft
from crosscut.tables.draft import INVITE, SCREEN, Draft
from crosscut.tables.events import Prepared
from crosscut.tables.keys import Keyring
from crosscut.tables.memory import no_full_collection
from crosscut.tables.moves import absence, handing, preparing, seating, votes
from crosscut.tables.moves.binder_base import BinderEvent
from crosscut.tables.presence import Presence
from crosscut.tables.rewording import reword
from crosscut.tables.table import Table

logger = logging.getLogger("crosscut")

NO_TABLE = "There is no such table, or you have no seat at it."
NO_INVITE = "That invite does not work. Ask the host for a new one."
RECOUNT_SECONDS = 2.0
BOT_RETRY_SECONDS = 1.0
UNSIGNED_KEPT = 64

# Decides a change, and returns any keys that come with it.
Decision = Callable[[Draft], Sequence[Key] | None]


class Room:
    def __init__(self, id: str, table: Table, held: Keyring, store: Store, dice: Dice, bot_delay: float) -> None:
        self.id = id
        self.table = table
        self.keys = held
        self.deleted = False
        self.presence = Presence()
        self.notify_hosts: frozenset[str] = frozenset()
        self._store = store
        self._dice = dice
        self._bot_delay = bot_delay
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._recounts: asyncio.Task[None] | None = None
        # Anonymous moves are stored with no id, yet a late retry of "resume" must not lift someone's new X-card.
        # So the last few are remembered here alone, by a hash that is salted afresh in each process.
        self._unsigned: deque[int] = deque(maxlen=UNSIGNED_KEPT)

    @property
    def mark(self) -> Mark:
        return Mark(self.table.length, self.keys.keyings)

    def holders(self, secret: str) -> list[str]:
        """The seats, and perhaps the shared screen, that this token or device may be."""
        return self.keys.holders(secret)

    def invite(self, secret: str) -> str | None:
        """The invite, if it has not changed since this token or device was let in."""
        return self.keys.invite(secret)

    def _quiet(self) -> frozenset[SeatId]:
        return self.presence.quiet(self.table.seats)

    def visit(self) -> None:
        was_forsaken, self.presence.used = self.presence.forsaken, time.monotonic()
        if was_forsaken:
            self.wake()

    def idle_for(self) -> float:
        busy = self.presence.watched or self._lock.locked() or (self._bots and not self._bots.done())
        return 0 if busy else time.monotonic() - self.presence.used

    # Changes. Each checks its key again, as the key may have been revoked while the change waited its turn.

    def _check_holds(self, secret: str, seat: SeatId) -> None:
        if seat not in self.holders(secret):
            raise NotFound(NO_TABLE)

    def _check_invite(self, invite: str) -> None:
        if not self.keys.invites(invite):
            raise NotFound(NO_INVITE)

    async def move(
        self,
        seat: SeatId,
        secret: str,
        move_id: str,
        offer_id: str,
        args: Callable[[Offer], Mapping[str, Any]],
        words: str = "",
        voice: str = "",
    ) -> None:
        if not 0 < len(move_id) <= limits.MOVE_ID:
            raise Invalid(f"A move’s id must be 1 to {limits.MOVE_ID} characters.")

        def decide(draft: Draft) -> Sequence[Key]:
            if (seat, move_id) in self.table.move_ids or hash((seat, move_id, offer_id)) in self._unsigned:
                return ()
            self._check_holds(secret, seat)
            draft.channels.digest = keys.digest(secret)
            offer = acting.offer_for(draft, offer_id)
            worded.act(draft, offer, args(offer), words, voice)
            if INVITE not in draft.revokes:
                return chronicle_link.grants(self.id, draft.state, self.keys.held)
            invite = keys.new_secret()
            return keys.key(invite, self.id, INVITE), keys.key(secret, self.id, seat, invite)

        if (await self._change(seat, move_id, decide)).anonymous:
            self._unsigned.append(hash((seat, move_id, offer_id)))

    async def join(self, name: str, secret: str, invite: str) -> SeatId:
        def decide(draft: Draft) -> Sequence[Key]:
            self._check_invite(invite)
            # A form sent twice takes one seat.
            held = self.holders(secret)
            draft.seat = next((seat.id for seat in seating.namesakes(draft.seats, name) if seat.id in held), "")
            if draft.seat:
                return ()
            seating.join(draft, name)
            return (keys.key(secret, self.id, draft.seat, invite),)

        seat = (await self._change("", None, decide)).seat
        self.presence.hear(seat)
        return seat

    async def bring(self, seat: SeatId, secret: str, contents: Contents) -> Contents:
        """Adds cards and lists to a seat's binder, and returns those that it did not have."""
        fresh = await asyncio.to_thread(handing.not_yet_kept, self.table.state.binder, seat, contents)

        def add(part: Sequence[BinderEvent], draft: Draft) -> None:
            self._check_holds(secret, seat)
            handing.add(draft, part)

        for part in handing.in_parts(seat, fresh):
            await self._change(seat, None, partial(add, part))
        return fresh

    async def prepare(
        self, seat: SeatId, secret: str, move_id: str | None, event: Prepared, basis: tuple[int, bool]
    ) -> bool:
        """`basis` is the revision that it was worked out from, and whether play had begun. False if that is past."""
        stands = True

        def decide(draft: Draft) -> None:
            nonlocal stands
            self._check_holds(secret, seat)
            if move_id is None or (seat, move_id) not in self.table.move_ids:
                preparing.check_writer(self.table, seat)
                stands = basis == (self.table.preparation.revision, self.table.match.started)
                if stands and event.edits:
                    preparing.prepare(draft, event)

        await self._change(seat, move_id, decide)
        return stands

    async def tune(self, seat: SeatId, secret: str, change: Callable[[Draft], None]) -> None:
        """Changes where notifications go."""

        def decide(draft: Draft) -> None:
            self._check_holds(secret, seat)
            draft.channels.digest = keys.digest(secret)
            change(draft)

        await self._change(seat, None, decide)

    async def ask_for(self, seat: SeatId, invite: str) -> None:
        """Calls a vote to re-issue a seat, for someone who has only the invite."""

        def decide(draft: Draft) -> None:
            self._check_invite(invite)
            # It is no seat's move, and sets nothing else off.
            draft.anonymous = True
            absence.ask_for(draft, seat)

        await self._change("", None, decide)

    async def sign_out(self, holder: str, secret: str) -> None:
        """This token or device stops being that seat or the shared screen. Its others carry on."""

        def decide(draft: Draft) -> Sequence[Key]:
            draft.revokes.append(holder)
            return self.keys.others(holder, secret)

        await self._change("", None, decide)

    async def admit(self, holder: str, secret: str, by: str, *, alone: bool = False) -> None:
        """Lets another token or device be this seat or the shared screen: with `alone`, in place of all others.

        `by` is a secret that holds the seat already, or for the shared screen the invite.
        """

        def decide(draft: Draft) -> Sequence[Key]:
            if holder == SCREEN:
                self._check_invite(by)
            else:
                self._check_holds(by, holder)
            if holder == SCREEN and draft.state.locked:
                raise Invalid("The table is locked. Ask the host to unlock it.")
            most = limits.SCREENS if holder == SCREEN else limits.DEVICES
            if alone:
                draft.revokes.append(holder)
            elif holder not in self.holders(secret) and sum(key.holder == holder for key in self.keys.held) >= most:
                raise Refused(f"The limit is {most} devices and links for one seat or screen.")
            return (keys.key(secret, self.id, holder, by if holder == SCREEN else self.invite(by)),)

        await self._change("", None, decide)

    async def _change(self, seat: SeatId, move_id: str | None, decide: Decision, *, unprompted: bool = False) -> Draft:
        async with self._lock:
            while not self.deleted:
                draft = Draft(self.table, seat, self._dice, self._quiet())
                draft.unprompted = unprompted
                draft.channels = ChannelDraft(self.keys.channels, self.notify_hosts)
                # What follows by itself from the end of a pause would give away when that was.
                draft.at = None if unprompted and self.table.attendance.resumed else clock.minute()
                grants = decide(draft) or ()
                try:
                    with no_full_collection() if draft.rewording else nullcontext():
                        await self._commit(draft, move_id, grants)
                except Conflict:
                    seen = self.mark
                    await self._catch_up()
                    if self.mark == seen and not self.deleted:
                        raise Unavailable("The server could not save that. Nothing was changed.") from None
                else:
                    return draft
            raise NotFound(NO_TABLE)

    async def _commit(self, draft: Draft, move_id: str | None, grants: Sequence[Key]) -> None:
        table, outcome, bodies, rewrites = self.table, None, list[bytes](), dict[int, bytes]()
        if draft.rewording:
            stored = await self._store.read(self.id)
            if stored is None or stored.mark != self.mark:
                raise Conflict
            table, bodies, rewrites = await asyncio.to_thread(_reworded, draft, stored.commits, move_id)
        elif draft.events:
            acting.follow_through(draft)
            outcome = table.work_out(draft.commit(move_id))
            bodies = [log.checked(table.game, outcome.commit)]
        if bodies or grants or draft.revokes or draft.deletes or draft.channels.changed:
            keyings = self.keys.keyings
            binder = (table if draft.rewording else draft).state.binder
            keeps, drops = await pictures.kept_and_dropped(self._store, self.id, draft, binder)
            more = draft.revokes, grants, draft.deletes, keyings, keeps, drops
            write = Write(self.id, self.table.length, bodies, None, rewrites, *more)
            # A rewording may have erased a name that the note holds.
            if bodies and (draft.rewording or draft.state.post or self.table.state.post):
                write = replace(write, note=waits.note(table.ahead(outcome) if outcome else table))
            if self.keys.channels or draft.channels.changed:
                write = stirring.with_outbox(write, draft.channels, table, outcome)
            await self._store.write(write)
            # Nothing waits from here on, so that no reader finds the keys and the table out of step.
            if outcome:
                table.record(outcome)
            if write.rekeys:
                self.keys = self.keys.after(write)
            self.table, self.deleted = table, draft.deletes
        self.wake()

    # Other writers

    async def catch_up(self, latest: Mark | None) -> None:
        """Given what the store has just said of this table, or nothing if it is gone."""
        if latest != self.mark:
            async with self._lock:
                if latest != self.mark and not self.deleted:
                    await self._catch_up()

    async def _catch_up(self) -> None:
        stored = await self._store.read(self.id, self.table.length)
        if stored and not loading.extend(self.id, self.table, stored) and (stored := await self._store.read(self.id)):
            self.table = await loading.replayed(self.id, stored)
        if stored:
            self.keys = Keyring(stored.keys, stored.mark.keyings, stored.channels)
        self.deleted = stored is None
        self.wake()

    def wake(self) -> None:
        if self.presence.watched:
            asyncio.get_running_loop().call_soon(self.presence.tell)
        if (self._bots is None or self._bots.done()) and not self.deleted and bots.due(self.table):
            self._bots = asyncio.create_task(self._run_bots())
        if self.table.state.votes and (self._recounts is None or self._recounts.done()):
            self._recounts = asyncio.create_task(self._recount())

    # Votes

    async def _recount(self) -> None:
        """A vote stops waiting for the person it is about when they go quiet, and no move marks that moment."""
        while not (self.deleted or self.presence.forsaken) and any(vote.subject for vote in self.table.state.votes):
            await asyncio.sleep(RECOUNT_SECONDS)
            draft = Draft(self.table, "", self._dice, self._quiet())
            if decided := [vote for vote in draft.state.votes if votes.verdict(vote, draft) is not None]:
                with suppress(Unavailable, NotFound):
                    await self._change(decided[0].by, None, acting.count_votes)

    # Bots

    async def keep_deadlines(self) -> None:
        await self._change("", None, deadlines.enforce, unprompted=True)

    def _bots_rest(self) -> bool:
        return self.presence.forsaken and not waits.plays_unwatched(self.table)

    async def _run_bots(self) -> None:
        """Bots that are due move together after one fixed pause, so their timing says nothing of their roles."""
        while not (self.deleted or self._bots_rest()) and (seats := bots.due(self.table)):
            turns = [(seat, self.table.history.count[seat]) for seat in seats]
            await asyncio.sleep(self._bot_delay)
            try:
                for seat, moves in turns:
                    await self._change(seat, None, partial(_bot_move, moves), unprompted=True)
            except Unavailable:
                await asyncio.sleep(BOT_RETRY_SECONDS)
            except Exception:
                if not self.deleted:
                    logger.exception("A bot failed at table %s", self.id)
                return

    def close(self) -> None:
        for task in filter(None, (self._bots, self._recounts)):
            task.cancel()


def _reworded(draft: Draft, bodies: list[bytes], move_id: str | None) -> tuple[Table, list[bytes], dict[int, bytes]]:
    """A new table with the rewording done, the commit that says so, and the commits to overwrite."""
    assert draft.rewording
    commits = log.read(bodies)
    # Or a long log would be in memory three times.
    bodies.clear()
    fresh, changed, event = reword(draft.table, commits, draft.rewording)
    draft.emit(event)
    outcome = fresh.work_out(draft.commit(move_id))
    body = log.checked(fresh.game, outcome.commit)
    fresh.record(outcome)
    return loading.numbered(fresh), [body], {commit.seq: log.encode(commit) for commit in changed}


def _bot_move(moves_so_far: int, draft: Draft) -> None:
    """Does nothing if the seat has moved since the pause began, as it has when another server got there first."""
    if draft.table.history.count[draft.seat] == moves_so_far:
        bots.move(draft)
