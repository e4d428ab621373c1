"""Rule 23: a character tries something that is no part of a turn, and the GM answers."""

from collections.abc import Iterator, Sequence

from crosscut.engine.attempts import Attempt, Result, Ruling, Terms, Try
from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import counted, signed
from crosscut.engine.voices import Voice
from crosscut.games.far_apart.contest import Contest, win_chance
from crosscut.games.far_apart.prompts import Prompt, plain
from crosscut.games.far_apart.rules import friends
from crosscut.games.far_apart.rules.challenge import ADVISED_WITHIN, pool_size
from crosscut.games.far_apart.rules.couples import CharacterEvent, acting_first, characters, voice
from crosscut.games.far_apart.rules.love import LoveChanged
from crosscut.games.far_apart.rules.rolling import chance, fortune_kind, moved, roll_contest, thrown
from crosscut.games.far_apart.rules.sacrifice import think_again
from crosscut.games.far_apart.rules.telling import Change
from crosscut.games.far_apart.rules.turns import lose
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, Attribute, Scores, State
from crosscut.games.far_apart.view import View


class TrySomething(Try, tag="attempt"):
    rule = 23

    @classmethod
    def able(cls, view: View) -> tuple[SeatId, Sequence[Voice]] | None:
        if view.own is None or view.phase != "war" or view.you == view.gm:
            return None
        own = view.couples[view.own]
        return own.seat, [voice(own, role) for role in acting_first(own) if own.character(role).in_play]

    @classmethod
    def voice(cls, state: State, key: str) -> Voice:
        return voice(*characters(state.couples)[key])


def _severity(offset: int, scores: Scores, die: int) -> Option:
    """The attribute is chosen on the same card, so the odds span all three."""
    ranked = sorted(set(scores), key=lambda score: win_chance(score, pool_size(score, offset), die))
    ends = dict.fromkeys(chance(score, pool_size(score, offset), die) for score in (ranked[0], ranked[-1]))
    return Option(offset, signed(offset) if offset else "As many", odds=" to ".join(ends))


class AnswerAttempt(Ruling, tag="answer_attempt"):
    rule = 23
    attribute: Attribute = "health"
    extra_dice: int = 0

    @classmethod
    def terms(cls, view: View, attempt: Attempt) -> Terms | None:
        if view.you != view.gm:
            return None
        couple, role = characters(view.couples)[attempt.who.key]
        who = couple.character(role)
        if not who.in_play:
            return Terms(roll=None)
        stakes = tuple(
            Option(a, a.title(), counted(score, "die", "dice") + ": the last" * (score == 1))
            for a, score in zip(ATTRIBUTES, who.scores, strict=True)
        )
        sizes = tuple(_severity(n, who.scores, view.billing.die) for n in range(-1, ADVISED_WITHIN + 1))
        best = ATTRIBUTES[who.scores.index(max(who.scores))]
        return Terms(
            (Choice("attribute", "The attribute", stakes, best), Choice("extra_dice", "Your dice", sizes, 0)),
            (Option("rise", "The attribute rises"), Option("closer", "Love grows")),
            (Option("fall", "The attribute falls"), *[Option("colder", "Love cools")] * bool(couple.love)),
        )

    def roll(self, step: Step[State], attempt: Attempt) -> Result:
        couple, role = characters(step.state.couples)[attempt.who.key]
        score = couple.character(role).score(self.attribute)
        contest = roll_contest(step, couple, self.attribute, score, pool_size(score, self.extra_dice))
        step.emit(AttemptRolled(couple.number, role, self.attribute, contest))
        return "works" if contest.player_won else "fails"

    def befall(self, step: Step[State], attempt: Attempt, effect: str) -> None:
        couple, role = characters(step.state.couples)[attempt.who.key]
        # A final sacrifice was weighed against numbers that no longer stand.
        think_again(step, couple)
        if effect in ("closer", "colder"):
            love = couple.love + (1 if effect == "closer" else -1)
            step.emit(LoveChanged(couple.number, role, couple.love, love, plain(role, effect)))
            return
        before = couple.character(role).score(self.attribute)
        after = min(before + 1, MAX_SCORE) if effect == "rise" else before - 1
        prompt = plain(role, fortune_kind(self.attribute, before, after))
        step.emit(AttemptTold(couple.number, role, self.attribute, before, after, prompt))
        friends.follow(step, couple, role)
        if after == 0:
            lose(step, couple, role, self.attribute)


class AttemptRolled(CharacterEvent, frozen=True, tag="attempt-rolled.1"):
    attribute: Attribute
    contest: Contest

    def lines(self, state: State) -> Iterator[Line]:
        name = self.pair(state)[0].name
        how, hands = thrown(self.contest, name, state.options.die)
        yield Line(f"{name} rolls {self.attribute.title()} and {how}.", hands=hands, rule=23)


class AttemptTold(Change, frozen=True, tag="attempt-told.1"):
    """What an attempt did to an attribute."""

    attribute: Attribute
    before: int
    after: int
    prompt: Prompt

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        couple = couple.changed(self.role, scores=couple.character(self.role).scored(self.attribute, self.after))
        return self.beat(state, couple, self.attribute.title(), self.prompt)

    def lines(self, state: State) -> Iterator[Line]:
        text = f"{self.pair(state)[0].name}’s {moved(self.attribute, self.before, self.after)}."
        yield self.line(state, text, self.prompt, 23)
