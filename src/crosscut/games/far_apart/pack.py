"""Settings: what the two roles are called, and the names and prompts that go with them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from crosscut.engine.pack_checks import Name, odd_blanks, repeated

Pronouns = Literal["he", "she", "they"]
Stock = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=500)], ...], Meta(min_length=1)]

BLANKS = ("name", "partner", "their", "them")


class Fortunes(Struct, frozen=True, forbid_unknown_fields=True):
    """Prompts for one attribute: a scene before the roll, and what a rise, a fall or reaching 0 was."""

    scenes: Stock
    gains: Stock
    losses: Stock
    ends: Stock


class Life(Struct, frozen=True, forbid_unknown_fields=True):
    title: Name
    place: Name
    pronouns: Pronouns
    names: Annotated[tuple[Name, ...], Meta(min_length=1)]
    health: Fortunes
    sanity: Fortunes
    friends: Fortunes
    closer: Stock
    colder: Stock
    reunited: Stock
    alone: Stock
    lost: Stock


class Setting(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    name: Name
    opening: str
    armistice: str
    periods: tuple[Name, ...]
    front: Life
    home: Life


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    settings: Annotated[tuple[Setting, ...], Meta(min_length=1)]


def _stocks(table: Struct, path: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for key in table.__struct_fields__:
        value = getattr(table, key)
        if isinstance(value, Struct):
            yield from _stocks(value, f"{path}.{key}")
        elif isinstance(value, tuple):
            yield f"{path}.{key}", value


def faults(pack: Pack) -> Iterator[str]:
    yield from repeated("settings", (setting.id for setting in pack.settings))
    for number, setting in enumerate(pack.settings, 1):
        for path, stock in _stocks(setting, f"settings[{number}]"):
            yield from odd_blanks(path, stock, *BLANKS)
