"""What the Lab's pages ask for, worked out and drawn."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from crosscut.dice.chances import dice_odds
from crosscut.engine.fields import Args
from crosscut.errors import Problem
from crosscut.games import named
from crosscut.lab import budget, forms, plan, questions, report, simulation, solving
from crosscut.lab.charts import Figure, Point, place, study_figures
from crosscut.lab.forms import Form, Query
from crosscut.lab.histogram import bars, percentage, rounded
from crosscut.lab.jobs import Answer, Job, OwnTable
from crosscut.lab.settings import checked
from crosscut.lab.study import Study

T = TypeVar("T")

_STUDIES_KEPT = 8


def answer(job: Job) -> Answer:
    if not job.game:
        odds = dice_odds(forms.last(job.query, "dice"))
        return Answer(report.part("chances", odds, bars(odds)))
    if job.table:
        return _playtest_of(job.game, job.table)
    form = forms.form_named(job.game, job.form)
    settings = form.read(job.query)
    key, values = form.compared(job.query, settings)
    if form.name == forms.PLAYTEST:
        return _playtest(job, settings, key, values)
    if key or form.name == forms.BEST_PLAY:
        found = _across(job, lambda settings: _chances(job, settings), settings, key, values)
        return Answer(report.part("figures", _figures(form, key, found)))
    odds = questions.answer(f"{job.game}.{job.form}", settings)
    return Answer(report.part("chances", odds, bars(odds)))


def _across(job: Job, work: Callable[[Args], T], settings: Args, key: str, values: list[Any]) -> dict[Any, T]:
    """The work at each value. A value that the Lab suggested, and the game refuses, is passed over."""

    def attempt(value: Any) -> T | Problem:
        try:
            return work(settings | {key: value} if key else settings)
        except Problem as refusal:
            return refusal

    results = dict(zip(values or [""], budget.each_in_time(attempt, values or [""]), strict=True))
    done = {value: each for value, each in results.items() if not isinstance(each, Problem)}
    for each in results.values():
        if isinstance(each, Problem) and (not done or forms.last(job.query, "values")):
            raise each
    return done


def _chances(job: Job, settings: Args) -> dict[str, float]:
    if job.form == forms.BEST_PLAY:
        labels = named(job.game).metric_labels
        return {labels[name]: chance for name, chance in solving.solve(job.game, **settings).metrics.items()}
    outcomes = questions.answer(f"{job.game}.{job.form}", settings).outcomes
    return {outcome: rounded(chance) for outcome, chance in outcomes.items()}


def _figures(form: Form, key: str, found: Mapping[Any, Mapping[str, float]]) -> list[Figure]:
    """One for each outcome, or for their average when they are numbers. Of two outcomes, the first says it all."""
    outcomes = list(dict.fromkeys(outcome for each in found.values() for outcome in each))
    if all(outcome.removeprefix("-").isdecimal() for outcome in outcomes):
        means = {value: sum(int(n) * chance for n, chance in each.items()) for value, each in found.items()}
        points = [Point(form.in_words(key, v), mean, f"{mean:.2f}", at=place(v)) for v, mean in means.items()]
        return [Figure("On average", form.label(key), points, share=False)]
    figures = []
    for outcome in outcomes[: 1 if len(outcomes) == 2 else None]:
        title = outcome if form.name == forms.BEST_PLAY else f"Chance of “{forms.as_words(outcome)}”"
        chances = {value: each.get(outcome, 0) for value, each in found.items()}
        points = [Point(form.in_words(key, v), c, percentage(c), at=place(v)) for v, c in chances.items()]
        figures.append(Figure(title, form.label(key), points, share=True, heading="Chance"))
    return figures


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
    study = Study((simulation.run(planned, games, seed, jobs=1),))
    return Answer(report.part("playtest", study, study_figures(study)))


def _playtest(job: Job, settings: Args, key: str, values: list[Any]) -> Answer:
    planned = _across(job, lambda settings: plan.plan(job.game, settings), settings, key, values)
    values, plans = list(planned), list(planned.values())
    counts, asked = _counts(job.query), repr((job.game, settings, key, values))
    study = _studies.get(f"{asked} {counts['games']} {counts['seed']}")
    if study is None:
        games, seed = budget.games_in_time(plans, counts["games"]), simulation.chosen_seed(counts["seed"])
        study = Study(tuple(simulation.run(each, games, seed, jobs=1) for each in plans), key)
        _studies[f"{asked} {games} {seed}"] = study
        if len(_studies) > _STUDIES_KEPT:
            del _studies[next(iter(_studies))]
    return Answer(
        report.part("playtest", study, study_figures(study)),
        files={"csv": study.as_csv(), "html": report.report(study)},
        again={"games": study.runs[0].games, "seed": study.runs[0].seed},
    )
