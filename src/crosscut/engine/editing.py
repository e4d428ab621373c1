"""Forms that edit a sheet, or anything else that already has a value."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import Choice
from crosscut.engine.offers import Offer, Today, today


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


def following(offer: Offer, edits: Iterable[Today]) -> Offer:
    """For a form that picks its subject. It opens on the values of the one that it picks by default."""
    edits = tuple(edits)
    usual = tuple([(name, offer.field(name).default()) for name, _ in edits[0].subject])
    values = next((dict(each.values) for each in edits if each.subject == usual), {})
    fields = [replace(f, preset=values[f.name]) if f.name in values else f for f in offer.fields]
    return replace(offer, fields=tuple(fields), edits=edits)


@lru_cache(maxsize=4096)
def row(subject: tuple[str, Hashable], which: str, to: str, *cells: tuple[Hashable, int]) -> tuple[Today, ...]:
    """One subject's numbers, for a form that picks one of them in `which` and sets it in `to`."""
    return tuple([today({subject[0]: subject[1], which: cell}, **{to: number}) for cell, number in cells])
