"""The story: a chapter for each scene, which tells a kind of blow once and not every time that it falls."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, Passage, passages, sections
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, listed
from crosscut.games.way_of_the_earth.state import Character
from crosscut.games.way_of_the_earth.view import View


class Beat(Struct, frozen=True):
    """A line's `detail`. It holds only what everyone who sees the line may know."""

    # Of a chapter's lines with the same key, only the first is told.
    once: Hashable = None
    # A danger, and a save that is told only if its danger was.
    danger: bool = False
    answer: bool = False
    opens_paragraph: bool = False
    innocent: bool | None = None
    subtitle: str = ""
    # Whose words the line quotes. With nobody, they are narration.
    speaker: str = ""
    # The character whose life story it tells.
    life: str = ""
    # Told whatever its mover wrote, and without using up their words, which are for the roll that follows.
    prelude: str = ""


PARAGRAPH = Beat(opens_paragraph=True)
NARRATED = Beat()


def _beat(line: Line) -> Beat:
    return line.detail if isinstance(line.detail, Beat) else Beat()


def _told_afterwards(lines: Sequence[Line], at: int) -> bool:
    """Whether the next thing that anyone says or rolls is this roll's own character, telling how it went."""
    for line in lines[at + 1 : at + 8]:
        if line.quote or _beat(line).innocent is not None or _beat(line).danger:
            return line.style == "voice" and line.voice == lines[at].voice
    return False


def _filed(line: Line) -> Iterator[Line]:
    """People's words stand under the name of whoever says them, and not under the dice that came with them."""
    line = replace(line, story=line.story or _beat(line).prelude)
    if line.quote and isinstance(line.detail, Beat):
        yield from (replace(line, quote=""), Line(line.detail.speaker, quote=line.quote))
    else:
        yield line


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    found: list[list[Line]] = [[]]
    told, danger_told = set(), False
    # Those who have said what they do, and so are owed its outcome.
    owed = set()
    for at, line in enumerate(lines):
        beat = _beat(line)
        fresh = beat.once not in told and (danger_told or not beat.answer)
        danger_told = fresh or bool(line.quote) if beat.danger else danger_told
        if beat.innocent is not None:
            fresh = fresh or line.voice in owed
            owed.discard(line.voice)
            if line.bare is not None and _told_afterwards(lines, at):
                line = replace(line, story=line.bare)
        elif line.quote:
            owed.add(line.voice)
        if beat.once is not None and line.story:
            told.add(beat.once)
        if beat.opens_paragraph:
            found.append([])
        found[-1] += _filed(line if fresh else replace(line, story=""))
    return found


def _chapter(title: str, lines: Sequence[Line]) -> Chapter:
    told = [each for paragraph in _paragraphs(lines) for each in passages(paragraph)]
    if truths := [beat.innocent for beat in map(_beat, lines) if beat.innocent is not None]:
        counts = (counted(n, kind) for n, kind in ((sum(truths), "innocence"), (truths.count(False), "guilt")) if n)
        told.append(Passage(f"The Truths: {', '.join(counts)}.", "aside"))
    return Chapter(title, tuple(told), _beat(lines[0]).subtitle if lines else "")


def _fate(view: View, who: Character) -> str:
    factions, scars = {each.id: each.name for each in view.factions}, who.conditions.count("scar")
    owed = listed(factions[thread.faction] for thread in who.threads if thread.debts)
    burdens = {
        f"carried {'a scar' if scars == 1 else 'scars'}": scars,
        "had wounds still to heal": {"bashing", "lethal"} & set(who.conditions),
        "was not quite in step with the world": "chaos" in who.conditions,
        f"owed {owed}": owed,
    }
    return f"{who.name} {listed(text for text, holds in burdens.items() if holds) or 'walked away whole'}."


def _lives(view: View, lines: Sequence[Line]) -> Chapter:
    """Each life as it was last written, whenever that was."""
    names = {beat.life: beat.speaker for beat in map(_beat, lines) if beat.life}
    names |= {who.id: who.name for who in view.characters}
    told: list[Passage] = []
    for life in view.lives:
        name = names.get(life.character)
        if name and (parts := [text for text in (life.life, life.death, life.oath) if text]):
            told += Passage(name, "heading"), *(Passage(text, "told") for text in parts)
    return Chapter("Who they were", tuple(told))


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    played = [line for line in lines if not _beat(line).life]
    chapters = [chapter for section in sections(played) if (chapter := _chapter(*section)).passages]
    if (lives := _lives(view, lines)).passages:
        # Before the first scene, which is the first chapter with a subtitle.
        chapters.insert(next((at for at, each in enumerate(chapters) if each.subtitle), min(1, len(chapters))), lives)
    if view.over and chapters and view.cast.in_play:
        fates = Passage(" ".join(_fate(view, view.character(id)) for id in view.cast.in_play))
        chapters[-1] = replace(chapters[-1], passages=(fates, *chapters[-1].passages))
    return chapters
