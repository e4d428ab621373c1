"""Odds as rows of a chart."""

from dataclasses import dataclass
from fractions import Fraction

from crosscut.dice.outcomes import Odds

# Totals rarer than this, taken together, are folded into the first and last rows of a long chart.
_TAIL = 0.0005


@dataclass(frozen=True)
class Bar:
    label: str
    chance: float
    # Left out when it is too long to read.
    fraction: str
    # The chance of this total or more, for dice.
    at_least: float | None = None


def percentage(chance: float) -> str:
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{chance:.2%}"


def rounded(chance: Fraction) -> float:
    """Never to certainty, nor to nothing."""
    return min(max(float(chance), 1e-300), 1 - 1e-15) if 0 < chance < 1 else float(chance)


def _bar(label: str, chance: Fraction, at_least: Fraction | None = None) -> Bar:
    fraction = str(chance) if chance.denominator < 10**12 else ""
    return Bar(label, rounded(chance), fraction, None if at_least is None else rounded(at_least))


def bars(odds: Odds, most: int = 40) -> list[Bar]:
    """One bar for each outcome. Dice with more totals than `most` get one for each run of totals."""
    if odds.mean is None:
        return [_bar(str(name).replace("_", " "), chance) for name, chance in odds.outcomes.items()]
    made, left = [], Fraction(1)
    for run in _runs(odds, most):
        chance = sum((odds.outcomes[total] for total in run), Fraction())
        made.append(_bar(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}", chance, left))
        left -= chance
    return made


def _runs(odds: Odds, most: int) -> list[list[int]]:
    totals: list[int] = list(odds.outcomes)
    if len(totals) <= most:
        return [[total] for total in totals]
    low, high = _tail(odds, totals), len(totals) - _tail(odds, totals[::-1])
    width = -((totals[low] - totals[high - 1] - 1) // most)
    runs: dict[int, list[int]] = {}
    for total in totals[low:high]:
        runs.setdefault((total - totals[low]) // width, []).append(total)
    return [run for run in (totals[:low], *runs.values(), totals[high:]) if run]


def _tail(odds: Odds, totals: list[int]) -> int:
    count, chance = 0, 0.0
    while (chance := chance + float(odds.outcomes[totals[count]])) < _TAIL:
        count += 1
    return count
