"""Team moves, from the call to its end."""

from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.events.base import (
    counting,
    with_call,
    with_character,
)
from crosscut.games.team_play.state import (
    Answer,
    Call,
    Standing,
    State,
)


class Called(Event, frozen=True, tag="called.1"):
    move: str
    caller: str
    seat: SeatId

    def apply(self, state: State) -> State:
        state = counting(state, calls=1)
        return replace(state, call=Call(state.tally.calls, self.move, self.caller, self.seat))


class Answered(Event, frozen=True, tag="answered.1"):
    answer: Answer

    def apply(self, state: State) -> State:
        call, answer = state.call, self.answer
        assert call
        missed = call.missed + (answer.who,) * bool(answer.roll and answer.roll.result == "miss")
        state = counting(with_call(state, answers=(*call.answers, answer), missed=missed), hold=answer.hold)
        return with_character(state, answer.who, forwards=()) if answer.roll else state


class Declined(Event, frozen=True, tag="declined.1"):
    seat: SeatId

    def apply(self, state: State) -> State:
        assert state.call
        return with_call(state, declined=(*state.call.declined, self.seat))


class AnsweringClosed(Event, frozen=True, tag="answering-closed.1"):
    def apply(self, state: State) -> State:
        return with_call(state, stage="spending")


class HoldSpent(Event, frozen=True, tag="hold-spent.1"):
    purchase: str
    # The name of whoever it was spent on.
    target: str = ""
    excused: str | None = None
    actions: int = 0

    def apply(self, state: State) -> State:
        call = state.call
        assert call
        excused = call.excused if self.excused is None else (*call.excused, self.excused)
        return with_call(
            state, bought=(*call.bought, self.purchase), excused=excused, actions=call.actions + self.actions
        )


class AmmoSaved(Event, frozen=True, tag="ammo-saved.1"):
    who: str

    def apply(self, state: State) -> State:
        assert state.call
        return with_call(state, excused=tuple(who for who in state.call.excused if who != self.who))


class CallEnded(Event, frozen=True, tag="call-ended.1"):
    answered: bool
    lapsed: int

    def apply(self, state: State) -> State:
        return replace(state, call=None, unanswered=not self.answered)


class StandingSet(Event, frozen=True, tag="standing-set.1"):
    seat: SeatId
    standing: Standing

    def apply(self, state: State) -> State:
        return replace(state, standing=state.standing | {self.seat: self.standing})
