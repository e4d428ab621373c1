"""Rule 21: the player and the GM agree what the challenge is, aloud or in writing, before the roll."""

from collections.abc import Iterator
from functools import lru_cache

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.rules.turns import further
from crosscut.games.far_apart.state import State
from crosscut.games.far_apart.view import View

PROPOSAL = Text("words", "What is the challenge?", optional=True, long=True)
ANSWER = Text("words", "What do you add to it?", optional=True, long=True)


class Propose(Move, tag="propose"):
    """For a player who has named the attribute with no words, or wants other terms than the GM's."""

    rule = 21
    couple: int
    text: str

    @classmethod
    def asides(cls, view: View) -> tuple[Offer, ...]:
        return (_form(view.own),) if view.own is not None and view.stage in ("pool", "roll") else ()

    def decide(self, step: Step[State]) -> None:
        turn = step.state.couples[self.couple].turn
        assert turn
        step.emit(ChallengeProposed(self.couple, turn.role, self.text))


@lru_cache(maxsize=256)
def _form(couple: int) -> Offer:
    return Propose.offer("Put it to the GM", Text("text", PROPOSAL.label, long=True), about={"couple": couple})


class ChallengeProposed(CharacterEvent, frozen=True, tag="challenge-proposed.1"):
    text: Words

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        assert couple.turn
        # Dice that were set against another challenge do not stand.
        proposals = couple.turn.proposals + 1
        return state.with_couple(further(couple, proposal=self.text, proposals=proposals, answer="", gm_dice=0))

    def lines(self, state: State) -> Iterator[Line]:
        mark = self.mark(state, self.role, kind="proposal")
        yield Line(f"{self.pair(state)[0].name}’s challenge:", quote=self.text, rule=21, detail=mark)


class ChallengeAnswered(CharacterEvent, frozen=True, tag="challenge-answered.1"):
    text: Words

    def apply(self, state: State) -> State:
        return state.with_couple(further(state.couples[self.couple], answer=self.text))

    def lines(self, state: State) -> Iterator[Line]:
        mark = self.mark(state, self.role, kind="answer")
        yield Line(f"The GM, on {self.pair(state)[0].name}’s challenge:", quote=self.text, rule=21, detail=mark)
