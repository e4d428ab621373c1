"""The exact chance of each total of an expression."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from typing import TypeVar

from crosscut.dice import bounds, notation, wording
from crosscut.dice.counting import DEPTH, Ways, die_ways, pool_ways
from crosscut.dice.dealing import Faces, Kind, Reads, dealt
from crosscut.dice.effort import Budget
from crosscut.dice.outcomes import Odds
from crosscut.dice.terms import OF_ONE, OF_TWO, Group, Pool, Sized, Term, pools, steps

T = TypeVar("T")

EXPLODING = f" These odds let each die explode at most {DEPTH} times."


def over_sizes(term: Sized, ways_of: Callable[[Pool], Mapping[T, int]], budget: Budget) -> dict[T, int]:
    """Each pool that it could turn out to be, weighed by how often it does."""
    every_sides = {None: 1} if term.sides is None else _ways(term.sides, budget)
    times: Counter[Pool] = Counter()
    for count, count_ways in _ways(term.number, budget).items():
        for sides, sides_ways in every_sides.items():
            times[term.of(count, sides)] += count_ways * sides_ways
    found = {pool: ways_of(pool) for pool in times}
    rolls = {pool: sum(ways.values()) for pool, ways in found.items()}
    common, mixed = lcm(*rolls.values()), defaultdict[T, int](int)
    for pool, ways in found.items():
        scale = times[pool] * (common // rolls[pool])
        for outcome, n in ways.items():
            mixed[outcome] += n * scale
    return mixed


def group_faces(term: Group, reads: Reads, budget: Budget) -> dict[Faces, int]:
    kinds: list[Kind]
    if term.mixed:
        kinds = [(pool.size, die_ways(pool)) for pool in bounds.mixed_pools(term)]
    else:
        kinds = [(n, _ways(member, budget)) for member, n in Counter(term.members).items()]
    return dealt(kinds, term.kept(sum(n for n, _ in kinds)), term.worth, reads, budget)


def _ways(term: Term, budget: Budget) -> Ways:
    if isinstance(term, int):
        return {term: 1}
    if isinstance(term, Pool):
        return pool_ways(term)
    if isinstance(term, Sized):
        return over_sizes(term, pool_ways, budget)
    if isinstance(term, Group):
        return {sum(map(term.worth, faces)): ways for faces, ways in group_faces(term, Reads(), budget).items()}
    first, rest, last = steps(term)
    left = _ways(first, budget)
    for sign, each in rest:
        join, joined = OF_TWO[sign], defaultdict[int, int](int)
        for b, b_ways in _ways(each, budget).items():
            for a, a_ways in left.items():
                joined[join(a, b)] += a_ways * b_ways
        left = joined
    if not last:
        return left
    finished = defaultdict[int, int](int)
    for total, ways in left.items():
        finished[OF_ONE[last](total)] += ways
    return finished


def total_ways(term: Term, budget: Budget) -> Ways:
    budget.spend_on(term)
    return _ways(term, budget)


def term_odds(term: Term, budget: Budget) -> Odds:
    ways = total_ways(term, budget)
    rolls = sum(ways.values())
    outcomes = {total: Fraction(ways[total], rolls) for total in sorted(ways)}
    mean = Fraction(sum(total * count for total, count in ways.items()), rolls)
    reading, depth = wording.in_words(term), None
    if any(pool.open_ended for pool in pools(term)):
        reading, depth = reading + EXPLODING, DEPTH
    return Odds(wording.notation(term), reading, outcomes, mean, depth)


def dice_odds(expression: str) -> Odds:
    return term_odds(notation.read(expression).term, Budget())
