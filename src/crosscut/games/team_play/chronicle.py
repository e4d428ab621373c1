"""A chapter for each mission, with its scenes as headings."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, Passage, passages, sections
from crosscut.engine.lines import Line
from crosscut.games.team_play.pack import Rival
from crosscut.games.team_play.state import Team
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import standing_in_league

# What the journal puts before the GM's own words. In the story they are narration.
GM_SAYS, BRIEFING = "The GM:", "The briefing:"


class Break(Enum):
    """A line's `detail`: what it starts in the story."""

    CHAPTER = auto()
    PARAGRAPH = auto()
    # A paragraph that nothing else joins.
    ALONE = auto()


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


def _verdict(team: Team, verdict: Verdict, line: Line) -> Line:
    then = replace(team, reviews=team.reviews[: verdict.place + 1], rivals=verdict.rivals)
    review = then.reviews[-1]
    story = f"The client gave them {review.rating} out of 5, which left them {standing_in_league(then)}."
    return replace(line, story=story + f" “{review.text}”" * bool(review.text and not line.quote))


def _as_it_stands(view: View, lines: Sequence[Line]) -> list[Line]:
    told: list[Line] = []
    # Where each outcome's offered lines are. Outcomes are numbered afresh under each heading.
    offered: dict[int, list[int]] = {}
    for line in lines:
        match line.detail:
            case Verdict() as verdict:
                told.append(_verdict(view.team, verdict, line))
            case Offered(outcome):
                offered.setdefault(outcome, []).append(len(told))
                told.append(line)
            case Retelling(outcome) if places := offered.pop(outcome, None):
                for place in places:
                    told[place] = replace(told[place], story="" if line.quote else told[place].bare or "")
                if line.quote:
                    told[places[0]] = Line("", quote=line.quote)
            case _:
                offered = {} if line.style == "heading" else offered
                told.append(replace(line, text="") if line.text in (GM_SAYS, BRIEFING) and line.quote else line)
    return told


def _passages(lines: Sequence[Line]) -> Iterator[Passage]:
    run: list[Line] = []
    for line in lines:
        if line.style == "heading" or isinstance(line.detail, Break) or (run and run[-1].detail is Break.ALONE):
            yield from passages(run)
            run = []
        if line.style == "heading":
            yield Passage(line.text, "heading")
        else:
            run.append(line)
    yield from passages(run)


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    missions = sections(_as_it_stands(view, lines), view.team.name, lambda line: line.detail is Break.CHAPTER)
    return [
        Chapter(title, tuple(_passages([line for line in group if line.detail is not Break.CHAPTER])))
        for title, group in missions
    ]
