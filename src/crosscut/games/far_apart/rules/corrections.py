"""Putting things right: a turn that nobody will take, or a wrong number."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.far_apart.rules import friends
from crosscut.games.far_apart.rules.armistice import tell_epilogues
from crosscut.games.far_apart.rules.couples import CharacterEvent, CoupleEvent, character_choice, characters
from crosscut.games.far_apart.rules.sacrifice import think_again
from crosscut.games.far_apart.rules.turns import TurnEnded
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, Attribute, State
from crosscut.games.far_apart.view import View

HIGHEST_CORRECTED_LOVE = 99

_WHICH = Choice("attribute", "Which", tuple(Option(attribute, attribute.title()) for attribute in ATTRIBUTES))


class Skip(Move, tag="skip"):
    couple: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if owing := [c for c in view.couples if c.turn or (view.phase == "epilogue" and c.front.epilogue is None)]:
            whose = Choice("couple", "Whose", tuple([Option(c.number, view.players[c.seat], c.names) for c in owing]))
            yield cls.offer("Skip a turn", whose, when=(view.phase, view.period, view.half))

    def decide(self, step: Step[State]) -> None:
        couple = step.state.couples[self.couple]
        if couple.turn:
            step.emit(TurnEnded(self.couple, couple.turn.role, skipped=True, by=step.seat))
        else:
            tell_epilogues(step, couple)


class CorrectScore(Move, tag="correct_score"):
    character: str
    attribute: Attribute
    score: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        living = {key: (c, role) for key, (c, role) in characters(view.couples).items() if c.character(role).in_play}
        if living and view.phase != "epilogue":
            edits = tuple(
                today({"character": key, "attribute": attribute}, score=score)
                for key, (couple, role) in living.items()
                for attribute, score in zip(ATTRIBUTES, couple.character(role).scores, strict=True)
            )
            fields = character_choice(view, "Whose", living), _WHICH, Number("score", "To", 1, MAX_SCORE)
            yield cls.offer("Correct an attribute", *fields, edits=edits)

    def decide(self, step: Step[State]) -> None:
        couple, role = characters(step.state.couples)[self.character]
        before = couple.character(role).score(self.attribute)
        step.emit(ScoreCorrected(couple.number, role, step.seat, self.attribute, before, self.score))
        friends.trim(step, couple.number)
        # A final sacrifice was weighed against numbers that no longer stand.
        think_again(step, couple)


class ScoreCorrected(CharacterEvent, frozen=True, tag="score-corrected.1"):
    by: SeatId
    attribute: Attribute
    before: int
    after: int

    def apply(self, state: State) -> State:
        return self.changed(state, scores=self.pair(state)[0].scored(self.attribute, self.after))

    def lines(self, state: State) -> Iterator[Line]:
        what = f"{self.pair(state)[0].name}’s {self.attribute.title()} from {self.before} to {self.after}"
        yield Line(f"{state.seats.name(self.by)} corrects {what}.", detail=self.mark(state, self.role))


class CorrectLove(Move, tag="correct_love"):
    couple: int
    love: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.phase != "epilogue" and (living := [couple for couple in view.couples if couple.in_play]):
            whose = Choice("couple", "Whose", tuple([Option(c.number, c.names, view.players[c.seat]) for c in living]))
            love = Number("love", "To", 0, max(HIGHEST_CORRECTED_LOVE, *(couple.love for couple in living)))
            edits = tuple([today({"couple": couple.number}, love=couple.love) for couple in living])
            yield cls.offer("Correct Love", whose, love, edits=edits)

    def decide(self, step: Step[State]) -> None:
        couple = step.state.couples[self.couple]
        step.emit(LoveCorrected(self.couple, step.seat, couple.love, self.love))
        think_again(step, couple)


class LoveCorrected(CoupleEvent, frozen=True, tag="love-corrected.1"):
    by: SeatId
    before: int
    after: int

    def apply(self, state: State) -> State:
        return state.with_couple(replace(state.couples[self.couple], love=self.after))

    def lines(self, state: State) -> Iterator[Line]:
        what = f"the Love of {state.couples[self.couple].names} from {self.before} to {self.after}"
        yield Line(f"{state.seats.name(self.by)} corrects {what}.", detail=self.mark(state))
