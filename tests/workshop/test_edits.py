import difflib
import re
import tomllib
from random import Random

import pytest

from crosscut.errors import Invalid
from crosscut.web.workshop.edits import Edit, edited

FILE = '''# My game
name = "Lamp"  # for now

# Each keeper
[sheet]
# How brave
nerve = { start = 1, min = -1 }  # guts
"odd key" = { a.b = 1, c = "}#,", a.d = [1, [2]] }

# The usual move
[moves.face]
name = """Face
[it] # or not"""
dice.roll = '2d6'
outcomes = [  # best first
  # A hit
  { name = "hit", add = { light = 1 } },  # good
  { name = "miss" }  # bad
]

# The rare move
[moves.flee]
name = "Flee"
words = [
  "one",  # first
  "two",  # second
  "three",
]

[[moves.flee.outcomes]]
name = "away"

# The good end
[[endings]]
name = "dawn"

# The bad end
[[endings]]
name = "dark"
'''


def after(does, path, value=None, text=FILE):
    return edited(text, tomllib.loads(text), Edit(does, path, value))[0]


def changes(*edit):
    return [line for line in difflib.ndiff(FILE.splitlines(), after(*edit).splitlines()) if line[0] in "+-"]


def test_a_value_changes_in_place():
    assert changes("set", ("name",), 'A "lamp"') == ['- name = "Lamp"  # for now', '+ name = "A \\"lamp\\""  # for now']
    assert "nerve = { start = 1, min = -1, max = 2 }  # guts" in after("set", ("sheet", "nerve", "max"), 2)
    assert "nerve = { start = 1 }  # guts" in after("remove", ("sheet", "nerve", "min"))


def test_what_is_new_goes_with_its_kind_and_not_under_the_next_ones_comment():
    assert '# for now\npitch = "Shine."\n\n# Each keeper' in after("set", ("pitch",), "Shine.")
    assert "'2d6'\ndice.more = \"d4\"\n" in after("set", ("moves", "face", "dice", "more"), "d4")
    assert '"away"\n\n[moves.hide]\nname = "Hide"\n\n# The good' in after("set", ("moves", "hide"), {"name": "Hide"})
    assert after("set", ("endings", 2), {"name": "dusk"}).endswith('"dark"\n\n[[endings]]\nname = "dusk"\n')
    added = after("set", ("moves", "face", "outcomes", 2), {"name": "worse"})
    assert '  { name = "miss" },  # bad\n  { name = "worse" },\n]' in added


def test_a_removal_takes_its_own_comment_and_no_other():
    assert changes("remove", ("endings", 0)) == ["- # The good end", "- [[endings]]", '- name = "dawn"', "- "]
    left = after("remove", ("moves", "face"))
    assert "usual move" not in left and "] }\n\n# The rare move\n[moves.flee]" in left
    assert changes("remove", ("name",)) == ['- name = "Lamp"  # for now']


def test_comments_move_with_what_they_are_about():
    raised = after("raise", ("moves", "face", "outcomes", 1))
    assert '  { name = "miss" },  # bad\n  # A hit\n  { name = "hit", add = { light = 1 } }  # good\n' in raised
    assert re.findall("# The (.*)", after("raise", ("moves", "flee"))) == [
        "rare move",
        "usual move",
        "good end",
        "bad end",
    ]
    assert changes("set", ("moves", "flee", "words"), ["two", "three"]) == ['-   "one",  # first']


def test_a_new_name_reaches_every_heading_and_cannot_be_taken():
    assert [line for line in changes("rename", ("moves", "flee"), "run") if line[0] == "+"] == [
        "+ [moves.run]",
        "+ [[moves.run.outcomes]]",
    ]
    with pytest.raises(Invalid, match="already one"):
        after("rename", ("moves", "flee"), "face")


@pytest.mark.parametrize("path", [("endings", 5), ("endings", -1), ("name", "x"), ("moves", 0), ("endings", "x"), (0,)])
def test_a_path_that_leads_nowhere_is_refused(path):
    with pytest.raises(Invalid, match="no longer"):
        after("set", path, 1)


def paths(value, path=()):
    for step in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*path, step), value[step]
        yield from paths(value[step], (*path, step))


@pytest.mark.parametrize("seed", range(20))
def test_any_run_of_edits_is_made(seed):
    """`edited` itself refuses a text that does not hold what was asked for."""
    random, text, content = Random(seed), FILE, tomllib.loads(FILE)
    values = [1, True, 'a\n"b" # \\ \x7f é', ["x", "y"], {"name": "n", "add": {"me.harm": 1}}, [{"name": "m"}]]
    for turn in range(25):
        path, held = random.choice([((), content), *paths(content)])
        does = random.choice(["set", "set", "remove", "raise", "rename"]) if path else "set"
        value = random.choice(values)
        if does == "set" and isinstance(held, dict):
            path += (f"new {turn}",)
        elif does == "set" and isinstance(held, list):
            path, value = (*path, len(held)), {"name": "more"} if held and isinstance(held[0], dict) else "more"
        elif does == "rename":
            does, value = ("rename", f"name_{turn}") if isinstance(path[-1], str) else ("remove", None)
        elif does == "raise" and not isinstance(path[-1], int):
            continue
        if len(path) < 7:
            text, content = edited(text, content, Edit(does, path, value))
