"""Rule 30: an agent's own idea is a lead like any other."""

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.pack import Approach
from crosscut.games.earth_resists.rules.approaches import Rolled, preview, roll
from crosscut.games.earth_resists.rules.big_swing import Boosted
from crosscut.games.earth_resists.rules.clocks import clocked, clocks, cue, turn_taken
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, lowered

_APPROACHES: tuple[Approach, ...] = ("force", "precision")
_CAME_OF_IT = (
    "It went wrong.",
    "It worked, but it was noticed.",
    "The idea was a good one.",
    "It worked better than anyone had hoped.",
)


class FollowIdea(Boosted, tag="follow_idea"):
    rule = 30
    approach: Approach
    # Empty if it was said aloud.
    words: str

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        if not view.world.open_cases:
            return None
        op, intel = cls.boost(view, op)
        options = tuple([Option(each, f"By {each.title()}", *preview(view, op, each, ())[:2]) for each in _APPROACHES])
        best = max(_APPROACHES, key=lambda each: rolls.good_faces(view.who(op.id).number, each))
        idea = Text(
            "words", "Or an idea of your own" if view.inquiry.leads else "What is your idea?", optional=True, long=True
        )
        return cls.order(view, op, "Follow your own idea", idea, Choice("approach", "How?", options, best), *intel)

    def act(self, step: Step[State]) -> None:
        now = step.state.inquiry
        rolled = roll(step, self.who, self.approach, (), helped=len(now.active) > 1)
        progress, exposure, opened = clocks(step.state, rolled.successes)
        opens = now.case.leads[now.opened].name if opened > now.opened and progress < now.needed else ""
        step.emit(IdeaFollowed(self.who, rolled, progress, exposure, opened, opens, self.words))
        check_morale(step, [self.who] * (rolled.successes < 2))


class IdeaFollowed(Rolled, frozen=True, tag="idea-followed.1"):
    progress: int
    exposure: int
    opened: int
    # The written lead that it brings to light.
    opens: str = ""
    words: Words = ""

    def record(self, state: State) -> State:
        state = turn_taken(state, self.who, cue(state.name_of(self.who), self.roll.successes, told=False))
        return self.spent(clocked(state, self.who, self.progress, self.exposure, self.opened))

    def dispatch(self, state: State) -> Dispatch:
        name, successes = state.name_of(self.who), self.roll.successes
        upshot = f" Exposure is {self.exposure}." * (successes < 2)
        upshot += f" A new lead: {lowered(self.opens)}." if self.opens else ""
        story = f"{name} followed a hunch. " * (not self.words) + _CAME_OF_IT[min(successes, 3)]
        return replace(self.told(state, "follows an idea", upshot, 30, story, self.words), by=name)

    def discloses(self, state: State) -> bool:
        return self.roll.successes > 0
