"""Whose story a line belongs to. Couples play at the same time, so the one that moved last is only a last resort."""

from collections.abc import Sequence

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.text import alike_key
from crosscut.games.far_apart.rules.couples import Mark, characters
from crosscut.games.far_apart.rules.friends import Renamings
from crosscut.games.far_apart.view import View

# A line, with the title of the part of the war that it falls in.
Filed = tuple[str, Line]


def filed(view: View, lines: Sequence[Line]) -> dict[int | None, list[Filed]]:
    """By couple. Under None is what was said before anyone had a story."""
    stories: dict[int | None, list[Filed]] = {None: [], **{couple.number: [] for couple in view.couples}}
    cast, chapter = characters(view.couples), ""
    # The couples so far, the latest to move or speak last, and whether each is in the middle of a challenge.
    active: dict[int, bool] = {}
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        mark = line.detail
        if isinstance(mark, str):
            chapter, active = mark, dict.fromkeys(active, False)
        elif isinstance(mark, Renamings):
            stories[mark.couple].append((chapter, line))
        elif isinstance(mark, Mark):
            was = active.pop(mark.couple, False)
            active[mark.couple] = mark.kind == "stake" or (was and mark.kind != "change")
            stories[mark.couple].append((chapter, line))
        elif line.quote or line.story:
            number = cast[line.voice][0].number if line.voice in cast else _guessed(view, line, after, active)
            if number is not None:
                active[number] = active.pop(number, False)
            if line.style == "voice" and line.seat and not line.voice and line.text == view.players[line.seat]:
                # Someone with no character yet is telling the story, and is not in it.
                line = replace(line, text="")
            stories[number].append((chapter, line))
    return stories


def _guessed(view: View, line: Line, after: Line | None, active: dict[int, bool]) -> int | None:
    """For narration, a supporting part, a revealed secret or a scene card."""
    mark = after.detail if after and line.style == "voice" else None
    if isinstance(mark, Mark) and mark.kind == "muster" and view.couples[mark.couple].seat == line.seat:
        return mark.couple
    latest = [view.couples[number] for number in reversed(active)]
    own, name = [couple for couple in latest if couple.seat == line.seat], alike_key(line.text)
    if own and (line.style != "voice" or line.text == view.players[own[0].seat]):
        return own[0].number
    for couple in own:
        if name in (alike_key(couple.front.name), alike_key(couple.home.name)):
            return couple.number
    for couple in latest if name else ():
        if any(name == alike_key(each) for who in (couple.front, couple.home) for each in who.friends + who.mourned):
            return couple.number
    return next((couple.number for couple in latest if active[couple.number]), latest[0].number if latest else None)
