"""The game's dice, and their exact chances."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb

from msgspec import Struct

from crosscut.engine.fields import Option
from crosscut.games.earth_resists.pack import Approach

HIT_IN_THE_OPEN = 4
HIT_IN_COVER = 1
APPROACHES = (Option("force", "Force"), Option("precision", "Precision"))


class Pool(Struct, frozen=True):
    # Where each die after the first comes from.
    edges: tuple[str, ...] = ()
    shaken: bool = False

    @property
    def dice(self) -> int:
        return max(1, 1 + len(self.edges) - self.shaken)


class Roll(Struct, frozen=True):
    approach: Approach
    number: int
    faces: tuple[int, ...]
    pool: Pool
    successes: int
    # Dice equal to the number.
    insights: int

    @property
    def hits(self) -> list[int]:
        return [face for face in self.faces if succeeds(face, self.number, self.approach)]


def succeeds(face: int, number: int, approach: Approach) -> bool:
    return face >= number if approach == "force" else face <= number


def read(faces: Sequence[int], number: int, approach: Approach, pool: Pool) -> Roll:
    successes = sum(succeeds(face, number, approach) for face in faces)
    return Roll(approach, number, tuple(faces), pool, successes, faces.count(number))


def target(number: int, approach: Approach) -> str:
    return f"{approach.title()}: {number} or {'more' if approach == 'force' else 'less'}"


def good_faces(number: int, approach: Approach) -> int:
    return 7 - number if approach == "force" else number


@cache
def binomial(dice: int, faces: int) -> tuple[Fraction, ...]:
    """The chance that none, one, two and so on of these d6 show one of so many faces."""
    each = Fraction(faces, 6)
    return tuple(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1))


@cache
def out_of_action(threat: int, cover: int) -> Fraction:
    """One character walks in and tries once for cover, and the GM takes the hardest move that one roll allows."""
    covered = Fraction(cover, 6)
    return (1 - binomial(threat, 1)[0]) * (covered * HIT_IN_COVER + (1 - covered) * HIT_IN_THE_OPEN) / 6
