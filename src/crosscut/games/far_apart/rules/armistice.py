"""Rule 18: the war ends, what is owed is settled, and every character has an epilogue."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Ended, SeatId
from crosscut.engine.step import Step
from crosscut.games.far_apart import prompts
from crosscut.games.far_apart.rules.couples import CharacterEvent, chapter
from crosscut.games.far_apart.rules.turns import TurnEnded, TurnsBegan
from crosscut.games.far_apart.state import ROLES, Couple, Ending, State
from crosscut.games.far_apart.stock import PLAIN
from crosscut.games.far_apart.view import View

_ENDINGS = {
    "reunited": "{name} is reunited with {partner}.",
    "alone": "{name} goes on alone.",
    "lost": "{name} is remembered.",
}


class EndWar(Move, tag="armistice"):
    rule, during = 18, (None,)

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        return cls._for_gm(view) if view.lull else []

    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        return cls._for_gm(view) if view.phase == "war" and not view.lull else []

    @classmethod
    def _for_gm(cls, view: View) -> list[Offer]:
        confirm = "The armistice comes for every couple, then epilogues."
        return [cls.offer("End the war", confirm=confirm)] if view.you == view.gm else []

    def decide(self, step: Step[State]) -> None:
        step.emit(ArmisticeCame())


class ArmisticeCame(GameEvent, frozen=True, tag="armistice-came.1"):
    def apply(self, state: State) -> State:
        couples = tuple(replace(couple, turn=None) for couple in state.couples)
        attempts = replace(state.attempts, open=())
        return replace(state, phase="armistice", half=None, playing=(), couples=couples, attempts=attempts)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("The armistice", "heading", story=state.setting.armistice, rule=18, detail=chapter(state))


def settle(step: Step[State]) -> None:
    if step.state.phase == "armistice":
        _settle_debts(step)
    if step.state.phase == "epilogue" and not step.state.over and not owing_epilogues(step.state):
        for couple in step.state.couples:
            if couple.front.epilogue is None:
                tell_epilogues(step, couple)
        step.emit(Ended())


def owing_epilogues(state: State) -> list[SeatId]:
    owing = (c.seat for c in state.couples if c.front.epilogue is None and state.seats[c.seat].present)
    return list(dict.fromkeys(owing))


def _settle_debts(step: Step[State]) -> None:
    for couple in step.state.couples:
        present = step.state.seats[couple.seat].present
        if couple.turn and not present:
            step.emit(TurnEnded(couple.number, couple.turn.role, skipped=True))
        elif not couple.turn and present and couple.number not in step.state.excused:
            for role in ROLES:
                who, partner = couple.pair(role)
                if who.in_play and (who.received or partner.lost):
                    step.emit(TurnsBegan(role, (couple.number,)))
                    break
    if not any(couple.turn for couple in step.state.couples):
        step.emit(EpiloguesBegan())


class EpiloguesBegan(GameEvent, frozen=True, tag="epilogues-began.1"):
    def apply(self, state: State) -> State:
        return replace(state, phase="epilogue", half=None)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("Afterwards", "heading", rule=18, detail=chapter(state))


class Epilogue(Move, tag="epilogue"):
    rule, during = 18, (None,)
    couple: int
    front: str
    home: str

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        for couple in view.couples if view.epilogues else ():
            if couple.seat == view.you and couple.front.epilogue is None:
                fields = (
                    Text(role, couple.character(role).name, optional=True, long=True, placeholder=prompt)
                    for role, prompt in zip(ROLES, view.epilogues[couple.number], strict=True)
                )
                return [cls.offer("Close their story", *fields, about={"couple": couple.number})]
        return []

    def decide(self, step: Step[State]) -> None:
        tell_epilogues(step, step.state.couples[self.couple], self.front, self.home)


def tell_epilogues(step: Step[State], couple: Couple, front: str = "", home: str = "") -> None:
    for role, text in zip(ROLES, (front, home), strict=True):
        prompt = prompts.epilogue(step.state, couple, role)
        step.emit(EpilogueTold(couple.number, role, couple.ending(role), prompt, text))


class EpilogueTold(CharacterEvent, frozen=True, tag="epilogue-told.1"):
    ending: Ending
    prompt: str
    text: Words = ""

    def apply(self, state: State) -> State:
        return self.changed(state, epilogue=self.text)

    def lines(self, state: State) -> Iterator[Line]:
        story = "" if self.text else prompts.filled(self.prompt, *self.pair(state))
        text = story or prompts.filled(_ENDINGS[self.ending], *self.pair(state))
        mark = self.mark(state, self.role, plain=prompts.filled(PLAIN[self.ending], *self.pair(state)))
        yield Line(text, "moment", self.text, story=story, rule=18, detail=mark)
