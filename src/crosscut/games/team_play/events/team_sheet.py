"""Ratings, team moves, goods and debts."""

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.events.base import (
    with_team,
)
from crosscut.games.team_play.pack import Item, Rival
from crosscut.games.team_play.state import (
    Review,
    State,
)


class Rated(Event, frozen=True, tag="rated.1"):
    review: Review
    rivals: tuple[Rival, ...]
    ammo: int
    words: Words = ""

    def apply(self, state: State) -> State:
        team, review = state.team, replace(self.review, text=self.words or self.review.text)
        state = with_team(state, reviews=(*team.reviews, review), rivals=self.rivals)
        squad = tuple(replace(who, harm=0, stress=0, ammo=self.ammo, forwards=()) for who in state.squad)
        return replace(state, phase="base", mission=None, squad=squad)


class RatingCorrected(Event, frozen=True, tag="rating-corrected.1"):
    place: int
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        reviews = enumerate(state.team.reviews)
        return with_team(
            state, reviews=tuple(replace(r, rating=self.after) if n == self.place else r for n, r in reviews)
        )


class MovesEarned(Event, frozen=True, tag="moves-earned.1"):
    count: int

    def apply(self, state: State) -> State:
        return with_team(state, picks=state.team.picks + self.count, earned=state.team.earned + self.count)


class MoveLearned(Event, frozen=True, tag="move-learned.1"):
    move: str

    def apply(self, state: State) -> State:
        return with_team(state, moves=(*state.team.moves, self.move), picks=state.team.picks - 1)


class MovesCorrected(Event, frozen=True, tag="moves-corrected.1"):
    before: tuple[str, ...]
    after: tuple[str, ...]
    picks: int
    by: SeatId

    def apply(self, state: State) -> State:
        return with_team(state, moves=self.after, picks=self.picks)


class ItemWritten(Event, frozen=True, tag="item-written.1"):
    number: int
    item: Item
    seat: SeatId
    before: int = 0

    def apply(self, state: State) -> State:
        items = dict(state.team.items) | {self.number: self.item}
        return with_team(state, items=tuple(items.items()), items_ever=max(state.team.items_ever, self.number + 1))


class ItemStruck(Event, frozen=True, tag="item-struck.1"):
    number: int
    item: Item
    seat: SeatId

    def apply(self, state: State) -> State:
        return with_team(state, items=tuple(entry for entry in state.team.items if entry[0] != self.number))


class Retired(Event, frozen=True, tag="retired.1"):
    pass
