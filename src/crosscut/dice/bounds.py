"""What an expression could come to. Every refusal comes before the first die is rolled."""

from crosscut import limits
from crosscut.dice.counting import face_ways
from crosscut.dice.terms import COMPARISONS, EXACTLY, OF_ONE, OF_TWO, Group, Pool, Sized, Term, pools, steps
from crosscut.errors import Invalid

# A real chain of explosions never gets this long: on two sides, once in 10^30 rolls.
MOST_EXPLOSIONS = 100
MOST_SIDES_REROLLED = 1000

Span = tuple[int, int]


def die_span(pool: Pool, depth: int) -> Span:
    return pool.bottom, pool.top * (1 + depth * pool.compounds)


def _of_kept(kept: Span, each: Span) -> Span:
    corners = [count * face for count in kept for face in each]
    return min(corners), max(corners)


def pool_span(pool: Pool, depth: int) -> Span:
    fewest, most = (len(pool.kept(pool.size * rolls)) for rolls in (1, 1 + depth * pool.explodes))
    return _of_kept((fewest, most), (0, 1) if pool.success else die_span(pool, depth))


def joined(left: Span, sign: str, right: Span) -> Span:
    if sign in COMPARISONS:
        return 0, 1
    if sign in ("/", EXACTLY) and right[0] <= 0 <= right[1]:
        raise Invalid("That divides by zero." if right == (0, 0) else "That divides by dice whose range includes zero.")
    corners = [OF_TWO[sign](a, b) for a in left for b in right]
    return _within_limit(min(corners), max(corners))


def finished(span: Span, last: str) -> Span:
    if not last:
        return span
    low, high = sorted(map(OF_ONE[last], span))
    return 0 if last == "abs" and span[0] < 0 < span[1] else low, high


def _within_limit(low: int, high: int) -> Span:
    if max(-low, high) > limits.TOTAL:
        raise Invalid(f"That number is too large: the limit is {limits.TOTAL:,}.")
    return low, high


def extremes(term: Sized, depth: int) -> tuple[Pool, Pool]:
    """The smallest pool that it could be, and the largest."""
    count, sides = span(term.number, depth), (None, None) if term.sides is None else span(term.sides, depth)
    return term.of(count[0], sides[0]), term.of(count[1], sides[1])


def mixed_pools(term: Group) -> list[Pool]:
    """The pools whose dice stand in one line."""
    found = []
    for each in term.members:
        pool = extremes(each, 0)[0] if isinstance(each, Sized) and len(list(pools(each))) == 1 else each
        if not isinstance(pool, Pool) or pool.explodes or pool.keeps or pool.success or pool.edge:
            raise Invalid(
                "To keep among dice, put only plain, rerolled or compounding (!!) dice in { }, as in {2d6+d8}kh2. "
                "To keep among totals, put commas between them, as in {2d6+1, d12}kh1."
            )
        found.append(pool)
    return found


def _group_span(term: Group, depth: int) -> Span:
    if term.mixed:
        line = [die_span(pool, depth) for pool in mixed_pools(term) for _ in range(min(pool.size, limits.DICE))]
    else:
        line = [span(each, depth) for each in term.members]
    kept = term.kept(len(line))
    if term.success:
        return 0, len(kept)
    low, high = (sum(sorted((each[end] for each in line), reverse=True)[kept.start : kept.stop]) for end in (0, 1))
    return _within_limit(low, high)


def span(term: Term, depth: int = MOST_EXPLOSIONS) -> Span:
    if isinstance(term, int):
        return _within_limit(term, term)
    if isinstance(term, Pool):
        return pool_span(term, depth)
    if isinstance(term, Sized):
        ends = [end for pool in extremes(term, depth) for end in pool_span(pool, depth)]
        return _within_limit(min(ends), max(ends))
    if isinstance(term, Group):
        return _group_span(term, depth)
    first, rest, last = steps(term)
    so_far = span(first, depth)
    for sign, each in rest:
        so_far = joined(so_far, sign, span(each, depth))
    return finished(so_far, last)


def _check_explosions(pool: Pool) -> None:
    if pool.fudge or pool.bottom < 0:
        raise Invalid("Fudge dice do not explode, and nor does any die with a face below zero.")
    if pool.sides == 1:
        raise Invalid("A one-sided die would explode for ever.")
    if pool.custom or pool.reroll:
        ways = face_ways(pool)
        if pool.top not in ways:
            raise Invalid("That rerolls the face that would explode.")
        if 2 * ways[pool.top] > sum(ways.values()):
            raise Invalid("That die would explode more often than not, and might go on for ever.")


def check_die(pool: Pool) -> None:
    if pool.sides < 1:
        raise Invalid("A die needs at least one side.")
    if pool.sides > limits.SIDES:
        raise Invalid(f"A die may have at most {limits.SIDES:,} sides.")
    if max(pool.top, -pool.bottom) > limits.SIDES:
        raise Invalid(f"A face may be at most {limits.SIDES:,} either side of zero.")
    if pool.reroll and pool.sides > MOST_SIDES_REROLLED:
        raise Invalid(f"A die that is rerolled may have at most {MOST_SIDES_REROLLED:,} sides.")
    if pool.reroll and not face_ways(pool):
        raise Invalid("That rerolls every face, so it would go on for ever.")
    if pool.open_ended:
        _check_explosions(pool)


def _most_dice(term: Term) -> int:
    """Checks each die on the way."""
    if isinstance(term, int):
        return 0
    if isinstance(term, Pool):
        check_die(term)
        return term.size * (2 if term.edge else 1)
    if isinstance(term, Group):
        return sum(map(_most_dice, term.members))
    if isinstance(term, Sized):
        first = _most_dice(term.number) + _most_dice(term.sides or 0)
        if first > limits.DICE:
            return first
        least, most = extremes(term, MOST_EXPLOSIONS)
        if term.pool.reroll and least.sides != most.sides:
            raise Invalid("A die whose sides are rolled for cannot be rerolled.")
        check_die(least)
        return first + _most_dice(most)
    start, rest, _ = steps(term)
    return _most_dice(start) + sum(_most_dice(each) for _, each in rest)


def check(term: Term) -> Span:
    if _most_dice(term) > limits.DICE:
        raise Invalid(f"That is too many dice: the limit is {limits.DICE:,}.")
    return span(term)
