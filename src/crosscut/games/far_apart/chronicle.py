"""One story for each couple, with a chart of both lives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.chronicle import Chapter, Part, Passage, key_of, paragraph, part_key, passages, varied
from crosscut.engine.lines import Line
from crosscut.engine.stock import Variety
from crosscut.engine.text import capitalised, listed
from crosscut.games.far_apart.filing import Filed, filed
from crosscut.games.far_apart.prompts import renamed
from crosscut.games.far_apart.rules.couples import Mark
from crosscut.games.far_apart.rules.friends import Renamings
from crosscut.games.far_apart.state import Couple, Role
from crosscut.games.far_apart.view import View


class Lives(Struct, frozen=True):
    """Each character's three attributes together, and their Love, at the start and after each period."""

    names: tuple[str, str]
    front: tuple[int, ...]
    home: tuple[int, ...]
    love: tuple[int, ...]


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    stories = filed(view, lines)
    opening = [Passage(view.billing.opening, key="opening")] * bool(view.billing.opening)
    chapters = [Chapter(view.billing.setting, (*opening, *_spoken(line for _, line in stories[None])), key="setting")]
    ending, variety = next((line.story for line in lines if line.style == "heading" and line.story), ""), Variety()
    for couple in view.couples:
        # The guns stop only once.
        armistice = ending * (len(chapters) == 1)
        chapters.append(_story(view, couple, _revised(_led(stories[couple.number], variety)), armistice))
    return chapters


def _led(lines: Sequence[Filed], variety: Variety) -> list[Filed]:
    """With each sacrifice and gift introduced in a way of its own, and no suggested line twice in one story."""
    told = Variety()

    def led(line: Line) -> Line:
        if not (isinstance(mark := line.detail, Mark) and mark.kind == "change" and (stock := line.stock)):
            return varied(line, variety)
        lead = f"{stock.put(variety.pick(stock.ways))} ".lstrip()
        plain = stock.put(variety.pick(stock.bare)) if stock.bare else mark.plain
        story = line.story.removeprefix(mark.lead)
        story = story if told.first(story) else plain or story
        return replace(line, story=lead + story, detail=replace(mark, lead=lead, plain=plain))

    return [(chapter, led(line)) for chapter, line in lines]


def _revised(lines: Sequence[Filed]) -> list[Filed]:
    """With later thoughts in their places: a line written or redrawn, a challenge put anew, a friend renamed."""
    kept: list[Filed] = []
    changes: dict[int | None, int] = {}
    terms: list[int] = []

    def revise(at: int, **fields: object) -> None:
        kept[at] = kept[at][0], replace(kept[at][1], **fields)

    for chapter, line in lines:
        mark = line.detail
        if isinstance(mark, Renamings):
            for at, (_, earlier) in enumerate(kept if mark.names else ()):
                revise(at, story=renamed(earlier.story, mark.names))
        elif mark and mark.kind in ("telling", "redrawn"):
            change = kept[changes[mark.beat]][1].detail
            if mark.kind == "redrawn":
                # A line that was picked stands, whatever was said around it.
                revise(changes[mark.beat], story=change.lead + mark.plain, detail=replace(change, plain=""))
            elif line.quote:
                revise(changes[mark.beat], quote=line.quote)
        else:
            if mark and mark.kind == "change":
                changes[mark.beat] = len(kept)
            elif mark and mark.kind in ("stake", "proposal", "answer"):
                for at in terms if mark.kind == "proposal" else ():
                    revise(at, quote="")
                terms = [] if mark.kind == "stake" else [*terms, len(kept)]
            kept.append((chapter, line))
    return kept


def _story(view: View, couple: Couple, lines: Sequence[Filed], armistice: str) -> Chapter:
    story: list[Passage] = []
    marks: list[Mark] = []
    for chapter, group in groupby(lines, key=lambda pair: pair[0]):
        scene = [line for _, line in group]
        marks += [line.detail for line in scene if line.detail][-1:]
        if not (told := list(_paragraphs(couple, [line for line in scene if line.story or line.quote]))):
            continue
        if chapter and story:
            story.append(Passage(chapter, "heading", key=part_key(scene)))
        if chapter in ("The armistice", "Afterwards") and armistice:
            story.append(Passage(armistice, key="armistice"))
            armistice = ""
        story += told
    if mourned := [f"{who.name} lost {listed(who.mourned)}." for who in (couple.front, couple.home) if who.mourned]:
        story.append(Passage(" ".join(mourned), "aside", key=f"mourned-{couple.number}"))
    names = couple.front.name, couple.home.name
    lives = Lives(names, tuple(m.front for m in marks), tuple(m.home for m in marks), tuple(m.love for m in marks))
    chart = Region(f"lives-{couple.number}", "lives", lives, template="keepsakes.html") if len(marks) > 1 else None
    subtitle = f"{capitalised(couple.bond)}, played by {view.players[couple.seat]}"
    return Chapter(" and ".join(names), tuple(story), subtitle, key=f"couple-{couple.number}", chart=chart)


def _spoken(lines: Iterable[Line]) -> list[Passage]:
    """A revealed secret goes under the name of whoever kept it."""
    return [*passages(replace(line, story="") if line.quote and line.seat else line for line in lines)]


def _gives_way(scene: Sequence[Line], at: int) -> bool:
    """Whether people's own words lead up to this suggested line, or its character's follow it."""
    mark = scene[at].detail
    own = f"{mark.couple}.{mark.role}"
    before = scene[at - 1] if at else Line("")
    if before.quote and (before.detail.kind == "words" if before.detail else before.style == "voice"):
        return True
    after = next((line for line in scene[at + 1 : at + 3] if not line.detail or line.detail.kind != "mourning"), None)
    return bool(after and after.quote and after.voice == own and after.seat)


def _paragraphs(couple: Couple, scene: Sequence[Line]) -> Iterator[Passage]:
    """A paragraph for each character's turn. People's own words stand in place of the suggested lines."""
    for (marked, role), group in groupby(enumerate(scene), key=lambda each: _speaker(each[1])):
        if not marked:
            yield from _spoken(line for _, line in group)
            continue
        told: list[Part] = []
        for at, line in group:
            mark = line.detail
            if line.quote:
                told.append(Part(key_of(line), _closed(line.quote)))
            elif not (mark.names and told and _names_all(told[-1].text, mark.names)):
                story = mark.lead + mark.plain if mark.plain and _gives_way(scene, at) else line.story
                again = role and told and couple.character(role).name in told[-1].text
                told.append(Part(key_of(line), _with_pronoun(story, couple, role) if role and again else story))
        yield paragraph(told)


def _names_all(sentence: str, friends: Sequence[str]) -> bool:
    """Whether the loss of these friends has just been told."""
    return all(name.casefold() in sentence.casefold() for name in friends)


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
