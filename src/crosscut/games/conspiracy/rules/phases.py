"""A round goes by phases. In most, players seal a choice, and nothing happens until all are in."""

from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.state import Phase, Sealed, Slot, State
from crosscut.games.conspiracy.view import View


class Mark(Struct, frozen=True):
    """Where the chronicle puts in what the journal could not say."""

    at: Literal["deal", "day", "dusk", "plan", "life", "fortune", "end"]
    day: int = 0
    # What happened, for when the scenario's line about it has given way.
    plainly: str = ""

    def marks(self, line: Line) -> bool:
        return isinstance(line.detail, Mark) and (line.detail.at, line.detail.day) == (self.at, self.day)


class Irrevocable(GameEvent, frozen=True):
    """Only a proposal can be taken back, and only until the first vote on it."""

    def discloses(self, state: State) -> bool:
        return True


def ask_everyone(step: Step[State], phase: Phase) -> None:
    """Everyone answers, even with nothing to say, so that who is waited for gives nothing away."""
    step.emit(PhaseBegan(phase, tuple([(at, None) for at in range(len(step.state.players))])))


class PhaseBegan(GameEvent, frozen=True, tag="phase-began.1"):
    phase: Phase
    owed: tuple[Slot, ...] = ()

    def apply(self, state: State) -> State:
        return replace(state, phase=self.phase, beat=state.beat + 1, owed=self.owed, sealed={})

    def lines(self, state: State) -> Iterator[Line]:
        if self.phase == "show":
            yield Line("The house has been searched.", rule=4)
        elif self.phase == "dusk":
            yield Line("Dusk. Every dossier has been brought up to date.", rule=5, detail=Mark("dusk", state.day))

    def discloses(self, state: State) -> bool:
        return self.phase != "ballot"


class SealedMove(Move, kw_only=True):
    """A choice that each player who is asked makes unseen, `during` its phase."""

    # Read as "Waiting for Ana to…".
    waits_to: ClassVar[str]
    # The one watched, at night.
    stake: StakeId | None = None

    @classmethod
    def offers(cls, view: View) -> Sequence[Offer]:
        own = view.dossier
        return [cls.form(view, own, stake) for stake, sealed in view.choices if sealed is None] if own else ()

    @classmethod
    def form(cls, view: View, own: Dossier, stake: StakeId | None) -> Offer:
        raise NotImplementedError

    def sealed(self, state: State) -> Sealed:
        return Sealed()

    @classmethod
    def unsealed(cls, view: View, form: Offer, sealed: Sealed) -> dict[str, Hashable]:
        """What the form's fields held when this was sealed."""
        return {form.fields[0].name: sealed.pick}

    def decide(self, step: Step[State]) -> None:
        step.emit(Chose((step.state.place(step.seat), self.stake), self.sealed(step.state)))


class Chose(Irrevocable, frozen=True, tag="chose.1"):
    slot: Slot
    choice: Sealed

    def apply(self, state: State) -> State:
        return replace(state, sealed=state.sealed | {self.slot: self.choice})
