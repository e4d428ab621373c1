"""Exact odds for several cases at once: each of some rolls, or each value of one or two keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from crosscut.dice.outcomes import Odds

MOST_CASES = 400


@dataclass(frozen=True)
class Case:
    # Its value on each axis.
    at: Mapping[str, Any]
    odds: Odds


@dataclass(frozen=True)
class Grid:
    # What differs from case to case: nothing, or one or two keys.
    axes: tuple[str, ...]
    cases: Sequence[Case]
    reading: str

    @property
    def of_totals(self) -> bool:
        return self.cases[0].odds.mean is not None

    @property
    def outcomes(self) -> list[Any]:
        found = list(dict.fromkeys(outcome for case in self.cases for outcome in case.odds.outcomes))
        return sorted(found) if self.of_totals else found
