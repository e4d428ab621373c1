import re
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscut import Problem, odds
from crosscut.lab import grid_charts, report
from crosscut.lab.examples import EXAMPLES
from crosscut.lab.own_questions import answer


def tried(sides, judge):
    """Every way that these dice can fall."""
    rolls = list(product(*(range(1, n + 1) for n in sides)))
    return {name: Fraction(ways, len(rolls)) for name, ways in Counter(judge(*each) for each in rolls).items()}


def chances(case):
    return {name: chance for name, chance in case.odds.outcomes.items() if chance}


def example(name):
    (found,) = [each for each in EXAMPLES if each.name == name]
    return answer([found.dice], [found.outcomes], [found.across])


def test_named_outcomes_take_the_first_that_holds_at_each_value():
    grid = example("Hit or miss")
    assert [case.at for case in grid.cases] == [{"stat": n} for n in range(-1, 4)]
    for stat, case in enumerate(grid.cases, -1):
        assert chances(case) == tried(
            [6, 6], lambda a, b, stat=stat: "hit" if a + b + stat > 9 else "cost" if a + b + stat > 6 else "miss"
        )


def test_a_critical_takes_two_sixes():
    def judge(*faces):
        return "critical" if faces.count(6) > 1 else {6: "full", 5: "partial", 4: "partial"}.get(max(faces), "bad")

    assert [chances(case) for case in example("Criticals").cases] == [tried([6] * n, judge) for n in range(1, 6)]


def test_doubles_agree_with_icepool():
    for case in example("Doubles").cases:
        alike = icepool.d(10).pool(case.at["dice"]).largest_count()
        assert case.odds.outcomes["doubles"] == alike.probability(2)
        assert case.odds.outcomes["none"] == alike.probability(1)


def test_one_roll_is_set_against_another():
    def judge(attack, a, b):
        return "win" if attack + 4 > a + b else "tie" if attack + 4 == a + b else "lose"

    assert chances(example("Opposed").cases[-1]) == tried([20, 10, 10], judge)


def test_one_roll_may_be_the_number_that_anothers_dice_are_counted_against():
    grid = answer(["me: d6+2", "foe: 2d10"], ["both: count(foe.faces < me) = 2", "one: me > foe.lowest"])
    names = ["anything else", "one", "both"]
    assert chances(grid.cases[0]) == tried([6, 10, 10], lambda me, a, b: names[(a < me + 2) + (b < me + 2)])


def test_conditions_have_arithmetic_and_logic():
    when = "x: not (abs(roll.highest - roll.lowest) * 2 > max(roll, 5) / 2 or -roll == -7) AND min(roll, 9) ≠ 4"
    grid = answer(["2d6"], [when, "y: otherwise"])
    expected = tried([6, 6], lambda a, b: "xy"[abs(a - b) * 2 > max(a + b, 5) // 2 or a + b in (7, 4)])
    assert chances(grid.cases[0]) == expected


def test_outcomes_that_speak_of_the_roll_judge_each_roll_in_turn():
    grid = answer(["2d6", "flat: d12", "foe: d8"], ["roll > foe"])
    assert [case.at["roll"] for case in grid.cases] == ["2d6", "flat"]
    assert grid.cases[1].odds.outcomes["roll > foe"] == odds("d12>d8").outcomes[1]


@pytest.mark.parametrize(
    ("typed", "means"),
    [("Nd6 + n", "3d6+3"), ("(n+1)d6kh n", "4d6kh3"), ("2d(n)-m", "2d3+1"), ("4dFcs>m+0*n", "4dFcs>-1")],
)
def test_a_variable_stands_wherever_a_number_can(typed, means):
    grid = answer([typed], [], ["n = 3"] + ["m: −1"] * ("m" in typed))
    assert grid.cases[0].odds.outcomes == odds(means).outcomes


def test_two_variables_make_a_heat_map():
    (heat,) = grid_charts.heat_maps(example("Heat map"))
    assert (heat.rows, heat.columns) == (list("12345678"), list("1234"))
    assert heat.cells["3", "2"][1:] == ("21.6%", "27/125")
    assert (heat.shades["1", "4"], heat.shades["8", "1"]) == (0, 8)


def test_a_target_across_a_variable_is_yes_or_no():
    assert [case.odds.outcomes["yes"] for case in answer(["d20>=dc"], [], ["dc=1, 11 21"]).cases] == [1, 0.5, 0]


def test_several_rolls_share_one_chart():
    exactly, at_least = grid_charts.overlays(answer(["2d6\r\n\r\nd4"]))
    assert (exactly.names, exactly.totals) == (["2d6", "d4"], list(range(1, 13)))
    assert exactly.chances[1] == [0.25] * 4 + [0] * 8
    assert at_least.chances[0][6] == pytest.approx(7 / 12)


@pytest.mark.parametrize(
    ("dice", "outcomes", "variables", "says"),
    [
        ("2d6+stat", "", "", "stat=1..5"),
        ("2d6", "", "stat=1..3", "Nothing uses stat"),
        ("2d6", "hit: rol > 3", "", "Nothing is called “rol”"),
        ("2d6", "hit: roll > d6", "", "cannot roll dice"),
        ("2d6", "hit: roll", "", "not a comparison"),
        ("2d6", "hit: 10+", "", "Cannot read"),
        ("2d6", "hit: roll.faces > 3", "", "count(roll.faces"),
        ("2d6", "miss\nhit: roll > 9", "", "put it last"),
        ("2d6", "a: roll > 9\na: roll > 5", "", "twice"),
        ("2d6", "a: 6 / (roll - 7) > 0", "", "divides by zero"),
        ("a: 2d6\nd8", "win: a > 7", "", "No outcome reads “d8”"),
        ("d(n)", "", "n=0..2", "With n=0"),
        ("d6+n", "", "n=a,b", "whole numbers"),
        ("d6+n", "", "n=1..99999999999", "1 to 50"),
        ("d6+d6", "", "d6=1..2", "another name"),
        ("d6+n+m", "", "n=1..50\nm=1..50", "400 cases"),
        ("d6+n\nd8+m", "", "n=1..2\nm=1..2", "two things"),
        ("a: 5d100\nb: 5d100\nc: 5d100", "x: a > b + c", "", "too big"),
        ("d6\n" * 9, "", "", "at most 8"),
    ],
)
def test_a_mistake_is_named(dice, outcomes, variables, says):
    with pytest.raises(Problem, match=re.escape(says)):
        answer([dice], [outcomes], [variables])


def text_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map("".join)


ROLLS = st.sampled_from(["2d6", "(n)d4kh2", "a: d6\nd4", "0d6", "d4!\n3", "n", "d6>=n\nd4>2", "-d{0,900}*n"])
TESTS = st.sampled_from(["", "x: roll > n", "<b>: count(roll.faces > a) > 0", "roll.lowest = 0\nb"])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    ROLLS | text_of("2d6", "n", "+", "\n", "a:", "(", ")", " ", "é", "\0"),
    TESTS | text_of("x:", "roll", ".matches", ">", "1", "not ", "-", "(", ")", "\n", "n", "/0"),
    st.sampled_from(["", "n=0..2", "n=-1,9"]) | text_of("n", "=", "1", "..", ",", "-", "\n"),
)
def test_any_question_is_refused_or_drawn_with_chances_that_add_up(dice, outcomes, variables):
    try:
        grid = answer([dice], [outcomes], [variables])
    except Problem:
        return
    assert all(sum(case.odds.outcomes.values()) == 1 for case in grid.cases)
    drawn = report.exact_odds(grid)
    assert "<figure>" in drawn
    assert "<b>" not in drawn
