"""Playtests: many games played by bots, and what they measured."""

import os
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.fields import Number
from crosscut.engine.game import AnyGame
from crosscut.errors import Invalid
from crosscut.games import GAMES, named
from crosscut.lab import playouts
from crosscut.lab.plan import Plan, plan
from crosscut.lab.tally import Estimate

GAMES_PLAYED = Number("games", "Games", 1, 1_000_000_000, 1000)
SEED = Number("seed", "Seed", 0, 2**53, optional=True)
JOBS = Number("jobs", "Jobs", 1, 60, optional=True)


@dataclass(frozen=True)
class Simulation:
    game: str
    seats: int
    bots: str
    seed: int
    # Every option and bot setting, and any of the pack's numbers that were changed.
    settings: Mapping[str, Any]
    games: int
    moves: int
    seconds: float
    # Games that were stopped for going on too long. They count towards no metric.
    unfinished: int
    metrics: Mapping[str, Estimate]
    # How many games each metric applied to.
    samples: Mapping[str, int]


def chosen_seed(seed: int | None) -> int:
    checked = SEED.check(seed)
    return secrets.randbelow(1_000_000) if checked is None else checked


def pack_at(path: str | os.PathLike[str], likely: str = "") -> tuple[AnyGame, Any]:
    with Path(path).open("rb") as file:
        saved = file.read(limits.PACK_BYTES + 1)
    # Reading it as any game's loads them all.
    with suppress(Invalid):
        if likely in GAMES:
            return packs.read(saved, {likely: GAMES[likely]})
    return packs.read(saved, GAMES)


def read_pack(game: str, path: str | os.PathLike[str] | None) -> Any:
    if path is None:
        return None
    owner, pack = pack_at(path, game)
    if owner is not named(game):
        raise Invalid(f"That pack is for {owner.name}, not {named(game).name}.")
    return pack


def run(
    plan: Plan, games: int, seed: int, jobs: int | None = None, progress: Callable[[int], None] | None = None
) -> Simulation:
    """`progress` hears how many more games have been played."""
    GAMES_PLAYED.check(games)
    jobs = JOBS.check(jobs) or min(playouts.cores(), JOBS.max)
    began, totals = time.perf_counter(), playouts.Totals()
    with closing(playouts.batches(plan, seed, games, jobs)) as batches:
        for batch in batches:
            totals.merge(batch)
            if progress:
                progress(batch.games)
    tallies = {name: totals.tallies[name] for name in plan.rules.metric_labels if name in totals.tallies}
    return Simulation(
        plan.game,
        plan.seats,
        plan.bots,
        seed,
        plan.settings,
        totals.games,
        totals.moves,
        time.perf_counter() - began,
        totals.unfinished,
        {name: tally.estimate() for name, tally in tallies.items()},
        {name: tally.count for name, tally in tallies.items()},
    )


def simulate(
    game: str,
    /,
    *,
    seats: int | None = None,
    bots: str = "sensible",
    games: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    pack: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Simulation:
    """Plays a game many times with bots. The same seed gives the same metrics at any number of jobs."""
    return run(plan(game, settings, seats, bots, read_pack(game, pack)), games, chosen_seed(seed), jobs)
