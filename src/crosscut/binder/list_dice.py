"""The die that a list is rolled with, and how many ways it has to make each total."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import NamedTuple

from crosscut import limits
from crosscut.engine.text import shortened
from crosscut.errors import Invalid

_POOL = r"[0-9]{0,4}d(?:[0-9]{1,7}|%)"
_DIE = re.compile(rf"(?<!\w){_POOL}(?: ?\+ ?{_POOL}){{0,9}}(?: ?[-+] ?[0-9]{{1,4}})?(?!\w)", re.IGNORECASE)
_PART = re.compile(r"([0-9]*)d([0-9]+)|([-+][0-9]+)(?![0-9d])")
# Each die gives one digit.
_BY_DIGITS = {"d44": (4, 4), "d66": (6, 6), "d88": (8, 8), "d666": (6, 6, 6)}
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_DICE = 10
_MOST_SUM = 1000


class ListDie(NamedTuple):
    name: str
    # Of each die, in the order rolled.
    sides: tuple[int, ...]
    totals: Sequence[int]
    # How many rolls come to less than each total, and then how many there are in all.
    below: Sequence[int]

    def ways(self, low: int, high: int) -> int:
        return self.below[bisect_right(self.totals, high)] - self.below[bisect_left(self.totals, low)]

    def total(self, faces: Sequence[int]) -> int:
        if self.name in _BY_DIGITS:
            return int("".join(map(str, faces)))
        return self.totals[sum(faces) - len(faces)]


def mentioned(text: str) -> str:
    """The first die in a heading, or nothing."""
    found = _DIE.search(text)
    return found[0] if found else ""


def named(written: str) -> ListDie:
    if not _DIE.fullmatch(written.strip()):
        raise Invalid(f"A list cannot be rolled with “{shortened(written)}”. Use dice such as d20, 2d6+1 or d66.")
    return _named(re.sub(r"(?<![0-9])1d", "d", "".join(written.lower().split()).replace("%", "100")))


@lru_cache(maxsize=64)
def _named(name: str) -> ListDie:
    if digits := _BY_DIGITS.get(name):
        totals = [int("".join(map(str, faces))) for faces in product(*(range(1, each + 1) for each in digits))]
        return ListDie(name, digits, totals, range(len(totals) + 1))
    parts = _PART.findall(name)
    sides = tuple(int(each) for count, each, _ in parts if each for _ in range(int(count or 1)))
    if not sides or not min(sides):
        raise Invalid(f"{name} rolls nothing. Use at least one die, with at least one side.")
    most = limits.SIDES if len(sides) == 1 else _MOST_SUM
    if len(sides) > _MOST_DICE or sum(sides) > most or prod(sides) > limits.TOTAL:
        raise Invalid(
            f"{name} is too much for a list. Use one die of up to {limits.SIDES:,} sides, or a few smaller ones."
        )
    bonus = int(parts[-1][2] or 0)
    return ListDie(name, sides, range(len(sides) + bonus, sum(sides) + bonus + 1), _below(sides))


def _below(sides: tuple[int, ...]) -> Sequence[int]:
    below: Sequence[int] = range(sides[0] + 1)
    for each in sides[1:]:
        last = len(below) - 1
        ways = [below[min(at, last)] - below[max(at - each, 0)] for at in range(1, last + each)]
        below = [0, *accumulate(ways)]
    return below


def fitting(numbers: Sequence[int]) -> ListDie | None:
    """The die that a list with these numbers is meant for, if one starts where they do."""
    low, high = min(numbers), max(numbers)
    if low == 1:
        # A list of 66 entries needs a die of 66 sides, and "d66" means another.
        plain = f"d{high}"
        return named(f"{plain}+0" if plain in _BY_DIGITS else plain)
    if low == 0 and high:
        return named(f"d{high + 1}-1")
    if low in (11, 111):
        die = named("d666" if low == 111 else f"d{high}" if high in (44, 88) else "d66")
        return die if all(die.ways(each, each) for each in numbers) else None
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        return named(f"{low}d{high // low}")
    return None
