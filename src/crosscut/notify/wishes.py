"""What each seat wants to hear and when, and how long the table waits before a reminder."""

import re
from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import Literal, get_args
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from crosscut.engine.seats import SeatId
from crosscut.errors import Invalid
from crosscut.store.base import Store

Kind = Literal["turn", "reminder", "whisper", "card"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# In hours. 0 is never.
REMINDERS = {0: "Never", 1: "An hour", 4: "4 hours", 12: "12 hours", 24: "A day", 48: "2 days", 168: "A week"}

_SEAT, _REMINDER = "hears ", "reminder"
_MENTION = re.compile(r"[0-9]{17,20}|[UW][A-Z0-9]{8,14}")


class QuietHours(Struct, frozen=True):
    start: time
    end: time
    zone: str

    def lifts(self, now: float) -> float:
        """`now`, or else when these hours end."""
        local = datetime.fromtimestamp(now, ZoneInfo(self.zone))
        after, before = local.time() >= self.start, local.time() < self.end
        if not (after and before if self.start < self.end else after or before):
            return now
        day = local.date() if before else local.date() + timedelta(days=1)
        # On the night that clocks go back, the end may come round twice.
        return datetime.combine(day, self.end.replace(fold=local.fold), local.tzinfo).timestamp()


class SeatWishes(Struct, frozen=True, omit_defaults=True):
    muted: frozenset[Kind] = frozenset()
    quiet: QuietHours | None = None
    # The seat's own id on Discord or Slack, for the table's channel to mention.
    mention: str = ""

    def awake(self, now: float) -> float:
        return self.quiet.lifts(now) if self.quiet else now


class Wishes(Struct, frozen=True):
    seats: Mapping[SeatId, SeatWishes] = {}
    reminder_hours: int = 24

    def of(self, seat: SeatId) -> SeatWishes:
        return self.seats.get(seat) or SeatWishes()


def quiet_hours(start: str, end: str, zone: str) -> QuietHours:
    if not all(re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9](:00)?", each) for each in (start, end)):
        raise Invalid("Give quiet hours a start and an end, such as 22:00 and 08:00.")
    if start[:5] == end[:5]:
        raise Invalid("Quiet hours must end at another time than they start.")
    try:
        ZoneInfo(zone if re.fullmatch(r"[\w+/-]{1,64}", zone, re.ASCII) else "unknown")
    except (KeyError, ValueError, OSError):
        raise Invalid("This server does not know your time zone, so it cannot keep quiet hours.") from None
    return QuietHours(time.fromisoformat(start), time.fromisoformat(end), zone)


def mention(typed: str) -> str:
    id = typed.strip().removeprefix("<@").removesuffix(">")
    if id and not _MENTION.fullmatch(id):
        raise Invalid("That is not an ID. Discord’s are 17 to 20 digits, and Slack’s look like U024BE7LH.")
    return id


async def read(store: Store, table: str) -> Wishes:
    kept = await store.settings(table)
    seats = {
        name.removeprefix(_SEAT): msgspec.json.decode(body, type=SeatWishes)
        for name, body in kept.items()
        if name.startswith(_SEAT)
    }
    return Wishes(seats, int(kept[_REMINDER])) if _REMINDER in kept else Wishes(seats)


async def keep(store: Store, table: str, seat: SeatId, wishes: SeatWishes) -> None:
    await store.put_setting(table, _SEAT + seat, msgspec.json.encode(wishes))


async def keep_reminder(store: Store, table: str, hours: str) -> None:
    if hours not in map(str, REMINDERS):
        raise Invalid("Choose one of the waits that are offered.")
    await store.put_setting(table, _REMINDER, hours.encode())
