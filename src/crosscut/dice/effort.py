"""How much work exact odds would be, judged before any is done."""

from fractions import Fraction
from math import log2
from typing import NamedTuple, cast

from crosscut.dice import bounds
from crosscut.dice.counting import DEPTH
from crosscut.dice.terms import EXACTLY, Group, Pool, Sized, Sum, Term, steps
from crosscut.errors import Invalid

MOST_TOTALS = 100_000
MOST_DIGITS = 4000
# Across all the fractions of one answer.
MOST_DIGITS_IN_ALL = 5_000_000
# In steps of about a nanosecond on an ordinary core.
MOST_WORK = 3e9
_TOO_LONG = "it would take more than a few seconds"


class TooBig(Invalid):
    def __init__(self, reason: str) -> None:
        super().__init__(f"That is too big for exact odds: {reason}. Try fewer or smaller dice.")


class _Effort(NamedTuple):
    span: tuple[int, int]
    totals: int
    bits: float
    work: float


def _product(bits: float, other_bits: float) -> float:
    """One turn of a loop that multiplies two such numbers and adds the result to a third."""
    return 200 + 1.5 * (bits / 30 + 1) * (other_bits / 30 + 3)


def _values(pool: Pool) -> int:
    """How many different values one die can come to."""
    return pool.sides * (1 + DEPTH * pool.compounds)


def _width(pool: Pool) -> int:
    low, high = bounds.die_span(pool, DEPTH)
    return high - low + 1


def _window(pool: Pool, bits: float, kept: range) -> float:
    runs = 3 if pool.success else _values(pool)
    places = min(kept.stop, pool.size - kept.start)
    packed = bits * min(len(kept), pool.size) * (1 if pool.success else _width(pool))
    dealing = places**2 / 2 * (_product(packed / 3, min(bits / 3, places * 10)) + _product(bits, bits / 2))
    return runs * (dealing + places * _product(packed / 2, bits))


def _bits(pool: Pool) -> float:
    throws = (1 + DEPTH * pool.open_ended) * (2 if pool.reroll and pool.reroll.once else 1)
    return pool.size * throws * log2(pool.sides)


def _of_pool(pool: Pool) -> _Effort:
    span, rolls = bounds.pool_span(pool, DEPTH), 1 + DEPTH * pool.explodes
    totals, bits = span[1] - span[0] + 1, _bits(pool)
    if pool.size == 1 and not pool.keeps:
        totals = min(totals, _values(pool) * rolls + 1)
    uneven = bool(pool.custom or pool.reroll or pool.open_ended)
    work = 400.0 * _values(pool) * bool(pool.success or pool.keeps or uneven)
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
        terms = rolls * (2 if pool.success else _values(pool)) if uneven else 4
        work += totals * terms * _product(bits, 30)
    if pool.edge:
        work, bits = work + totals * _product(bits, bits), 2 * bits
    return _Effort(span, totals, bits, work)


def _of_sized(term: Sized) -> _Effort:
    count, sides = _of(term.number), _of(term.sides or 0)
    largest, span = _bounded(_of_pool(bounds.extremes(term, DEPTH)[1])), bounds.span(term, DEPTH)
    # Dice with different sides share no denominator.
    bits = count.bits + sides.bits + largest.bits * sides.totals
    each = 20_000 + largest.work + largest.totals * _product(bits, largest.bits)
    return _Effort(span, span[1] - span[0] + 1, bits, count.work + sides.work + count.totals * sides.totals * each)


def _of_group(term: Group) -> _Effort:
    """Leaves out the dealing, which counts its own steps."""
    if term.mixed:
        pools = bounds.mixed_pools(term)
        dice = [_bounded(_of_pool(pool._replace(size=1))) for pool in pools]
        members = [die._replace(bits=_bits(pool)) for die, pool in zip(dice, pools, strict=True)]
    else:
        members = [_of(each) for each in term.members]
    span = bounds.span(term, DEPTH)
    work = sum(each.work + 1000 * each.totals for each in members)
    return _Effort(span, span[1] - span[0] + 1, sum(each.bits for each in members), work)


def _of_sum(term: Sum) -> _Effort:
    first, rest, last = steps(term)
    left = _of(first)
    for sign, each in rest:
        right = _of(each)
        span, pairs = bounds.joined(left.span, sign, right.span), left.totals * right.totals
        fractions = sign == EXACTLY or not all(isinstance(end, int) for end in (*left.span, *right.span))
        if fractions:
            # So that whatever this is joined to next is known to meet fractions.
            span = cast(bounds.Span, tuple(map(Fraction, span)))
        work = left.work + right.work + pairs * (_product(left.bits, right.bits) + 8000 * fractions)
        totals = pairs if fractions else min(pairs, span[1] - span[0] + 1)
        left = _bounded(_Effort(span, totals, left.bits + right.bits, work))
    span = bounds.finished(left.span, last)
    totals = min(left.totals, span[1] - span[0] + 1) if last in ("floor", "ceil") else left.totals
    return _Effort(span, totals, left.bits, left.work + 200 * left.totals * bool(last))


def _of(term: Term) -> _Effort:
    if isinstance(term, int):
        return _Effort((term, term), 1, 0, 0)
    if isinstance(term, Pool):
        return _bounded(_of_pool(term))
    if isinstance(term, Sized):
        return _bounded(_of_sized(term))
    return _bounded(_of_group(term)) if isinstance(term, Group) else _of_sum(term)


def _bounded(effort: _Effort) -> _Effort:
    digits = effort.bits / log2(10)
    if effort.totals > MOST_TOTALS:
        reason = f"it could have over {MOST_TOTALS:,} different totals"
    elif digits > MOST_DIGITS or digits * effort.totals > MOST_DIGITS_IN_ALL:
        reason = f"its fractions would pass {MOST_DIGITS:,} digits each or {MOST_DIGITS_IN_ALL:,} in all"
    elif effort.work > MOST_WORK:
        reason = _TOO_LONG
    else:
        return effort
    raise TooBig(reason)


class Budget:
    """Steps of about a microsecond, for work that is counted as it is done."""

    def __init__(self, steps: float = MOST_WORK / 1000) -> None:
        self.left = steps

    def spend(self, steps: float, ways: int = 0) -> None:
        """`ways` is the largest number that each step multiplies."""
        self.left -= steps * (1 + (ways.bit_length() / 700) ** 2)
        if self.left < 0:
            raise TooBig(_TOO_LONG)

    def spend_on(self, term: Term) -> None:
        """Pays beforehand for the chance of each total."""
        self.spend(_of(term).work / 1000)
