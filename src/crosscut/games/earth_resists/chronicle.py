"""A chapter a week, cutting between the two missions as play did, then the roll of those who served."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, Passage, passages
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists.state import Character
from crosscut.games.earth_resists.view import View


def _scenes(lines: Sequence[Line]) -> Iterator[Passage]:
    shown = set()
    for scene, group in groupby(lines, key=lambda line: line.detail):
        told = list(group)
        if scene in shown and told[0].story:
            lead_in = "With the squad" if scene[0] == "skirmish" else f"In {scene[1]}"
            told[0] = replace(told[0], story=f"{lead_in}, meanwhile: {told[0].story}")
        if scene:
            shown.add(scene)
        yield from passages(told)


def _service(view: View, who: Character) -> Passage:
    home, cities = view.world.regions[who.region][1], listed(dict.fromkeys(tour.city for tour in who.record))
    kills = f", and brought down {counted(who.kills, 'alien')}" if who.kills else ""
    end = f" Killed in week {who.record[-1].week}." if who.dead else ""
    return Passage(f"{who.name}, of {home}, served in {cities}{kills}.{end}")


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    weeks: list[tuple[str, list[Line]]] = [("First contact", [Line("", story=view.opening)])]
    for line in lines:
        if line.style == "heading":
            weeks.append((line.text, []))
        elif line.story or line.quote:
            weeks[-1][1].append(line)
    chapters = [Chapter(title, tuple(_scenes(told))) for title, told in weeks if told]
    for title, dead in (("In memory", True), ("Those who came home" if view.ending else "Still serving", False)):
        if people := [who for who in view.characters if who.record and who.dead == dead]:
            chapters.append(Chapter(title, tuple(_service(view, who) for who in people)))
    return chapters
