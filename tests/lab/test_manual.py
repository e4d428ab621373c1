import doctest
import re
import shlex

import pytest

from crosscut import Problem, roll
from crosscut.cli import crosscut, simulate
from tests.support.servers import ROOT

DICE, LAB = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("dice.md", "lab.md"))


@pytest.mark.parametrize("page", ["dice.md", "lab.md"])
def test_the_python_examples_give_what_they_show(page):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert tried > failed == 0


@pytest.mark.parametrize("page", [DICE, LAB.partition("## Your own questions")[2]], ids=["roll", "odds"])
def test_the_example_prints_what_it_shows(page, capsys):
    line, shown = re.search(r"\$ crosscut (.*)\n([^`]*)", page).groups()
    crosscut.main(shlex.split(line), standalone_mode=False)
    assert capsys.readouterr().out == shown


def first_column(heading):
    table = DICE.partition(f"| {heading} |")[2].partition("\n\n")[0]
    return [typed for cell in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE) for typed in cell.split("`")[1::2]]


def test_the_notation_is_rolled_or_refused_as_its_tables_say():
    assert len([roll(typed) for typed in first_column("Write | Means")]) > 20
    assert first_column("Refused")
    assert first_column("Not rolled")
    for typed in first_column("Not rolled"):
        with pytest.raises(Problem):
            roll(typed)
    for typed in first_column("Refused"):
        with pytest.raises(Problem, match="different things"):
            roll(typed)


def test_every_flag_of_a_playtest_is_documented():
    flags = [flag for param in simulate.simulate.params for flag in param.opts if flag.startswith("--")]
    assert flags
    assert [flag for flag in flags if f"| `{flag}" not in LAB] == []


def test_each_question_in_the_table_is_answered(capsys):
    table = LAB.partition("| To ask about | Give `crosscut odds` |")[2].partition("\n\n")[0]
    lines = re.findall(r"`(.*)` \|$", table, re.MULTILINE)
    assert len(lines) == 6
    for line in lines:
        crosscut.main(["odds", *shlex.split(line)], standalone_mode=False)
        assert "%" in capsys.readouterr().out
