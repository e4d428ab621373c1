"""Crosscut's own binder file."""

import msgspec
from msgspec import Raw, Struct

from crosscut.binder import checks, ranges
from crosscut.binder.contents import CardText, Contents, ListText
from crosscut.binder.ranges import Range, Row
from crosscut.errors import Invalid

FORMAT = "crosscut-binder"
VERSION = 1


class _Label(Struct):
    version: int


class _File(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    cards: tuple[CardText, ...] = ()
    lists: tuple[ListText, ...] = ()


class _Counted(Struct):
    cards: list[Raw] = []
    lists: list[Raw] = []


def written(contents: Contents) -> bytes:
    return msgspec.json.encode(_File(FORMAT, VERSION, contents.cards, contents.lists))


def read(text: str) -> Contents:
    if msgspec.json.decode(text, type=_Label).version != VERSION:
        raise Invalid(f"This Crosscut reads binder files of version {VERSION}, and that is another. Upgrade Crosscut.")
    counted = msgspec.json.decode(text, type=_Counted)
    checks.count(len(counted.cards), len(counted.lists))
    file = msgspec.json.decode(text, type=_File)
    cards, lists = [], []
    for number, card in enumerate(file.cards, 1):
        with checks.within(f"Card {number}", card.title):
            cards.append(checks.card(card))
    for number, listed in enumerate(file.lists, 1):
        with checks.within(f"List {number}", listed.title):
            lists.append(_list(listed))
    return Contents(tuple(cards), tuple(lists))


def _list(listed: ListText) -> ListText:
    """Where there are spans, the weights are worked out again from the die."""
    ranges.check_count(len(listed.entries))
    rows = [
        Row(f"Entry {number}", entry.text, Range(*entry.span) if entry.span else None, entry.weight)
        for number, entry in enumerate(listed.entries, 1)
    ]
    if listed.die and rows and not any(row.numbers for row in rows):
        raise Invalid("It has a die, so each entry needs a span.")
    return ranges.weighed(checks.title(listed.title), rows, listed.die)
