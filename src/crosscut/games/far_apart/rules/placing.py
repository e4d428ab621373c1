"""Rule 5: points that the partner gave up are placed at the start of the turn."""

from collections.abc import Iterator

from crosscut.engine.fields import Part, Spread
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import counted
from crosscut.games.far_apart.prompts import Prompt, draw
from crosscut.games.far_apart.rules import friends
from crosscut.games.far_apart.rules.telling import WORDS, Change, Explained
from crosscut.games.far_apart.rules.turns import Points, TurnEnded, in_words, most_of
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, Couple, Scores, State, Turn
from crosscut.games.far_apart.view import View

# The rules join a sacrifice to its gift by nothing but the telling, so the chronicle has to say so.
_LEADS = (
    "What {partner} had given up found its way across.",
    "Far off, {partner} had paid for some luck.",
    "{name} never knew what the next thing had cost {partner}.",
    "Something of {partner}’s reached {name} all the same.",
    "It was {partner}’s doing, though no letter said so.",
    "Somewhere {partner} was going without.",
    "Then came {partner}’s gift.",
    "The debt was {partner}’s, and the good of it was {name}’s.",
)
# For each attribute, by its score.
_PARTS = [[Part(a, a.title(), MAX_SCORE - s, f"now {s}") for s in range(MAX_SCORE + 1)] for a in ATTRIBUTES]


class Place(Explained, tag="place"):
    rule, during, waits_to = 5, ("place",), "place the points sent to {}"
    points: Points

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        who = couple.character(turn.role)
        points, raised = min(who.received, who.room), list(who.scores)
        for _ in range(points):
            raised[raised.index(min(raised))] += 1
        preset = tuple([new - old for new, old in zip(raised, who.scores, strict=True)])
        spare = f"{counted(who.received - points, 'point')} cannot fit under {MAX_SCORE}." * (who.received > points)
        parts = tuple(map(list.__getitem__, _PARTS, who.scores))
        field = Spread("points", "Raise", parts, points, points, preset, help=spare)
        label = f"Place {counted(who.received, 'point')}"
        return cls.offer(label, field, WORDS, about={"couple": couple.number}, when=f"{view.period}.{turn.role}")

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        (who, partner), placed = couple.pair(turn.role), self.points.amounts
        after = who.scores[0] + placed[0], who.scores[1] + placed[1], who.scores[2] + placed[2]
        prompt = draw(step.state, couple, turn.role, f"{most_of(placed)}.gains" if any(placed) else "unchanged")
        step.emit(PointsPlaced(self.couple, turn.role, placed, after, who.received - sum(placed), prompt))
        friends.follow(step, couple, turn.role)
        if step.state.phase == "armistice" and not partner.lost:
            step.emit(TurnEnded(self.couple, turn.role))


class PointsPlaced(Change, frozen=True, tag="points-placed.1"):
    placed: Scores
    after: Scores
    wasted: int
    prompt: Prompt

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple].changed(self.role, scores=self.after, received=0)
        return self.beat(state, couple, "points received", self.prompt)

    def lines(self, state: State) -> Iterator[Line]:
        who, partner = self.pair(state)
        waste = f" There was no room for {self.wasted} more." if self.wasted else ""
        text = f"{who.name} gains {in_words(self.placed) or 'nothing'} from {partner.name}’s sacrifice.{waste}"
        yield self.line(state, text, self.prompt, 5, leads=_LEADS)
