"""What a file brings is held to the same rules as what is typed."""

from collections.abc import Iterator
from contextlib import contextmanager

from crosscut import limits
from crosscut.binder.contents import ALT, CLOCKS, COUNT, SEGMENTS, CardText, Clock, Kind
from crosscut.engine.events import ERASED
from crosscut.engine.text import alike_key, clean, shortened
from crosscut.errors import Invalid, TooLarge

_KIND_WORDS: dict[Kind, str] = {
    "person": "person people npc npcs character characters cast",
    "place": "place places location locations",
    "clue": "clue clues handout handouts",
    "scene": "scene scenes",
    "note": "note notes",
}
KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
# What people call a card's back, in a heading or over a column.
BACKS = frozenset({"back", "secret", "secrets", "gm", "gm notes", "gm only", "dm notes", "dm only"})


@contextmanager
def within(where: str, name: str = "") -> Iterator[None]:
    """Says which part of the file a refusal is about."""
    try:
        yield
    except Invalid as error:
        called = f", “{shortened(name, 40)}”" if name.strip() else ""
        raise type(error)(f"{where}{called}. {error}") from None


def count(cards: int = 0, lists: int = 0) -> None:
    for found, most, what in ((cards, limits.CARDS, "cards"), (lists, limits.LISTS, "lists")):
        if found > most:
            raise TooLarge(f"A binder may have at most {most:,} {what}, and this file has more.")


def _text(text: str, label: str, limit: int, *, lines: bool = False, required: bool = False) -> str:
    if len(text) > limit:
        raise TooLarge(f"{label}: the limit is {limit:,} characters, and this has {len(text):,}.")
    return clean(text, label, limit, lines=lines, required=required)


def title(text: str) -> str:
    text = _text(text, "Title", limits.NAME, required=True)
    if not alike_key(text):
        raise Invalid("Title: it has nothing in it that can be seen. Give another.")
    if text == ERASED:
        raise Invalid(f"Title: “{ERASED}” marks what is gone. Give another.")
    return text


def card(text: CardText) -> CardText:
    picture = _text(text.picture, "Picture", limits.NAME)
    return CardText(
        title(text.title),
        _text(text.face, "Face", limits.TEXT, lines=True),
        _text(text.back, "Back", limits.TEXT, lines=True),
        text.kind,
        picture,
        _text(text.alt, "Alternative text", ALT) if picture else "",
        _clocks(text.clocks),
    )


def _clocks(clocks: tuple[Clock, ...]) -> tuple[Clock, ...]:
    if len(clocks) > CLOCKS:
        raise TooLarge(f"The limit is {CLOCKS} clocks on one card.")
    kept: dict[str, Clock] = {}
    for clock in clocks:
        label = _text(clock.label, "A clock’s name", limits.NAME, required=True)
        if label in kept:
            raise Invalid(f"Two clocks are called “{label}”. Give one another name.")
        if clock.size is not None and not 1 <= clock.size <= SEGMENTS:
            raise Invalid(f"The clock “{label}” must have from 1 to {SEGMENTS} segments.")
        low, high = (0, clock.size) if clock.size else (-COUNT, COUNT)
        if not low <= clock.count <= high:
            raise Invalid(f"The count of “{label}” must be from {low:,} to {high:,}.")
        kept[label] = Clock(label, clock.size, clock.count)
    return tuple(kept.values())
