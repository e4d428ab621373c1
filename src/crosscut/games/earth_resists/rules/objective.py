"""Rule 23: the squad works on the objective, or withdraws from the entry."""

from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.rules.approaches import Rolled, preview, roll
from crosscut.games.earth_resists.rules.big_swing import Boosted
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.orders import GroupOrder
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, lowered, verb


class Work(Boosted, tag="work"):
    rule = 23

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        now = view.field
        if op.place != len(now.spots) - 1 or now.here(op).aliens:
            return None
        op, intel = cls.boost(view, op)
        hint, odds, _ = preview(view, op, now.approach, now.skills)
        return cls.order(view, op, now.goal, *intel, hint=hint, odds=odds)

    def act(self, step: Step[State]) -> None:
        now, op = step.state.field, step.state.operative(self.who)
        rolled = roll(step, op.id, now.map.approach, getattr(step.state.pack.skills, now.map.objective), now.helps(op))
        progress = min(now.progress + rolled.successes, now.needed)
        step.emit(Worked(op.id, rolled, progress, op.cover and rolled.successes > 0))
        check_morale(step, [op.id] * (rolled.successes == 1))


class Worked(Rolled, frozen=True, tag="worked.1"):
    progress: int
    cover: bool

    def record(self, state: State) -> State:
        if self.progress == state.field.needed:
            state = state.with_deed(self.who, f"finished the job in {state.city('skirmish')}")
        return self.spent(state, acted=True, cover=self.cover).with_field(progress=self.progress)

    def dispatch(self, state: State) -> Dispatch:
        goal, needed = lowered(state.field.map.goal), state.field.needed
        return self.told(state, f"works to {goal}", f" That is {self.progress} of {needed}.", 23, "")

    def story(self, state: State) -> Stock | None:
        return stock(phrases.FINISHED, name=state.name_of(self.who)) if self.progress == state.field.needed else None


class Withdraw(GroupOrder, tag="withdraw"):
    rule = 23

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        hint = "Leave the mission for good."
        return None if op.place else cls.order(view, op, "Withdraw", *cls.company(view, op), hint=hint)

    def act(self, step: Step[State]) -> None:
        step.emit(Withdrew((self.who, *self.others)))


class Withdrew(Radioed, frozen=True, tag="withdrew.1"):
    who: tuple[str, ...]

    def record(self, state: State) -> State:
        return state.with_operative(*self.who, fate="withdrew").with_field(gaps=())

    def dispatch(self, state: State) -> Dispatch:
        team = state.names(self.who)
        return Dispatch(f"{team} {verb(self.who, 'withdraw')}.", 23, story=f"{team} pulled out.")
