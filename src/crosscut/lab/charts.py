"""Figures, with every position as a percentage, so that one drawing fits a phone and a printed page."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from crosscut.lab.forms import playtest_form
from crosscut.lab.heat import Cell, HeatMap
from crosscut.lab.study import Study

_MOST_LABELS = 7


def round_ticks(low: float, high: float, about: int = 4) -> list[float]:
    rough = max(high - low, 0.001) / about
    step = next(n for n in (m * 10 ** floor(log10(rough)) for m in (1, 2, 5, 10)) if n >= rough)
    first = floor(low / step)
    return [n * step for n in range(first, max(ceil(high / step), first + 1) + 1)]


@dataclass(frozen=True)
class Point:
    label: str
    value: float
    text: str
    # The 95% interval, when the value is an estimate.
    interval: tuple[float, float] | None = None
    interval_text: str = ""
    # Its place along the bottom, when what varies is a number.
    at: float | None = None


@dataclass(frozen=True)
class Figure:
    title: str
    across: str
    points: Sequence[Point]
    share: bool
    heading: str = "Mean"

    @property
    def is_line(self) -> bool:
        places = {point.at for point in self.points}
        return None not in places and len(places) > 2

    @property
    def ticks(self) -> list[float]:
        """Round numbers that cover every point, and zero."""
        values = [0, *(value for point in self.points for value in point.interval or (point.value,))]
        low, high = min(values), max(values)
        if self.share and (high > 0.5 or not self.is_line):
            return [0, 0.25, 0.5, 0.75, 1]
        return round_ticks(low, high)

    def tick_text(self, tick: float) -> str:
        return f"{tick * 100:g}%" if self.share else f"{tick:,g}"

    def along(self, value: float) -> float:
        ticks = self.ticks
        return round(100 * (value - ticks[0]) / (ticks[-1] - ticks[0]), 2)

    def y(self, value: float) -> str:
        return f"{100 - self.along(value):.2f}%"

    @property
    def placed(self) -> list[tuple[str, Point, bool]]:
        """From left to right: each point's position, and whether there is room to label it."""
        points = sorted(self.points, key=lambda point: point.at or 0)
        first, last = points[0].at or 0, points[-1].at or 0
        placed, labelled = [], -100.0
        for point in points:
            x = 4 + 92 * ((point.at or 0) - first) / (last - first)
            has_room = x - labelled >= 92 / _MOST_LABELS - 2
            labelled = x if has_room else labelled
            placed.append((f"{x:.2f}%", point, has_room))
        return placed


def place(value: object) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def study_figures(study: Study) -> list[Figure]:
    """One for each metric."""
    form, figures = playtest_form(study.game, study.pack), []
    for metric, title in study.metrics.items():
        points = []
        for run in study.runs:
            if found := run.metrics.get(metric):
                value, spread = study.setup(run).get(study.swept), study.interval(run, metric)
                label, text = form.in_words(study.swept, value), study.figure(metric, found.mean)
                interval = (found.low, found.high) if spread else None
                points.append(Point(label, found.mean, text, interval, spread, place(value)))
        figures.append(Figure(title, form.label(study.swept), points, study.is_share(metric)))
    return figures


def study_maps(study: Study) -> list[HeatMap]:
    """One for each metric of a sweep of two keys."""
    form, maps = playtest_form(study.game, study.pack), []
    for metric, title in study.metrics.items():
        cells = {}
        for run in study.runs:
            if found := run.metrics.get(metric):
                row, column = (form.in_words(key, study.setup(run)[key]) for key in study.keys)
                cells[row, column] = Cell(found.mean, study.figure(metric, found.mean), study.interval(run, metric))
        maps.append(
            HeatMap(title, form.label(study.swept), form.label(study.crossed), cells, "95% intervals").upright()
        )
    return maps
