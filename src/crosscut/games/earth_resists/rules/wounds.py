"""Rule 14: a casualty leaves the mission, and a wound is a number of weeks."""

from collections.abc import Iterator

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Hand, Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists import control, phrases
from crosscut.games.earth_resists.rules.radio import OperativeEvent
from crosscut.games.earth_resists.state import Death, Fate, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch


class Fell(OperativeEvent, frozen=True, tag="fell.1"):
    fate: Fate
    face: int = 0

    def record(self, state: State) -> State:
        state = state.with_operative(self.who, fate=self.fate, heading=None, cover=False)
        if self.where(state) == "skirmish":
            state = state.with_field(gaps=(*state.field.gaps, self.who)).tallying(shortages=not state.can_send)
        if self.fate == "broken":
            return state.tallying(broken=1)
        dead = self.fate == "killed"
        state = state.with_character(self.who, dead=dead, wound=0 if dead else self.face, wounded_in=state.week)
        front, _, op = state.posting(self.who)
        if dead:
            place = state.field.the(op.place) if front == "skirmish" else ""
            state = state.with_life(self.who, death=Death(state.week, state.city(front), place))
        return state.tallying(casualties=1, deaths=dead)

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand((self.face,), 6, "Wound"),)

    def dispatch(self, state: State) -> Dispatch:
        name, (front, _, who) = state.name_of(self.who), state.posting(self.who)
        if self.fate == "broken":
            return Dispatch(f"{name} breaks, and leaves the mission.", 13, grave=True)
        place = f" at {state.field.the(who.place)}" if front == "skirmish" else ""
        if self.fate == "killed":
            return Dispatch(f"{name} is killed.", 21, self.hands, story=f"{name} died{place}.", grave=True)
        text = f"{name} is out of action, with a wound of {counted(self.face, 'week')}."
        return Dispatch(text, 21, self.hands, grave=True)

    def story(self, state: State) -> Stock | None:
        name, (front, _, who) = state.name_of(self.who), state.posting(self.who)
        if self.fate in ("broken", "killed"):
            return stock(phrases.BROKE, name=name) if self.fate == "broken" else None
        return stock(phrases.HIT, name=name, at=f" at {state.field.the(who.place)}" if front == "skirmish" else "")


class RuledOut(Fell, frozen=True, tag="ruled-out.1"):
    """By a correction, so `face` is a number of weeks that no die showed."""

    @property
    def hands(self) -> tuple[Hand, ...]:
        return ()


class CheckWounds(Move, tag="check_wounds"):
    rule, during = 14, ("squad", "agents")

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.plays and view.unchecked:
            hint = f"{listed(view.who(id).name for id in view.unchecked)} may be fit again."
            yield cls.offer("Check on the wounded", when=view.world.week, hint=hint)

    def decide(self, step: Step[State]) -> None:
        for who, face in control.d6_each(step, step.state.unchecked, "wound"):
            weeks = step.state.week - who.wounded_in
            step.emit(WoundChecked(who.id, face, weeks, who.wound, face + weeks > who.wound))


class WoundChecked(GameEvent, frozen=True, tag="wound-checked.1"):
    who: str
    face: int
    weeks: int
    wound: int
    healed: bool

    def apply(self, state: State) -> State:
        return state.with_character(self.who, checked_in=state.week, wound=0 if self.healed else self.wound)

    def lines(self, state: State) -> Iterator[Line]:
        name, verdict = state.name_of(self.who), "is fit again" if self.healed else "needs longer"
        text = f"{name} {verdict}: {self.face} + {counted(self.weeks, 'week')} against a wound of {self.wound}."
        told = stock(phrases.FIT, "fit", names=name) if self.healed else None
        yield Line(text, hands=(Hand((self.face,), 6),), rule=14).telling(told)
