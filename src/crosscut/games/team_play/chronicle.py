"""A chapter for each mission, with its scenes as headings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.chronicle import (
    Chapter,
    Keyed,
    Passage,
    key_of,
    kind_of,
    passages,
    quoted,
    section_key,
    sections,
    varied,
)
from crosscut.engine.lines import Line
from crosscut.engine.stock import Stock, Variety
from crosscut.games.team_play.pack import Rival
from crosscut.games.team_play.state import Team
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import standing_in_league

# What the journal puts before the GM's own words. In the story they are narration.
GM_SAYS, BRIEFING = "The GM:", "The briefing:"
_ONE_OF_MANY = re.compile("(an?|one of) ", re.IGNORECASE)
_LATE = ("{late} came late.", "{late} had been looking the other way.", "Nobody could find {late}.")
_LAST = (
    "{name} got the last of them.",
    "Then there was one left, and {name} saw to that.",
    "When {name} stopped firing, nobody fired back.",
    "{name} cleared up the rest.",
    "The last one standing had {name} to deal with.",
)
# By the rating, from one star.
_RATED = (
    ("The client did not mince words.", "The review was short, and everyone read it."),
    ("The client had hoped for more.", "It was not a review to frame."),
    ("The client was satisfied, more or less.", "The review could have been worse."),
    ("The client was well pleased.", "They pinned the review up by the door."),
    (
        "The client could not fault them.",
        "It was full marks, and the other teams heard about it.",
        "The review glowed.",
    ),
)


class Break(Enum):
    """A line's `detail`: what it starts in the story."""

    CHAPTER = auto()
    PARAGRAPH = auto()
    # A paragraph that nothing else joins.
    ALONE = auto()
    NUMBERS = auto()


class Offered(Struct, frozen=True):
    """The `detail` of a line whose story was offered on the board, under the outcome of this number."""

    outcome: int


class Retelling(Struct, frozen=True):
    """The `detail` of a line that takes the place of those."""

    outcome: int


class Verdict(Struct, frozen=True):
    """The `detail` of a rating, which is told as it stands after any correction."""

    place: int
    rivals: tuple[Rival, ...]


def _verdict(team: Team, verdict: Verdict, line: Line, variety: Variety) -> Iterator[Line]:
    then = replace(team, reviews=team.reviews[: verdict.place + 1], rivals=verdict.rivals)
    review = then.reviews[-1]
    story = variety(_RATED[min(max(review.rating, 1), len(_RATED)) - 1])
    if review.text and not line.quote and variety.first(review.text):
        story += f" “{review.text}”"
    yield replace(line, story=story, detail=Break.PARAGRAPH)
    numbers = f"The client gave them {review.rating} out of 5, which left them {standing_in_league(then)}."
    yield Keyed("", story=numbers, detail=Break.NUMBERS, key=f"rating-{key_of(line)}")


def _as_it_stands(view: View, lines: Sequence[Line], variety: Variety) -> list[Line]:
    told: list[Line] = []
    # Where each outcome's offered lines are. Outcomes are numbered afresh under each heading.
    offered: dict[int, list[int]] = {}
    for line in lines:
        match line.detail:
            case Verdict() as verdict:
                told += _verdict(view.team, verdict, line, variety)
            case Offered(outcome):
                offered.setdefault(outcome, []).append(len(told))
                told.append(line)
            case Retelling(outcome) if places := offered.pop(outcome, None):
                for place in places:
                    told[place] = replace(told[place], story="" if line.quote else told[place].bare or "")
                if line.quote:
                    told[places[0]] = quoted(line)
            case _:
                offered = {} if line.style == "heading" else offered
                told.append(replace(line, text="") if line.text in (GM_SAYS, BRIEFING) and line.quote else line)
    return told


def _sifted(lines: Sequence[Line], names: Iterable[str], variety: Variety) -> Iterator[Line]:
    """A scene has many calls, shots and misses, and its story needs one or two of each. People's words all stay."""
    anyone = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names) or "$^ ")
    scene, mission = Variety(), Variety()
    for line in lines:
        if line.style == "heading":
            scene, mission = Variety(), Variety() if line.detail is Break.CHAPTER else mission
        elif line.quote:
            # What someone has said is owed its outcome.
            scene = Variety()
        told, kind = line.stock, kind_of(line)
        if told and kind:
            line = _stock(line, told, scene, mission, variety)
        elif (
            isinstance(line.detail, Offered)
            and line.story != line.bare
            and not variety.first(anyone.sub("", line.story))
        ):
            line = replace(line, story=line.bare or "")
        yield varied(line, variety)


def _stock(line: Line, told: Stock, scene: Variety, mission: Variety, variety: Variety) -> Line:
    match told.kind:
        case "called" if not mission.first(told["shout"]):
            return replace(line, story="", detail=line.detail if scene.first("called") else None)
        case "called":
            scene.first("called")
        case "answered" if not scene.first("answered"):
            return replace(line, story="")
        case "answered" if told["good"] and told["late"] and mission.first("late"):
            return replace(line, story=f"{varied(line, variety).story} {variety(_LATE, late=told['late'])}")
        case "felled" | "felled last" if _ONE_OF_MANY.match(told["foe"]):
            before = scene.count("felled")
            if before and told.kind == "felled last" and scene.first("last"):
                return replace(line, story=variety(_LAST, name=told["name"]))
            return replace(line, story="") if before else line
        case "missed" | "joined" if not scene.first(told.kind):
            return replace(line, story="")
        case "empty" if not mission.first("empty"):
            return replace(line, story="")
    return line


def _passages(lines: Sequence[Line]) -> Iterator[Passage]:
    run: list[Line] = []
    for line in lines:
        if line.style == "heading" or isinstance(line.detail, Break) or (run and run[-1].detail is Break.ALONE):
            yield from passages(run)
            run = []
        if line.style == "heading":
            yield Passage(line.text, "heading", key=key_of(line, "h"))
        elif line.detail is Break.NUMBERS:
            yield Passage(line.story, "numbers", key=key_of(line))
        else:
            run.append(line)
    yield from passages(run)


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    variety = Variety()
    told = _sifted(_as_it_stands(view, lines, variety), (who.name for who in view.squad), variety)
    return [
        Chapter(title, tuple(_passages([each for each in group if each.detail is not Break.CHAPTER])), key=key)
        for title, group in sections(told, view.team.name, lambda line: line.detail is Break.CHAPTER)
        for key in [section_key(title, group)]
    ]
