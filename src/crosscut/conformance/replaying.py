"""Checks that replay shows a seat what it saw at the time, and nothing else."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from crosscut.conformance.playing import Trial, require, wander
from crosscut.conformance.sitting import Sitting
from crosscut.engine.seats import SeatId
from crosscut.tables import menu, replay
from crosscut.tables.replay import Moment

_MOVES = 100


def moments(table: Sitting, viewer: SeatId | None) -> Iterator[Moment]:
    for step in range(1, replay.place(table.table, viewer, viewer, None, None).steps + 1):
        at = replay.place(table.table, viewer, viewer, None, step)
        start = table.table.past.start_for(at.seq)
        yield replay.moment(table.table, viewer, viewer, at, start, table.commits[start.length : at.seq + 1])


def as_seen(trial: Trial) -> str:
    """Replay shows each seat the board that it saw."""
    table, boards = trial.table(seed=2), 0
    viewers, seen = (None, *table.seats), dict[tuple[int, SeatId | None], str]()
    for _ in islice(wander(table, Random(6), meddling=0.3), _MOVES):
        # As text, or a state that was changed in place would equal itself.
        seen |= {(table.table.length - 1, viewer): repr(menu.view(table.table, viewer)) for viewer in viewers}
    for viewer in viewers:
        for moment in moments(table, viewer):
            if board := seen.get((moment.place.seq, viewer)):
                require(repr(moment.board) == board, f"Step {moment.place.step} shows another board than was seen.")
                boards += 1
    return f"{boards:,} boards"
