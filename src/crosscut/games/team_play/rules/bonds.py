"""Rule 10: each character's Hx toward each other is a bond, which adds to answering their call."""

from collections.abc import Iterator, Sequence

from crosscut.engine.fields import Choice, Number
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.errors import Refused
from crosscut.games.team_play.rules.squad import remakeable
from crosscut.games.team_play.state import HIGHEST_BOND, LOWEST_BOND, Character, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import corrected, member_options


class BondMove(Move):
    who: str
    toward: str
    bond: int

    @classmethod
    def form(cls, view: View, members: Sequence[Character], label: str, whose: str, number: str) -> Offer:
        edits = [
            today({"who": who.id, "toward": other.id}, bond=bond)
            for who in members
            for other, bond in zip(view.squad, who.bonds, strict=True)
            if other is not who
        ]
        toward = Choice("toward", "Toward", member_options(view.squad), "1" if members[0].id == "0" else "0")
        fields = (
            Choice("who", whose, member_options(members)),
            toward,
            Number("bond", number, LOWEST_BOND, HIGHEST_BOND),
        )
        return cls.offer(label, *fields, edits=tuple(edits))

    def decide(self, step: Step[State]) -> None:
        if self.who == self.toward:
            raise Refused("A bond is toward someone else.")
        before = step.state.character(self.who).bonds[int(self.toward)]
        step.emit(BondSet(self.who, self.toward, before, self.bond, step.seat))


class SetBond(BondMove, tag="set_bond"):
    rule = 10

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.bonds and (mine := remakeable(view)):
            yield cls.form(view, mine, "Change a bond", "Who", "Hx")


class CorrectBond(BondMove, tag="correct_bond"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.bonds:
            yield cls.form(view, view.squad, "Correct a bond", "Whose", "To")


class BondSet(GameEvent, frozen=True, tag="bond-set.1"):
    who: str
    toward: str
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        bonds = list(state.character(self.who).bonds)
        bonds[int(self.toward)] = self.after
        return state.with_character(self.who, bonds=tuple(bonds))

    def lines(self, state: State) -> Iterator[Line]:
        what = f"{state.name_of(self.who)}’s bond toward {state.name_of(self.toward)}"
        yield corrected(state, self.by, what, signed(self.before), signed(self.after))
