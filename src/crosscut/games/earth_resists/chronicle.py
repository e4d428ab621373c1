"""A chapter a week, with a section for each mission, then the roll of those who served."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.chronicle import (
    Chapter,
    Keyed,
    Passage,
    key_of,
    kind_of,
    part_key,
    passages,
    quoted,
    section_key,
    sections,
    varied,
)
from crosscut.engine.lines import Line
from crosscut.engine.stock import Variety, stock
from crosscut.engine.text import capitalised, listed
from crosscut.games.earth_resists import memorial, phrases
from crosscut.games.earth_resists.state import Character
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Scene, lowered, sentence

_AFTERWARDS = "Afterwards"
# A paragraph of fewer characters has hardly begun.
_BEGUN = 120
_DEEDS = ("brought back ", "finished the job in ", "cracked the case in ", "led the survivors out of ")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh")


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
                filed.setdefault(title or (_AFTERWARDS if missions else ""), []).append(quoted(line, scene.by))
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


class _Teller:
    """Remembers what has been told, so that the story says a thing once, and a name in full only the first time."""

    def __init__(self, view: View, lines: Sequence[Line]) -> None:
        self.variety, self._place = Variety(), ""
        scenes = (line.detail for line in lines if line.style == "heading" and isinstance(line.detail, Scene))
        recruits = {name for scene in scenes for names in scene.recruits for name in names}
        given = Counter(who.name.split()[0] for who in view.characters)
        names = [who.name for who in view.characters if who.name in recruits and given[who.name.split()[0]] == 1]
        self._names = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names) or "$^ ")

    def _name(self, name: re.Match[str]) -> str:
        return name[0] if self.variety.first("name", name[0]) else name[0].split()[0]

    def told(self, line: Line) -> Line:
        variety, kind, told = self.variety, kind_of(line), line.stock
        if told and told.kind == "met" and not variety.first("met", told["alien"]):
            line = replace(line, story=told.put(variety.pick(phrases.MET_AGAIN)))
        elif kind == "sign" and not variety.first(line.story):
            return replace(line, story="")
        elif told and kind == "used" and (before := variety.count(("used", told["it"]))):
            line = replace(line, story=told.put(variety.pick(phrases.USED_AGAIN)) if before == 1 else "")
        story = varied(line, variety).story
        # A death is told in full.
        story = story if line.style == "moment" and not told else self._names.sub(self._name, story)
        if told and told.kind == "entered":
            self._place = told["place"]
        elif told and (here := self._place):
            # The reader knows where they are.
            story = re.sub(rf" at {re.escape(here)}(?=[,.])", "", story.replace(f"At {here} they", "There they"))
        return replace(line, story=story)


def _together(lines: Sequence[Line]) -> Iterator[Line]:
    """All who leave the ward in one week do so in one sentence."""
    fit = [line.stock["names"] for line in lines if line.stock and kind_of(line) == "fit"]
    for line in lines:
        if kind_of(line) != "fit":
            yield line
        elif fit:
            yield line.telling(stock(phrases.FIT, names=listed(fit)))
            fit = []


def _paragraphs(lines: Iterable[Line], teller: _Teller) -> Iterator[Passage]:
    """A new place starts a new paragraph, unless the last has hardly begun."""
    run: list[Line] = []
    for line in lines:
        if kind_of(line) == "entered" and sum(len(each.story) for each in run) > _BEGUN:
            yield from passages(run)
            run = []
        run.append(teller.told(line))
    yield from passages(run)


def _week(lines: Sequence[Line], teller: _Teller) -> Iterator[Passage]:
    """The news, each mission from end to end, and the aftermath. The cuts that suit play would shred a story."""
    for title, section in sorted(_filed(list(_together(lines))).items(), key=lambda pair: pair[0] == _AFTERWARDS):
        told = list(_paragraphs(_own_words_first(section), teller))
        if title == _AFTERWARDS and [each.style for each in told] == ["prose"]:
            # Too little for a heading.
            yield replace(told[0], style="aside")
        elif told:
            yield from [Passage(title, "heading", key=part_key(section))] * bool(title)
            yield from told


def _speaks(who: Character, line: Line) -> bool:
    if isinstance(line.detail, Scene):
        return line.detail.by == who.name
    # The GM's answer to an attempt has their voice too, but no speaker.
    return line.voice == who.id and bool(line.text)


def _deeds(deeds: Sequence[str]) -> Iterator[str]:
    """Those of one kind go together, as "finished the job in Lima and Bergen"."""
    alike: dict[str, list[str]] = {}
    for deed in deeds:
        start = next((each for each in _DEEDS if deed.startswith(each)), deed)
        alike.setdefault(start, []).append(deed.removeprefix(start))
    return (start + listed(rest) for start, rest in alike.items())


def _survivor(view: View, who: Character, variety: Variety) -> str:
    life = view.life(who.id)
    deeds = [f"{capitalised(deed)}." for deed in _deeds(life.deeds)]
    ties = sentence(variety(phrases.AT_HOME, ties=lowered(life.ties))) if life.ties else ""
    return " ".join(filter(None, [sentence(life.look), *deeds, ties]))


def _service(view: View, who: Character, lines: Sequence[Line], variety: Variety) -> Iterator[Passage]:
    name, key = f"{who.name}, of {memorial.home(view, who)}.", f"service-{who.id}"
    if not who.dead:
        yield Passage(f"{name} {_survivor(view, who, variety)}".strip(), key=key)
        yield Passage(memorial.record(view, who), "numbers", key=f"record-{who.id}")
        return
    yield Passage(f"{name} {memorial.history(view, who)}", key=key)
    said = [line for line in lines if line.quote and _speaks(who, line)]
    yield from (Passage(line.quote, "told", "Last heard", key_of(line, "q")) for line in said[-1:])
    for by, text in view.life(who.id).tributes:
        yield Passage(text, "told", view.seats.name(by), f"tribute-{who.id}-{by}")


def _in_words(title: str) -> str:
    week = title.removeprefix("Week ")
    return f"The {_ORDINALS[int(week) - 1]} week" if week.isdecimal() and 0 < int(week) <= len(_ORDINALS) else title


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    lines = [line for line in lines if not (isinstance(line.detail, Scene) and line.detail.memorial)]
    teller = _Teller(view, lines)
    chapters = [
        Chapter(_in_words(title), told, key=section_key(title, week))
        for title, week in sections([Keyed("", story=view.opening, key="opening"), *lines], "First contact")
        if (told := tuple(_week([line for line in week if line.style != "heading"], teller)))
    ]
    if chapters:
        chapters[-1] = replace(chapters[-1], figure=Region("world", "world", (view.world.regions, ())))
    ended = "Those who served" if view.ending and view.ending[0] == "defeat" else "Those who came home"
    for title, dead in (("In memory", True), (ended if view.ending else "Still serving", False)):
        if people := [who for who in view.characters if who.dead == dead and (dead or who.record)]:
            told = tuple(each for who in people for each in _service(view, who, lines, teller.variety))
            chapters.append(Chapter(title, told, key="the-dead" if dead else "the-living"))
    return chapters
