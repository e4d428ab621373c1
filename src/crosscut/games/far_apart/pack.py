"""Settings: what the two roles are called, and the names and prompts that go with them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from crosscut.engine.pack_checks import Name, odd_blanks, repeated

Pronouns = Literal["he", "she", "they"]
# Where one is empty, a plain line stands in.
Stock = tuple[Annotated[str, Meta(min_length=1, max_length=500)], ...]

BLANKS = ("name", "partner", "their", "them")
_LINES = "In the past tense. They may use {name}, {partner}, {their} and {them}."


class Fortunes(Struct, frozen=True, forbid_unknown_fields=True):
    """Prompts for one attribute: a scene before the roll, and what a rise, a fall or reaching 0 was."""

    scenes: Annotated[Stock, Meta(title="Questions before the roll")] = ()
    gains: Annotated[Stock, Meta(title="Lines for a rise", description=_LINES)] = ()
    losses: Annotated[Stock, Meta(title="Lines for a fall")] = ()
    ends: Annotated[Stock, Meta(title="Lines for reaching 0")] = ()


class Life(Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[Name, Meta(title="What they are", description="Such as Soldier.")]
    place: Annotated[Name, Meta(title="Where the war sends them", description="Such as the trenches at Ypres.")]
    pronouns: Annotated[Pronouns, Meta(title="Suggested pronouns")]
    names: Annotated[tuple[Name, ...], Meta(min_length=1, title="Suggested names")]
    friend_names: Annotated[
        tuple[Name, ...], Meta(title="Names for their friends", description="With none, players name their own.")
    ] = ()
    health: Annotated[Fortunes, Meta(title="Health")] = Fortunes()
    sanity: Annotated[Fortunes, Meta(title="Sanity")] = Fortunes()
    friends: Annotated[
        Fortunes, Meta(title="Friends", description="Here {friend} is whoever is at risk, made or lost.")
    ] = Fortunes()
    closer: Annotated[Stock, Meta(title="Lines for Love growing", description=_LINES)] = ()
    colder: Annotated[Stock, Meta(title="Lines for Love cooling")] = ()
    reunited: Annotated[Stock, Meta(title="Epilogues for the reunited")] = ()
    alone: Annotated[Stock, Meta(title="Epilogues for one left alone")] = ()
    lost: Annotated[Stock, Meta(title="Epilogues for the lost")] = ()


class Setting(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    name: Annotated[Name, Meta(title="Name")]
    opening: Annotated[str, Meta(title="How the war begins")]
    armistice: Annotated[str, Meta(title="How the war ends")]
    periods: Annotated[tuple[Name, ...], Meta(title="Titles of the periods", description="Later ones go by number.")]
    front: Annotated[Life, Meta(title="The one at the front")]
    home: Annotated[Life, Meta(title="The one at home")]


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    settings: Annotated[
        tuple[Setting, ...],
        Meta(
            min_length=1,
            title="Settings",
            description="A war, and two lives in it. Choose it in the options, or later with Change the setting.",
        ),
    ]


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
            yield from odd_blanks(path, stock, *BLANKS, *["friend"] * (".friends." in path))
            if path.endswith(".friend_names") and any("," in name for name in stock):
                yield f"{path}: a friend’s name cannot hold a comma, since commas part one friend from the next."
