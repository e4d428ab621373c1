"""The exact chance of each total of an expression."""

from collections import defaultdict
from fractions import Fraction

from crosscut.dice import effort, notation, wording
from crosscut.dice.counting import DEPTH, Ways, pool_ways
from crosscut.dice.outcomes import Odds
from crosscut.dice.terms import ARITHMETIC, Negated, Pool, Term, pools


def _ways(term: Term) -> Ways:
    if isinstance(term, int):
        return {term: 1}
    if isinstance(term, Pool):
        return pool_ways(term)
    if isinstance(term, Negated):
        return {-total: ways for total, ways in _ways(term.term).items()}
    left = _ways(term.first)
    for sign, each in term.rest:
        join, joined = ARITHMETIC[sign], defaultdict[int, int](int)
        for b, b_ways in _ways(each).items():
            for a, a_ways in left.items():
                joined[join(a, b)] += a_ways * b_ways
        left = joined
    return left


def dice_odds(expression: str) -> Odds:
    term = notation.read(expression).term
    effort.check(term)
    ways = _ways(term)
    rolls = sum(ways.values())
    outcomes = {total: Fraction(ways[total], rolls) for total in sorted(ways)}
    mean = Fraction(sum(total * count for total, count in ways.items()), rolls)
    reading, depth = wording.in_words(term), None
    if any(pool.explodes for pool in pools(term)):
        reading, depth = f"{reading} These odds let each die explode at most {DEPTH} times.", DEPTH
    return Odds(wording.notation(term), reading, outcomes, mean, depth)
