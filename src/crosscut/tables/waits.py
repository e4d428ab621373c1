"""Whom a table waits for, as the store keeps it beside the log, and when the table next needs to be woken."""

import msgspec
from msgspec import Struct

from crosscut.engine.seats import BOT, SeatId
from crosscut.engine.text import shortened
from crosscut.store.base import Note
from crosscut.tables import bots, deadlines, menu
from crosscut.tables.clock import Minute
from crosscut.tables.moves import votes
from crosscut.tables.table import Table

# A time to wake that is always past. The true time could be that of a safety move.
AT_ONCE = 1
# By post, the server makes at most this many moves in a row with nobody about. Some games would never end.
MOST_UNATTENDED = 300


class Wait(Struct, frozen=True, array_like=True, omit_defaults=True):
    seat: SeatId
    name: str
    to: str
    due: Minute | None = None


class Summary(Struct, frozen=True, omit_defaults=True):
    """All of it is public at its table."""

    waits: tuple[Wait, ...] = ()
    paused: bool = False
    over: bool = False


def summary(table: Table) -> Summary:
    """Names the people whose move it is: a stand-in, and not the seat that they play, and never a bot."""
    state, seats = table.state, table.seats
    if state.pause or table.match.over:
        return Summary(paused=not table.match.over, over=table.match.over)
    waits: dict[SeatId, Wait] = {}
    for vote in state.votes:
        for id in sorted(votes.voters(vote, seats) - vote.yes - vote.no):
            waits.setdefault(id, Wait(id, seats.name(id), "answer a vote"))
    due, unasked = (deadlines.deadlines(table), bots.due(table)) if state.post else ({}, ())
    for each in menu.waiting(table):
        seat = seats[each.seat]
        if not (seat.automated or seat.id in unasked):
            id = seat.id if seat.lent_to in (None, BOT) else seat.lent_to or ""
            to = each.to if id == seat.id else f"{each.to} (for {seat.name})"
            waits.setdefault(id, Wait(id, seats.name(id), shortened(to, 160), due.get(seat.id)))
    return Summary(tuple(waits.values()))


def decode(stored: bytes) -> Summary | None:
    try:
        return msgspec.json.decode(stored, type=Summary)
    except msgspec.DecodeError:
        return None


def plays_unwatched(table: Table) -> bool:
    return table.state.post is not None and table.attendance.unattended < MOST_UNATTENDED


def _wake(table: Table) -> int | None:
    if not plays_unwatched(table):
        return None
    return AT_ONCE if bots.due(table) else 60 * min(deadlines.deadlines(table).values(), default=0) or None


def note(table: Table) -> Note:
    return Note(table.length, msgspec.json.encode(summary(table)), _wake(table))
