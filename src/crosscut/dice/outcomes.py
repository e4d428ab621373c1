"""Exact chances, as the lab reports them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any


@dataclass(frozen=True)
class Odds:
    # The dice expression, or the game's question with every value.
    question: str
    reading: str
    # Each total of the dice, or each named outcome of the question, and its chance. They add up to 1.
    outcomes: Mapping[Any, Fraction]
    # For dice alone: the mean total, and how many times each die was allowed to explode, if any can.
    mean: Fraction | None = None
    depth: int | None = None
