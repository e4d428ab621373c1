"""Finding words in all that one viewer may see: cards, lists, secrets and the journal."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from crosscut.binder import links
from crosscut.engine.seats import SeatId
from crosscut.engine.text import clean
from crosscut.tables.moves import secrets
from crosscut.tables.table import Table

QUERY = 200
MOST_FOUND = 40
_AROUND = 60
_ACCENTS = re.compile(r"[\u0300-\u036f]")


class Found(Struct, frozen=True):
    kind: Literal["card", "list", "secret", "line"]
    # A card's or a list's id, or a line's number.
    id: str
    title: str
    excerpt: str
    # Whether the excerpt is something that the table cannot see, and so is to be covered.
    private: bool


def _plain(text: str) -> str:
    """Without case or accents, and of much the same length, so that a place in it is a place in the text."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")).casefold())


def _excerpt(text: str, word: str) -> str:
    start = max(0, _plain(text).find(word) - _AROUND)
    end = start + 3 * _AROUND
    return "…" * (start > 0) + " ".join(links.plain(text[start:end]).split()) + "…" * (end < len(text))


def _match(words: list[str], title: str, *texts: tuple[str, bool]) -> tuple[str, bool] | None:
    """The excerpt and whether it is private, if every word is somewhere in these."""
    heading, plain = _plain(title), [_plain(text) for text, _ in texts]
    rest = [word for word in words if word not in heading]
    if not all(any(word in each for each in plain) for word in rest):
        return None
    text, private = next(each for each, folded in zip(texts, plain, strict=True) if not rest or rest[0] in folded)
    return _excerpt(text, rest[0] if rest else ""), private


def search(table: Table, viewer: SeatId | None, query: str) -> Iterator[Found | None]:
    """Titles that match come first, and the newest lines. It yields nothing for a miss, so a caller can pause."""
    words = _plain(clean(query, "Search", QUERY, required=False)).split()
    if not words:
        return
    seen = table.state.binder.seen_by(viewer)
    for card in sorted(seen.cards, key=lambda card: words[0] not in _plain(card.text.title)):
        text, clocks = card.text, " ".join(clock.label for clock in card.text.clocks)
        hit = _match(words, text.title, (text.face, False), (text.back, True), (f"{text.alt} {clocks}", False))
        yield hit and Found("card", card.id, text.title, *hit)
    for listed in seen.lists:
        hit = _match(words, listed.text.title, (" · ".join(entry.text for entry in listed.text.entries), False))
        yield hit and Found("list", listed.id, listed.text.title, *hit)
    for secret in secrets.known_to(table.state, viewer):
        hit = _match(words, "", (secret.text, True))
        yield hit and Found("secret", "", f"{table.seats.name(secret.owner)}’s secret", *hit)
    for shown in table.journal.backwards(viewer):
        hit = _match(words, "", (shown.text, shown.entry.line.only is not None))
        yield hit and Found("line", str(shown.n), "", *hit)
