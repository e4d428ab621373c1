"""A game's rules as players read them, from its `rules.toml`."""

from typing import Literal

from msgspec import Struct

Label = Literal["text", "published", "ruling", "house"]

LABELS: dict[Label, str] = {
    "text": "The designer’s text says so.",
    "published": "Another public page of the game says so.",
    "ruling": "The text can be read several ways, and this is our reading.",
    "house": "The text is silent, and this is our invention.",
}


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    number: int
    label: Label
    title: str
    text: str


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rules: tuple[Rule, ...]


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True):
    """`credit`, `primer`, `sources` and each rule's text are Markdown."""

    credit: str
    # What a newcomer needs, in a minute's reading.
    primer: str
    # What the game deals with, shown before the start.
    content_notes: str
    sections: tuple[Section, ...]
    # Which parts are the designer's, where the labels alone would not do. It is no part of the minute's reading.
    sources: str = ""
