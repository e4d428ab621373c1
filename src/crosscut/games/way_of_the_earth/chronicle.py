"""The story: a chapter for each scene, which tells a kind of blow once and not every time that it falls."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.chronicle import (
    Chapter,
    Part,
    Passage,
    key_of,
    kind_of,
    paragraph,
    passages,
    quoted,
    section_key,
    sections,
    varied,
)
from crosscut.engine.lines import Line
from crosscut.engine.stock import Variety
from crosscut.engine.text import capitalised, counted, listed, mid_sentence
from crosscut.games.way_of_the_earth.state import Character
from crosscut.games.way_of_the_earth.view import View

_A = re.compile("^an? ")
_OWED = ("still owed", "had yet to settle with", "would be hearing from")
_WHOLE = ("walked away whole", "owed nothing to anyone", "had not a mark to show for it", "slept soundly")


class Beat(Struct, frozen=True):
    """A line's `detail`. It holds only what everyone who sees the line may know."""

    # Of a chapter's lines with the same key, only the first is told.
    once: Hashable = None
    # A danger, and a save that is told only if its danger was.
    danger: bool = False
    answer: bool = False
    opens_paragraph: bool = False
    innocent: bool | None = None
    # On a scene's heading: what the party wants, and where the scene falls in the game.
    aim: str = ""
    scene: str = ""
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
        yield from (replace(line, quote=""), quoted(line, line.detail.speaker))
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
                # Its first wording says whose roll it was, which no words have done yet.
                line = replace(line, story=line.bare, stock=None)
        elif line.quote:
            owed.add(line.voice)
        if beat.once is not None and line.story:
            told.add(beat.once)
        if beat.opens_paragraph:
            found.append([])
        found[-1] += _filed(line if fresh else replace(line, story=""))
    return found


def _known(lines: Sequence[Line]) -> Iterator[Line]:
    """Once "a clerk" has been met, they are "the clerk", unless there are several."""
    met = Counter(line.stock["foe"] for line in lines if line.stock and kind_of(line) == "met")
    known: list[str] = []
    for line in lines:
        told = line.stock
        if told and told.kind == "met":
            known += [told["foe"]] * (met[told["foe"]] == 1 and bool(_A.match(told["foe"])))
        elif line.story and (foe := next((each for each in known if each in mid_sentence(line.story)), None)):
            the = _A.sub("the ", foe)
            told = told and replace(told, words=tuple((k, the if v == foe else v) for k, v in told.words))
            story = line.story.replace(foe, the).replace(capitalised(foe), capitalised(the))
            line = replace(line, story=story, stock=told)
        yield line


def _told(line: Line, variety: Variety) -> Line:
    if line.stock and kind_of(line) == "sign" and not variety.first("sign", line.stock["name"]):
        # Its meaning is told once, and to say no more than that it helped again would be to keep score.
        return replace(line, story="")
    return varied(line, variety)


def _chapter(title: str, lines: Sequence[Line], variety: Variety) -> Chapter:
    runs = _paragraphs(list(_known(lines)))
    told = [each for run in runs for each in passages(_told(line, variety) for line in run)]
    opening, key = _beat(lines[0]) if lines else Beat(), section_key(title, lines)
    truths = [beat.innocent for beat in map(_beat, lines) if beat.innocent is not None]
    counts = [counted(n, kind) for n, kind in ((sum(truths), "innocence"), (truths.count(False), "guilt")) if n]
    numbers = [opening.scene, f"The Truths: {', '.join(counts)}." * bool(counts)]
    if told and any(numbers):
        told.append(Passage(" · ".join(filter(None, numbers)), "numbers", key=f"truths-{key}"))
    return Chapter(title, tuple(told), opening.aim, key=key)


def _fate(view: View, who: Character, variety: Variety) -> Part:
    factions, scars = {each.id: each.name for each in view.factions}, who.conditions.count("scar")
    owed = listed(factions[thread.faction] for thread in who.threads if thread.debts)
    burdens = {
        f"carried {'a scar' if scars == 1 else 'scars'}": scars,
        "had wounds still to heal": {"bashing", "lethal"} & set(who.conditions),
        "was not quite in step with the world": "chaos" in who.conditions,
        f"{variety.pick(_OWED) if owed else ''} {owed}": owed,
    }
    fate = listed(text for text, holds in burdens.items() if holds) or variety.pick(_WHOLE)
    return Part(f"fate-{who.id}", f"{who.name} {fate}.")


def _lives(view: View, lines: Sequence[Line]) -> Chapter:
    """Each life as it was last written, whenever that was."""
    names = {beat.life: beat.speaker for beat in map(_beat, lines) if beat.life}
    names |= {who.id: who.name for who in view.characters}
    told: list[Passage] = []
    for life in view.lives:
        name = names.get(life.character)
        parts = {"life": life.life, "death": life.death, "oath": life.oath}
        if name and any(parts.values()):
            told.append(Passage(name, "heading", key=f"name-{life.character}"))
            told += (Passage(text, "told", key=f"{part}-{life.character}") for part, text in parts.items() if text)
    return Chapter("Who they were", tuple(told), key="lives")


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    played, variety = [line for line in lines if not _beat(line).life], Variety()
    chapters = [chapter for section in sections(played) if (chapter := _chapter(*section, variety)).passages]
    if (lives := _lives(view, lines)).passages:
        scenes = {key_of(line, "h") for line in played if _beat(line).scene}
        first = next((at for at, each in enumerate(chapters) if each.key in scenes), min(1, len(chapters)))
        chapters.insert(first, lives)
    if view.over and chapters and view.cast.in_play:
        fates = paragraph(_fate(view, view.character(id), variety) for id in view.cast.in_play)
        chapters[-1] = replace(chapters[-1], passages=(fates, *chapters[-1].passages))
    return chapters
