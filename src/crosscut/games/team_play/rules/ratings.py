"""Rule 17: the GM rates each mission, the league moves on, and the squad recovers."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.chronicle import Verdict
from crosscut.games.team_play.pack import MOST_POINTS, Rival
from crosscut.games.team_play.rules.advancement import advance
from crosscut.games.team_play.rules.chair import ChairMove
from crosscut.games.team_play.state import START_AMMO, Review, Situation, State
from crosscut.games.team_play.view import Screen, View
from crosscut.games.team_play.wording import corrected, standing_in_league

_STARS = tuple(Option(n, f"{n} of 5", word) for n, word in enumerate(("Dismal", "Poor", "Fair", "Good", "Flawless"), 1))


def fair_rating(at: Situation) -> int:
    """The client's view: the job done, everyone on their feet, and time in hand."""
    mission, whole = at.mission, not any(who.out for who in at.squad)
    assert mission
    return 3 + whole + (2 * mission.ticks <= mission.clock) if mission.success else 1 + whole


class Rate(ChairMove, tag="rate"):
    rule, during = 17, ("rating",)
    rating: int
    words: str = ""

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.phase == "debrief":
            fair = fair_rating(view)
            stock = screen.reviews[fair - 1]
            review = Text("words", "What does the client say?", optional=True, long=True, placeholder=stock)
            yield cls.offer("Rate the mission", review, Choice("rating", "Rating", _STARS, fair))

    def decide(self, step: Step[State]) -> None:
        state, mission = step.state, step.state.mission
        assert mission
        text = "" if self.words else state.pack.reviews[self.rating - 1]
        review = Review(mission.name, mission.plan, mission.success, self.rating, text)
        rivals = tuple(
            replace(rival, points=min(rival.points + rival.form, MOST_POINTS)) for rival in state.team.rivals
        )
        step.emit(Rated(review, rivals, START_AMMO, self.words))
        advance(step)


class Rated(GameEvent, frozen=True, tag="rated.1"):
    review: Review
    rivals: tuple[Rival, ...]
    ammo: int
    words: Words = ""

    def apply(self, state: State) -> State:
        review = replace(self.review, text=self.words or self.review.text)
        state = state.with_team(reviews=(*state.team.reviews, review), rivals=self.rivals)
        squad = tuple(replace(who, harm=0, stress=0, ammo=self.ammo, forwards=()) for who in state.squad)
        return replace(state, phase="base", mission=None, squad=squad, injuries=(), outcomes=())

    def lines(self, state: State) -> Iterator[Line]:
        review, standing = self.review, standing_in_league(state.team)
        said = f" “{review.text}”" * bool(review.text)
        story = f"The client gave them {review.rating} out of 5, which left them {standing}.{said}"
        text = f"{review.mission} is rated {review.rating} of 5. {state.team.name} is {standing}.{said}"
        verdict = Verdict(len(state.team.reviews) - 1, self.rivals)
        yield Line(text, "moment", quote=self.words, rule=17, story=story, detail=verdict)


class CorrectRating(Move, tag="correct_rating"):
    mission: int
    rating: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if reviews := list(enumerate(view.team.reviews)):
            which = Choice("mission", "Of", tuple(Option(n, each.mission, f"mission {n + 1}") for n, each in reviews))
            edits = tuple(today({"mission": n}, rating=each.rating) for n, each in reviews)
            yield cls.offer("Correct a rating", which, Number("rating", "To", 1, 5), edits=edits)

    def decide(self, step: Step[State]) -> None:
        step.emit(RatingCorrected(self.mission, step.state.team.reviews[self.mission].rating, self.rating, step.seat))
        advance(step)


class RatingCorrected(GameEvent, frozen=True, tag="rating-corrected.1"):
    place: int
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        reviews = list(state.team.reviews)
        review, stock = reviews[self.place], state.pack.reviews
        # A stock review follows its rating. The GM's own stays.
        text = stock[self.after - 1] if review.text == stock[self.before - 1] else review.text
        reviews[self.place] = replace(review, rating=self.after, text=text)
        return state.with_team(reviews=tuple(reviews))

    def lines(self, state: State) -> Iterator[Line]:
        what = f"the rating for {state.team.reviews[self.place].mission}"
        yield corrected(state, self.by, what, self.before, self.after)
