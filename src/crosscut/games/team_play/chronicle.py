"""A chapter for each mission, with its scenes as headings."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from crosscut.engine.chronicle import Chapter, Passage, passages, sections
from crosscut.engine.lines import Line
from crosscut.games.team_play.view import View


class Break(Enum):
    """A line's `detail`: what it starts in the story."""

    CHAPTER = auto()
    PARAGRAPH = auto()
    # A paragraph that nothing else joins.
    ALONE = auto()


def _passages(lines: Sequence[Line]) -> Iterator[Passage]:
    run: list[Line] = []
    for line in lines:
        if line.style == "heading" or isinstance(line.detail, Break) or (run and run[-1].detail is Break.ALONE):
            yield from passages(run)
            run = []
        if line.style == "heading":
            yield Passage(line.text, "heading")
        else:
            run.append(line)
    yield from passages(run)


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    missions = sections(lines, view.team.name, lambda line: line.detail is Break.CHAPTER)
    return [
        Chapter(title, tuple(_passages([line for line in group if line.detail is not Break.CHAPTER])))
        for title, group in missions
    ]
