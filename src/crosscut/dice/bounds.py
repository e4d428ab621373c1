"""What an expression could come to. Every refusal comes before the first die is rolled."""

from crosscut import limits
from crosscut.dice.terms import ARITHMETIC, Negated, Pool, Term, pools
from crosscut.errors import Invalid

# A real chain of explosions never gets this long: on two sides, once in 10^30 rolls.
MOST_EXPLOSIONS = 100


def pool_span(pool: Pool, depth: int) -> tuple[int, int]:
    fewest, most = (len(pool.kept(pool.size * rolls)) for rolls in (1, 1 + depth * pool.explodes))
    if pool.success:
        return 0, most
    return (-most, most) if pool.fudge else (fewest, most * pool.sides)


def joined(left: tuple[int, int], sign: str, right: tuple[int, int]) -> tuple[int, int]:
    if sign == "/" and right[0] <= 0 <= right[1]:
        raise Invalid("That divides by zero." if right == (0, 0) else "That divides by dice whose range includes zero.")
    corners = [ARITHMETIC[sign](a, b) for a in left for b in right]
    return _within_limit(min(corners), max(corners))


def _within_limit(low: int, high: int) -> tuple[int, int]:
    if max(-low, high) > limits.TOTAL:
        raise Invalid(f"That number is too large: the limit is {limits.TOTAL:,}.")
    return low, high


def _span(term: Term) -> tuple[int, int]:
    if isinstance(term, int):
        return _within_limit(term, term)
    if isinstance(term, Pool):
        return pool_span(term, MOST_EXPLOSIONS)
    if isinstance(term, Negated):
        low, high = _span(term.term)
        return -high, -low
    span = _span(term.first)
    for sign, each in term.rest:
        span = joined(span, sign, _span(each))
    return span


def _check_pool(pool: Pool) -> None:
    if pool.size < 1 or pool.sides < 1:
        raise Invalid("Roll at least one die, with at least one side.")
    if pool.sides > limits.SIDES:
        raise Invalid(f"A die may have at most {limits.SIDES:,} sides.")
    if pool.explodes and pool.sides == 1:
        raise Invalid("A one-sided die would explode for ever.")
    if pool.explodes and pool.fudge:
        raise Invalid("Fudge dice do not explode.")
    if not pool.kept(pool.size):
        raise Invalid("That keeps none of the dice.")


def check(term: Term) -> None:
    if sum(pool.size * (2 if pool.edge else 1) for pool in pools(term)) > limits.DICE:
        raise Invalid(f"That is too many dice: the limit is {limits.DICE:,}.")
    for pool in pools(term):
        _check_pool(pool)
    _span(term)
