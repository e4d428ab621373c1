"""Rule 24: agents take turns to follow leads, until one of the two clocks is full."""

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists.rules.approaches import Prepare, Rolled, preview, roll
from crosscut.games.earth_resists.rules.big_swing import SpendIntel
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.outcomes import end_mission
from crosscut.games.earth_resists.rules.questions import Ask
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, lowered


class Follow(Order, tag="follow"):
    rule, during = 24, ("lead",)
    lead: int

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        """Every order on a case."""
        return [o for op in view.acting for order in (cls, Prepare, SpendIntel, Ask) for o in order.listed(op, view)]

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer:
        options, worth = [], {}
        for number, name, _, approach, skill in view.inquiry.leads:
            hint, odds, worth[number] = preview(view, op, approach, (skill,))
            options.append(Option(number, name, hint, odds))
        leads = Choice("lead", "Which lead?", tuple(options), max(worth, key=worth.__getitem__))
        return cls.order(view, op, "Follow a lead", leads)

    def act(self, step: Step[State]) -> None:
        now, pack = step.state.inquiry, step.state.pack
        lead = now.case.leads[self.lead]
        rolled = roll(step, self.who, lead.approach, (lead.skill,), helped=len(now.active) > 1)
        if successes := rolled.successes:
            text = "" if self.lead in now.followed else lead.finding
        else:
            text = pack.prompts.setback[(step.state.week + now.tries) % len(pack.prompts.setback)]
        progress = min(now.progress + successes, now.needed)
        exposure = min(now.exposure + max(0, 2 - successes), pack.numbers.exposure)
        opened = min(now.opened + bool(successes), len(now.case.leads))
        step.emit(LeadFollowed(self.who, rolled, self.lead, progress, exposure, opened, text))
        check_morale(step, [self.who] * (successes < 2))


class LeadFollowed(Rolled, frozen=True, tag="lead-followed.1"):
    lead: int
    progress: int
    exposure: int
    opened: int
    # What was learnt, or what went wrong.
    text: str

    def record(self, state: State) -> State:
        now = state.inquiry
        followed = now.followed | {self.lead} if self.roll.successes else now.followed
        now = replace(now, progress=self.progress, exposure=self.exposure, opened=self.opened, followed=followed)
        now = replace(now, last_agent=self.who, tries=now.tries + 1, scene=now.scene + 1, beat=True)
        return self.spent(replace(state, shadow=now))

    def dispatch(self, state: State) -> Dispatch:
        aim, successes = lowered(state.inquiry.case.leads[self.lead].name), self.roll.successes
        exposed = f" Exposure is {self.exposure}." if successes < 2 else ""
        went = ("tried", "took a risk", "managed", "knew just how")[min(successes, 3)]
        story = self.text and f"{state.name_of(self.who)} {went} to {aim}. {self.text}"
        return self.told(state, f"sets out to {aim}", f"{exposed} {self.text}", 24, story)

    def discloses(self, state: State) -> bool:
        return self.roll.successes > 0


def decided(step: Step[State]) -> bool:
    """Ends the case if a clock is full or no agent is left. When one roll fills both clocks, the agents win."""
    now = step.state.inquiry
    if now.progress >= now.needed:
        end_mission(step, "shadow", True, "solved")
    elif now.exposure >= step.state.pack.numbers.exposure or not now.active:
        end_mission(step, "shadow", False, "exposed" if now.active else "nobody")
    return now is not step.state.shadow
