"""Rule 18: a standing answer is given the moment someone else calls a team move, even while its player is away."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.rules import answering
from crosscut.games.team_play.state import Standing, State
from crosscut.games.team_play.view import View

_ORDERS = (
    Option("ask", "Ask me each time"),
    Option("take", "Take the −1", "and always answer"),
    Option("pay", "Pay Ammo", "and always answer"),
    Option("decline", "Stay out"),
)


class LeaveStandingAnswer(Move, tag="standing_answer"):
    rule = 18
    answer: Standing

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.playing:
            order = Choice("answer", "When someone calls a team move", _ORDERS, view.standing)
            hint = "For play by post: it is given the moment someone calls a team move, even while you are away."
            yield editing(cls.offer("Leave a standing answer", order, hint=hint))

    def decide(self, step: Step[State]) -> None:
        step.emit(StandingSet(step.seat, self.answer))
        give(step, step.seat)


class StandingSet(GameEvent, frozen=True, tag="standing-set.1"):
    seat: SeatId
    standing: Standing

    def apply(self, state: State) -> State:
        return replace(state, standing=state.standing | {self.seat: self.standing})

    def lines(self, state: State) -> Iterator[Line]:
        order = next(option.label for option in _ORDERS if option.value == self.standing)
        yield Line(f"{state.seats.name(self.seat)}’s standing answer: “{order}”.", "note", rule=18)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({self.seat})


def give(step: Step[State], seat: SeatId) -> None:
    """With the seat's own characters, or failing those with the best in the pool."""
    state, call, order = step.state, step.state.call, step.state.standing.get(seat, "ask")
    if not call or call.stage != "answering" or order == "ask":
        return
    if seat in (call.seat, *call.declined, *(given.seat for given in call.answers)):
        return
    if order == "decline":
        step.emit(answering.Declined(seat))
        return
    sheets = [state.cast[id] for id in answering.by_aptitude(state, call) if id not in call.members]
    own = [sheet.character for sheet in sheets if (sheet.holder or sheet.owner) == seat]
    pool = [sheet.character for sheet in sheets if not (sheet.holder or sheet.owner)]
    for who in state.characters(own or pool[:1]):
        how = answering.usual_way(state, state.team_move(call.move), who, pays=order == "pay")
        answering.AnswerCall(who.id, how).give(step, seat, standing=True)
