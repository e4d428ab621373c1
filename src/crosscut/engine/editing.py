"""Forms that edit a sheet, or anything else that already has a value."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import Choice
from crosscut.engine.offers import Offer, Today


class Pair(tuple[int, int]):
    """The subject of a `Picks` of two, whose value is a list in either order."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | tuple) and list(other) in ([*self], [*reversed(self)])

    def __hash__(self) -> int:
        return hash(frozenset(self))


def editing(offer: Offer, *, but: str = "") -> Offer:
    """For a form with one subject, whose presets are today's values. `but` names a field that holds none."""
    fields: Iterable[Any] = offer.fields
    values = [(f.name, f.default() if isinstance(f, Choice) else f.preset) for f in fields if f.name != but]
    return replace(offer, edits=(Today((), tuple(values)),))
