"""Rules 6 to 11: the player names the stake, the GM names the odds, and they roll."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import counted
from crosscut.games.far_apart.prompts import Prompt, draw, plain
from crosscut.games.far_apart.rules import friends
from crosscut.games.far_apart.rules.agreeing import ANSWER, PROPOSAL, ChallengeAnswered, ChallengeProposed
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.rules.rolling import Rolled, chance, fortune_kind, roll_contest
from crosscut.games.far_apart.rules.sacrifice import SacrificeDeclined
from crosscut.games.far_apart.rules.turns import TurnMove, further, lose
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, Attribute, Couple, State, Turn
from crosscut.games.far_apart.view import View

ADVISED_WITHIN = 3
LARGEST_POOL = 15

_STAKES = {(a, s): Option(a, a.title(), counted(s, "die", "dice")) for a in ATTRIBUTES for s in range(MAX_SCORE + 1)}
_CRUELTY = "Their Love is 0. Be cruel: show them that nobody gets through this alone."


def pool_size(score: int, offset: int) -> int:
    return min(max(1, score + offset), LARGEST_POOL)


class NameStake(TurnMove, tag="challenge"):
    rule, during, waits_to = 6, ("name",), "choose {}’s challenge"
    attribute: Attribute
    words: str

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        who = couple.character(turn.role)
        allowed = {a: score for a, score in zip(ATTRIBUTES, who.scores, strict=True) if a != who.last_faced}
        options = tuple([_STAKES[each] for each in allowed.items()])
        field = Choice("attribute", "What is at stake?", options, max(allowed, key=allowed.__getitem__))
        label = f"Choose {who.name}’s challenge"
        return cls.offer(label, field, PROPOSAL, about={"couple": couple.number}, when=f"{view.period}.{turn.role}")

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        scene = draw(step.state, couple, turn.role, f"{self.attribute}.scenes")
        step.emit(AttributeNamed(self.couple, turn.role, self.attribute, scene))
        if self.words:
            step.emit(ChallengeProposed(self.couple, turn.role, self.words))


class AttributeNamed(CharacterEvent, frozen=True, tag="attribute-named.1"):
    attribute: Attribute
    scene: Prompt

    def apply(self, state: State) -> State:
        couple = further(state.couples[self.couple], attribute=self.attribute, scene=self.scene.text)
        return state.with_couple(replace(couple, clash=None), drawn=self.scene.drawn(state))

    def lines(self, state: State) -> Iterator[Line]:
        verb = "are" if self.attribute == "friends" else "is"
        text = f"{self.pair(state)[0].name}’s {self.attribute.title()} {verb} at stake."
        yield Line(text, rule=6, detail=self.mark(state, self.role, kind="stake"))


@cache
def _pools(score: int, die: int) -> Choice:
    """A table of exact odds, of which there are six for each size of die."""
    options = tuple(
        Option(
            n, counted(n, "die", "dice"), "past the advice" * (abs(n - score) > ADVISED_WITHIN), chance(score, n, die)
        )
        for n in range(1, LARGEST_POOL + 1)
    )
    return Choice("dice", "The GM’s dice", options, score)


class NamePool(TurnMove, tag="pool"):
    """The GM's part in a turn."""

    rule, waits_to = 7, "set the dice against {}"
    dice: int
    words: str

    @classmethod
    def offers(cls, view: View) -> Sequence[Offer]:
        if view.you != view.gm:
            return ()
        return [
            cls.in_turn(view, c, c.turn) for c in view.couples if c.turn and not c.turn.gm_dice and c.turn.attribute
        ]

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        assert turn.attribute
        who = couple.character(turn.role)
        return cls.offer(
            f"{who.name}’s {turn.attribute.title()}",
            _pools(who.score(turn.attribute), view.billing.die),
            ANSWER,
            about={"couple": couple.number},
            when=f"{view.period}.{turn.role}.{turn.attribute}" + (f".{turn.proposals}" if turn.proposals else ""),
            hint="" if couple.love else _CRUELTY,
        )

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        if self.words:
            step.emit(ChallengeAnswered(self.couple, turn.role, self.words))
        step.emit(PoolNamed(self.couple, turn.role, self.dice))


class PoolNamed(CharacterEvent, frozen=True, tag="pool-named.1"):
    dice: int

    def apply(self, state: State) -> State:
        return state.with_couple(further(state.couples[self.couple], gm_dice=self.dice))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The GM sets {counted(self.dice, 'die', 'dice')} against {self.pair(state)[0].name}.", rule=7)


class RollChallenge(TurnMove, tag="roll_challenge"):
    rule, during, waits_to = 8, ("roll",), "roll for {}"

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        assert turn.attribute
        score = couple.character(turn.role).score(turn.attribute)
        return cls.offer(
            f"Roll {score} against {turn.gm_dice}",
            about={"couple": couple.number},
            when=f"{view.period}.{turn.role}.{score}.{turn.gm_dice}",
            odds=f"{chance(score, turn.gm_dice, view.billing.die)} to win",
        )

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        role, attribute = turn.role, turn.attribute
        assert attribute
        before = couple.character(role).score(attribute)
        contest = roll_contest(step, couple, attribute, player=before, gm=turn.gm_dice)
        after = min(before + 1, MAX_SCORE) if contest.player_won else before - 1
        kind = fortune_kind(attribute, before, after)
        # A stock line would tell of some other challenge than the one agreed.
        prompt = plain(role, kind) if turn.worded else draw(step.state, couple, role, kind)
        step.emit(ChallengeFaced(self.couple, role, attribute, contest, before, after, prompt))
        friends.follow(step, couple, role)
        if after == 0:
            lose(step, couple, role, cause=attribute)
        elif couple.love == 0:
            step.emit(SacrificeDeclined(self.couple, role))


class ChallengeFaced(Rolled, frozen=True, tag="challenge-faced.1"):
    def apply(self, state: State) -> State:
        couple = further(state.couples[self.couple], faced=True)
        return self.rolled(state, couple, shock=False, last_faced=self.attribute)

    def lines(self, state: State) -> Iterator[Line]:
        yield self.outcome(state, 8)
