"""Finding and counting in the frozen records that packs and states are made of."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace


class Known(Protocol):
    @property
    def id(self) -> str: ...


K = TypeVar("K", bound=Known)
T = TypeVar("T", bound=Struct)


def by_id(items: Iterable[K], id: str) -> K:
    for item in items:
        if item.id == id:
            return item
    raise KeyError(id)


def tallied(tally: T, **more: int) -> T:
    return replace(tally, **{name: getattr(tally, name) + count for name, count in more.items()})
