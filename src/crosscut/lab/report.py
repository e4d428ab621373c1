"""Results as HTML: a page that stands alone, or the part of one that the Lab shows."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from crosscut import __version__
from crosscut.lab.charts import study_figures
from crosscut.lab.forms import PLAYTEST, form_named
from crosscut.lab.histogram import percentage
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


def _setup(study: Study) -> list[tuple[str, str]]:
    """Each setting's name, and every value that it had, in words."""
    form, setups = form_named(study.game.id, PLAYTEST), [study.setup(run) for run in study.runs]
    values = {key: dict.fromkeys(form.in_words(key, each[key]) for each in setups) for key in setups[0]}
    return [(form.label(key), "; ".join(words)) for key, words in values.items()]


def report(study: Study) -> str:
    styles = Markup((HERE / "static" / "charts.css").read_text(encoding="utf-8"))
    page = _templates().get_template("report.html")
    return page.render(study=study, figures=study_figures(study), setup=_setup(study), styles=styles)
