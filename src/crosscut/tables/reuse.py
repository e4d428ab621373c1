"""Not working a thing out again while all that it comes from is the same."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")


class Reuse:
    """Keeps the last result of each function for each `whose`, with the inputs that gave it.

    Nothing is ever invalidated. A function is given only immutable inputs, never a table, so it cannot go stale.
    """

    def __init__(self) -> None:
        self._last: dict[tuple[object, Hashable], tuple[tuple[object, ...], Any]] = {}

    def __call__(self, whose: Hashable, work: Callable[[*Inputs], T], *inputs: *Inputs) -> T:
        last = self._last.get((work, whose))
        if last is None or last[0] != inputs:
            last = self._last[work, whose] = inputs, work(*inputs)
        result: T = last[1]
        return result
