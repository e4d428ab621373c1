from collections import Counter
from fractions import Fraction

import pytest

from crosscut import odds
from crosscut.dice import notation
from crosscut.dice.hands import Reads, TooBig, hand_ways, matches
from crosscut.dice.sources import SeededDice
from crosscut.dice.throwing import Numbered, Throw, thrown
from tests.support.every_roll import every_throw, shallow

READS = [
    Reads(),
    Reads(faces=True),
    Reads(total=False, highest=True, counts=(("=", 3),)),
    Reads(total=False, counts=((">=", 3), ("<", 2))),
    Reads(total=False, highest=True),
    Reads(total=False, lowest=True),
    Reads(lowest=True),
    Reads(total=False, matches=True),
]
ROLLS = """
    4d4; 4d4kh2+1; 4d4dh1dl1; 3d4kl2cs>=2; 2d3!; 3d3!kh2; 3d3!dl1; 2d3!cs3; 2d3!!; 3d3!!kl2
    2d3 adv; 2d3cs3 dis; 2d2! adv; d{1,1,2,3}ro1!!cs>3; 2d3ro9; 2d3ro>0; {d3!, d4}kl1
    3d3ro1; 2d4rr<=2kh1; 2d3ro3!; d4rr1!!; 3d{0,0,3,-1}dl1; 2d{0,1,3,3}!; 2d{0,1,3,3}!kh1
    0d6; 0d6kh1+d3; 0d3!kh1; (d3-2)d3; (d3)d3dl2; (d2)d(d3+1)kh1; (1+1)d3adv; 2d3+d4-dF; -d3*d3
    {d4, d3, d3}kh2; {2d3, d4+1, 3}dl1; {d4, d3}cs>=3; {2d3+2d4}kh3; {2d3+d4ro1+d2!!}dh1dl1; {(1+1)d3+0d6+d4}cs3
    {{d3, d4}kl1, d3}kh1
    max(d4, 2d3, 3); min(d4, d3)+abs(d3-d4); ceil(d4/3*d3); floor(-d4/d3+1/2); d4+1>=2d2; (2d3)=4
"""


def seen(reads, total, faces):
    return (
        reads.total and total,
        reads.highest and max(faces, default=None),
        reads.lowest and min(faces, default=None),
        reads.matches and matches(faces),
        tuple(
            sum({"=": face == n, ">=": face >= n, "<": face < n}[sign] for face in faces) for sign, n in reads.counts
        ),
        reads.faces and faces,
    )


@pytest.mark.parametrize("typed", [each.strip() for line in ROLLS.strip().splitlines() for each in line.split(";")])
def test_joint_odds_agree_with_trying_every_roll(typed, monkeypatch):
    shallow(monkeypatch)
    tried = Counter()
    for throw, chance in every_throw(typed):
        tried[throw.total, throw.faces] += chance
    for reads in READS:
        expected, found = Counter(), hand_ways(notation.read(typed).term, reads)
        for hand, chance in tried.items():
            expected[seen(reads, *hand)] += chance
        assert {seen(reads, *hand): Fraction(ways, sum(found.values())) for hand, ways in found.items()} == expected
        assert len(found) == len(expected)


def test_a_large_pool_has_only_as_many_hands_as_the_question_tells_apart():
    found = hand_ways(notation.read("60d10").term, Reads(total=False, counts=((">=", 8),)))
    chances = {sum(face >= 8 for face in faces): Fraction(ways, 10**60) for (_, faces), ways in found.items()}
    assert len(found) == 61
    assert chances == odds("60d10cs>=8").outcomes


@pytest.mark.parametrize("typed", ["30d20", "200d6!", "9d10+9d10", "{" + ",".join(f"d{n}" for n in range(2, 40)) + "}"])
def test_joint_odds_past_their_steps_are_refused(typed):
    with pytest.raises(TooBig):
        hand_ways(notation.read(typed).term, Reads(faces=True), 20_000)


@pytest.mark.parametrize("typed", ["2d6+1", "4d4kh2", "{3dF}kl1", "(2d{0,5})>=5", "2d3ro1", "(1+1)d4"])
def test_a_remembered_throw_is_as_a_fresh_one(typed):
    term, ours, theirs = notation.read(typed).term, SeededDice(1), SeededDice(1)
    for _ in range(60):
        made, fresh = thrown(term, ours.roll), Throw(term, Numbered(theirs.roll))
        assert (made.total, made.faces, made.dice, made.working) == (
            fresh.total,
            fresh.faces,
            fresh.dice,
            fresh.working,
        )
