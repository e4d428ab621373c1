"""Rule 6: the lead moves on after every plan."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.conspiracy.rules.phases import Irrevocable
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import View


def pass_the_lead(step: Step[State]) -> None:
    """To the next player who is present, if any is."""
    state = step.state
    for offset in range(1, len(state.players)):
        at = (state.leader + offset) % len(state.players)
        if state.players[at].seat not in state.seats.absent:
            step.emit(LeadPassed(at))
            return


class LeadPassed(Irrevocable, frozen=True, tag="lead-passed.1"):
    leader: int

    def apply(self, state: State) -> State:
        return replace(state, leader=self.leader)


class CorrectLeader(Move, tag="correct_leader"):
    seat: SeatId

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        edits = (today({}, seat=view.people[view.leader].seat),)
        yield cls.offer("Change the leader", Choice("seat", "Leader", view.options()), when=view.deal, edits=edits)

    def decide(self, step: Step[State]) -> None:
        step.emit(LeaderCorrected(step.seat, step.state.leader, step.state.place(self.seat)))


class LeaderCorrected(Irrevocable, frozen=True, tag="leader-corrected.1"):
    by: SeatId
    before: int
    after: int

    def apply(self, state: State) -> State:
        return replace(state, leader=self.after)

    def lines(self, state: State) -> Iterator[Line]:
        before, after = state.name(self.before), state.name(self.after)
        yield Line(f"{state.seats.name(self.by)} moves the lead from {before} to {after}.", "note")
