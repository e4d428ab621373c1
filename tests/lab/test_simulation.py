import csv
import io
import re
import shlex
from random import Random
from statistics import fmean, stdev
from types import SimpleNamespace
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from crosscut import Problem, odds, simulate
from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.lab import plan, playouts, report, simulation
from crosscut.lab.questions import every_question
from crosscut.lab.settings import with_numbers
from crosscut.lab.study import Study
from crosscut.lab.tally import Tally


def test_a_seed_gives_the_same_metrics_at_any_number_of_jobs():
    one, three, other = (
        simulate("far-apart", bots="random", games=45, seed=seed, jobs=jobs) for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert (one.metrics, one.moves, one.games) == (three.metrics, three.moves, 45)
    assert one.metrics != other.metrics


def test_a_run_with_no_seed_names_one_that_repeats_it():
    first = simulate("far-apart", games=3, periods=2)
    assert simulate("far-apart", games=3, periods=2, seed=first.seed).metrics == first.metrics


def test_a_game_that_goes_on_too_long_is_counted_and_left_out(monkeypatch):
    monkeypatch.setattr(playouts, "MOST_MOVES", 20)
    run = simulate("far-apart", games=3, jobs=1)
    assert (run.unfinished, run.moves, run.metrics) == (3, 60, {})


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_vast_run_is_played_a_few_batches_at_a_time(jobs):
    batches = playouts.batches(plan.plan("far-apart", {"periods": 1}), 1, 10**9, jobs)
    assert next(batches).games == playouts.BATCH
    batches.close()


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_simulated_from_its_ready_start(game):
    run = simulate(game, games=2, seed=1)
    assert run.unfinished == 0
    assert run.metrics
    assert all(each.low <= each.mean <= each.high for each in run.metrics.values())


@pytest.mark.parametrize("name", every_question())
def test_every_question_has_chances_that_add_up_to_one(name):
    assert sum(odds(name).outcomes.values()) == 1


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"periods": 0}, "1 to 200"),
        ({"period": 3}, "no “period”.*periods"),
        ({"seats": 9}, "2 to 8"),
        ({"bots": "clever"}, "sensible, random or optimal"),
        ({"games": 0}, "Games"),
        ({"jobs": 0}, "Jobs"),
        ({"pack.threat": 1}, "no number at"),
    ],
)
def test_a_bad_setting_is_named(settings, says):
    with pytest.raises(Problem, match=says):
        simulate("far-apart", **settings)


def test_a_pack_file_is_played_in_place_of_the_built_in_one(tmp_path):
    text = packs.built_in_text(GAMES["far-apart"]).replace('id = "ypres"', 'id = "somme"')
    (tmp_path / "own.toml").write_text(text, encoding="utf-16")
    assert simulate("far-apart", games=1, pack=tmp_path / "own.toml").settings["setting"] == "somme"


def tallied(values):
    tally = Tally()
    for value in values:
        tally.add(value)
    return tally.estimate()


def test_a_share_has_wilsons_interval_even_when_it_never_happened():
    assert tallied([1] * 81 + [0] * 182).low == pytest.approx(0.2553, abs=1e-4)
    assert (tallied([0] * 20).low, tallied([0] * 20).high) == (0, pytest.approx(0.1611, abs=1e-4))


def test_a_mean_has_students_interval():
    values = [12, 15, 9, 20, 14, 11, 17, 13, 10, 16]
    assert tallied(values).high == pytest.approx(fmean(values) + 2.262 * stdev(values) / 10**0.5, abs=1e-3)


def test_intervals_hold_the_true_mean_nineteen_times_in_twenty():
    random = Random(1)
    found = [tallied(random.randint(1, 6) for _ in range(30)) for _ in range(1000)]
    assert 930 <= sum(each.low <= 3.5 <= each.high for each in found) <= 970


def swept(key, values, **settings):
    plans = plan.swept("far-apart", {"periods": 2, **settings}, key, values)
    return Study(tuple(simulation.run(each, 3, 5) for each in plans), key)


def test_one_game_is_shown_with_no_interval():
    study = Study((simulate("far-apart", games=1, periods=1),))
    assert study.interval(study.runs[0], "love") == ""
    assert "3.00 to 3.00" not in report.report(study)


def test_text_that_starts_like_a_formula_stays_text_in_a_spreadsheet():
    rows = list(csv.DictReader(io.StringIO(swept("gm_offset", ["-1", "2"], bond="=1+1").as_csv())))
    assert {(row["bond"], row["gm_offset"]) for row in rows} == {("'=1+1", "-1"), ("'=1+1", "2")}


def test_a_report_stands_alone_and_names_its_bots_options_and_seed():
    study = swept("die", [2, 6, 20], bond="<b>x</b> {{7*7}}")
    page = report.report(study)
    for words in ("sensible bots from seed 5", "each</dt><dd>2</dd>", "2; 6; 20", "the bots as much as", "<svg"):
        assert words in page
    assert "&lt;b&gt;x&lt;/b&gt; {{7*7}}" in page
    assert not re.search(r"<script|<link|src=|url\(|http", page)
    assert shlex.split(study.command)[-4:] == ["--seed", "5", "--sweep", "die=2,6,20"]


class Foe(Struct, frozen=True):
    id: str
    threat: Annotated[int, Meta(le=9)]


class Bestiary(Struct, frozen=True):
    foes: tuple[Foe, ...]
    costs: tuple[float, ...]


def test_a_number_in_the_pack_is_changed_by_its_path_and_checked_like_any_other():
    game = SimpleNamespace(id="hunt", pack_type=Bestiary, pack_faults=lambda pack: ())
    pack = Bestiary((Foe("dire-wolf", 2), Foe("rat", 1)), (1.0, 2.0))
    changed, read = with_numbers(game, pack, {"pack.foes.dire-wolf.threat": "5", "pack.costs.2": "0.5"})
    assert changed == Bestiary((Foe("dire-wolf", 5), Foe("rat", 1)), (1.0, 0.5))
    assert read == {"pack.foes.dire-wolf.threat": 5, "pack.costs.2": 0.5}
    with pytest.raises(Problem, match="<= 9"):
        with_numbers(game, pack, {"pack.foes.rat.threat": 10})
    with pytest.raises(Problem, match=r"Did you mean pack\.foes\.rat\.threat"):
        with_numbers(game, pack, {"pack.rat.threat": 1})
