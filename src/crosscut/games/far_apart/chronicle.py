"""One story for each couple, with a chart of both lives."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.chronicle import Chapter, Passage, passages
from crosscut.engine.lines import Line
from crosscut.engine.text import capitalised
from crosscut.games.far_apart.rules.couples import Mark
from crosscut.games.far_apart.state import Couple, Role
from crosscut.games.far_apart.view import View


class Lives(Struct, frozen=True):
    """Each character's three attributes together, and their Love, at the start and after each period."""

    names: tuple[str, str]
    front: tuple[int, ...]
    home: tuple[int, ...]
    love: tuple[int, ...]


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    opening = [Passage(view.billing.opening)]
    ending = next((line.story for line in lines if line.style == "heading" and line.story), "")
    stories: dict[int, list[tuple[str, Line]]] = {couple.number: [] for couple in view.couples}
    latest: Mark | None = None
    for line in lines:
        if isinstance(line.detail, Mark):
            latest = line.detail
            stories[latest.couple].append((latest.chapter, line))
        elif line.quote and latest:
            # Talk belongs to the scene that it was spoken in, whoever lent the voice.
            stories[latest.couple].append((latest.chapter, line))
        elif line.quote:
            opening += passages([line])
    return [Chapter(view.billing.setting, tuple(opening))] + [
        _story(view, couple, stories[couple.number], ending) for couple in view.couples
    ]


def _story(view: View, couple: Couple, lines: Sequence[tuple[str, Line]], armistice: str) -> Chapter:
    tellings = [line for _, line in lines if line.detail and line.detail.beat and not line.story]
    told = {line.detail.beat: line.quote for line in tellings}
    left_out = set(map(id, tellings))
    story: list[Passage] = []
    marks: list[Mark] = []
    for chapter, group in groupby((pair for pair in lines if id(pair[1]) not in left_out), key=lambda pair: pair[0]):
        scene = [line for _, line in group]
        marks += [line.detail for line in scene if line.detail][-1:]
        if chapter and story:
            story.append(Passage(chapter, "heading"))
        if chapter in ("The armistice", "Afterwards") and armistice:
            story.append(Passage(armistice))
            armistice = ""
        story += _paragraphs(couple, scene, told)
    names = couple.front.name, couple.home.name
    lives = Lives(names, tuple(m.front for m in marks), tuple(m.home for m in marks), tuple(m.love for m in marks))
    figure = Region(f"lives-{couple.number}", "lives", lives, template="keepsakes.html") if len(marks) > 1 else None
    subtitle = f"{capitalised(view.billing.bond)}, played by {view.players[couple.seat]}"
    return Chapter(" and ".join(names), tuple(story), subtitle, figure)


def _paragraphs(couple: Couple, scene: Sequence[Line], told: dict[int, str]) -> Iterator[Passage]:
    """A paragraph for each character's turn. The player's own words stand in place of the prompt."""
    for (marked, role), group in groupby(scene, key=_speaker):
        if not marked:
            yield from passages(group)
            continue
        sentences: list[str] = []
        for line in group:
            if own := told.get(line.detail.beat) or line.quote:
                sentences.append(_closed(own))
            elif line.story:
                again = role and sentences and couple.character(role).name in sentences[-1]
                sentences.append(_with_pronoun(line.story, couple, role) if role and again else line.story)
        if sentences:
            yield Passage(" ".join(sentences))


def _speaker(line: Line) -> tuple[bool, Role | None]:
    return (True, line.detail.role) if line.detail else (False, None)


def _with_pronoun(sentence: str, couple: Couple, role: Role) -> str:
    """Saves opening every sentence with the name, where a pronoun is plain and leaves the verb as it is."""
    who = couple.character(role)
    if who.pronouns == "they" or couple.front.pronouns == couple.home.pronouns:
        return sentence
    subject, owner = ("He", "His") if who.pronouns == "he" else ("She", "Her")
    return re.sub(rf"^{re.escape(who.name)}(’s)?(?= )", lambda name: owner if name[1] else subject, sentence)


def _closed(sentence: str) -> str:
    return f"{sentence}." if sentence[-1].isalnum() else sentence
