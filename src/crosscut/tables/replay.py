"""Stepping through a table's past, on one seat's board. A step is a commit that the seat made or heard of."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.errors import NotFound
from crosscut.store.base import Store
from crosscut.tables import log
from crosscut.tables.events import Commit
from crosscut.tables.past import Checkpoint
from crosscut.tables.room import NO_TABLE
from crosscut.tables.table import Table


class Place(Struct, frozen=True):
    seq: int
    step: int
    steps: int
    # The viewer's own lines in this step are those after the first number, up to the second.
    lines: tuple[int, int]


class Moment(Struct, frozen=True):
    place: Place
    # The game's view, or nothing before the start.
    board: Any
    # On a board that someone has opened, what the game told them and not the viewer.
    overheard: tuple[Line, ...]


def boards(table: Table, viewer: SeatId | None) -> list[SeatId]:
    """Those that others have opened."""
    return [seat.id for seat in table.seats.ever if seat.id in table.state.open_boards and seat.id != viewer]


def place(table: Table, viewer: SeatId | None, whose: SeatId | None, line: int | None, step: int | None) -> Place:
    """By one of the viewer's lines, or by a step's number. With neither, the start of the game."""
    # Copies, as this runs in a thread while play goes on.
    entries, played = table.journal.entries.copy(), table.past.played.copy()
    own = [entry.seq for entry in entries if entry.line.reaches(viewer)]
    known = {seq for seq, owner in played.items() if owner and owner == whose}
    if whose != viewer:
        known |= {entry.seq for entry in entries if entry.seq in played and entry.line.reaches(whose)}
    steps = sorted(known.union(own))
    if line is not None:
        if not 1 <= line <= len(own):
            raise NotFound(f"There is no such line. Your journal runs from 1 to {len(own):,}.")
        step = bisect_left(steps, own[line - 1]) + 1
    elif step is None:
        step = bisect_left(steps, table.past.started) + 1
    elif not 1 <= step <= len(steps):
        raise NotFound(f"There is no such step. They run from 1 to {len(steps):,}.")
    seq = steps[step - 1]
    return Place(seq, step, len(steps), (bisect_left(own, seq), bisect_right(own, seq)))


def moment(
    table: Table,
    viewer: SeatId | None,
    whose: SeatId | None,
    at: Place,
    start: Checkpoint,
    commits: Iterable[Commit[Event]],
) -> Moment:
    match, told = table.past.after(start, commits, at.seq)
    # Before someone came, they get what the shared screen had.
    board = table.game.view(match, whose if whose in match.seats.names else None) if match.started else None
    return Moment(at, board, tuple(line for line in told if line.reaches(whose) and not line.reaches(viewer)))


async def stepped(
    store: Store, id: str, table: Table, viewer: SeatId | None, seat: SeatId | None, line: int | None, step: int | None
) -> Moment:
    """On the viewer's own board, unless `seat` names one that has been opened."""
    whose = seat or viewer
    if whose != viewer and whose not in table.state.open_boards:
        raise NotFound("That board has not been opened.")
    at = await asyncio.to_thread(place, table, viewer, whose, line, step)
    start = table.past.start_for(at.seq)
    bodies = await store.between(id, start.length, at.seq + 1)
    if len(bodies) != at.seq + 1 - start.length:
        raise NotFound(NO_TABLE)
    return await asyncio.to_thread(lambda: moment(table, viewer, whose, at, start, log.decode(table.game, bodies)))
