"""Unlike dice in one line, and the ways for those that are kept to show what a question reads."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from math import comb, prod
from typing import NamedTuple, TypeAlias

from crosscut.dice.counting import Ways
from crosscut.dice.effort import Budget
from crosscut.dice.terms import Test, passes

# Highest first.
Faces: TypeAlias = tuple[int, ...]
# How many dice of a kind there are, and the ways for one to show each value.
Kind: TypeAlias = tuple[int, Ways]
_Left: TypeAlias = tuple[int, ...]
# The total, the counts, the highest, the lowest, the most alike, and the faces. What is not read stays as it began.
_Summary: TypeAlias = tuple[int, int, int | None, int, int, Faces]


class Reads(NamedTuple):
    """What a question reads of a roll. Rolls that agree on all of it need not be told apart."""

    total: bool = True
    highest: bool = False
    lowest: bool = False
    matches: bool = False
    counts: tuple[Test, ...] = ()
    faces: bool = False

    def tally(self, face: int) -> int:
        """What one die adds to every count, packed into one number."""
        tally = 0
        for test in self.counts:
            tally = (tally << 20) + passes(face, test)
        return tally


def matches(faces: Sequence[int]) -> int:
    """The most dice that show the same face."""
    return max(Counter(faces).values(), default=0)


def _runs(kinds: Sequence[Kind], worth: Callable[[int], int], reads: Reads) -> list[tuple[int, list[int]]]:
    """From the top down, each run of faces that read the same: one of them, and each kind's ways to show any."""
    apart = reads.highest or reads.lowest or reads.matches or reads.faces
    faces = sorted({face for _, die in kinds for face in die}, reverse=True)
    runs = groupby(faces, lambda face: face if apart else (worth(face) * reads.total, reads.tally(face)))
    alike = [list(run) for _, run in runs]
    return [(run[0], [sum(die.get(face, 0) for face in run) for _, die in kinds]) for run in alike]


def _shares(
    left: _Left, here: list[int], below: list[int], enough: int, budget: Budget
) -> list[tuple[_Left, int, int, int]]:
    """How some of the dice that are left can show this face. All the ways for `enough` or more come as one.

    Each is what is left after that, how many show it, the ways for that, and the ways for the rest to fall lower.
    """
    shares: list[tuple[_Left, int, int, int]] = [((), 0, 1, 1)]
    every = 1
    for n, ways, lower in zip(left, here, below, strict=True):
        every *= (ways + lower) ** n
        showing = range(min(n + 1, enough)) if ways and lower else (n if ways else 0,)
        budget.spend(2 * len(shares) * len(showing), every)
        options = [(n - k, k, comb(n, k) * ways**k, lower ** (n - k)) for k in showing]
        shares = [
            ((*after, rest), count + k, so_far * more, falling * further)
            for after, count, so_far, falling in shares
            for rest, k, more, further in options
            if count + k < enough
        ]
    filling = every - sum([ways * falling for _, _, ways, falling in shares])
    return [*shares, ((), enough, filling, 1)] if filling else shares


def dealt(
    kinds: Sequence[Kind], kept: range, worth: Callable[[int], int], reads: Reads, budget: Budget
) -> dict[Faces, int]:
    """Deals the dice out to the faces from the top down, and stops once the rest can change nothing that is read."""
    budget.spend(len(kinds) * sum(len(die) for _, die in kinds) * (1 + len(reads.counts)))
    start, below = tuple(n for n, _ in kinds), [sum(die.values()) for _, die in kinds]
    size, rolls = sum(start), prod(map(pow, below, start))
    if not kept:
        return {(): rolls}
    runs = _runs(kinds, worth, reads)
    every_die = reads.total or reads.lowest or reads.matches or reads.faces
    last_read = min((face for face, _ in runs if every_die or reads.tally(face)), default=runs[0][0])
    lines: dict[_Left, dict[_Summary, tuple[int, Faces]]] = {start: {(0, 0, None, 0, 0, ()): (1, ())}}
    done: dict[_Summary, tuple[int, Faces]] = {}
    for face, here in runs:
        below = [ways - gone for ways, gone in zip(below, here, strict=True)]
        value, tally = worth(face) * reads.total, reads.tally(face)
        high, low = face * reads.highest, face * reads.lowest
        later: dict[_Left, dict[_Summary, tuple[int, Faces]]] = {}
        for left, hands in lines.items():
            before = size - sum(left)
            shares, first = _shares(left, here, below, kept.stop - before, budget), max(before, kept.start)
            budget.spend(len(shares) * (2 + len(hands) * (1.5 + len(kept) / 50)), rolls)
            for after, count, times, falling in shares:
                placed = before + count
                n = max(0, placed - first)
                more, alike = (face,) * n, n * reads.matches
                if placed == kept.stop or (face <= last_read and placed > kept.start):
                    into, times, rest = done, times * falling, (runs[-1][0],) * (kept.stop - placed)
                else:
                    into, rest = later.setdefault(after, {}), ()
                for summary, (ways, faces) in hands.items():
                    if n:
                        total, counts, highest, _, most, _ = summary
                        faces += more
                        highest = high if highest is None else highest
                        shown = faces if reads.faces else ()
                        summary = (total + n * value, counts + n * tally, highest, low, max(most, alike), shown)
                    known = into.get(summary)
                    into[summary] = (
                        (ways * times, faces + rest) if known is None else (known[0] + ways * times, known[1])
                    )
        lines = later
    return {faces: ways for ways, faces in done.values()}
