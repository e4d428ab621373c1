from collections import Counter
from itertools import product

import pytest

from crosscut.binder.drawing import Drawn, roll_on
from crosscut.binder.pasted import read_list
from crosscut.dice.sources import ScriptedDice, SeededDice
from crosscut.errors import Invalid, Refused, TooLarge


def nothing(title):
    return None


def roll(lists, dice):
    read = {title: read_list(title, text) for title, text in lists.items()}
    return roll_on(next(iter(read.values())), dice, read.get).text


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("a\nb\nc", [3]),
        ("Weight\tEntry\n3\ta\n1\tb\n2\tc", [6]),
        ("2-4 a\n5-9 b\n10-12 c", [6, 6]),
        ("11-23 a\n24-61 b\n62-66 c", [6, 6]),
        ("d4+d8+1\n3-5 a\n6-12 b\n13 c", [4, 8]),
        ("3d6\n10-18: a\n3-9: b", [6, 6, 6]),
        ("00-09 a\n10-99 b", [100]),
    ],
)
def test_chances_equal_the_weights(text, sides):
    listed = read_list("Road", text)
    rolls = product(*(range(1, each + 1) for each in sides))
    counts = Counter(roll_on(listed, ScriptedDice(faces), nothing).at for faces in rolls)
    assert counts == {at: entry.weight for at, entry in enumerate(listed.entries)}


def test_the_list_shows_its_own_die():
    assert roll_on(read_list("Road", "2-6 a\n7-12 b"), ScriptedDice([3, 4]), nothing) == Drawn(1, "b", (3, 4), 6)
    assert roll_on(read_list("Road", "a\nb"), ScriptedDice([2]), nothing) == Drawn(1, "b", (), 0)


def test_a_deck_gives_what_is_left_evenly():
    listed = read_list("Road", "1-4 a\n5 b\n6 c")
    assert [roll_on(listed, ScriptedDice([face]), nothing, [0, 2]).text for face in (1, 2)] == ["a", "c"]
    with pytest.raises(Refused, match="Shuffle"):
        roll_on(listed, ScriptedDice(), nothing, [])


@pytest.mark.parametrize(
    ("entry", "faces", "told"),
    [
        ("2d6 wolves", [3, 4], "7 wolves"),
        ("[[1d4]] days, d6+1 nights.", [2, 6], "2 days, 7 nights."),
        ("1d6 x 1,000 coins and 2d4gp", [2, 1, 1], "2000 coins and 2gp"),
        ("Room [[d66]]", [2, 5], "Room 25"),
        ("R2D2 in cell D4 deals `1d8`", [], "R2D2 in cell D4 deals `1d8`"),
        ("[[The mill]], [[d6 rumours]], [[12]] and 1d0", [], "[[The mill]], [[d6 rumours]], [[12]] and 1d0"),
    ],
)
def test_dice_in_an_entry_are_rolled(entry, faces, told):
    assert roll({"Road": entry}, ScriptedDice([1, *faces])) == told


def test_other_lists_are_rolled_on_in_turn():
    lists = {"Road": "[[Beast]] and [[Beast|another]]", "Beast": "a bear\n1d4 wolves"}
    assert roll(lists, ScriptedDice([1, 2, 3, 1])) == "3 wolves and a bear"


def test_a_list_may_call_itself_if_that_ends():
    assert roll({"Road": "Rain\n[[Road]] and [[Road]]"}, ScriptedDice([2, 1, 1])) == "Rain and Rain"


def test_a_circle_is_named():
    with pytest.raises(Invalid, match="circle: “B” → “C” → “B”"):
        roll({"A": "[[B]]", "B": "[[C]]", "C": "[[B]]"}, SeededDice(1))


def chain(depth, calls=1, last="end"):
    return {f"L{at}": f"[[L{at + 1}]]" * calls for at in range(depth)} | {f"L{depth}": last}


def test_depth_work_and_length_are_bounded():
    assert roll(chain(10), SeededDice(1)) == "end"
    for lists, said in [(chain(11), "10 deep"), (chain(9, 9), "200 others"), (chain(1, 3, "x" * 9000), "characters")]:
        with pytest.raises(TooLarge, match=said):
            roll(lists, SeededDice(1))
