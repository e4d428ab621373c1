"""Results as HTML: a page that stands alone, or the part of one that the Lab shows."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from crosscut import __version__
from crosscut.lab import grid_charts
from crosscut.lab.charts import study_figures, study_maps
from crosscut.lab.forms import playtest_form
from crosscut.lab.grid import Grid
from crosscut.lab.histogram import bars, percentage
from crosscut.lab.study import CAVEAT, Study

HERE = Path(__file__).parent


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(HERE / "templates")
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.globals.update(caveat=CAVEAT, version=__version__)
    made.filters.update(percentage=percentage, thousands="{:,}".format)
    return made


def part(macro: str, *args: Any) -> str:
    return str(getattr(_templates().get_template("results.html").module, macro)(*args))


def grid_part(macro: str, *args: Any) -> str:
    return str(getattr(_templates().get_template("grids.html").module, macro)(*args))


def playtest(study: Study) -> str:
    if study.crossed:
        return part("playtest", study, []) + grid_part("heat_maps", study_maps(study))
    return part("playtest", study, study_figures(study))


def exact_odds(grid: Grid) -> str:
    if not grid.axes:
        odds = grid.cases[0].odds
        return part("chances", odds, bars(odds)) + grid_part("note", grid.reading) * (not grid.of_totals)
    drawn = grid_part("heat_maps", grid_charts.heat_maps(grid)) if grid.axes[1:] else ""
    if grid.of_totals:
        rows = [] if drawn else [(case, grid_charts.deviation(case)) for case in grid.cases]
        drawn += grid_part("totals", grid, grid_charts.overlays(grid), rows)
    return (drawn or grid_part("shares", grid, grid_charts.shares(grid))) + grid_part("note", grid.reading)


def _setup(study: Study) -> list[tuple[str, str]]:
    """Each setting's name, and every value that it had, in words."""
    form, setups = playtest_form(study.game, study.pack), [study.setup(run) for run in study.runs]
    values = {key: dict.fromkeys(form.in_words(key, each[key]) for each in setups) for key in setups[0]}
    return [(form.label(key), "; ".join(words)) for key, words in values.items()]


def report(study: Study) -> str:
    styles = Markup((HERE / "static" / "charts.css").read_text(encoding="utf-8"))
    page = _templates().get_template("report.html")
    return page.render(study=study, results=Markup(playtest(study)), setup=_setup(study), styles=styles)
