"""The changes that many events make."""

from msgspec.structs import replace

from crosscut.engine.records import tallied
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.state import (
    Change,
    Outcome,
    State,
)


def with_character(state: State, id: str, **changes: object) -> State:
    return replace(state, squad=tuple([replace(who, **changes) if who.id == id else who for who in state.squad]))


def with_call(state: State, **changes: object) -> State:
    assert state.call
    return replace(state, call=replace(state.call, **changes))


def with_scene(state: State, **changes: object) -> State:
    assert state.scene
    return replace(state, scene=replace(state.scene, **changes))


def with_mission(state: State, **changes: object) -> State:
    assert state.mission
    return replace(state, mission=replace(state.mission, **changes))


def with_team(state: State, **changes: object) -> State:
    return replace(state, team=replace(state.team, **changes))


def counting(state: State, **more: int) -> State:
    return replace(state, tally=tallied(state.tally, **more))


def with_outcome(state: State, seat: SeatId | None, **details: object) -> State:
    number = state.outcomes[-1].number + 1 if state.outcomes else 0
    others = (each for each in state.outcomes if each.seat != seat)
    return replace(state, outcomes=(*others, replace(Outcome(number, seat), **details)))


def noting(state: State, change: Change) -> State:
    """Adds to what came of the last roll, or of the GM's move. Answers and Hold have the team move's own panel."""
    if not state.outcomes or (state.call and state.call.stage != "acting"):
        return state
    *earlier, last = state.outcomes
    return replace(state, outcomes=(*earlier, replace(last, changes=(*last.changes, change))))
