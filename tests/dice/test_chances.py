from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d

from crosscut import Problem, odds, roll
from crosscut.dice import counting, rolling


def exactly(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize(
    ("typed", "oracle"),
    [
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("20d10kh5", lambda: d(10).highest(20, 5)),
        ("9d8kl4", lambda: d(8).lowest(9, 4)),
        ("7d6dh2dl1", lambda: d(6).pool(7)[1:-2].sum()),
        ("100d6", lambda: 100 @ d(6)),
        ("7d2+3d1", lambda: 7 @ d(2) + 3),
        ("10d6!", lambda: 10 @ d(6).explode(depth=9)),
        ("4df+1", lambda: 4 @ icepool.Die([-1, 0, 1]) + 1),
        ("d%", lambda: d(100)),
        ("d20+5 adv", lambda: d(20).highest(2) + 5),
        ("3d6 dis", lambda: (3 @ d(6)).lowest(2)),
        ("12d10cs>=8", lambda: 12 @ d(10).map(lambda face: int(face >= 8))),
        ("(2d6-7)*d4/d3", lambda: (2 @ d(6) - 7) * d(4) // d(3)),
    ],
)
def test_odds_agree_with_icepool(typed, oracle):
    found, die = odds(typed), oracle()
    assert found.outcomes == exactly(die)
    assert found.mean == die.mean()
    assert list(found.outcomes) == sorted(found.outcomes)


class NeedsMore(Exception):
    pass


class Known:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        if count > len(self.faces):
            raise NeedsMore(count, sides)
        return tuple(self.faces.pop(0) for _ in range(count))


def every_roll(typed):
    """Brute force, through the roller itself."""
    chances, open_rolls = Counter(), [((), Fraction(1))]
    while open_rolls:
        faces, chance = open_rolls.pop()
        try:
            chances[rolling.rolled(typed, Known(faces)).total] += chance
        except NeedsMore as more:
            count, sides = more.args
            handfuls = product(range(1, sides + 1), repeat=count)
            open_rolls += [(faces + each, chance / sides**count) for each in handfuls]
    return chances


@pytest.mark.parametrize("keep", ["", "kh2", "kl2", "dh", "dl2", "dh1dl1", "kh9"])
@pytest.mark.parametrize("form", ["3d4{}", "3dF{}-d2", "3d2{}adv", "3d4{}cs=3", "3d3!{}", "3d3!{}cs>=2", "3d2!{}cs<2"])
def test_odds_agree_with_trying_every_roll(form, keep, monkeypatch):
    monkeypatch.setattr(counting, "DEPTH", 2)
    monkeypatch.setattr(rolling, "MOST_EXPLOSIONS", 2)
    assert odds(form.format(keep)).outcomes == every_roll(form.format(keep))


def test_odds_for_exploding_dice_state_their_depth():
    found = odds("d6!")
    assert (found.depth, max(found.outcomes)) == (9, 60)
    assert "at most 9 times" in found.reading
    assert odds("d6").depth is None


@pytest.mark.parametrize("typed", ["1000d1000", "d1000000", "500d100kh250", "d9999*d9999", "300d6!kh100", "1000d6!"])
def test_odds_that_are_too_much_work_are_refused_before_any_is_done(typed, monkeypatch):
    monkeypatch.setattr("crosscut.dice.chances.pool_ways", None)
    with pytest.raises(Problem, match="too big for exact odds"):
        odds(typed)
    assert roll(typed).total > 0
