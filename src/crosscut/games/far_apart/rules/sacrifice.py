"""Rules 12 and 13: a character gives up points, as many as Love, for the partner to receive."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Part, Spread
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import counted
from crosscut.games.far_apart.prompts import Prompt, draw
from crosscut.games.far_apart.rules import friends
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.rules.telling import WORDS, Change, Explained
from crosscut.games.far_apart.rules.turns import Points, TurnMove, further, in_words, lose, most_of
from crosscut.games.far_apart.state import ATTRIBUTES, OTHER, Character, Couple, Scores, State, Turn
from crosscut.games.far_apart.view import View

# The rules join a sacrifice to its gift by nothing but the telling, so the chronicle has to say so.
_LEADS = (
    "The next part was for {partner}.",
    "Then there was what {name} bore for {partner}.",
    "It was {name} or {partner}, and it fell to {name}.",
    "{name} thought of {partner}, and took on more.",
    "If one of them had to pay, it would not be {partner}.",
    "There was something that {name} left out of the letters.",
    "{partner} was never to hear of what came next.",
    "{name} made a bargain with nobody, for {partner}’s sake.",
    "Better this than that it should come to {partner}.",
)


def _less(who: Character, amounts: Scores) -> Scores:
    return who.scores[0] - amounts[0], who.scores[1] - amounts[1], who.scores[2] - amounts[2]


class Sacrifice(Explained, tag="sacrifice"):
    rule, during, waits_to = 12, ("sacrifice",), "decide what {} gives up"
    points: Points

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        (who, partner), love = couple.pair(turn.role), couple.love
        room = max(0, partner.room - partner.received)
        parts = tuple(
            [Part(a, a.title(), min(s, love), f"now {s}") for a, s in zip(ATTRIBUTES, who.scores, strict=True)]
        )
        warning = f"Your partner has room for {counted(room, 'point')}. Any more will be lost."
        field = Spread("points", "Give up", parts, 0, min(love, sum(who.scores)), advised=room, warning=warning)
        label = f"Sacrifice for {partner.name}"
        return cls.offer(label, field, WORDS, about={"couple": couple.number}, when=f"{view.period}.{turn.role}")

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        role, amounts = turn.role, self.points.amounts
        after = _less(couple.character(role), amounts)
        if not any(amounts):
            step.emit(SacrificeDeclined(self.couple, role))
        elif 0 in after:
            step.emit(SacrificeWeighed(self.couple, role, amounts))
        else:
            prompt = draw(step.state, couple, role, f"{most_of(amounts)}.losses")
            step.emit(Sacrificed(self.couple, role, amounts, after, False, prompt))
            friends.follow(step, couple, role)


class FinalSacrifice(Explained, tag="final_sacrifice"):
    rule, during, waits_to = 13, ("confirm",), Sacrifice.waits_to

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        assert turn.weighed
        who, partner = couple.pair(turn.role)
        hint = f"{who.name} gives up {in_words(turn.weighed)} for {partner.name}, and is lost."
        when = view.period, turn.role, *turn.weighed
        return cls.offer("Make the final sacrifice", WORDS, about={"couple": couple.number}, when=when, hint=hint)

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        assert turn.weighed
        after = _less(couple.character(turn.role), turn.weighed)
        cause = ATTRIBUTES[after.index(0)]
        prompt = draw(step.state, couple, turn.role, f"{cause}.ends")
        step.emit(Sacrificed(self.couple, turn.role, turn.weighed, after, True, prompt))
        friends.follow(step, couple, turn.role)
        lose(step, couple, turn.role, cause)


class ThinkAgain(TurnMove, tag="think_again"):
    during, waits_to = ("confirm",), Sacrifice.waits_to

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        when = view.period, turn.role, *(turn.weighed or ())
        return cls.offer("Think again", about={"couple": couple.number}, when=when)

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        think_again(step, couple)


def think_again(step: Step[State], couple: Couple) -> None:
    if couple.turn and couple.turn.weighed:
        step.emit(SacrificeWeighed(couple.number, couple.turn.role, None))


class SacrificeWeighed(CharacterEvent, frozen=True, tag="sacrifice-weighed.1"):
    """A final sacrifice is proposed or, with no amounts, thought better of."""

    amounts: Scores | None

    def apply(self, state: State) -> State:
        return state.with_couple(further(state.couples[self.couple], weighed=self.amounts))


class SacrificeDeclined(CharacterEvent, frozen=True, tag="sacrifice-declined.1"):
    def apply(self, state: State) -> State:
        return state.with_couple(further(state.couples[self.couple], sacrificed=True))


class Sacrificed(Change, frozen=True, tag="sacrificed.1"):
    amounts: Scores
    after: Scores
    final: bool
    prompt: Prompt

    def apply(self, state: State) -> State:
        couple, points = further(state.couples[self.couple], sacrificed=True, weighed=None), sum(self.amounts)
        received = couple.character(OTHER[self.role]).received + points
        couple = couple.changed(self.role, scores=self.after).changed(OTHER[self.role], received=received)
        couple = replace(couple, points_sent=couple.points_sent + points, final_sacrifice=self.final)
        return self.beat(state, couple, "sacrifice", self.prompt)

    def lines(self, state: State) -> Iterator[Line]:
        name, partner = (each.name for each in self.pair(state))
        gift = f"{in_words(self.amounts)} for {partner}."
        if not self.final:
            yield self.line(state, f"{name} gives up {gift}", self.prompt, 12, leads=_LEADS)
            return
        yield self.line(state, f"{name} makes the final sacrifice, giving up {gift}", self.prompt, 13)
        story, mark = f"All that {name} had left went to {partner}.", self.mark(state, self.role)
        yield Line(f"{counted(sum(self.amounts), 'point')} will reach {partner}.", story=story, detail=mark)
