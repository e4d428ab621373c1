"""One simulation or a sweep of them, set out for people and for spreadsheets."""

import csv
import io
import shlex
from dataclasses import asdict, dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from crosscut.engine.game import AnyGame
from crosscut.games import named
from crosscut.lab.settings import written
from crosscut.lab.simulation import Simulation

CAVEAT = "These figures measure the bots as much as the game. People bluff, bargain and play for the story."


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    text = written(value)
    is_number = isinstance(value, int | float)
    return f"'{text}" if not is_number and text.lstrip().startswith(("=", "+", "-", "@")) else text


@dataclass(frozen=True)
class Study:
    runs: tuple[Simulation, ...]
    # The key that differs from run to run, in a sweep.
    swept: str = ""
    pack_file: str = ""
    # The second key, in a sweep of two.
    crossed: str = ""
    # When it is not the built-in one.
    pack: Any = None

    @cached_property
    def game(self) -> AnyGame:
        game = named(self.runs[0].game)
        return game if self.pack is None else game.for_pack(self.pack)

    @property
    def keys(self) -> list[str]:
        return [key for key in (self.swept, self.crossed) if key]

    @property
    def metrics(self) -> dict[str, str]:
        """The label of each metric that applied to any game."""
        labels = self.game.metric_labels
        return {name: label for name, label in labels.items() if any(name in run.metrics for run in self.runs)}

    def setup(self, run: Simulation) -> dict[str, Any]:
        return {"seats": run.seats, "bots": run.bots, **run.settings}

    @property
    def held(self) -> dict[str, str]:
        """What every run had in common."""
        return {key: written(value) for key, value in self.setup(self.runs[0]).items() if key not in self.keys}

    @property
    def values(self) -> list[str]:
        return [written(self.setup(run)[self.swept]) for run in self.runs] if self.swept else []

    def values_of(self, key: str) -> list[str]:
        return list(dict.fromkeys(written(self.setup(run)[key]) for run in self.runs))

    @cached_property
    def _shares(self) -> set[str]:
        beyond = {name for run in self.runs for name, each in run.metrics.items() if each.low < 0 or each.high > 1}
        return {name for name, label in self.game.metric_labels.items() if "share" in label.lower().split()} - beyond

    def is_share(self, metric: str) -> bool:
        return metric in self._shares

    def figure(self, metric: str, value: float) -> str:
        return f"{value:.1%}" if self.is_share(metric) else f"{value:,.2f}"

    def interval(self, run: Simulation, metric: str) -> str:
        """Nothing, when a single game gives no idea of the spread."""
        found = run.metrics[metric]
        if run.samples[metric] == 1:
            return ""
        return f"{self.figure(metric, found.low)} to {self.figure(metric, found.high)}"

    @property
    def command(self) -> str:
        """The command that gives these figures again."""
        first, held = self.runs[0], self.held
        flags = {key: held.pop(key, "") for key in ("seats", "bots")}
        flags |= {"games": str(first.games), "seed": str(first.seed), "pack": self.pack_file}
        sweeps = [("sweep", f"{key}={','.join(self.values_of(key))}") for key in self.keys]
        words = ["crosscut", "simulate", first.game, *(f"{key}={value}" for key, value in held.items())]
        given = [(key, value) for key, value in (*flags.items(), *sweeps) if value]
        return shlex.join(words + [word for key, value in given for word in (f"--{key}", value)])

    def as_json(self) -> dict[str, Any]:
        if not self.swept:
            return asdict(self.runs[0])
        value = itemgetter(*self.keys)
        runs = [{"value": value(self.setup(run)), **asdict(run)} for run in self.runs]
        totals = {key: sum(run[key] for run in runs) for key in ("games", "moves", "seconds", "unfinished")}
        return {"sweep": self.keys if self.crossed else self.swept, **totals, "runs": runs}

    def as_csv(self) -> str:
        """One row for each metric of each run, with all that is needed to run it again."""
        out = io.StringIO()
        rows, keys = csv.writer(out, lineterminator="\n"), list(self.setup(self.runs[0]))
        rows.writerow(["game", *keys, "seed", "games", "unfinished", "metric", "mean", "low", "high", "samples"])
        for run in self.runs:
            setup = [run.game, *(self.setup(run).get(key) for key in keys), run.seed, run.games, run.unfinished]
            for name, each in run.metrics.items():
                rows.writerow(map(_cell, [*setup, name, each.mean, each.low, each.high, run.samples[name]]))
        return out.getvalue()
