"""Rule 13: a d6 under your morale lowers it, and at 1 you break."""

from collections.abc import Iterator, Sequence

from crosscut.engine.fields import Choice
from crosscut.engine.lines import Hand
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules.comrades import steadied
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.rules.wounds import Fell
from crosscut.games.earth_resists.state import BROKEN, Front, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch


class CallMorale(Move, tag="call_morale"):
    rule = 13
    who: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.screen and (people := view.options(view.living)):
            yield cls.offer("Call for a morale check", Choice("who", "Who", people))

    def decide(self, step: Step[State]) -> None:
        check_morale(step, [self.who])


def check_morale(step: Step[State], ids: Sequence[str]) -> None:
    if not ids:
        return
    rolled = control.d6_each(step, map(step.state.who, ids), "morale")
    state = step.state
    checks = tuple([(c.id, face, c.morale, c.morale - (face + steadied(state, c.id) < c.morale)) for c, face in rolled])
    step.emit(MoraleChecked(checks))
    for id, _, _, morale in checks:
        if morale <= BROKEN and id in step.state.in_the_field:
            step.emit(Fell(id, "broken"))


class MoraleChecked(Radioed, frozen=True, tag="morale-checked.1"):
    # Each character, their die, and their morale before and after.
    checks: tuple[tuple[str, int, int, int], ...]

    def where(self, state: State) -> Front | None:
        return state.front_of(self.checks[0][0])

    def record(self, state: State) -> State:
        for id, _, _, morale in self.checks:
            state = state.with_character(id, morale=morale)
        return state

    def dispatch(self, state: State) -> Dispatch:
        told = [
            f"{state.name_of(id)} {'holds at' if a == b else 'falls to'} {b}" + " thanks to a comrade" * (face < a == b)
            for id, face, a, b in self.checks
        ]
        return Dispatch(f"Morale: {', '.join(told)}.", 13, (Hand(tuple([c[1] for c in self.checks]), 6),), aside=True)
