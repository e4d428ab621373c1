"""Rule 19: there are no turns. Anyone may act, but the table looks to those who have gone longest without."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.game import Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.rules.alternates import replacements
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import Cue, View


class FreeMove(Move):
    """A player's move outside a team move. It can still be made in a lull, though nobody waits for it."""

    during: ClassVar[tuple[Cue, ...]] = ("free",)

    @classmethod
    def asides(cls, view: View) -> Iterable[Offer]:
        return cls.offers(view) if view.cue == "lull" else ()


def _fallen(state: State) -> list[SeatId]:
    return [seat.id for seat in state.seats.players if replacements(state, seat.id) and seat.present]


def anyone_can_act(state: State) -> bool:
    return bool(state.cast.able_players(state.seats, state.able) or _fallen(state))


def waiting(state: State) -> list[Waiting]:
    able = state.cast.able_players(state.seats, state.able)
    due = [seat for seat in able if seat not in state.acted] or able
    # People go first, and open every scene. Bots go one at a time, so that there is time to follow them.
    people = [seat for seat in able if not state.seats[seat].automated]
    due = [seat for seat in due if seat in people] or (people if state.fresh else []) or due[:1]
    return [Waiting(seat, "bring on an alternate") for seat in _fallen(state)] + [Waiting(seat, "act") for seat in due]


def move_on(step: Step[State], seat: SeatId) -> None:
    state = step.state
    anyone_due = any(each not in state.acted for each in state.cast.able_players(state.seats, state.able))
    step.emit(SpotlightMoved(seat, tuple(dict.fromkeys((*state.acted, seat))) if anyone_due else (seat,)))


def finish_action(step: Step[State], seat: SeatId, id: str) -> None:
    move_on(step, seat)
    cast.finish_action(step, seat, id)


class SpotlightMoved(GameEvent, frozen=True, tag="spotlight-moved.1"):
    seat: SeatId
    acted: tuple[SeatId, ...]

    def apply(self, state: State) -> State:
        chosen = {seat: who for seat, who in state.chosen.items() if seat != self.seat}
        return replace(state, acted=self.acted, chosen=chosen, fresh=False)
