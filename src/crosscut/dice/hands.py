"""The joint exact odds of a roll's total and its kept dice."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import TypeAlias

from crosscut.dice import chances
from crosscut.dice.counting import after_explosions, die_ways
from crosscut.dice.dealing import Faces, Reads, dealt, matches
from crosscut.dice.effort import Budget, TooBig
from crosscut.dice.terms import OF_ONE, OF_TWO, Group, Pool, Sized, Term, pools, steps

__all__ = ["Hands", "Reads", "TooBig", "hand_ways", "hands_within", "matches"]

# The ways for each total and its kept faces.
Hands: TypeAlias = dict[tuple[int, Faces], int]


def _merged(found: Iterable[tuple[int, Faces, int]], reads: Reads) -> Hands:
    examples: dict[Hashable, tuple[int, Faces]] = {}
    hands: Hands = {}
    for total, faces, ways in found:
        read = (
            reads.total and total,
            reads.highest and faces[:1],
            reads.lowest and faces[-1:],
            reads.matches and matches(faces),
            reads.counts and sum(map(reads.tally, faces)),
            reads.faces and faces,
        )
        example = examples.setdefault(read, (total, faces))
        hands[example] = hands.get(example, 0) + ways
    return hands


def _merging(hands: int, faces: int, reads: Reads) -> float:
    """The steps that `_merged` takes."""
    return hands * (2 + 3 * reads.matches + faces * (0.1 + len(reads.counts)))


def _of_two(hands: Hands, *, highest: bool) -> Hands:
    """The first of the two counts when their totals are the same."""
    result: Hands = {}
    beaten = 0
    for _, alike in groupby(sorted(hands, reverse=not highest), lambda hand: hand[0]):
        level = {hand: hands[hand] for hand in alike}
        tied = sum(level.values())
        result |= {hand: ways * (tied + 2 * beaten) for hand, ways in level.items()}
        beaten += tied
    return result


def _of_pool(pool: Pool, reads: Reads, budget: Budget) -> Hands:
    reads = reads._replace(total=reads.total or bool(pool.edge))
    budget.spend(pool.sides * (40 if pool.compounds else 8))
    # Or the ways would be numbers too long to work with.
    budget.spend(pool.size, 1 << pool.size * pool.sides.bit_length() * (10 if pool.open_ended else 1))
    if pool.explodes:
        found: Counter[Faces] = Counter()
        budget.spend(pool.size**2 * 100, pool.sides ** (10 * pool.size))
        die, shapes = after_explosions(pool)
        lines = {each: dealt([(each[0], die)], each[1], pool.worth, reads, budget) for each in {s[:2] for s in shapes}}
        for (stopped, kept, tops), times in shapes.items():
            budget.spend(_merging(len(lines[stopped, kept]), tops + stopped, reads), times)
            for faces, ways in lines[stopped, kept].items():
                found[(pool.top,) * tops + faces] += ways * times
        hands = _merged(((sum(map(pool.worth, faces)), faces, ways) for faces, ways in found.items()), reads)
    else:
        line = dealt([(pool.size, die_ways(pool))], pool.kept(pool.size), pool.worth, reads, budget)
        hands = {(sum(map(pool.worth, faces)), faces): ways for faces, ways in line.items()}
    return _of_two(hands, highest=pool.edge == "adv") if pool.edge else hands


def _hands(term: Term, reads: Reads, budget: Budget) -> Hands:
    if isinstance(term, int):
        return {(term, ()): 1}
    if isinstance(term, Pool):
        return _of_pool(term, reads, budget)
    if isinstance(term, Sized):
        budget.spend_on(term)
        return chances.over_sizes(term, lambda pool: _of_pool(pool, reads, budget), budget)
    if isinstance(term, Group):
        budget.spend_on(term)
        found = chances.group_faces(term, reads, budget)
        return {(sum(map(term.worth, faces)), faces): ways for faces, ways in found.items()}
    first, rest, last = steps(term)
    left = _hands(first, reads, budget)
    for sign, each in rest:
        right, join = _hands(each, reads, budget), OF_TWO[sign]
        longest = sum(max(len(faces) for _, faces in side) for side in (left, right))
        budget.spend(_merging(len(left) * len(right), longest, reads), max(left.values()) * max(right.values()))
        pairs = (
            (join(a, b), tuple(sorted(a_faces + b_faces, reverse=True)), a_ways * b_ways)
            for (a, a_faces), a_ways in left.items()
            for (b, b_faces), b_ways in right.items()
        )
        left = _merged(pairs, reads)
    if last:
        budget.spend(_merging(len(left), max(len(faces) for _, faces in left), reads))
        return _merged(((OF_ONE[last](total), faces, ways) for (total, faces), ways in left.items()), reads)
    return left


def hands_within(term: Term, reads: Reads, budget: Budget) -> Hands:
    if not any(reads[1:]):
        return {(total, ()): ways for total, ways in chances.total_ways(term, budget).items()}
    if isinstance(term, Pool) and not term.edge:
        return _of_pool(term, reads, budget)
    # Like faces may come from different handfuls, so until the end every face matters.
    apart = reads._replace(faces=True) if reads.matches and len(list(pools(term))) > 1 else reads
    return _merged(((*hand, ways) for hand, ways in _hands(term, apart, budget).items()), reads)


def hand_ways(term: Term, reads: Reads, most_steps: int = 200_000) -> Hands:
    """Rolls that agree on all that is read come as one example of them. Raises `TooBig` past `most_steps`."""
    return hands_within(term, reads, Budget(most_steps))
