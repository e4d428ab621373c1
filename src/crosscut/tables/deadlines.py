"""How long each seat has been waited for at a table that plays by post.

Only what the whole table can see starts or stops a clock, so no clock gives away a secret or a hidden move.
"""

from crosscut.engine.seats import SeatId
from crosscut.tables import menu
from crosscut.tables.clock import Minute
from crosscut.tables.draft import Draft
from crosscut.tables.moves.by_post import DeadlineMissed, WaitsChanged
from crosscut.tables.table import Setting, Table

# After this many in a row, with nobody seen at the table, bots stop playing the game on for an empty room.
MOST_MISSED = 6


def keep_time(draft: Draft) -> None:
    """The last step of every commit."""
    post, table = draft.state.post, draft.table
    if post is None or draft.state.pause or not draft.match.started:
        return
    before = menu.waiting(table) if table.match.started else ()
    now = menu.waiting_in(Setting(draft.game, draft.state, draft.seats, draft.match), draft.match)
    if list(now) == list(before) and not any(line.reaches(None) for line in table.work_out(draft.commit(None)).lines):
        return
    mover = draft.seat if draft.match is not table.match or draft.state.awaited != table.state.awaited else None
    tasks = {each.seat: each for each in reversed(now) if not draft.seats[each.seat].automated}
    # A bot sees out one visit. Once the table asks someone new, a late person has as long as they do.
    moved_on = not {each.seat for each in now} <= {each.seat for each in before}
    late = {seat: left - (seat == mover) for seat, left in post.late.items() if seat in tasks and not moved_on}
    late = {seat: left for seat, left in late.items() if left > 0 and (draft.unprompted or seat != draft.seat)}
    since = {}
    for seat, task in tasks.items():
        goes_on = seat != mover and task in before and (seat in late or seat not in post.late)
        if (began := post.since.get(seat, draft.at) if goes_on else draft.at) is not None:
            since[seat] = began
    event = WaitsChanged(since, late, post.missed if draft.unprompted else 0)
    if event != WaitsChanged(post.since, post.late, post.missed):
        draft.emit(event)


def deadlines(table: Table) -> dict[SeatId, Minute]:
    """For each seat whose clock is running, the minute at which it is late."""
    post = table.state.post
    if post is None or not post.hours or table.state.pause or post.missed >= MOST_MISSED:
        return {}
    # A wait may have begun at the very end of its minute.
    return {seat: since + 1 + 60 * post.hours for seat, since in post.since.items() if seat not in post.late}


def enforce(draft: Draft) -> None:
    due = deadlines(draft.table)
    if late := tuple(seat.id for seat in draft.seats.ever if draft.at and due.get(seat.id, draft.at + 1) <= draft.at):
        draft.seat = late[0]
        draft.emit(DeadlineMissed(late))
