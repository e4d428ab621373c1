"""Rule 8: a stake falls at its third breach, and is safe after its third quiet night."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import counted, mid_sentence
from crosscut.errors import Refused
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.phases import Irrevocable, Mark, PhaseBegan
from crosscut.games.conspiracy.rules.winning import reckon
from crosscut.games.conspiracy.state import Fate, State, Tally
from crosscut.games.conspiracy.view import Post, View

TO_SETTLE = 3

_COUNTS = Number("breaches", "Breaches", 0, TO_SETTLE), Number("quiet", "Quiet nights", 0, TO_SETTLE)
_LOST_BY_SETTLING = f"A tally of {TO_SETTLE} settles its stake. The last to settle ends the game, and unmasks all."


def decisive(post: Post) -> bool:
    """Whether tonight could settle it."""
    return TO_SETTLE - 1 in (post.breaches, post.quiet)


def settle_stakes(step: Step[State]) -> None:
    for tally in step.state.tallies:
        fate: Fate | None = "fell" if tally.breaches >= TO_SETTLE else "safe" if tally.quiet >= TO_SETTLE else None
        if fate != tally.fate:
            step.emit(StakeSettled(tally.stake, fate))


class StakeSettled(Irrevocable, frozen=True, tag="stake-settled.1"):
    stake: StakeId
    # None reopens it, after a correction.
    fate: Fate | None

    def apply(self, state: State) -> State:
        tellings = {key: words for key, words in state.tellings.items() if key != (self.stake, 0)}
        return replace(state, tellings=tellings).with_tally(self.stake, fate=self.fate)

    def lines(self, state: State) -> Iterator[Line]:
        if self.fate:
            stake = state.scenario.stake(self.stake)
            ending = stake.falls if self.fate == "fell" else stake.safe
            winners = stake.strike if self.fate == "fell" else stake.protect
            mark = Mark(self.stake, 0, f"Those who wanted {winners} had their way.")
            yield Line(ending, "moment", rule=8, story=ending, detail=mark)


class CorrectTally(Move, tag="correct_tally"):
    stake: StakeId
    breaches: int
    quiet: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        tallies = {p: f"now {counted(p.breaches, 'breach', 'breaches')}, {p.quiet} quiet" for p in view.posts}
        stakes = Choice("stake", "Stake", tuple(Option(p.stake, p.name, tally) for p, tally in tallies.items()))
        edits = tuple(today({"stake": p.stake}, breaches=p.breaches, quiet=p.quiet) for p in view.posts)
        yield cls.offer("Correct a tally", stakes, *_COUNTS, when=view.deal, confirm=_LOST_BY_SETTLING, edits=edits)

    def decide(self, step: Step[State]) -> None:
        before = step.state
        if self.breaches == self.quiet == TO_SETTLE:
            raise Refused("A stake cannot both fall and be safe. Lower one of the two.")
        step.emit(TallyCorrected(step.seat, before.tally(self.stake), self.breaches, self.quiet))
        settle_stakes(step)
        if step.state.open_stakes == before.open_stakes:
            return
        # A plan covers exactly the stakes that were open when it was made.
        if before.phase in ("ballot", "night"):
            step.emit(PlanDropped())
        if not step.state.open_stakes:
            reckon(step)
        elif before.phase in ("plan", "ballot", "night"):
            step.emit(PhaseBegan("plan"))


class TallyCorrected(Irrevocable, frozen=True, tag="tally-corrected.1"):
    by: SeatId
    before: Tally
    breaches: int
    quiet: int

    def apply(self, state: State) -> State:
        return state.with_tally(self.before.stake, breaches=self.breaches, quiet=self.quiet)

    def lines(self, state: State) -> Iterator[Line]:
        was, what = self.before, mid_sentence(state.scenario.stake(self.before.stake).name)
        counts = f"breaches from {was.breaches} to {self.breaches}, and quiet nights from {was.quiet} to {self.quiet}"
        yield Line(f"{state.seats.name(self.by)} corrects {what}: {counts}.", "note")


class PlanDropped(Irrevocable, frozen=True, tag="plan-dropped.1"):
    def apply(self, state: State) -> State:
        return state.with_plan(result="dropped")

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("The plan no longer fits the open stakes, and is dropped.", "note")
