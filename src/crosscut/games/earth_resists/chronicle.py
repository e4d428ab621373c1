"""A chapter a week, with a section for each mission, then the roll of those who served."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.chronicle import Chapter, Passage, passages, sections
from crosscut.engine.lines import Line
from crosscut.games.earth_resists import memorial
from crosscut.games.earth_resists.state import Character
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Scene

_AFTERWARDS = "Afterwards"


def _filed(lines: Sequence[Line]) -> dict[str, list[Line]]:
    """By section. Words go with their speaker's mission, or else with the one in the spotlight."""
    filed: dict[str, list[Line]] = {"": []}
    missions: dict[str, Scene] = {}
    lit = ""
    for line in lines:
        title = ""
        if isinstance(scene := line.detail, Scene):
            if title := scene.title:
                missions[title], lit = scene, title if scene.lit else lit
            if line.quote:
                # The words, and then what came of them.
                filed.setdefault(title or (_AFTERWARDS if missions else ""), []).append(
                    Line(scene.by, quote=line.quote)
                )
                line = replace(line, quote="")
        elif (line.voice or line.quote) and not all(each.over for each in missions.values()):
            title = next((each.title for each in missions.values() if line.voice in each.team), lit)
        filed.setdefault(title or (_AFTERWARDS if missions else ""), []).append(line)
    return filed


def _own_words_first(lines: Sequence[Line]) -> Iterator[Line]:
    """Stock prose also gives way when the GM goes straight on to tell that moment."""
    told = [line for line in lines if line.story or line.quote]
    for line, after in zip(told, [*told[1:], None], strict=False):
        narrated = after is not None and after.style == "voice" and after.quote and not (after.text or after.voice)
        yield replace(line, story=line.bare) if narrated and line.bare is not None else line


def _week(lines: Sequence[Line]) -> Iterator[Passage]:
    """The news, each mission from end to end, and the aftermath. The cuts that suit play would shred a story."""
    for title, section in sorted(_filed(lines).items(), key=lambda pair: pair[0] == _AFTERWARDS):
        if told := passages(_own_words_first(section)):
            yield from [Passage(title, "heading")] * bool(title)
            yield from told


def _speaks(who: Character, line: Line) -> bool:
    if isinstance(line.detail, Scene):
        return line.detail.by == who.name
    # The GM's answer to an attempt has their voice too, but no speaker.
    return line.voice == who.id and bool(line.text)


def _service(view: View, who: Character, lines: Sequence[Line]) -> Iterator[Passage]:
    yield Passage(f"{who.name}, of {memorial.home(view, who)}. {memorial.history(view, who)}")
    if who.dead:
        said = [line for line in lines if line.quote and _speaks(who, line)]
        yield from (Passage(line.quote, "told", "Last heard") for line in said[-1:])
        yield from (Passage(text, "told", view.seats.name(by)) for by, text in view.life(who.id).tributes)


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    lines = [line for line in lines if not (isinstance(line.detail, Scene) and line.detail.memorial)]
    chapters = [
        Chapter(title, told)
        for title, week in sections([Line("", story=view.opening), *lines], "First contact")
        if (told := tuple(_week([line for line in week if line.style != "heading"])))
    ]
    if chapters:
        chapters[-1] = replace(chapters[-1], figure=Region("world", "world", (view.world.regions, ())))
    for title, dead in (("In memory", True), ("Those who came home" if view.ending else "Still serving", False)):
        if people := [who for who in view.characters if who.dead == dead and (dead or who.record)]:
            chapters.append(Chapter(title, tuple(told for who in people for told in _service(view, who, lines))))
    return chapters
