"""Rule 10: after a slip of the tongue, the table deals afresh, or the player goes public."""

from collections.abc import Iterator

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.dossier import wishes
from crosscut.games.conspiracy.preparing import staged
from crosscut.games.conspiracy.rules.deal import deal
from crosscut.games.conspiracy.rules.phases import Irrevocable
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import View


class Redeal(Move, tag="redeal"):
    rule = 10
    scenario: str = ""

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        hint = "For a slip of the tongue, a latecomer or another scenario. Everything starts again."
        confirm = "This game is wiped for good: every character, fact, vote and tally. Everyone gets a new part."
        titles = tuple([Option(title.id, title.name) for title in view.titles])
        fields = (Choice("scenario", "Scenario", titles),) if titles else ()
        yield cls.offer("Deal afresh", *fields, when=view.deal, blocked=view.cannot_redeal, hint=hint, confirm=confirm)

    def decide(self, step: Step[State]) -> None:
        if step.state.prepared or self.scenario != step.state.scenario.id:
            step.emit(ScenarioStaged(self.scenario))
        deal(step)


class ScenarioStaged(Irrevocable, frozen=True, tag="scenario-staged.1"):
    """As it now stands in the table's pack. A deal always follows."""

    scenario: str

    def apply(self, state: State) -> State:
        return staged(state, self.scenario)


class GoPublic(Move, tag="go_public"):
    rule = 10

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        confirm = "Everyone will see who you are and what you want, for good. What you protect will score you nothing."
        if view.dossier and view.phase != "end" and not view.people[view.dossier.player].character:
            yield cls.offer("I gave myself away: show everyone my role", when=view.deal, confirm=confirm)

    def decide(self, step: Step[State]) -> None:
        step.emit(WentPublic(step.state.place(step.seat)))


class WentPublic(Irrevocable, frozen=True, tag="went-public.1"):
    player: int

    def apply(self, state: State) -> State:
        return state.with_player(self.player, public=True)

    def lines(self, state: State) -> Iterator[Line]:
        name, wants = state.name(self.player), wishes(state, self.player)
        who = mid_sentence(state.character(self.player).name)
        story = f"{name} dropped all pretence: this was {who}, who wanted {wants}."
        yield Line(f"{name} goes public as {who}, who wants {wants}.", "moment", rule=10, story=story)
