"""Rules 2, 3 and 17: the GM's chair moves on each period, and the front plays before home."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GmChanged
from crosscut.engine.step import Step
from crosscut.games.far_apart.rules.armistice import ArmisticeCame
from crosscut.games.far_apart.rules.couples import chapter
from crosscut.games.far_apart.rules.turns import TurnEnded, TurnsBegan
from crosscut.games.far_apart.state import Role, State
from crosscut.games.far_apart.view import View


class Begin(Move, tag="begin"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.phase == "muster" and view.couples:
            yield cls.offer("Begin without the others", hint="They join at the next period.")

    def decide(self, step: Step[State]) -> None:
        _begin_period(step)


def settle(step: Step[State]) -> None:
    if step.state.phase == "muster" and not step.state.unmustered():
        _begin_period(step)
    if step.state.phase != "war":
        return
    if step.state.seats.absent:
        _relieve_an_absent_gm(step)
    seats, playing = step.state.seats, False
    for couple in step.state.couples:
        if (turn := couple.turn) and (couple.seat in seats.absent or (couple.seat == seats.gm and not turn.faced)):
            step.emit(TurnEnded(couple.number, turn.role, skipped=True))
        elif turn:
            playing = True
    if playing or (step.state.half == "front" and _begin_turns(step, "home")):
        return
    # A GM answers every attempt before passing the chair, perhaps to the one who made it.
    if not step.state.attempts.open:
        _begin_period(step)


def _relieve_an_absent_gm(step: Step[State]) -> None:
    seats = step.state.seats
    if seats.gm in seats.absent and len(heirs := seats.after(seats.gm)) > 1:
        # The new GM's couple must rest, so the chair goes first to someone with no turn to lose.
        busy = {couple.seat for couple in step.state.couples if couple.turn}
        step.emit(GmChanged(min(heirs, key=lambda seat: seat.id in busy).id))


def _begin_turns(step: Step[State], role: Role) -> bool:
    seats, couples = step.state.seats, [step.state.couples[number] for number in step.state.playing]
    due = [c.number for c in couples if c.character(role).in_play and c.seat != seats.gm and c.seat not in seats.absent]
    if due:
        step.emit(TurnsBegan(role, tuple(due)))
    return bool(due)


def _begin_period(step: Step[State]) -> None:
    state, seats = step.state, step.state.seats
    left = [c for c in state.couples if c.in_play and state.has_periods_left(c.seat) and not seats[c.seat].gone]
    if not left and state.options.periods is not None and state.couples:
        step.emit(ArmisticeCame())
        return
    heirs = seats.after(seats.gm)
    if state.half is None:
        # No period has just ended, so whoever has the chair has not had their go in it.
        heirs = tuple(sorted(heirs, key=lambda seat: seat.id != seats.gm))
    for gm in heirs:
        if playing := tuple([c.number for c in left if c.seat != gm.id and c.seat not in seats.absent]):
            if gm.id != seats.gm:
                step.emit(GmChanged(gm.id))
            step.emit(PeriodBegan(state.period + 1, playing))
            if not _begin_turns(step, "front"):
                _begin_turns(step, "home")
            return
    _lull(step)


def _lull(step: Step[State]) -> None:
    """Nobody can play. Whether to wait or end the war is for a person to say, if there is one."""
    seats = step.state.seats
    if step.state.half is not None or step.state.phase == "muster":
        step.emit(LullBegan())
    heirs = [seat for seat in seats.after(seats.gm) if seat.in_person] or seats.after(seats.gm)
    if heirs and all(seat.id != seats.gm for seat in heirs):
        step.emit(GmChanged(heirs[0].id))


class PeriodBegan(GameEvent, frozen=True, tag="period-began.1"):
    period: int
    playing: tuple[int, ...]

    def apply(self, state: State) -> State:
        played = dict(state.periods_played)
        for number in self.playing:
            seat = state.couples[number].seat
            played[seat] = played.get(seat, 0) + 1
        return replace(state, phase="war", period=self.period, playing=self.playing, periods_played=played)

    def lines(self, state: State) -> Iterator[Line]:
        text = f"Period {self.period}" + (state.period_name and f": {state.period_name}")
        yield Line(text, "heading", rule=2, detail=chapter(state))


class LullBegan(GameEvent, frozen=True, tag="lull-began.1"):
    def apply(self, state: State) -> State:
        return replace(state, phase="war", half=None, playing=())

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("No couple can play just now.", "note", rule=17)
