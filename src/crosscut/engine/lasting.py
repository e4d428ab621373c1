"""Forms and wording that are many, and that few moves change."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")


@lru_cache(maxsize=2048)
def lasting(draw: Callable[..., Iterable[T]], *pieces: Hashable) -> tuple[T, ...]:
    """What is drawn from these pieces of a view alone, and again only when they change."""
    return tuple(draw(*pieces))
