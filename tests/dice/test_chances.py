from fractions import Fraction

import icepool
import pytest
from icepool import d

from crosscut import Problem, odds, roll
from tests.support.every_roll import every_total, shallow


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
        ("8d6ro<=2", lambda: 8 @ d(6).reroll([1, 2], depth=1)),
        ("6d10rr1kh3", lambda: d(10).reroll([1], depth="inf").highest(6, 3)),
        ("3d6ro1!", lambda: 3 @ d(6).reroll([1], depth=1).explode(depth=9)),
        ("7d10!!kh3", lambda: d(10).explode(depth=9).highest(7, 3)),
        ("{d8!!, d6!!}kh1", lambda: icepool.highest(d(8).explode(depth=9), d(6).explode(depth=9))),
        ("{3d6+2d8+2d12}kh2", lambda: icepool.Pool([d(6)] * 3 + [d(8)] * 2 + [d(12)] * 2).highest(2).sum()),
        ("{2d6, d12, 3d4+1}dl1", lambda: icepool.highest(2 @ d(6), d(12), 3 @ d(4) + 1, keep=2)),
        ("9d{0,0,1,2,-1}kh4", lambda: icepool.Die([0, 0, 1, 2, -1]).highest(9, 4)),
        ("(2d4)d6", lambda: (2 @ d(4)) @ d(6)),
        ("2d(2*d3)", lambda: d(3).map(lambda sides: 2 @ d(2 * sides))),
        ("ceil(3d6/4)+abs(d6-d8)", lambda: -(-(3 @ d(6)) // 4) + abs(d(6) - d(8))),
        ("(d20+5>=15)*max(d8-2, 1)", lambda: d(20).map(lambda face: int(face >= 10)) * icepool.highest(d(8) - 2, 1)),
    ],
)
def test_odds_agree_with_icepool(typed, oracle):
    found, die = odds(typed), oracle()
    assert found.outcomes == exactly(die)
    assert found.mean == die.mean()
    assert list(found.outcomes) == sorted(found.outcomes)


@pytest.mark.parametrize("keep", ["", "kh2", "kl2", "dh", "dl2", "dh1dl1", "kh9"])
@pytest.mark.parametrize("form", ["3d4{}", "3dF{}-d2", "3d2{}adv", "3d4{}cs=3", "3d3!{}", "3d3!{}cs>=2", "3d2!{}cs<2"])
def test_odds_agree_with_trying_every_roll(form, keep, monkeypatch):
    shallow(monkeypatch)
    assert odds(form.format(keep)).outcomes == every_total(form.format(keep))


def test_odds_for_exploding_dice_state_their_depth():
    found = odds("d6!")
    assert (found.depth, max(found.outcomes)) == (9, 60)
    assert "at most 9 times" in found.reading
    assert odds("d6").depth is None


@pytest.mark.parametrize(
    "typed",
    [
        *("1000d1000", "d1000000", "500d100kh250", "d9999*d9999", "300d6!kh100", "1000d6!", "500d20!!kh200"),
        *("(d500)d(d500)", "ceil(d999/d999)", "50d{0,1,1000000}", "{d99999, d99999}", "max(d9999, d9999)"),
    ],
)
def test_odds_that_are_too_much_work_are_refused_before_any_is_done(typed, monkeypatch):
    monkeypatch.setattr("crosscut.dice.chances.pool_ways", None)
    with pytest.raises(Problem, match="too big for exact odds"):
        odds(typed)
    assert roll(typed).total > 0
