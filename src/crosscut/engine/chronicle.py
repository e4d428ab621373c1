"""The game told as a story.

Players' edits name what they are about by key, so a key must outlast later play and any change of wording. What is
told from a line takes that line's key. Give one of your own to anything else: lower case, digits and hyphens, starting
with a letter. Without one, it is known by its place after the last passage that has one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.lines import Line
from crosscut.engine.stock import Variety

# A paragraph of this many characters takes no more.
_FULL = 400


class Keyed(Line, frozen=True, kw_only=True):
    """A line as a chronicle is given it. `replace` keeps its key."""

    key: str = ""


class Part(Struct, frozen=True):
    key: str
    text: str


class Passage(Struct, frozen=True):
    text: str
    # "told" is in someone's own words, "aside" is small print, and "numbers" is shown only to those who ask for dice.
    style: Literal["prose", "told", "heading", "aside", "numbers"] = "prose"
    by: str = ""
    key: str = ""
    # For a paragraph that runs several together, in place of a key.
    parts: tuple[Part, ...] = ()


class Chapter(Struct, frozen=True):
    title: str
    passages: tuple[Passage, ...]
    subtitle: str = ""
    figure: Region | None = None
    key: str = ""
    # In place of the figure, for those who ask for dice.
    chart: Region | None = None


def key_of(line: Line, piece: Literal["", "q", "h"] = "") -> str:
    """Of a line's story, its quote or its heading."""
    return line.key + piece if isinstance(line, Keyed) and line.key else ""


def part_key(lines: Iterable[Line]) -> str:
    """For a heading that is put over these lines, and is no line itself."""
    return next((f"{key}p" for line in lines if (key := key_of(line))[:1].isdigit()), "")


def quoted(line: Line, by: str = "") -> Keyed:
    """A line's words alone, under this name."""
    return Keyed(by, quote=line.quote, key=key_of(line))


def paragraph(parts: Iterable[Part]) -> Passage:
    parts = tuple(parts)
    return Passage(" ".join(part.text for part in parts), parts=parts)


def passages(lines: Iterable[Line]) -> tuple[Passage, ...]:
    """Runs stories together as paragraphs, broken wherever someone speaks."""
    told: list[Passage] = []
    for line in lines:
        if line.style == "scene":
            told.append(Passage(line.quote, "heading", key=key_of(line, "h")))
            told += [Passage(line.story, "told", key=key_of(line))] * bool(line.story)
            continue
        if line.story:
            runs_on = told and told[-1].style == "prose" and len(told[-1].text) < _FULL
            told.append(paragraph((*(told.pop().parts if runs_on else ()), Part(key_of(line), line.story))))
        if line.quote:
            told.append(Passage(line.quote, "told", "" if line.story else line.text.rstrip(":"), key_of(line, "q")))
    return tuple(told)


def sections(
    lines: Iterable[Line], first: str = "Prologue", opens: Callable[[Line], bool] = lambda line: line.style == "heading"
) -> list[tuple[str, list[Line]]]:
    """Titles, each with the line that it comes from and those that follow. `first` is for any lines before."""
    found: list[tuple[str, list[Line]]] = [(first, [])]
    for line in lines:
        if opens(line):
            found.append((line.text, []))
        found[-1][1].append(line)
    return found


def section_key(title: str, lines: Sequence[Line]) -> str:
    return key_of(lines[0], "h") if lines and lines[0].text == title else "prologue"


def _paragraphs(lines: Sequence[Line], variety: Variety) -> Iterator[Passage]:
    told, run, answers = Variety(), list[Line](), False
    for line in lines:
        if line.style == "moment" or (run and run[-1].style == "heading"):
            yield from passages(run)
            run = []
        # What someone has said is owed its outcome.
        routine = line.style == "plain" and not (answers or line.quote)
        again = not told.first(kind_of(line) or line.story)
        run.append(replace(line, story="") if routine and again else varied(line, variety))
        answers = not line.story and (answers or bool(line.quote))
    yield from passages(run)


def by_headings(lines: Iterable[Line]) -> list[Chapter]:
    """A chapter for each heading that has a story under it. It tells a plain sentence, or a kind of stock, once."""
    variety = Variety()
    return [
        Chapter(title, told, key=section_key(title, group))
        for title, group in sections(lines)
        if (told := tuple(_paragraphs(group, variety)))
    ]


def kind_of(line: Line) -> str:
    """Of a line whose stock prose has not given way."""
    return line.stock.kind if line.stock and line.story == line.stock.text else ""


def varied(line: Line, variety: Variety) -> Line:
    """With the next way of putting its story."""
    if (stock := line.stock) and line.story:
        for ways in filter(None, (stock.ways, stock.bare)):
            if line.story == stock.put(ways[0]):
                return replace(line, story=stock.put(variety.pick(ways)), stock=None)
    return line
