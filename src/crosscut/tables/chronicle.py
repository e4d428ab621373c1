"""The game as a story, as one seat knows it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, by_headings
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed, printable
from crosscut.tables import menu
from crosscut.tables.table import Table


class Chronicle(Struct, frozen=True):
    title: str
    byline: str
    chapters: tuple[Chapter, ...]


def is_story(line: Line) -> bool:
    if line.style in ("talk", "note") or (line.style == "private" and not line.story):
        return False
    return bool(line.story or line.quote or line.style == "heading")


def chronicle(table: Table, viewer: SeatId | None) -> Chronicle:
    lines = [
        # In the story the character speaks, not the player.
        replace(line, text=line.detail, detail=None) if line.style == "voice" else line
        for line in table.journal.standing(viewer)
        if is_story(line) or line.detail is not None
    ]
    game = table.game
    chapters = game.chronicle(menu.view(table, viewer), lines) if table.match.started else by_headings(lines)
    byline = f"A game of {game.name}, played by {listed(seat.name for seat in table.seats.ever)}."
    return Chronicle(table.state.title, byline, tuple(chapters))


def _plain(text: str) -> str:
    """Escapes whatever Markdown would act on, so that people's words stay as they wrote them."""
    text = re.sub(r"([\\`*_\[\]<>|~#]|&(?=#?\w+;))", r"\\\1", printable(text))
    lines = (re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", line.strip()) for line in text.split("\n"))
    return "\n".join(lines)


def markdown(story: Chronicle) -> str:
    blocks = [f"# {_plain(story.title)}", f"*{_plain(story.byline)}*"]
    for chapter in story.chapters:
        blocks.append(f"## {_plain(chapter.title)}")
        if chapter.subtitle:
            blocks.append(f"*{_plain(chapter.subtitle)}*")
        for passage in chapter.passages:
            text = _plain(passage.text)
            if passage.style == "heading":
                text = f"### {text}"
            elif passage.style == "aside":
                text = f"*{text}*"
            elif passage.by:
                text = "\n".join(f"> {line}".rstrip() for line in f"**{_plain(passage.by)}:** {text}".split("\n"))
            blocks.append(text)
    return "\n\n".join(blocks) + "\n"
