"""Rule 4: a character's turn, which goes by stages, and may end with their loss."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.state import ATTRIBUTES, Attribute, Couple, Role, Scores, State, Turn
from crosscut.games.far_apart.view import View


class TurnMove(Move):
    """A move that a couple's player makes `during` one stage of its turn."""

    # Read as "Waiting for Ana to…", with the character's name filled in.
    waits_to: ClassVar[str]
    couple: int

    @classmethod
    def offers(cls, view: View) -> Sequence[Offer]:
        assert view.own is not None
        couple = view.couples[view.own]
        assert couple.turn
        return (cls.in_turn(view, couple, couple.turn),)

    @classmethod
    def in_turn(cls, view: View, couple: Couple, turn: Turn) -> Offer:
        raise NotImplementedError

    def decide(self, step: Step[State]) -> None:
        couple = step.state.couples[self.couple]
        assert couple.turn
        self.take(step, couple, couple.turn)

    def take(self, step: Step[State], couple: Couple, turn: Turn) -> None:
        raise NotImplementedError


class Points(Struct):
    """So many points of each attribute, as a form gives them."""

    health: int
    sanity: int
    friends: int

    @property
    def amounts(self) -> Scores:
        return self.health, self.sanity, self.friends


def most_of(amounts: Scores) -> Attribute:
    return ATTRIBUTES[amounts.index(max(amounts))]


def in_words(amounts: Scores) -> str:
    return listed(f"{n} {attribute.title()}" for attribute, n in zip(ATTRIBUTES, amounts, strict=True) if n)


def further(couple: Couple, **changes: object) -> Couple:
    """The couple, further on in its turn."""
    assert couple.turn
    return replace(couple, turn=replace(couple.turn, **changes))


class TurnsBegan(GameEvent, frozen=True, tag="turns-began.1"):
    role: Role
    couples: tuple[int, ...]

    def apply(self, state: State) -> State:
        turn = Turn(self.role)
        couples = tuple([replace(c, turn=turn) if c.number in self.couples else c for c in state.couples])
        return replace(state, half=self.role, couples=couples)


class TurnEnded(CharacterEvent, frozen=True, tag="turn-ended.1"):
    skipped: bool = False
    # Who skipped it, when someone chose to.
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        couple = replace(state.couples[self.couple], turn=None)
        if self.skipped and state.phase == "armistice":
            return state.with_couple(couple, excused=state.excused | {self.couple})
        return state.with_couple(couple)

    def lines(self, state: State) -> Iterator[Line]:
        name = self.pair(state)[0].name
        if self.by:
            yield Line(f"{state.seats.name(self.by)} skips {name}’s turn.", "note")
        elif self.skipped:
            yield Line(f"{name} sits this turn out.", "note")


def lose(step: Step[State], couple: Couple, role: Role, cause: Attribute) -> None:
    step.emit(CharacterLost(couple.number, role, cause))
    if couple.turn and couple.turn.role == role:
        step.emit(TurnEnded(couple.number, role))


class CharacterLost(CharacterEvent, frozen=True, tag="character-lost.1"):
    cause: Attribute

    def apply(self, state: State) -> State:
        return self.changed(state, lost=True)

    def lines(self, state: State) -> Iterator[Line]:
        name, mark = self.pair(state)[0].name, self.mark(state, self.role)
        text = f"{name} is lost: no {self.cause.title()} left."
        yield Line(text, "moment", story=f"So {name} was lost.", rule=1, detail=mark)
