"""Rule 19: every change is a story. Each comes with a line, which its player may write afresh."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Hand, Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.far_apart.prompts import Prompt, filled
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.state import Beat, Character, Couple, State
from crosscut.games.far_apart.view import View

UNTOLD_KEPT = 12


class Change(CharacterEvent, frozen=True):
    """A number has moved."""

    def beat(self, state: State, couple: Couple, about: str, prompt: Prompt) -> State:
        """The state with the couple as it now stands, and this change left to be told."""
        beat, at_risk = Beat(couple.beats + 1, self.role, about, prompt.text), couple.first_at_risk
        if at_risk is None and min(couple.character(self.role).scores) <= 1:
            at_risk = state.periods_played.get(couple.seat)
        untold = {**state.untold, self.couple: (*state.untold.get(self.couple, ())[1 - UNTOLD_KEPT :], beat)}
        couple = replace(couple, beats=beat.number, latest=beat, first_at_risk=at_risk)
        return state.with_couple(couple, untold=untold, drawn=prompt.drawn(state))

    def line(
        self,
        state: State,
        text: str,
        prompt: Prompt,
        rule: int,
        hands: tuple[Hand, ...] = (),
        leads: Sequence[str] = (),
    ) -> Line:
        beat = state.couples[self.couple].beats
        story = filled((f"{leads[beat % len(leads)]} " if leads else "") + prompt.text, *self.pair(state))
        return Line(text, hands=hands, rule=rule, story=story, detail=self.mark(state, self.role, beat))


class Tell(Move, tag="tell"):
    rule = 19
    couple: int
    beat: int
    text: str

    @classmethod
    def asides(cls, view: View) -> Iterable[Offer]:
        if view.own is None:
            return ()
        couple = view.couples[view.own]
        return lasting(cls.drawn, view.own, view.untold, couple.front, couple.home)

    @classmethod
    def drawn(cls, couple: int, untold: tuple[Beat, ...], front: Character, home: Character) -> Iterator[Offer]:
        for beat in reversed(untold):
            who, partner = (front, home) if beat.role == "front" else (home, front)
            text, about = Text("text", f"{who.name}: {beat.about}", long=True), {"couple": couple, "beat": beat.number}
            yield cls.offer("Write it down", text, about=about, hint=filled(beat.prompt, who, partner))

    def decide(self, step: Step[State]) -> None:
        role = next(each.role for each in step.state.untold[self.couple] if each.number == self.beat)
        step.emit(BeatTold(self.couple, role, self.beat, self.text))


class BeatTold(CharacterEvent, frozen=True, tag="beat-told.1"):
    beat: int
    text: Words

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        left = tuple(each for each in state.untold.get(self.couple, ()) if each.number != self.beat)
        couple = replace(couple, latest=None) if self.beat == couple.beats else couple
        return state.with_couple(couple, untold={**state.untold, self.couple: left})

    def lines(self, state: State) -> Iterator[Line]:
        mark = self.mark(state, self.role, self.beat)
        yield Line(f"Of {self.pair(state)[0].name}:", quote=self.text, rule=19, detail=mark)
