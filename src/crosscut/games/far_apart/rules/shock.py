"""Rules 15 and 16: the one who is left rolls each attribute against Love."""

from collections.abc import Iterator

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.far_apart.contest import Contest
from crosscut.games.far_apart.prompts import SHOCK, draw
from crosscut.games.far_apart.rules import friends
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.rules.rolling import Rolled, chance, fortune_kind, roll_contest
from crosscut.games.far_apart.rules.turns import TurnEnded, TurnMove, lose
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, Attribute, Couple, State, Turn
from crosscut.games.far_apart.view import View


class MeetShock(TurnMove, tag="shock"):
    rule, during, waits_to = 15, ("shock",), "meet {}’s shock"
    attribute: Attribute

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        who = couple.character(turn.role)
        options = tuple(
            Option(a, a.title(), f"{s} against {couple.love}", chance(s, couple.love, view.billing.die))
            for a, s in zip(ATTRIBUTES, who.scores, strict=True)
            if a not in who.shocked
        )
        field = Choice("attribute", "Which next?", options)
        return cls.offer(f"Meet {who.name}’s shock", field, about={"couple": couple.number}, when=len(who.shocked))

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        role, attribute, who = turn.role, self.attribute, couple.character(turn.role)
        before = who.score(attribute)
        contest = roll_contest(step, couple, attribute, before, couple.love) if couple.love else Contest((), (), True)
        if contest.player_won:
            after = min(before + 1, MAX_SCORE)
        elif step.state.options.grief == "deep":
            after = max(0, before - max(1, sum(die > contest.player[0] for die in contest.gm)))
        else:
            after = before - 1
        kind = fortune_kind(attribute, before, after)
        prompt = draw(step.state, couple, role, kind if kind == "held" else SHOCK + kind)
        step.emit(ShockFaced(self.couple, role, attribute, contest, before, after, prompt))
        friends.follow(step, couple, role)
        if after == 0:
            lose(step, couple, role, cause=attribute)
        elif len(who.shocked) + 1 == len(ATTRIBUTES):
            step.emit(ShockSurvived(self.couple, role))
            step.emit(TurnEnded(self.couple, role))


class ShockFaced(Rolled, frozen=True, tag="shock-faced.1"):
    def apply(self, state: State) -> State:
        shocked = (*self.pair(state)[0].shocked, self.attribute)
        return self.rolled(state, state.couples[self.couple], shock=True, shocked=shocked)

    def lines(self, state: State) -> Iterator[Line]:
        who, partner = self.pair(state)
        if len(who.shocked) == 1:
            text, story = (f"The news of {partner.name} {verb} {who.name}." for verb in ("reaches", "reached"))
            yield Line(text, "moment", story=story, rule=15, detail=self.mark(state, self.role))
        yield self.outcome(state, 15)


class ShockSurvived(CharacterEvent, frozen=True, tag="shock-survived.1"):
    def apply(self, state: State) -> State:
        return self.changed(state, survived=True)

    def lines(self, state: State) -> Iterator[Line]:
        name, mark = self.pair(state)[0].name, self.mark(state, self.role)
        story = f"{name} bore it, and lived to see the war out."
        yield Line(f"{name} survives the war, alone.", "moment", story=story, rule=15, detail=mark)
