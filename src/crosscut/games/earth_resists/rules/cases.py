"""Rule 24: agents take turns to follow leads, until one of the two clocks is full."""

from crosscut.engine.fields import Choice, Option
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.rules.approaches import Prepare, Rolled, preview, roll
from crosscut.games.earth_resists.rules.big_swing import Boosted, SpendIntel
from crosscut.games.earth_resists.rules.clocks import clocked, clocks, cue, turn_taken
from crosscut.games.earth_resists.rules.ideas import FollowIdea
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.outcomes import end_mission
from crosscut.games.earth_resists.rules.questions import Ask
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, lowered


class Follow(Boosted, tag="follow"):
    rule, during = 24, ("lead",)
    lead: int

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        """Every order on a case."""
        orders = cls, FollowIdea, Prepare, SpendIntel, Ask
        return [offer for op in view.acting for order in orders for offer in order.listed(op, view)]

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        if not view.inquiry.leads:
            return None
        options, worth = [], {}
        op, intel = cls.boost(view, op)
        for number, name, _, approach, skill in view.inquiry.leads:
            hint, odds, worth[number] = preview(view, op, approach, (skill,))
            options.append(Option(number, name, hint, odds))
        leads = Choice("lead", "Which lead?", tuple(options), max(worth, key=worth.__getitem__))
        return cls.order(view, op, "Follow a lead", leads, *intel)

    def act(self, step: Step[State]) -> None:
        now, pack = step.state.inquiry, step.state.pack
        lead = now.case.leads[self.lead]
        rolled = roll(step, self.who, lead.approach, (lead.skill,), helped=len(now.active) > 1)
        if successes := rolled.successes:
            text = "" if self.lead in now.followed else lead.finding
        else:
            text = pack.prompts.setback[(step.state.week + now.tries) % len(pack.prompts.setback)]
        step.emit(LeadFollowed(self.who, rolled, self.lead, *clocks(step.state, successes), text))
        check_morale(step, [self.who] * (successes < 2))


class LeadFollowed(Rolled, frozen=True, tag="lead-followed.1"):
    lead: int
    progress: int
    exposure: int
    opened: int
    # What was learnt, or what went wrong.
    text: str

    def record(self, state: State) -> State:
        now, successes = state.inquiry, self.roll.successes
        followed = now.followed | {self.lead} if successes else now.followed
        state = state.with_mission("shadow", followed=followed)
        state = turn_taken(state, self.who, cue(state.name_of(self.who), successes, told=bool(self.text)))
        return self.spent(clocked(state, self.who, self.progress, self.exposure, self.opened))

    def dispatch(self, state: State) -> Dispatch:
        aim, successes = lowered(state.inquiry.case.leads[self.lead].name), self.roll.successes
        exposed = f" Exposure is {self.exposure}." if successes < 2 else ""
        return self.told(state, f"sets out to {aim}", f"{exposed} {self.text}", 24, "")

    def story(self, state: State) -> Stock | None:
        aim, successes = lowered(state.inquiry.case.leads[self.lead].name), self.roll.successes
        # What was found is a fact of the case, but a setback is only stock.
        bare = ("{found}",) if successes else ("{name} tried to {aim}, and it went wrong.", "It went badly for {name}.")
        ways = phrases.FOLLOWED[min(successes, 3)] if self.text else ("",)
        return stock(ways, bare=bare, name=state.name_of(self.who), aim=aim, found=self.text)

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
