"""A grid of exact odds, set out to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from crosscut.lab.charts import round_ticks
from crosscut.lab.grid import Case, Grid
from crosscut.lab.heat import Cell, HeatMap
from crosscut.lab.histogram import percentage, rounded
from crosscut.lab.settings import written

MOST_LINES = 8
_MOST_POINTS = 120
# So much of each end of the likeliest totals is left off a chart, or exploding dice would squash it.
_TAIL = 0.002


def case_name(case: Case) -> str:
    return ", ".join(written(value) if key == "roll" else f"{key}={written(value)}" for key, value in case.at.items())


def fraction(chance: Fraction) -> str:
    """Nothing, when it is too long to read."""
    return str(chance) if chance.denominator < 10**6 else ""


def deviation(case: Case) -> float:
    mean = float(case.odds.mean or 0)
    return sqrt(sum(float(chance) * (total - mean) ** 2 for total, chance in case.odds.outcomes.items()))


def heat_maps(grid: Grid) -> list[HeatMap]:
    """One for each outcome, or one of the means. Of two outcomes, the first says it all."""

    def drawn(title: str, cells: Sequence[Cell], details: str = "") -> HeatMap:
        places = [(written(case.at[grid.axes[0]]), written(case.at[grid.axes[1]])) for case in grid.cases]
        return HeatMap(title, grid.axes[0], grid.axes[1], dict(zip(places, cells, strict=True)), details).upright()

    if grid.of_totals:
        means = [float(case.odds.mean or 0) for case in grid.cases]
        return [drawn("On average", [Cell(mean, f"{mean:,.2f}") for mean in means])]
    maps = []
    for outcome in grid.outcomes[: 1 if len(grid.outcomes) == 2 else None]:
        chances = [case.odds.outcomes.get(outcome, Fraction()) for case in grid.cases]
        cells = [Cell(float(chance), short_percentage(rounded(chance)), fraction(chance)) for chance in chances]
        maps.append(drawn(f"Chance of “{outcome}”", cells, "The exact fractions"))
    return maps


def short_percentage(chance: float) -> str:
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


@dataclass(frozen=True)
class Share:
    text: str
    fraction: str
    # As percentages of a bar.
    start: float
    width: float


def shares(grid: Grid) -> list[tuple[str, list[Share]]]:
    """For each case, every outcome's part of one bar."""
    rows = []
    for case in grid.cases:
        chances = [case.odds.outcomes.get(outcome, Fraction()) for outcome in grid.outcomes]
        starts = accumulate((100 * float(chance) for chance in chances), initial=0.0)
        parts = [
            Share(percentage(rounded(chance)), fraction(chance), round(start, 2), round(100 * float(chance), 2))
            for chance, start in zip(chances, starts, strict=False)
        ]
        rows.append((written(case.at[grid.axes[0]]), parts))
    return rows


@dataclass(frozen=True)
class Overlay:
    """Several rolls on one chart."""

    title: str
    names: list[str]
    totals: list[int]
    # For each roll, a chance at each of `totals`.
    chances: list[list[float]]

    @property
    def ticks(self) -> list[float]:
        tallest = max(map(max, self.chances))
        return [0, 0.25, 0.5, 0.75, 1] if tallest > 0.6 else round_ticks(0, tallest)

    def x(self, total: float) -> float:
        spread = self.totals[-1] - self.totals[0]
        return round(3 + 94 * (total - self.totals[0]) / spread, 2) if spread else 50

    @property
    def marks(self) -> list[int]:
        low, high = self.totals[0], self.totals[-1]
        steps = range(low, high + 1) if high - low < 13 else round_ticks(low, high, 3 if high > 9999 else 6)
        return [int(total) for total in steps if low <= total <= high]

    @property
    def lines(self) -> list[list[tuple[float, float]]]:
        top = self.ticks[-1]
        heights = ([round(100 - 100 * chance / top, 2) for chance in each] for each in self.chances)
        return [list(zip(map(self.x, self.totals), each, strict=True)) for each in heights]


def _at_least(chances: dict[int, float], totals: Sequence[int]) -> list[float]:
    left, found, above = list(chances.items()), [], 0.0
    for total in reversed(totals):
        while left and left[-1][0] >= total:
            above += left.pop()[1]
        found.append(min(above, 1 - 1e-12) if left else 1.0)
    return found[::-1]


def _likely(chances: dict[int, float]) -> list[int]:
    below = accumulate(chances.values())
    return [t for (t, chance), n in zip(chances.items(), below, strict=True) if n > _TAIL and n - chance < 1 - _TAIL]


def overlays(grid: Grid) -> list[Overlay]:
    if len(grid.cases) > MOST_LINES:
        return []
    each = [{total: rounded(chance) for total, chance in case.odds.outcomes.items()} for case in grid.cases]
    totals = grid.outcomes
    if len(totals) > 30:
        low, high = min(_likely(one)[0] for one in each), max(_likely(one)[-1] for one in each)
        totals = [total for total in totals if low <= total <= high]
    names, every = list(map(case_name, grid.cases)), -(-len(totals) // _MOST_POINTS)
    totals = totals[::every]
    exactly = Overlay("Chance of each total", names, totals, [[one.get(t, 0) for t in totals] for one in each])
    at_least = Overlay("Chance of at least that total", names, totals, [_at_least(one, totals) for one in each])
    # With totals skipped, only the second is still a fair picture.
    return [exactly, at_least] if every == 1 else [at_least]
