"""Ratings, team moves, goods and debts."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, listed
from crosscut.games.team_play.chronicle import Break
from crosscut.games.team_play.events.team_sheet import (
    ItemStruck,
    ItemWritten,
    MoveLearned,
    MovesCorrected,
    MovesEarned,
    Rated,
    RatingCorrected,
    Retired,
)
from crosscut.games.team_play.offers.sheets import ITEM_KINDS
from crosscut.games.team_play.state import State
from crosscut.games.team_play.wording import (
    corrected,
    standing_in_league,
)


def lines(state: State, event: Event) -> Iterator[Line]:
    team, standing = state.team, standing_in_league(state)
    match event:
        case Rated(review=review):
            said = f" “{review.text}”" * bool(review.text)
            story = f"The client gave them {review.rating} out of 5, which left them {standing}.{said}"
            text = f"{review.mission} is rated {review.rating} of 5. {team.name} is {standing}.{said}"
            yield Line(text, "moment", quote=event.words, rule=17, story=story)
        case RatingCorrected():
            yield corrected(
                state, event.by, f"the rating for {team.reviews[event.place].mission}", event.before, event.after
            )
        case MovesEarned():
            yield Line(f"That earns {counted(event.count, 'new team move')}.", rule=17)
        case MoveLearned():
            name = state.team_move(event.move).name
            story = f"They drilled “{name}” for days."
            yield Line(
                f"The team learns {name}{'.' * (name[-1] != '!')}",
                "moment",
                rule=17,
                story=story,
                detail=Break.PARAGRAPH if team.reviews else None,
            )
        case MovesCorrected():
            lists = (listed(state.team_move(id).name for id in ids) or "none" for ids in (event.before, event.after))
            yield corrected(state, event.by, "the team moves", *lists)
        case ItemWritten(item=item):
            under = next(kind.label for kind in ITEM_KINDS if kind.value == item.kind)
            amount = f"{event.before:,} to {item.amount:,}" if event.before else f"{item.amount:,}"
            yield Line(f"{state.seats.name(event.seat)} writes under {under}: {item.name}, {amount}.", rule=16)
        case ItemStruck(item=item):
            yield Line(f"{state.seats.name(event.seat)} strikes {item.name} off the team sheet.", rule=16)
        case Retired():
            yield Line(f"{team.name} disbands, {standing}.", "moment", story="And there the books were closed.")
