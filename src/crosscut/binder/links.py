"""`[[Title]]` in a card's text. It leads only to what its reader may see."""

import re
from collections.abc import Iterator

from crosscut.binder.contents import CardText
from crosscut.binder.state import Seen, SeenBinder
from crosscut.engine.text import alike_key

# [[Title]], or [[Title|the words to show]].
LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
_MARKS = re.compile(r"^(?:#{1,6}|>) +|\*{1,3}(?=\S)|(?<=\S)\*{1,3}|`", re.MULTILINE)


def by_title(seen: SeenBinder) -> dict[str, str]:
    """Ids by `alike_key`. Of two with one title, a card comes before a list, and then the reader's own."""
    lists, cards = sorted(seen.lists, key=lambda each: each.own), sorted(seen.cards, key=lambda each: each.own)
    return {alike_key(each.text.title): each.id for each in lists} | {
        alike_key(each.text.title): each.id for each in cards
    }


def _keys(text: str) -> Iterator[str]:
    return (alike_key(link[1]) for link in LINK.finditer(text))


def linked_from(seen: SeenBinder, card: Seen[CardText]) -> list[Seen[CardText]]:
    """The cards that its face names."""
    keys = dict.fromkeys(_keys(card.text.face))
    ids = by_title(seen) if keys else {}
    cards = {each.id: each for each in seen.cards if each.id != card.id}
    return [cards[ids[key]] for key in keys if ids.get(key) in cards]


def linking_to(seen: SeenBinder, card: Seen[CardText]) -> list[Seen[CardText]]:
    key = alike_key(card.text.title)
    return [each for each in seen.cards if each.id != card.id and key in _keys(each.text.face)]


def plain(text: str) -> str:
    """A card's text, for a place that draws no Markdown."""
    return _MARKS.sub("", LINK.sub(lambda link: link[2] or link[1], text))
