"""How many ways a pool can make each total. Counts are whole numbers, so nothing is rounded."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from math import comb

from crosscut.dice.terms import Pool, passes

Ways = dict[int, int]

# For odds, each die explodes at most this many times.
DEPTH = 9


def face_ways(pool: Pool) -> Ways:
    """For one throw of one die, after any rerolls. From the lowest face up."""
    ways = dict(sorted(Counter(pool.custom).items())) if pool.custom else dict.fromkeys(pool.faces, 1)
    if pool.reroll is None:
        return ways
    staying = {face: n for face, n in ways.items() if not passes(face, pool.reroll.test)}
    if not pool.reroll.once:
        return staying
    again = pool.sides - sum(staying.values())
    return {face: n * again + staying.get(face, 0) * pool.sides for face, n in ways.items() if again or face in staying}


def _chain(ways: Ways, worth: Callable[[int], int]) -> Ways:
    """One die and all that it sets off."""
    top, throws = max(ways), sum(ways.values())
    lesser: Counter[int] = Counter()
    for face, n in ways.items():
        if face != top:
            lesser[worth(face)] += n
    one = Counter({worth(top) * (DEPTH + 1): ways[top] ** (DEPTH + 1)})
    for explosions in range(DEPTH + 1):
        reaching = ways[top] ** explosions * throws ** (DEPTH - explosions)
        for value, n in lesser.items():
            one[worth(top) * explosions + value] += n * reaching
    return one


def die_ways(pool: Pool) -> Ways:
    """For what one die comes to, from the lowest up."""
    return dict(sorted(_chain(face_ways(pool), int).items())) if pool.compounds else face_ways(pool)


def pool_ways(pool: Pool) -> Ways:
    if not pool.size:
        return {0: 1}
    ways = _kept(pool) if pool.keeps else _all_kept(pool)
    return _of_two(ways, highest=pool.edge == "adv") if pool.edge else ways


def _all_kept(pool: Pool) -> Ways:
    if not (pool.open_ended or pool.success or pool.reroll or pool.custom):
        return dict(enumerate(_plain_sum(pool.size, pool.sides), pool.size * pool.bottom))
    if pool.explodes:
        return _sum_of(pool.size, _chain(face_ways(pool), pool.worth))
    one: Counter[int] = Counter()
    for face, ways in die_ways(pool).items():
        one[pool.worth(face)] += ways
    return _sum_of(pool.size, one)


def _plain_sum(n: int, sides: int) -> list[int]:
    """The coefficients of f = ((1 - x^s) / (1 - x))^n. Comparing f with f' gives each from three before it."""
    length = n * (sides - 1) + 1
    a = [0] * sides + [1]
    for k in range(length // 2):
        step = (n + k) * a[-1] + (k + 1 - sides - n * sides) * a[-sides] + (n * (sides - 1) + sides - k) * a[-sides - 1]
        a.append(step // (k + 1))
    half = a[sides:]
    return half + half[: length - len(half)][::-1]


def _sum_of(n: int, one: Ways) -> Ways:
    """The nth power of a polynomial, by J. C. P. Miller's recurrence."""
    if n == 1:
        return dict(one)
    least = min(one)
    terms = sorted((worth - least, ways) for worth, ways in one.items())[1:]
    a = [one[least] ** n]
    for k in range(1, n * (max(one) - least) + 1):
        a.append(sum([(i * (n + 1) - k) * ways * a[k - i] for i, ways in terms if i <= k]) // (k * one[least]))
    return {total: ways for total, ways in enumerate(a, n * least) if ways}


def _of_two(ways: Ways, *, highest: bool) -> Ways:
    result, beaten = {}, 0
    for total in sorted(ways, reverse=not highest):
        result[total] = ways[total] * (ways[total] + 2 * beaten)
        beaten += ways[total]
    return result


def _runs(pool: Pool, die: Ways) -> list[tuple[int, int]]:
    """From the top down, each run of faces that are worth the same: that worth, and how many ways."""
    return [(worth, sum(map(die.__getitem__, run))) for worth, run in groupby(reversed(die), pool.worth)]


def after_explosions(pool: Pool) -> tuple[Ways, Counter[tuple[int, range, int]]]:
    """Every die that exploded shows the top face, so those stand first in line, ahead of the dice that stopped.

    Gives the faces on which a die stops, and the ways for each shape of line: how many dice stopped, which places
    among those are kept, and how many top faces are kept.
    """
    die = face_ways(pool)
    throws, on_top = sum(die.values()), die.pop(pool.top)
    stopping = {explosions: on_top**explosions * throws ** (DEPTH - explosions) for explosions in range(DEPTH + 1)}
    shapes: Counter[tuple[int, range, int]] = Counter()
    for stopped in range(pool.size + 1):
        endless = (pool.size - stopped) * (DEPTH + 1)
        for explosions, ways in _sum_of(stopped, stopping).items():
            tops = explosions + endless
            kept = pool.kept(tops + stopped)
            lesser = range(max(0, kept.start - tops), max(0, kept.stop - tops))
            shapes[stopped, lesser, len(kept) - len(lesser)] += ways * comb(pool.size, stopped) * on_top**endless
    return die, shapes


def _kept(pool: Pool) -> Ways:
    if not pool.explodes:
        return _window(pool.size, _runs(pool, die_ways(pool)), pool.kept(pool.size))
    die, shapes = after_explosions(pool)
    runs, top = _runs(pool, die), pool.worth(pool.top)
    windows = {shape: _window(shape[0], runs, shape[1]) for shape in {shape[:2] for shape in shapes}}
    result: Counter[int] = Counter()
    for (stopped, lesser, tops), times in shapes.items():
        for total, ways in windows[stopped, lesser].items():
            result[total + top * tops] += ways * times
    return result


def _window(n: int, runs: Sequence[tuple[int, int]], kept: range) -> Ways:
    """Ways for the dice at these places in line to make each total.

    Deals the dice out to the faces in order, and stops once the kept places are filled. Each polynomial is packed
    into one integer, `width` bits to a coefficient, so that adding and shifting it are single operations.
    """
    left = sum(faces for _, faces in runs)
    if not kept:
        return {0: left**n}
    if n - kept.start < kept.stop:
        runs, kept = runs[::-1], range(n - kept.stop, n - kept.start)
    least, width = min(worth for worth, _ in runs), ((left**n).bit_length() // 8 + 1) * 8
    dealt, done = [1] + [0] * (kept.stop - 1), 0
    for worth, faces in runs:
        shift, after = (worth - least) * width, [0] * kept.stop
        left -= faces
        for have, packed in enumerate(dealt):
            if not packed:
                continue
            first, filling = max(have, kept.start), (faces + left) ** (n - have)
            for more in range(kept.stop - have):
                ways = comb(n - have, more) * faces**more
                filling -= ways * left ** (n - have - more)
                after[have + more] += packed * ways << shift * max(0, have + more - first)
            done += packed * filling << shift * (kept.stop - first)
        dealt = after
    size = width // 8
    raw = done.to_bytes(done.bit_length() // 8 + 1, "little")
    counts = (int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size))
    return {total: ways for total, ways in enumerate(counts, least * len(kept)) if ways}
