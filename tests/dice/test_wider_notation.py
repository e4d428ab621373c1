import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscut import Problem, odds, roll
from crosscut.dice import bounds, counting, notation, spelling


@pytest.mark.parametrize(
    ("typed", "faces", "total", "working"),
    [
        ("2d6ro1", [1, 4, 1], 5, "[(1), 4, 1]"),
        ("2d6rr1", [1, 4, 1, 3], 7, "[(1), 4, (1), 3]"),
        ("2d6 ro<3 + 1", [2, 3, 5], 9, "[(2), 3, 5] + 1"),
        ("d6rr1", [1] * 30 + [2], 2, "[" + "(1), " * 30 + "2]"),
        ("4d6ro1kh3", [1, 2, 3, 4, 6], 13, "[(1), (2), 3, 4, 6]"),
        ("d6ro1!", [6, 1, 2], 8, "[6, (1), 2]"),
        ("3d6!!kh1", [6, 2, 6, 1, 6, 3], 15, "[(6+1), (2), 6+6+3]"),
        ("2d6!!cs>=8", [6, 5, 2], 1, "[6+2, 5: 1 success]"),
        ("{d8, d6}kh1", [3, 5], 5, "{([3]), [5]}"),
        ("1 + { 2d6 + 1 , d12 } kh", [3, 4, 7], 9, "1 + {[3, 4] + 1, ([7])}"),
        ("{2d6 + d8}kh2", [2, 5, 7], 12, "[(2), 5, 7]"),
        ("{d8, d6, d4}cs>=4", [4, 5, 1], 2, "{[4], [5], [1]: 2 successes}"),
        ("{d8, d6}kh1>=4", [4, 1], 1, "{[4], ([1])} >= 4"),
        ("d20 + MAX(d4, 2)", [9, 1], 11, "[9] + max([1], 2)"),
        ("min(d6, d8, 3)", [5, 4], 3, "min([5], [4], 3)"),
        ("abs(d6-d6)", [1, 5], 4, "abs([1] - [5])"),
        ("ceil(d6/2)", [5], 3, "ceil([5] / 2)"),
        ("floor(d6/2*3)", [5], 7, "floor([5] / 2 * 3)"),
        ("ceil((d6/2)d4/2)", [3, 3], 2, "ceil(([3] / 2)d4 [3] / 2)"),
        ("1 + 2d{0, 0, 1, -2}", [0, -2], -1, "1 + [0, -2]"),
        ("d{0,1,2,3,4,5,6,7,8,9}", [0], 0, "[0]"),
        ("0d6kh1+2", [], 2, "[no dice] + 2"),
        ("(1-2)d6", [], 0, "[no dice]"),
        ("(1+1)d(2*3)", [6, 2], 8, "[6, 2]"),
        ("(d4)d6", [2, 6, 1], 7, "([2])d6 [6, 1]"),
        ("d20+5>=15", [10], 1, "[10] + 5 >= 15"),
        ("d20 + 5 ≥ 15 with advantage", [9, 2], 0, "[9, (2)] + 5 >= 15"),
        ("(2d10) >= 8", [3, 5], 1, "([3, 5]) >= 8"),
        ("d6+2>2d4", [3, 1, 4], 0, "[3] + 2 > [1, 4]"),
        ("d6+d6 adv", [1, 2, 3], 5, "[(1), 2] + [3]"),
    ],
)
def test_real_dice_are_read_in_the_order_rolled(typed, faces, total, working):
    made = roll(typed, faces=faces)
    assert (made.total, made.working, made.label) == (total, working, "")


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("2d6 {fire}", "{fire}"),
        ("d20 floor(wet)", "floor(wet)"),
        ("max(d6, d8), to climb", "to climb"),
        ("{d8, d6}kh1 to shoot", "to shoot"),
        ("d20+5>=15 to hit", "to hit"),
        ("2d6ro1 rerolling ones", "rerolling ones"),
    ],
)
def test_a_label_may_follow_or_look_like_the_wider_notation(typed, label):
    assert roll(typed).label == label


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("5d10>=8", "(5d10)>=8"),
        ("1+2d6>=8", "(1+2d6)>=8"),
        ("{d8, d6}>=4", "({d8, d6})>=4"),
        ("(1+1)d6>3", "((1+1)d6)>3"),
        ("d6!>4", "(d6!)>4"),
        ("d6<4<5", "two values at a time"),
        ("d6rr<7", "for ever"),
        ("d6rr<6!", "for ever"),
        ("d{2,2}!!", "for ever"),
        ("d6rr6!", "would explode"),
        ("d6!!!", "no third"),
        ("d6!ro1", "before anything else"),
        ("d1001rr1", "1,000 sides"),
        ("d{a,b}", "whole numbers"),
        ("d{1,9999999}", "1,000,000"),
        ("(d1001)d6", "1,000"),
        ("(999+d4)d6", "1,000"),
        ("d(d6-1)", "at least one side"),
        ("ceil(6/(d2-1))", "zero"),
        ("max(d6)", "two values or more"),
        ("abs(d6, d6)", "one value"),
        ("{d6, d8}!", "on each die"),
        ("{d6, d8}dl2", "none of the dice"),
        ("{3d20+5}cs>21", "commas"),
        ("{d6, d8", "not closed"),
        ("{" * 21 + "1" + "}" * 21, "20 deep"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_a_way_on(typed, says):
    with pytest.raises(Problem, match=re.escape(says)):
        roll(typed)


def test_a_die_that_is_nearly_always_rerolled_soon_stops():
    made = roll("50d1000rr<1000", seed=1)
    assert (made.total, len(made.dice) <= 50 * 22) == (50_000, True)


def test_the_reading_says_where_roll20_would_reroll_more():
    assert "Roll20 includes it" in roll("2d6ro<2").reading
    assert "Roll20" not in roll("2d6ro<=2").reading


def test_only_a_name_that_is_dice_reads_as_dice():
    names = ["d6", "df", "d20adv", "d6kh1", "dark", "dfence", "d6s", "kh", "d_6"]
    assert list(filter(spelling.reads_as_dice, names)) == names[:4]


POOLS = st.from_regex(
    r"[0-3]?d([2-5]|f|\{0,0,1,3\}|\(d2\+1\))(r[ro][<>]?[12])?!{0,2}([kd][hl][12]?)?(cs[<>]?=?[0-4])?(adv)?",
    fullmatch=True,
)
FORMS = [
    *("{}+{}", "{}-{}", "{}*-{}", "({})>={}", "{}=({})", "max({}, {})", "abs({})-{}", "ceil({}/3+{})"),
    *("{{{}, {}}}kl1", "{{{}+{}}}kh2", "({})d3dl1+{}", "2*(({})<{})"),
]
ROLLS = st.recursive(
    POOLS | st.integers(0, 4).map(str),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=3,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(ROLLS)
def test_any_roll_is_refused_or_agrees_with_its_tidy_form_its_bounds_and_its_odds(typed):
    try:
        made, found = roll(typed, seed=1), odds(typed)
    except Problem:
        return
    assert roll(made.expression, faces=[die.face for die in made.dice]).working == made.working
    assert odds(made.expression).outcomes == found.outcomes
    low, high = bounds.span(notation.read(typed).term, counting.DEPTH)
    assert low <= min(found.outcomes) <= max(found.outcomes) <= high
    assert made.total in found.outcomes or found.depth
    assert min(found.outcomes.values()) > 0
