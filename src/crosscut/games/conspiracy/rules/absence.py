"""When someone does not answer: a latecomer takes over their part, or play goes on without them."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.conspiracy.rules.dusk import pass_the_lead
from crosscut.games.conspiracy.rules.phases import Irrevocable, PhaseBegan
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import View

# In each phase but those of reading: what skipping is called, and what is lost by it.
_SKIPS = {
    "search": ("End the search, and the rest find nothing", "Whoever has not chosen loses today’s search."),
    "show": ("End the day, and the rest show nothing", "Whoever has not chosen loses today’s chance to show a fact."),
    "plan": ("Skip this leader", "The leader loses this turn to make a plan."),
    "ballot": ("Count the votes that are in", "Whoever has not voted loses their vote on this plan."),
    "night": ("End the night, and the rest guard", "Whoever has not chosen loses tonight’s choice, and guards."),
}


class TakePart(Move, tag="take_part"):
    taker: SeatId
    seat: SeatId

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.dossier is None and (vacant := tuple(Option(p.seat, p.name) for p in view.people if p.vacant)):
            whose, confirm = Choice("seat", "Whose", vacant), "You will read this part’s secrets, and play it for good."
            yield cls.offer("Take over a part", whose, about={"taker": view.you or ""}, confirm=confirm, whom="seat")

    def decide(self, step: Step[State]) -> None:
        step.emit(PartTaken(step.state.place(self.seat), self.seat, self.taker))


class PartTaken(Irrevocable, frozen=True, tag="part-taken.1"):
    player: int
    before: SeatId
    after: SeatId

    def apply(self, state: State) -> State:
        return state.with_player(self.player, seat=self.after)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.seats.name(self.after)} takes over {state.seats.name(self.before)}’s part.", "note")


class Skip(Move, tag="skip"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        label, loss = _SKIPS.get(view.phase, ("Stop waiting for readers", ""))
        yield cls.offer(label, when=view.beat, confirm=loss and f"{loss} This cannot be undone.")

    def decide(self, step: Step[State]) -> None:
        step.emit(Skipped(step.seat, step.state.awaited))
        if step.state.phase == "plan":
            pass_the_lead(step)
            step.emit(PhaseBegan("plan"))


class Skipped(Irrevocable, frozen=True, tag="skipped.1"):
    by: SeatId
    players: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, owed=tuple(slot for slot in state.owed if slot in state.sealed))

    def lines(self, state: State) -> Iterator[Line]:
        by, skipped = state.seats.name(self.by), state.names(self.players)
        yield Line(f"At {by}’s asking, play goes on without waiting for {skipped}.", "note")
