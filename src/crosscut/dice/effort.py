"""How much work exact odds would be, judged before any is done."""

from math import log2
from typing import NamedTuple

from crosscut.dice import bounds
from crosscut.dice.counting import DEPTH
from crosscut.dice.terms import Negated, Pool, Term
from crosscut.errors import Invalid

MOST_TOTALS = 100_000
MOST_DIGITS = 4000
# Across all the fractions of one answer.
MOST_DIGITS_IN_ALL = 5_000_000
# In steps of about a nanosecond on an ordinary core.
MOST_WORK = 3e9


class _Effort(NamedTuple):
    span: tuple[int, int]
    totals: int
    bits: float
    work: float


def _product(bits: float, other_bits: float) -> float:
    """One turn of a loop that multiplies two such numbers and adds the result to a third."""
    return 200 + 1.5 * (bits / 30 + 1) * (other_bits / 30 + 3)


def _window(pool: Pool, bits: float, kept: range) -> float:
    runs = 3 if pool.success else pool.sides
    places = min(kept.stop, pool.size - kept.start)
    packed = bits * min(len(kept), pool.size) * (1 if pool.success else pool.sides)
    dealing = places**2 / 2 * (_product(packed / 3, min(bits / 3, places * 10)) + _product(bits, bits / 2))
    return runs * (dealing + places * _product(packed / 2, bits))


def _of_pool(pool: Pool) -> _Effort:
    span, rolls = bounds.pool_span(pool, DEPTH), 1 + DEPTH * pool.explodes
    totals, bits = span[1] - span[0] + 1, pool.size * rolls * log2(pool.sides)
    work = 400.0 * pool.sides * bool(pool.success or pool.keeps or pool.explodes)
    if pool.keeps and pool.explodes:
        kept = range(max(1, min(pool.size, len(pool.kept(pool.size * rolls)))))
        kept = range(pool.size) if len(pool.keeps) > 1 or pool.keeps[0][0][0] == "d" else kept
        windows = pool.size * min(pool.size, len(kept) + sum(n for _, n in pool.keeps))
        work += windows * _window(pool, bits / rolls, kept) / 4
        work += pool.size**2 * rolls * (rolls + 20) * _product(bits, 30) / 2
        work += windows * totals * _product(bits, bits / rolls)
    elif pool.keeps:
        work += _window(pool, bits, pool.kept(pool.size))
    elif pool.size > 1:
        terms = rolls * (2 if pool.success else pool.sides) if pool.explodes else 4
        work += totals * terms * _product(bits, 30)
    if pool.edge:
        work, bits = work + totals * _product(bits, bits), 2 * bits
    return _Effort(span, totals, bits, work)


def _of(term: Term) -> _Effort:
    if isinstance(term, int):
        return _Effort((term, term), 1, 0, 0)
    if isinstance(term, Pool):
        return _bounded(_of_pool(term))
    if isinstance(term, Negated):
        inner = _of(term.term)
        return inner._replace(span=(-inner.span[1], -inner.span[0]), work=inner.work + 200 * inner.totals)
    left = _of(term.first)
    for sign, each in term.rest:
        right = _of(each)
        span, pairs = bounds.joined(left.span, sign, right.span), left.totals * right.totals
        work = left.work + right.work + pairs * _product(left.bits, right.bits)
        left = _bounded(_Effort(span, min(pairs, span[1] - span[0] + 1), left.bits + right.bits, work))
    return left


def _bounded(effort: _Effort) -> _Effort:
    digits = effort.bits / log2(10)
    if effort.totals > MOST_TOTALS:
        reason = f"it could have over {MOST_TOTALS:,} different totals"
    elif digits > MOST_DIGITS or digits * effort.totals > MOST_DIGITS_IN_ALL:
        reason = f"its fractions would pass {MOST_DIGITS:,} digits each or {MOST_DIGITS_IN_ALL:,} in all"
    elif effort.work > MOST_WORK:
        reason = "it would take more than a few seconds"
    else:
        return effort
    raise Invalid(f"That is too big for exact odds: {reason}. Try fewer or smaller dice.")


def check(term: Term) -> None:
    _of(term)
