"""Real tables set against the bots' forecasts for them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Literal

from crosscut.engine.text import capitalised, percent
from crosscut.lab.forecast import Forecast, Record

# With fewer of the bots' games than this, nothing is called usual or unusual.
FEWEST = 10
# The share of the bots' games, at either end, that is not usual.
TAIL = 0.1
_DRAWS = 2000

Pair = tuple[Record, Forecast]
# "chance" is of something that either happens in a game or does not.
Kind = Literal["chance", "share", "number"]


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    kind: Kind
    # Means: over the tables that it applies to, and over the bots' games for those tables.
    real: float
    forecast: float
    tables: int
    # What the bots give for as many tables, lowest first.
    spread: tuple[float, ...]

    @property
    def low(self) -> float:
        return self.spread[int(len(self.spread) * TAIL)]

    @property
    def high(self) -> float:
        return self.spread[-1 - int(len(self.spread) * TAIL)]

    @property
    def below(self) -> float:
        return sum(value < self.real - 1e-9 for value in self.spread) / len(self.spread)

    @property
    def above(self) -> float:
        return sum(value > self.real + 1e-9 for value in self.spread) / len(self.spread)

    @property
    def verdict(self) -> Literal["low", "usual", "high"]:
        return "high" if self.below > 1 - TAIL else "low" if self.above > 1 - TAIL else "usual"

    def figure(self, value: float) -> str:
        if self.kind != "number":
            return percent(value)
        return f"{round(value, 0 if abs(value) >= 100 else 1) + 0:,.1f}".removesuffix(".0").replace("-", "−")

    @property
    def real_text(self) -> str:
        if self.kind != "chance":
            return self.figure(self.real)
        return f"{round(self.real * self.tables)} of {self.tables}" if self.tables > 1 else "Yes" if self.real else "No"

    @property
    def usual_text(self) -> str:
        return " to ".join(dict.fromkeys((self.figure(self.low), self.figure(self.high))))


@dataclass(frozen=True)
class Die:
    sides: int
    faces: Mapping[int, int]

    @property
    def count(self) -> int:
        return sum(self.faces.values())

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.faces.items()) / self.count

    @property
    def fair(self) -> float:
        return (self.sides + 1) / 2


@dataclass(frozen=True)
class Comparison:
    tables: int
    # The bots' games that ended, and those that were given up.
    games: int
    unfinished: int
    metrics: tuple[Measure, ...]
    length: Measure | None
    moves: tuple[Measure, ...]
    luck: Measure | None
    # The most rolled first.
    dice: tuple[Die, ...]


def _measure(
    pairs: Sequence[Pair], name: str, label: str, read: Callable[[Record], float | None], share: bool = False
) -> Measure | None:
    real, columns = [], []
    for record, forecast in pairs:
        column = [value for value in map(read, forecast.records) if value is not None]
        if (value := read(record)) is not None and len(column) >= FEWEST:
            real.append(value)
            columns.append(column)
    if not real:
        return None
    values, random = {*real, *(value for column in columns for value in column)}, Random(0)
    kind: Kind = "number"
    if share and min(values) >= 0 and max(values) <= 1:
        kind = "chance" if values <= {0, 1} else "share"
    # Each table has a forecast of its own, so one draw takes a game from each.
    spread = columns[0] if len(real) == 1 else [fmean([random.choice(c) for c in columns]) for _ in range(_DRAWS)]
    return Measure(name, label, kind, fmean(real), fmean(map(fmean, columns)), len(real), tuple(sorted(spread)))


def _metric(pairs: Sequence[Pair], name: str, label: str) -> Measure | None:
    # What follows in brackets is advice for a designer.
    plain = capitalised(re.sub(r"^(?:The s|S)hare of | \([^()]*\)$", "", label))
    shown = [pair for pair in pairs if name not in pair[1].hidden]
    return _measure(shown, name, plain, lambda record: record.metrics.get(name), "share" in label.lower().split())


def _move(pairs: Sequence[Pair], name: str) -> Measure | None:
    return _measure(pairs, name, name, lambda record: record.moves[name])


def compared(labels: Mapping[str, str], pairs: Sequence[Pair]) -> Comparison:
    forecasts = {id(forecast): forecast for _, forecast in pairs}.values()
    counted = [pair for pair in pairs if pair[0].counted]
    names = {name for record, _ in counted for name in record.moves}
    names |= {name for _, forecast in counted for record in forecast.records for name in record.moves}
    moves = filter(None, (_move(counted, name) for name in names))
    rolled = sum((record.dice for record, _ in pairs), Counter())
    dice = [
        Die(sides, {face: count for (of, face), count in sorted(rolled.items()) if of == sides})
        for sides in sorted({sides for sides, _ in rolled})
    ]
    return Comparison(
        len(pairs),
        sum(len(forecast.records) for forecast in forecasts),
        sum(forecast.unfinished for forecast in forecasts),
        tuple(filter(None, (_metric(pairs, name, label) for name, label in labels.items()))),
        _measure(counted, "moves", "Moves made in the open", lambda record: record.moves.total()),
        tuple(sorted(moves, key=lambda move: (-move.real, -move.forecast, move.name))),
        _measure(pairs, "luck", "How high the dice ran", lambda record: record.luck),
        tuple(sorted(dice, key=lambda die: -die.count)),
    )
