"""The game as a story, as one seat knows it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from crosscut.binder import links
from crosscut.engine.chronicle import Chapter, by_headings
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed, printable
from crosscut.tables import menu
from crosscut.tables.journal import Entry
from crosscut.tables.table import Table

SHORT_LINES = 2000
SHORT_CHARACTERS = 150_000

_INLINE = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
_LEADING = re.compile(r"^(?:\d+(?=[.)])|(?=[-+=]))", re.MULTILINE)
_BREAK = re.compile(r"(?<=.)\n(?=.)")


class Chronicle(Struct, frozen=True):
    title: str
    byline: str
    chapters: tuple[Chapter, ...]


def is_story(line: Line) -> bool:
    if line.style in ("talk", "note") or (line.style == "private" and not line.story):
        return False
    return bool(line.story or line.quote or line.style in ("heading", "scene"))


def _as_told(line: Line) -> Line:
    if line.style == "voice":
        # In the story the character speaks, not the player.
        return replace(line, text=line.detail or "", detail=None)
    if line.style == "scene":
        # Its title is someone's own words, and every game's chronicle keeps those.
        return replace(line, text="", quote=line.text, story=links.plain(line.story))
    return line


def _own_words_first(entries: Iterable[Entry]) -> Iterator[Line]:
    """Stock prose gives way to what its mover wrote: with that move, or since their last."""
    spoke: set[SeatId | None] = set()
    for (_, author), commit in groupby(entries, lambda entry: (entry.seq, entry.author)):
        lines = [entry.line for entry in commit]
        if any(line.quote and line.style not in ("talk", "note", "private") for line in lines):
            spoke.add(author)
        for line in lines:
            yield replace(line, story=line.bare) if author in spoke and line.bare is not None else line
        if any(line.story for line in lines):
            spoke.discard(author)


def chronicle(table: Table, viewer: SeatId | None) -> Chronicle:
    standing = _own_words_first(table.journal.standing(viewer))
    lines = [_as_told(line) for line in standing if is_story(line) or line.detail is not None]
    game = table.game
    chapters = game.chronicle(menu.view(table, viewer), lines) if table.match.started else by_headings(lines)
    byline = f"A game of {game.name}, played by {listed(seat.name for seat in table.seats.ever)}."
    return Chronicle(table.state.title, byline, tuple(chapters))


def is_short(table: Table) -> bool:
    """Whether telling it takes only moments, whoever it is told to."""
    entries = table.journal.entries
    if len(entries) > SHORT_LINES:
        return False
    lines = [entry.line for entry in entries]
    return sum(len(line.text) + len(line.story) + len(line.quote) for line in lines) <= SHORT_CHARACTERS


def _plain(text: str, prefix: str = "") -> str:
    """Escapes whatever Markdown would act on, so that people's words stay as they wrote them, line for line."""
    text = _INLINE.sub(r"\\\g<0>", printable(text))
    text = _LEADING.sub(r"\g<0>\\", "\n".join(map(str.strip, text.split("\n"))))
    # Markdown runs lines together, unless the first ends in two spaces.
    return _BREAK.sub("  \n", text).replace("\n", f"\n{prefix}")


def _one_line(text: str) -> str:
    """For a heading, which a new line would end."""
    return _plain(" ".join(text.split()))


def _italic(text: str) -> str:
    return "\n\n".join(f"*{_plain(each.strip())}*" for each in text.split("\n\n") if each.strip())


def markdown_blocks(story: Chronicle) -> Iterator[str]:
    yield f"# {_one_line(story.title)}\n\n{_italic(story.byline)}\n"
    for chapter in story.chapters:
        yield f"\n## {_one_line(chapter.title)}\n"
        if chapter.subtitle:
            yield f"\n{_italic(chapter.subtitle)}\n"
        for passage in chapter.passages:
            if passage.style == "heading":
                yield f"\n### {_one_line(passage.text)}\n"
            elif passage.style == "aside":
                yield f"\n{_italic(passage.text)}\n"
            elif passage.by:
                yield f"\n> **{_one_line(passage.by)}:** {_plain(passage.text, '> ')}\n"
            else:
                yield f"\n{_plain(passage.text)}\n"


def markdown(story: Chronicle) -> str:
    return "".join(markdown_blocks(story))
