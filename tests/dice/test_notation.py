import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscut import Problem, odds, roll


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("2d6−2", [3, 4], 5),
        ("2 D 6 × 2", [3, 4], 14),
        ("２ｄ６＋１", [3, 4], 8),
        ("\ufeff2d6\u00a0+\u200b1\n", [3, 4], 8),
        ("/r d20", [17], 17),
        ("/roll 1d20 + 5", [17], 22),
        ("`!r d20`", [17], 17),
        ("[[2d6]]", [3, 4], 7),
        ("d%", [100], 100),
        ("d%", "00", 100),
        ("2d10", "0 3", 13),
        ("4df+1", [-1, -1, -1, -1], -3),
        ("4dF", "+ + 0 -", 1),
        ("1+2*d6", [4], 9),
        ("(1+2)*d6", [4], 12),
        ("10-d6-1", [4], 5),
        ("d6/2", [5], 2),
        ("-d6/2", [5], -3),
        ("d6+-1", [5], 4),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6 k 3", [1, 5, 3, 6], 14),
        ("4d6k", [1, 5, 3, 6], 6),
        ("4d6kl2", [1, 5, 3, 6], 4),
        ("4d6dh", [1, 5, 3, 6], 9),
        ("4d6DL1", [1, 5, 3, 6], 14),
        ("4d6dh1dl1", [1, 5, 3, 6], 8),
        ("4d6 drop the lowest", [1, 5, 3, 6], 14),
        ("Roll 4d6 keep highest 2 + 1", [1, 5, 3, 6], 12),
        ("d20+5 with advantage", [4, 15], 20),
        ("d20 with disadvantage + 1", [4, 15], 5),
        ("2 * (dF + d4) + ( d6 )", [1, 2, 3], 9),
        ("2d6kh5", [1, 5], 6),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6!kh2", [6, 2, 5], 11),
        ("d20adv+1", [4, 15], 16),
        ("d20 dis", [4, 15], 4),
        ("d4+d20 advantage", [2, 4, 15], 17),
        ("1d20+5 disadvantage", [4, 15], 9),
        ("2d6 adv", [6, 1, 4, 4], 8),
        ("5d10cs>=8", [8, 7, 10, 1, 9], 3),
        ("5d10 cs ≥ 8", [8, 7, 10, 1, 9], 3),
        ("5d10cs>8", [8, 7, 10, 1, 9], 2),
        ("3d6cs6", [6, 5, 6], 2),
        ("2d10!cs>=8", [10, 3, 8], 2),
    ],
)
def test_dice_are_read_as_people_type_them(typed, faces, total):
    made = roll(typed, faces=faces)
    assert (made.total, made.label) == (total, "")


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("2d6 plead for mercy", "2d6", "plead for mercy"),
        ("2d6 Damage", "2d6", "Damage"),
        ("2d6 keep watch", "2d6", "keep watch"),
        ("d20 disarm the trap", "1d20", "disarm the trap"),
        ("d20+5 (stealth)", "1d20 + 5", "(stealth)"),
        ("d20 with a sword", "1d20", "with a sword"),
        ("d20 adventure", "1d20", "adventure"),
        ("d20 K'tar strikes", "1d20", "K'tar strikes"),
        ("d20+2 adv vs AC 15", "1d20adv + 2", "vs AC 15"),
        ("d20 # at +2: risky", "1d20", "at +2: risky"),
        ("d20: Zoë 李 🎲", "1d20", "Zoë 李 🎲"),
        ("d20 🎲", "1d20", "🎲"),
        ("2d6[fire] + d4 [cold] Smite", "2d6 + 1d4", "fire, cold, Smite"),
        ("d6 for [red]luck", "1d6", "for [red]luck"),
        ("2D10", "2d10", ""),
    ],
)
def test_words_after_the_dice_are_a_label(typed, dice, label):
    made = roll(typed)
    assert (made.expression, made.label) == (dice, label)


