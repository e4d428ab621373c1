"""Rule 14: to end the turn, Love grows, holds or cools."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.far_apart.prompts import Prompt, draw
from crosscut.games.far_apart.rules.telling import WORDS, Change, Explained
from crosscut.games.far_apart.rules.turns import TurnEnded
from crosscut.games.far_apart.state import Couple, State, Turn
from crosscut.games.far_apart.view import View


class ChangeLove(Explained, tag="love"):
    rule, during, waits_to = 14, ("love",), "say how {}’s Love fares"
    change: int

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        love, label = couple.love, f"Say how {couple.character(turn.role).name}’s Love fares"
        ways = (
            Option(-1, "Cools", f"to {love - 1}"),
            Option(0, "Holds", f"at {love}"),
            Option(1, "Grows", f"to {love + 1}"),
        )
        field = Choice("change", "Love", ways if love else ways[1:], 0)
        return cls.offer(label, field, WORDS, about={"couple": couple.number}, when=f"{view.period}.{turn.role}")

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        if self.change:
            prompt = draw(step.state, couple, turn.role, "closer" if self.change > 0 else "colder")
            step.emit(LoveChanged(self.couple, turn.role, couple.love, couple.love + self.change, prompt))
        step.emit(TurnEnded(self.couple, turn.role))


class LoveChanged(Change, frozen=True, tag="love-changed.1"):
    before: int
    after: int
    prompt: Prompt

    def apply(self, state: State) -> State:
        return self.beat(state, replace(state.couples[self.couple], love=self.after), "Love", self.prompt)

    def lines(self, state: State) -> Iterator[Line]:
        (who, partner), verb = self.pair(state), "grows" if self.after > self.before else "cools"
        yield self.line(state, f"{who.name}’s Love for {partner.name} {verb} to {self.after}.", self.prompt, 14)
