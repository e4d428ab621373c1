"""A chapter a week, with a section for each mission, then the roll of those who served."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.chronicle import Chapter, Passage, passages, sections
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists.state import Character
from crosscut.games.earth_resists.view import View


def _week(lines: Sequence[Line]) -> Iterator[Passage]:
    """The news, each mission from end to end, and the aftermath. The cuts that suit play would shred a story."""
    first = next((n for n, line in enumerate(lines) if line.detail), len(lines))
    yield from passages(lines[:first])
    for title in dict.fromkeys(line.detail for line in lines if line.detail):
        yield Passage(title, "heading")
        yield from passages(line for line in lines if line.detail == title)
    if aftermath := passages(line for line in lines[first:] if not line.detail):
        yield Passage("Afterwards", "heading")
        yield from aftermath


def _service(view: View, who: Character) -> Passage:
    home, cities = view.world.regions[who.region][1], listed(dict.fromkeys(tour.city for tour in who.record))
    kills = f", and brought down {counted(who.kills, 'alien')}" if who.kills else ""
    end = f" Killed in week {who.record[-1].week}." if who.dead else ""
    return Passage(f"{who.name}, of {home}, served in {cities}{kills}.{end}")


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    chapters = [
        Chapter(title, tuple(_week(told)))
        for title, week in sections([Line("", story=view.opening), *lines], "First contact")
        if (told := [line for line in week if line.style != "heading" and (line.story or line.quote)])
    ]
    chapters[-1] = replace(chapters[-1], figure=Region("world", "world", (view.world.regions, ())))
    for title, dead in (("In memory", True), ("Those who came home" if view.ending else "Still serving", False)):
        if people := [who for who in view.characters if who.record and who.dead == dead]:
            chapters.append(Chapter(title, tuple(_service(view, who) for who in people)))
    return chapters
