"""Base moves, and what they do to the scene."""

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.events.base import (
    counting,
    noting,
    with_call,
    with_character,
    with_outcome,
    with_scene,
)
from crosscut.games.team_play.rolls import Roll
from crosscut.games.team_play.state import (
    Change,
    Foe,
    State,
)


class Rolled(Event, frozen=True, tag="rolled.1"):
    seat: SeatId
    who: str
    # Its name, as the pack had it.
    move: str
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        state = counting(state, actions=1)
        if state.call:
            missed = state.call.missed + (self.who,) * (self.roll.result == "miss")
            state = with_call(state, stage="acting", actions=state.call.actions - 1, missed=missed)
        state = with_character(state, self.who, forwards=(), last_action=state.tally.actions)
        name = state.character(self.who).name
        state = with_outcome(state, self.seat, who=name, move=self.move, roll=self.roll, words=self.words)
        return replace(state, unanswered=False)


class SpotlightMoved(Event, frozen=True, tag="spotlight-moved.1"):
    seat: SeatId
    acted: tuple[SeatId, ...]

    def apply(self, state: State) -> State:
        chosen = {seat: who for seat, who in state.chosen.items() if seat != self.seat}
        return replace(state, acted=self.acted, chosen=chosen, fresh=False)


class FoeChanged(Event, frozen=True, tag="foe-changed.1"):
    before: Foe
    after: Foe
    who: str | None = None
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        if not self.by:
            lost = self.before.left - self.after.left
            state = noting(state, Change("wounds" if self.after.left else "down", lost, self.after.name))
        assert state.scene
        return with_scene(
            state, foes=tuple(self.after if f.number == self.after.number else f for f in state.scene.foes)
        )


class GroundChanged(Event, frozen=True, tag="ground-changed.1"):
    before: int
    after: int
    who: str | None = None
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        state = state if self.by else noting(state, Change("steps", self.after - self.before))
        return with_scene(state, ground=self.after)
