"""Keeping the Lab's work within its time, by trying a little of it first."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import TypeVar

from crosscut import limits
from crosscut.errors import Invalid
from crosscut.lab import playouts
from crosscut.lab.plan import Plan

T = TypeVar("T")
R = TypeVar("R")

_TRIAL_SECONDS = 0.3
# When nobody says how many games to play.
_USUAL_SECONDS = 5
_USUAL_GAMES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 2000)


def _too_long(advice: str) -> Invalid:
    return Invalid(f"That would take over {limits.LAB_SECONDS} seconds, which is the limit here. {advice}")


def each_in_time(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Starts from the last, which is usually the largest, and refuses as soon as the pace is too slow."""
    began, done = process_time(), list[R]()
    for item in reversed(items):
        if done and (process_time() - began) / len(done) * len(items) > limits.LAB_SECONDS:
            raise _too_long("Compare fewer or smaller values.")
        done.append(work(item))
    return done[::-1]


def _pace(plan: Plan, seconds: float) -> tuple[float, float]:
    """Seconds for the first game, in which bots may have to prepare, and for each one after."""
    began = process_time()
    playouts.play(plan, 0, range(1))
    first = process_time() - began
    played = 0
    while not played or process_time() - began - first < seconds:
        played += 1
        playouts.play(plan, 0, range(played, played + 1))
    return first, (process_time() - began - first) / played


def games_in_time(plans: Sequence[Plan], wanted: int | None) -> int:
    paces = each_in_time(lambda plan: _pace(plan, _TRIAL_SECONDS / len(plans)), plans)
    preparing, each = sum(first for first, _ in paces), sum(later for _, later in paces)
    most = max(1, int((limits.LAB_SECONDS - preparing) / each))
    if wanted is None:
        return max(games for games in _USUAL_GAMES if games <= max(1, min(most, _USUAL_SECONDS / each)))
    if wanted > most:
        # A little under, so that the next trial does not refuse the number that this one advised.
        advised = max(1, int(float(f"{most * 0.75:.2g}")))
        raise _too_long(f"Try {advised:,} games, or use crosscut simulate on the command line.")
    return wanted
