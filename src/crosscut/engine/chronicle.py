"""The game told as a story."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.lines import Line


class Passage(Struct, frozen=True):
    text: str
    # "told" is in someone's own words; "aside" is small print, such as the numbers behind a paragraph.
    style: Literal["prose", "told", "heading", "aside"] = "prose"
    by: str = ""


class Chapter(Struct, frozen=True):
    title: str
    passages: tuple[Passage, ...]
    subtitle: str = ""
    figure: Region | None = None


def passages(lines: Iterable[Line]) -> tuple[Passage, ...]:
    """Runs stories together as paragraphs, broken wherever someone speaks."""
    told: list[Passage] = []
    for line in lines:
        if line.style == "scene":
            told += [Passage(line.quote, "heading"), *([Passage(line.story, "told")] if line.story else [])]
            continue
        if line.story and told and told[-1].style == "prose" and len(told[-1].text) < 400:
            told[-1] = Passage(f"{told[-1].text} {line.story}")
        elif line.story:
            told.append(Passage(line.story))
        if line.quote:
            told.append(Passage(line.quote, "told", by="" if line.story else line.text.rstrip(":")))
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


def by_headings(lines: Iterable[Line]) -> list[Chapter]:
    """A chapter for each heading that has a story under it."""
    return [Chapter(title, told) for title, group in sections(lines) if (told := passages(group))]
