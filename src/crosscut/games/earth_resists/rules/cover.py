"""Rule 16: to take cover, roll the location's Cover or less."""

from collections.abc import Sequence
from functools import cache

from crosscut.engine.lines import Hand
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step, Throw
from crosscut.engine.text import percent
from crosscut.games.earth_resists import control, rolls
from crosscut.games.earth_resists.rules.approaches import fitting_skill
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch


@cache
def _chance(dice: int, cover: int) -> str:
    return percent(1 - rolls.binomial(dice, cover)[0])


class TakeCover(Order, tag="take_cover"):
    rule = 16

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        here = view.field.here(op)
        if op.cover or not here.cover or not (here.threat or here.aliens):
            return None
        dice = 2 + bool(fitting_skill(view.who(op.id), op, view.skills.cover))
        hint = f"{dice} dice, any at {here.cover} or less"
        return cls.order(view, op, "Take cover", hint=hint, odds=_chance(dice, here.cover))

    def act(self, step: Step[State]) -> None:
        seek_cover(step, [self.who], time=True)


def seek_cover(step: Step[State], ids: Sequence[str], *, time: bool) -> None:
    state, throws = step.state, []
    cover = state.field.map.places[state.operative(ids[0]).place].cover
    if not cover:
        step.emit(CoverSought(cover, tuple((id, (), False) for id in ids)))
        return
    for who in map(state.who, ids):
        skill = fitting_skill(who, state.operative(who.id), state.pack.skills.cover)
        throws.append(Throw(1 + time + bool(skill), 6, control.roller(step, who.id), f"{who.name}’s cover"))
    tries = tuple((id, faces, min(faces) <= cover) for id, faces in zip(ids, step.throw(*throws), strict=True))
    step.emit(CoverSought(cover, tries))


class CoverSought(Radioed, frozen=True, tag="cover-sought.1"):
    cover: int
    # Each character, their dice, and whether they found it.
    tries: tuple[tuple[str, tuple[int, ...], bool], ...]

    def _who(self, covered: bool) -> list[str]:
        return [id for id, _, found in self.tries if found == covered]

    def record(self, state: State) -> State:
        for covered in (True, False):
            state = state.with_operative(*self._who(covered), cover=covered, acted=True, claimed="")
        return state

    def dispatch(self, state: State) -> Dispatch:
        if not any(faces for _, faces, _ in self.tries):
            return Dispatch(f"There is no cover here. In the open: {state.names(self._who(False))}.", 16)
        sides = ("In cover", self._who(True)), ("In the open", self._who(False))
        told = " ".join([f"{label}: {state.names(ids)}." for label, ids in sides if ids])
        hands = tuple([Hand(faces, 6, state.name_of(id).split()[0]) for id, faces, _ in self.tries])
        return Dispatch(f"Cover needs {self.cover} or less. {told}", 16, hands)
