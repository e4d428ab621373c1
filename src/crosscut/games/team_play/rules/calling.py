"""Rules 11, 12 and 21: a team move, from the call to what is settled at its end."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.game import Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import listed
from crosscut.games.team_play.chronicle import Break
from crosscut.games.team_play.rules import answering, standing
from crosscut.games.team_play.rules.acting import Act
from crosscut.games.team_play.rules.gm_moves import OpeningGiven
from crosscut.games.team_play.rules.sheets import mark
from crosscut.games.team_play.rules.spotlight import FreeMove, finish_action
from crosscut.games.team_play.state import Call, State
from crosscut.games.team_play.view import View

_CALLED = (
    "“{shout}” called {caller}.",
    "{caller} gave the word: “{shout}”",
    "“{shout}” That was {caller}.",
    "Somebody shouted “{shout}” and it turned out to be {caller}.",
)
_BOUGHT = (
    "{good} bought {caller} a moment.",
    "{good} answered {caller} at once.",
    "{caller} had {good} to count on.",
    "{good} made an opening for {caller}.",
    "{caller} moved, with {good} close behind.",
    "One look from {caller} was enough for {good}.",
    "{caller} led off, and {good} knew the drill.",
    "When {caller} called, {good} came.",
    "{caller} did not need to ask {good} twice.",
    "{good} fell in round {caller}.",
    "This time it was {caller} out in front, and {good} backing up.",
    "{caller} counted three, and {good} moved on two.",
)
_RAGGED = (
    "The answer came, ragged and late.",
    "{caller} called, and nobody was ready.",
    "{caller} got no help worth the name.",
)


class CallTeam(FreeMove, tag="call"):
    rule = 11
    who: str
    move: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.you and (id := view.in_hand):
            able, when = view.able, view.character(id).last_action
            alone = "A team move needs someone to answer it." if len(able) < 2 else None
            blocked = view.cast.why_not(view.seats, view.you, id, able) or alone
            for move in map(view.team_move, view.team.moves):
                yield cls.offer(
                    move.name, about={"who": id, "move": move.id}, when=when, blocked=blocked, hint=move.about
                )

    def decide(self, step: Step[State]) -> None:
        step.emit(Called(self.move, self.who, step.seat))
        for seat in step.state.seats.players:
            standing.give(step, seat.id)


class Called(GameEvent, frozen=True, tag="called.1"):
    move: str
    caller: str
    seat: SeatId

    def apply(self, state: State) -> State:
        state = state.counting(calls=1)
        suggestions = tuple([each for each in state.suggestions if each.who != self.caller])
        return replace(state, call=Call(state.tally.calls, self.move, self.caller, self.seat), suggestions=suggestions)

    def lines(self, state: State) -> Iterator[Line]:
        caller, shout = state.name_of(self.caller), state.team_move(self.move).name.removesuffix("!") + "!"
        line = Line(f"{caller} calls: {shout}", "moment", rule=12, bare="", detail=Break.PARAGRAPH)
        yield line.telling(stock(_CALLED, "called", shout=shout, caller=caller))


def waiting(state: State, call: Call) -> list[Waiting]:
    if call.stage == "answering":
        to = f"answer {state.team_move(call.move).name}"
        return [Waiting(seat, to) for seat in answering.unheard(state, call)] or [Waiting(call.seat, "give the word")]
    return [Waiting(call.seat, "spend Hold and act" if call.stage == "spending" and call.hold else "act")]


class Close(Move, tag="close"):
    rule, during = 12, ("answering",)

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if (call := view.call) and call.seat == view.you:
            yield cls.offer("Go now" if call.answers else "Take back the call", when=call.number)

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.screen and view.call and view.call.stage == "answering":
            yield cls.offer("Close the answering", when=view.call.number)

    def decide(self, step: Step[State]) -> None:
        close(step)


def close(step: Step[State]) -> None:
    assert step.state.call
    if step.state.call.answers:
        step.emit(AnsweringClosed())
    else:
        end(step)


class AnsweringClosed(GameEvent, frozen=True, tag="answering-closed.1"):
    def apply(self, state: State) -> State:
        return state.with_call(stage="spending")

    def lines(self, state: State) -> Iterator[Line]:
        call = state.call
        assert call
        caller, late = state.name_of(call.caller), listed(map(state.name_of, call.missed))
        helpers = [state.name_of(answer.who) for answer in call.answers if answer.hold]
        good = "the others" if len(helpers) > 2 else listed(helpers)
        told = stock(_BOUGHT if good else _RAGGED, "answered", good=good, caller=caller, late=late)
        yield Line(f"{caller} has {call.hold} Hold.", "moment", rule=15).telling(told)


class Finish(Move, tag="finish"):
    rule, during = 15, ("calling", "through")

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        assert view.call
        yield cls.offer("End the team move", when=view.call.number, hint="Any Hold left lapses.")
        if view.cue == "through":
            # Once the goal is reached, an extra move is only a chance to miss, so it comes second.
            yield from Act.offers(view)

    def decide(self, step: Step[State]) -> None:
        end(step)


def settle(step: Step[State]) -> None:
    state, call = step.state, step.state.call
    if not call:
        return
    down = state.cast[call.caller].benched or state.character(call.caller).out
    if down or not call.actions or state.cast.controller(state.seats, call.caller) != call.seat:
        end(step)
    elif call.stage == "answering" and not answering.may_answer(state, call):
        close(step)


def end(step: Step[State]) -> None:
    call = step.state.call
    assert call
    for id in call.debtors:
        mark(step, id, "ammo", -1, "answering the call")
    wary = step.state.wary
    step.emit(CallEnded(bool(call.answers), call.hold))
    if call.missed:
        step.emit(OpeningGiven(call.missed, in_team_move=not wary))
    if call.answers:
        cast.put_back(step, *call.members)
        finish_action(step, call.seat, call.caller)


class CallEnded(GameEvent, frozen=True, tag="call-ended.1"):
    answered: bool
    lapsed: int

    def apply(self, state: State) -> State:
        wary = state.wary or (state.wary_foes and self.answered)
        # A rewrite of the move that was being made has waited until now.
        return replace(state, call=None, unanswered=not self.answered, wary=wary, team_moves=state.pack.team_moves)

    def lines(self, state: State) -> Iterator[Line]:
        if not self.answered:
            yield Line("The call comes to nothing.", rule=11, story="Nothing came of it.")
        elif self.lapsed:
            yield Line(f"The team move ends, and {self.lapsed} Hold lapses.", "note", rule=15)
