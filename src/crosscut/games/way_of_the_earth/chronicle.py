"""The story: a chapter for each scene, which tells a kind of blow once and not every time that it falls."""

from collections.abc import Hashable, Sequence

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


PARAGRAPH = Beat(opens_paragraph=True)


def _beat(line: Line) -> Beat:
    return line.detail if isinstance(line.detail, Beat) else Beat()


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    found: list[list[Line]] = [[]]
    told, danger_told = set(), False
    for line in lines:
        beat = _beat(line)
        fresh = beat.once not in told and (danger_told or not beat.answer)
        danger_told = fresh or bool(line.quote) if beat.danger else danger_told
        if beat.once is not None and line.story:
            told.add(beat.once)
        if beat.opens_paragraph:
            found.append([])
        found[-1].append(line if fresh else replace(line, story=""))
    return found


def _chapter(title: str, lines: Sequence[Line]) -> Chapter:
    told = [each for paragraph in _paragraphs(lines) for each in passages(paragraph)]
    if truths := [beat.innocent for beat in map(_beat, lines) if beat.innocent is not None]:
        guilts = len(truths) - sum(truths)
        told.append(Passage(f"The Truths: {counted(sum(truths), 'innocence')}, {counted(guilts, 'guilt')}.", "aside"))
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


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    chapters = [chapter for section in sections(lines) if (chapter := _chapter(*section)).passages]
    if view.over and chapters and view.cast.in_play:
        fates = Passage(" ".join(_fate(view, view.character(id)) for id in view.cast.in_play))
        chapters[-1] = replace(chapters[-1], passages=(fates, *chapters[-1].passages))
    return chapters
