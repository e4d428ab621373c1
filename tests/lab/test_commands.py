import json
import subprocess
import sys

import pytest

import crosscut as package
from tests.support.servers import ENV, crosscut


def as_json(*args):
    done = crosscut(*args, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_roll_takes_real_faces_and_words_as_the_shell_splits_them():
    made = as_json("roll", "2d6", "-2", "plead", "for", "[red]mercy", "--faces", "3,4")
    assert (made["total"], made["label"]) == (5, "plead for [red]mercy")


def test_roll_loads_no_web_stack_games_or_numpy():
    script = "import sys; from crosscut.cli import main; sys.argv[1:] = ['roll', '2d6']; main(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=ENV).stdout.split()
    assert "crosscut.dice.rolling" in loaded
    assert not {"litestar", "uvicorn", "jinja2", "numpy", "matplotlib", "crosscut.games"} & set(loaded)


def test_odds_are_exact_fractions_in_json_and_a_histogram_otherwise():
    assert as_json("odds", "far-apart.challenge", "player=1", "gm=2")["outcomes"] == {
        "win": "57/200",
        "lose": "143/200",
    }
    assert as_json("odds", "2d6")["outcomes"]["2"] == "1/36"
    assert ["7", "16.67%", "58.33%", "1/6", "█" * 30] in map(str.split, crosscut("odds", "2d6").stdout.splitlines())
    assert "far-apart.challenge player=3" in crosscut("odds").stdout


def test_solve_gives_the_chance_of_reunion():
    found = as_json("solve", "far-apart", "periods=7", "gm_offset=0", "sacrifices=false")
    assert found["reunion"] == pytest.approx(0.968994141)


def test_simulate_on_two_jobs_matches_python_on_one():
    found = as_json("simulate", "far-apart", "periods=2", "--games", 25, "--seed", 3, "--jobs", 2, "--seats", 2)
    run = package.simulate("far-apart", periods=2, games=25, seed=3, jobs=1, seats=2)
    assert (found["games"], found["moves"], found["unfinished"]) == (25, run.moves, 0)
    assert found["metrics"]["love"] == vars(run.metrics["love"])


def test_a_sweep_is_one_json_object_or_a_report(tmp_path):
    sweep = ("simulate", "far-apart", "--games", 2, "--sweep", "periods=1,2,3")
    assert [run["value"] for run in as_json(*sweep)["runs"]] == [1, 2, 3]
    assert crosscut(*sweep, "--report", tmp_path / "r.html").returncode == 0
    assert "Share of couples who are reunited" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("roll 1d6/0", "zero"),
        ("roll 2d6 --face 3,4", "--face"),
        ("odds d1!", "for ever"),
        ("odds far-apart.luck", "far-apart.challenge"),
        ("simulate far-apart periods", "key=value"),
        ("simulate far-apart --json --csv", "one of"),
        ("simulate far-apart games=5", "--games 5"),
        ("solve far-apart periods=9999", "1 to 200"),
    ],
)
def test_a_mistake_is_one_line_on_standard_error(line, says):
    done = crosscut(*line.split())
    assert done.returncode != 0
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert says in done.stderr


def test_every_public_name_can_be_imported():
    assert all(getattr(package, name) for name in package.__all__)
    assert not hasattr(package, "Plan")


def test_a_designers_question_has_exact_cases_in_json_and_a_table_otherwise():
    asked = ("odds", "nd6", "--outcome", "pair: roll.matches >= 2", "--outcome", "none", "--sweep", "n=1..3")
    found = as_json(*asked)
    assert found["sweep"] == ["n"]
    assert [(case["at"]["n"], case["outcomes"]["pair"]) for case in found["cases"]] == [
        (1, "0/1"),
        (2, "1/6"),
        (3, "4/9"),
    ]
    assert ["3", "44.44%", "4/9", "55.56%", "5/9"] in map(str.split, crosscut(*asked).stdout.splitlines())
    assert ["7", "16.67%", "8.33%"] in map(str.split, crosscut("odds", "2d6", "--roll", "d12").stdout.splitlines())


def test_a_games_question_is_swept():
    found = as_json("odds", "far-apart.challenge", "--sweep", "player=1,3", "--sweep", "gm=2..3")
    wins = {(case["at"]["player"], case["at"]["gm"]): case["outcomes"]["win"] for case in found["cases"]}
    assert (len(wins), wins[1, 2], wins[3, 3]) == (4, "57/200", "1/2")


def test_a_sweep_of_two_keys_plays_every_pair(tmp_path):
    sweep = ("simulate", "far-apart", "--games", 2, "--seed", 1, "--sweep", "periods=1..2", "--sweep", "die=6,10")
    found = as_json(*sweep)
    assert (found["sweep"], [run["value"] for run in found["runs"]]) == (
        ["periods", "die"],
        [[1, 6], [1, 10], [2, 6], [2, 10]],
    )
    assert found["runs"][2]["moves"] == package.simulate("far-apart", periods=2, die=6, games=2, seed=1).moves
    assert crosscut(*sweep, "--report", tmp_path / "r.html").returncode == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert 'class="heat"' in page
    assert "--sweep periods=1,2 --sweep die=6,10" in page