def test_the_reply_says_how_the_roll_was_read_and_shows_its_working():
    made = roll("4d6kh3+2", faces=[1, 5, 3, 6])
    assert made.reading == "4 dice of 6 sides, keeping the highest 3, plus 2."
    assert made.working == "[(1), 5, 3, 6] + 2"
    assert [die.kept for die in made.dice] == [False, True, True, True]


@pytest.mark.parametrize("ask", [roll, odds])
@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("d1!", "for ever"),
        ("9999999d6", "1,000"),
        ("600d6+600d6", "1,000"),
        ("d1000001", "1,000,000"),
        ("1d6/0", "zero"),
        ("6/(d2-1)", "zero"),
        ("(" * 5000 + "1" + ")" * 5000, "500 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("9" * 400, "too large"),
        ("d1000000*" * 40 + "1", "too large"),
        ("", "Give some dice"),
        ("d0", "at least one"),
        ("2d6dl2", "none of the dice"),
        ("(2d6", "not closed"),
        ("2d6+", "stops short"),
        ("2d6 3", "Cannot read “3”"),
        ("1.5*d6", "Cannot read"),
        ("2d6 fire + 1d4", "more of the roll"),
        ("3#d20", "no dice in “3”"),
        ("2 dice", "no dice in “2”"),
        ("attack d20+5", "dice first"),
        ("d20, d8", "one roll at a time"),
        ("4d6kh3!", "Explode first"),
        ("5d10>8", "5d10cs>=8.*5d10cs>8.*compare the total"),
        ("5d10 >= 8", "5d10cs>=8"),
        ("4d6r1", "4d6rr1.*until.*4d6ro1.*only once"),
        ("4d6ro", "which faces"),
        ("2d6x2", r"2d6\*2.*2d6!"),
        ("4d6d1", "4d6dl1"),
        ("3d6!>4", "top face"),
    ],
    ids=lambda value: value[:20],
)
def test_a_roll_that_cannot_be_made_is_refused_with_the_reason(ask, typed, says):
    with pytest.raises(Problem, match=says):
        ask(typed)


def test_the_largest_rolls_allowed_are_made():
    assert len(roll("1000d1000000").dice) == 1000
    assert roll("(" * 20 + "1" + ")" * 20).total == 1
    assert roll("+".join("1" * 250)).total == 250


@pytest.mark.parametrize(
    ("faces", "says"), [([3], "Too few"), ([3, 4, 5], "Too many"), ([3, 7], "cannot show 7"), ("3,x", "whole numbers")]
)
def test_real_faces_must_fit_the_roll(faces, says):
    with pytest.raises(Problem, match=says):
        roll("2d6", faces=faces)


def test_a_seed_repeats_a_roll_and_no_seed_does_not():
    assert roll("50d20", seed=7) == roll("50d20", seed="7") != roll("50d20", seed=8)
    assert roll("50d20") != roll("50d20")


PIECES = [
    *"0123456 +-*/()!%#[]<>=:dfkx−×",
    "d6",
    "2d4",
    "kh",
    "kl2",
    "dl",
    "cs>=",
    "adv",
    " dis",
    "/r ",
    " hit",
    "99999",
]
NOISE = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=9).map("".join)
POOLS = st.from_regex(r"[1-4]?d([2-8]!?|f)([kd][hl][12]?)?(cs[<>]?=?[0-4])?(adv|dis)?", fullmatch=True)
ROLLS = st.recursive(
    POOLS | st.integers(0, 9).map(str),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}+{}", "{}-{}", "{}*{}", "{}/{}", "({})*-({})", "{}-({})"]), inner, inner
    ),
    max_leaves=3,
)


@settings(max_examples=300)
@given(NOISE | ROLLS | st.builds("{}{}".format, ROLLS, NOISE))
def test_any_text_is_refused_in_one_line_or_rolled_as_its_tidy_form_says(typed):
    try:
        made = roll(typed, seed=1)
    except Problem as refusal:
        assert str(refusal).isprintable() or not typed.isprintable()
        return
    again = roll(made.expression, faces=[die.face for die in made.dice])
    assert (again.total, again.expression, again.dice) == (made.total, made.expression, made.dice)
