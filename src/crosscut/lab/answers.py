"""What the Lab's pages ask for, worked out and drawn."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

from crosscut.engine.fields import Args
from crosscut.errors import Problem
from crosscut.games import named
from crosscut.lab import budget, forms, own_questions, plan, questions, report, simulation, solving
from crosscut.lab.charts import Figure, Point, place
from crosscut.lab.forms import Form, Query
from crosscut.lab.grid_charts import short_percentage
from crosscut.lab.heat import Cell, HeatMap
from crosscut.lab.histogram import bars, percentage, rounded
from crosscut.lab.jobs import Answer, Job, OwnTable
from crosscut.lab.settings import checked
from crosscut.lab.study import Study

T = TypeVar("T")
# By the value of each key that varies.
Found = dict[tuple[Any, ...], T]

_STUDIES_KEPT = 8


@lru_cache(maxsize=2)
def _brought(game_id: str, pack_json: str) -> tuple[Any, dict[str, Form]]:
    game = named(game_id)
    pack = msgspec.json.decode(pack_json, type=game.pack_type)
    return pack, forms.forms_for(game, pack)


def answer(job: Job) -> Answer:
    if not job.game:
        typed = ([forms.last(job.query, name)] for name in ("dice", "outcomes", "across"))
        return Answer(report.exact_odds(own_questions.answer(*typed)))
    if job.table:
        return _playtest_of(job.game, job.table)
    pack, offered = _brought(job.game, job.pack) if job.pack else (None, forms.forms(job.game))
    form = forms.form_named(offered, job.form)
    settings = form.read(job.query)
    sweeps = form.compared(job.query, settings)
    if form.name == forms.PLAYTEST:
        return _playtest(job, pack, settings, sweeps)
    if not sweeps and form.name != forms.BEST_PLAY:
        odds = questions.answer(f"{job.game}.{job.form}", settings, pack)
        return Answer(report.part("chances", odds, bars(odds)))
    found = _across(job, lambda settings: _chances(job, pack, settings), settings, sweeps)
    if len(sweeps) == 2:
        return Answer(report.grid_part("heat_maps", _maps(form, list(sweeps), found)))
    return Answer(report.part("figures", _figures(form, "".join(sweeps), found)))


def _across(job: Job, work: Callable[[Args], T], settings: Args, sweeps: Mapping[str, list[Any]]) -> Found[T]:
    """The work at each value. A value that the Lab suggested, or a pair, that the game refuses is passed over."""

    def attempt(change: Args) -> T | Problem:
        try:
            return work(settings | change)
        except Problem as refusal:
            return refusal

    changes = plan.changes(sweeps)
    results = dict(zip((tuple(each.values()) for each in changes), budget.each_in_time(attempt, changes), strict=True))
    done = {at: each for at, each in results.items() if not isinstance(each, Problem)}
    for at, each in results.items():
        if isinstance(each, Problem):
            typed = [forms.last(job.query, values) for key, values in forms.VARIED if forms.last(job.query, key)]
            if not done or any(text and all(at[n] != other[n] for other in done) for n, text in enumerate(typed)):
                raise each
    return done


def _chances(job: Job, pack: Any, settings: Args) -> dict[str, float]:
    if job.form == forms.BEST_PLAY:
        labels = named(job.game).metric_labels
        return {labels[name]: chance for name, chance in solving.solve(job.game, **settings).metrics.items()}
    outcomes = questions.answer(f"{job.game}.{job.form}", settings, pack).outcomes
    return {outcome: rounded(chance) for outcome, chance in outcomes.items()}


def _measures(form: Form, found: Found[dict[str, float]]) -> tuple[bool, dict[str, Found[float]]]:
    """Whether they are chances, and each by its title.

    One for each outcome, or for their average when they are numbers. Of two outcomes, the first says it all.
    """
    outcomes = list(dict.fromkeys(outcome for each in found.values() for outcome in each))
    if all(outcome.removeprefix("-").isdecimal() for outcome in outcomes):
        return False, {"On average": {at: sum(int(n) * c for n, c in each.items()) for at, each in found.items()}}
    measures = {}
    for outcome in outcomes[: 1 if len(outcomes) == 2 else None]:
        title = outcome if form.name == forms.BEST_PLAY else f"Chance of “{forms.as_words(outcome)}”"
        measures[title] = {at: each.get(outcome, 0) for at, each in found.items()}
    return True, measures


def _figures(form: Form, key: str, found: Found[dict[str, float]]) -> list[Figure]:
    share, measures = _measures(form, found)

    def point(value: Any, figure: float) -> Point:
        return Point(
            form.in_words(key, value), figure, percentage(figure) if share else f"{figure:.2f}", at=place(value)
        )

    heading = "Chance" if share else "Mean"
    return [
        Figure(title, form.label(key), [point(at[0] if at else "", n) for at, n in each.items()], share, heading)
        for title, each in measures.items()
    ]


def _maps(form: Form, keys: list[str], found: Found[dict[str, float]]) -> list[HeatMap]:
    (share, measures), (down, across), maps = _measures(form, found), keys, []
    for title, each in measures.items():
        cells = {
            (form.in_words(down, row), form.in_words(across, column)): Cell(
                n, short_percentage(n) if share else f"{n:.2f}"
            )
            for (row, column), n in each.items()
        }
        maps.append(HeatMap(title, form.label(down), form.label(across), cells).upright())
    return maps


# So that saving a playtest's files does not play it again.
_studies: dict[str, Study] = {}


def _counts(query: Query) -> dict[str, Any]:
    fields = (forms.GAMES_FIELD, forms.SEED_FIELD)
    return checked(fields, {field.name: forms.last(query, field.name) for field in fields})


def _playtest_of(game_id: str, table: OwnTable) -> Answer:
    game = named(game_id)
    pack = msgspec.json.decode(table.pack, type=game.pack_type)
    # What a table leaves open, such as its length, is as in any other playtest.
    options = {name: value for name, value in table.options.items() if value is not None}
    planned = plan.plan(game_id, options, table.seats, pack=pack)
    games, seed = budget.games_in_time([planned], None), simulation.chosen_seed(None)
    study = Study((simulation.run(planned, games, seed, jobs=1),), pack=pack)
    return Answer(report.playtest(study))


def _playtest(job: Job, pack: Any, settings: Args, sweeps: Mapping[str, list[Any]]) -> Answer:
    planned = _across(job, lambda settings: plan.plan(job.game, settings, pack=pack), settings, sweeps)
    plans, (key, crossed, *_) = list(planned.values()), (*sweeps, "", "")
    counts, brought = _counts(job.query), sha256(job.pack.encode()).hexdigest()
    asked = repr((job.game, brought, job.pack_file, settings, key, crossed, list(planned)))
    study = _studies.get(f"{asked} {counts['games']} {counts['seed']}")
    if study is None:
        games, seed = budget.games_in_time(plans, counts["games"]), simulation.chosen_seed(counts["seed"])
        study = Study(
            tuple(simulation.run(each, games, seed, jobs=1) for each in plans), key, job.pack_file, crossed, pack
        )
        _studies[f"{asked} {games} {seed}"] = study
        if len(_studies) > _STUDIES_KEPT:
            del _studies[next(iter(_studies))]
    return Answer(
        report.playtest(study),
        files={"csv": study.as_csv(), "html": report.report(study)},
        again={"games": study.runs[0].games, "seed": study.runs[0].seed},
    )
