"""What follows by itself, and whom the game then waits for."""

from crosscut.engine import attempts
from crosscut.engine.game import Waiting
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules import big_swing, cases, latecomers, outcomes, rounds
from crosscut.games.earth_resists.rules.cut import Cut
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.rules.skipping import STEPS
from crosscut.games.earth_resists.rules.teams import Send
from crosscut.games.earth_resists.rules.wounds import Fell
from crosscut.games.earth_resists.state import NOBODY, Awaited, State, awaited


def _advance(step: Step[State]) -> bool:
    state = step.state
    if state.phase in ("squad", "agents") and not state.open_incidents:
        if state.phase == "squad" and state.unchecked:
            return False
        Send(NOBODY).decide(step)
    elif state.phase != "missions" and (state.phase != "brief" or state.squad or state.agents):
        return False
    elif state.running("shadow") and cases.decided(step):
        pass
    elif state.running(state.spotlight):
        return state.spotlight == "skirmish" and rounds.go_on(step)
    elif state.running("skirmish") or state.running("shadow"):
        step.emit(Cut("skirmish" if state.running("skirmish") else "shadow"))
    elif state.finale:
        big_swing.end_war(step)
    else:
        outcomes.end_week(step)
    return True


def settle(step: Step[State]) -> None:
    if step.state.over:
        return
    # News from the field changes nobody's seat or sheet, unless it is of a casualty.
    if not step.events or any(not isinstance(event, Radioed) or isinstance(event, Fell) for event in step.events):
        latecomers.restaff(step)
    decided = len(step.events)
    while _advance(step):
        pass
    if any(isinstance(event, Fell) for event in step.events[decided:]):
        latecomers.restaff(step)


def _waited_for(state: State, now: Awaited) -> list[SeatId]:
    seats = state.seats
    if now in ("brief", "threat", "scene") and seats.gm:
        return [seats.gm]
    if now in ("orders", "lead"):
        return control.actors(state, control.to_act(state, now))
    # A replacement goes first to whoever has nobody left to play.
    return (control.idle(state) if now == "gap" else []) or control.deciders(seats)


def waiting(state: State) -> list[Waiting]:
    now, first = awaited(state), attempts.awaited(state)
    rest = [Waiting(seat, STEPS[now][0]) for seat in _waited_for(state, now)] if now else []
    if not first:
        return rest
    return first + [each for each in rest if each.seat != state.seats.gm and not state.attempts.of(each.seat)]
