"""Batches of games played by bots, here or on several cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random

from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.step import Step
from crosscut.errors import Unavailable
from crosscut.lab.plan import Plan
from crosscut.lab.tally import Tally

# A game still going after this many moves counts as unfinished.
MOST_MOVES = 50_000
# Fixed, and merged in order, so that sums round the same way at any number of jobs.
BATCH = 10


@dataclass
class Totals:
    games: int = 0
    moves: int = 0
    unfinished: int = 0
    tallies: defaultdict[str, Tally] = field(default_factory=partial(defaultdict, Tally))

    def merge(self, other: "Totals") -> None:
        self.games += other.games
        self.moves += other.moves
        self.unfinished += other.unfinished
        for name, tally in other.tallies.items():
            self.tallies[name].merge(tally)


def play(plan: Plan, seed: int, numbers: range) -> Totals:
    """Each game has dice of its own, so it goes the same way wherever it is played."""
    game, totals = plan.rules, Totals(games=len(numbers))
    lobby = match.seated(game, plan.options, plan.pack, plan.names, SeededDice(0))
    for number in numbers:
        dice, random = SeededDice(f"dice {seed} {number}"), Random(f"bots {seed} {number}")
        match.start(game, first := Step(lobby.state, lobby.seat, dice))
        state, policy = first.state, game.policy(plan.bots, plan.bot_settings)
        for step in islice(match.play_out(game, state, policy, dice, random), MOST_MOVES):
            state = step.state
            totals.moves += 1
        if not state.over:
            totals.unfinished += 1
            continue
        for name, value in game.metrics(state).items():
            totals.tallies[name].add(float(value))
    return totals


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


# Sent to each worker once: a pack is too large to send with every batch.
_plan: Plan


def _start_worker(plan: Plan) -> None:
    global _plan
    _plan = plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(seed: int, numbers: range) -> Totals:
    return play(_plan, seed, numbers)


def batches(plan: Plan, seed: int, count: int, jobs: int) -> Generator[Totals, None, None]:
    """In order, and with only a few in hand at once."""
    shares = (range(start, min(start + BATCH, count)) for start in range(0, count, BATCH))
    jobs = min(jobs, count // BATCH)
    if jobs <= 1:
        yield from (play(plan, seed, numbers) for numbers in shares)
        return
    # Forking starts at once and needs no `__main__` guard, but is safe only on Linux and with no other thread.
    forks = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork" if forks else "spawn"), _start_worker, (plan,))
    pending: deque[Future[Totals]] = deque()
    try:
        for numbers in shares:
            pending.append(pool.submit(_play_in_worker, seed, numbers))
            if len(pending) > 4 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise Unavailable("A worker stopped before its games were played. Try again with fewer jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)
