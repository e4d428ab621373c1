"""Running totals for a metric, and the 95% interval that they give."""

from dataclasses import dataclass
from math import inf, sqrt

_Z = 1.959964
# Student's t, for the few degrees of freedom at which the series in `_t` is poor.
_SMALL_T = (12.706, 4.303, 3.182, 2.776)


@dataclass(frozen=True)
class Estimate:
    """A mean, and its 95% confidence interval."""

    mean: float
    low: float
    high: float


def _t(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


@dataclass(slots=True)
class Tally:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    least: float = inf
    most: float = -inf
    yes_or_no: bool = True

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        if not self.least <= value <= self.most:
            self.least, self.most = min(self.least, value), max(self.most, value)
        self.yes_or_no &= value in (0, 1)

    def merge(self, other: "Tally") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.least, self.most = min(self.least, other.least), max(self.most, other.most)
        self.yes_or_no &= other.yes_or_no

    def estimate(self) -> Estimate:
        n, mean = self.count, self.total / self.count
        if self.yes_or_no:
            # Wilson's interval, which stays honest when something never or always happened.
            centre = (self.total + _Z**2 / 2) / (n + _Z**2)
            reach = _Z * sqrt(n * mean * (1 - mean) + _Z**2 / 4) / (n + _Z**2)
            return Estimate(mean, centre - reach if mean > 0 else 0.0, centre + reach if mean < 1 else 1.0)
        reach = _t(n - 1) * sqrt(max(0, self.squares / n - mean * mean) / (n - 1)) if n > 1 else 0
        low = max(0.0, mean - reach) if self.least >= 0 else mean - reach
        high = min(1.0, mean + reach) if self.least >= 0 and self.most <= 1 else mean + reach
        return Estimate(mean, low, high)
