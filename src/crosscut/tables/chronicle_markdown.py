"""A chronicle as Markdown."""

import re
from collections.abc import Iterator

from crosscut.binder import links
from crosscut.engine.text import printable
from crosscut.tables.chronicle_layout import Block, Chronicle

_INLINE = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
_LEADING = re.compile(r"^(?:\d+(?=[.)])|(?=[-+=]))", re.MULTILINE)
_BREAK = re.compile(r"(?<=.)\n(?=.)")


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


def _card(card: Block) -> str:
    """Markdown has no room for its picture."""
    if not card.title:
        return ""
    face = f"\n>\n> {_plain(links.plain(card.text), '> ')}" if card.text else ""
    return f"\n> **{_one_line(card.title)}**{face}\n"


def markdown_blocks(story: Chronicle) -> Iterator[str]:
    yield f"# {_one_line(story.title)}\n\n{_italic(story.byline)}\n"
    for chapter in story.chapters:
        yield f"\n## {_one_line(chapter.title)}\n"
        if chapter.subtitle:
            yield f"\n{_italic(chapter.subtitle)}\n"
        for passage in chapter.passages:
            if passage.style == "heading":
                yield f"\n### {_one_line(passage.text)}\n"
            elif passage.style == "card":
                yield _card(passage)
            elif passage.style in ("aside", "numbers", "roll"):
                yield f"\n{_italic(passage.text)}\n"
            elif passage.by:
                yield f"\n> **{_one_line(passage.by)}:** {_plain(passage.text, '> ')}\n"
            else:
                yield f"\n{_plain(passage.text)}\n"


def markdown(story: Chronicle) -> str:
    return "".join(markdown_blocks(story))
