"""Brute force: every way that the roller's own dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

from crosscut.dice import counting, notation, throwing


class NeedsMore(Exception):
    pass


def known(faces):
    left = list(faces)

    def roll(count, sides):
        if count > len(left):
            raise NeedsMore(count, sides)
        return [left.pop(0) for _ in range(count)]

    return roll


def shallow(monkeypatch, explosions=2):
    """Cuts chains short enough to try them all."""
    monkeypatch.setattr(counting, "DEPTH", explosions)
    monkeypatch.setattr(throwing, "MOST_EXPLOSIONS", explosions)
    monkeypatch.setattr(throwing, "MOST_REROLLS", 1)


def every_throw(typed):
    term, open_rolls = notation.read(typed).term, [((), Fraction(1))]
    while open_rolls:
        faces, chance = open_rolls.pop()
        try:
            yield throwing.thrown(term, known(faces)), chance
        except NeedsMore as more:
            count, sides = more.args
            each = chance / sides**count
            open_rolls += [(faces + handful, each) for handful in product(range(1, sides + 1), repeat=count)]


def every_total(typed):
    chances = Counter()
    for throw, chance in every_throw(typed):
        chances[throw.total] += chance
    return chances
