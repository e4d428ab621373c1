"""Whose call it is, and where it goes next."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import distance
from crosscut.games.way_of_the_earth.events.actions import Called
from crosscut.games.way_of_the_earth.pack import CallKind, Side
from crosscut.games.way_of_the_earth.state import OTHER, Call, Character, Foe, State

Actor = TypeVar("Actor", Character, Foe)


def majority_innocent(truths: Sequence[bool]) -> bool:
    """A tie is guilt."""
    return 2 * sum(truths) > len(truths)


def after_no_roll(call: Call) -> Side:
    """The side opposite the one that held the previous call. With no previous call, it passes."""
    return OTHER[call.previous or call.side]


def may_answer(state: State, side: Side, actors: Sequence[Actor]) -> list[Actor]:
    """Those of one side who may take the call."""
    call = state.call
    if call.kind == "open":
        return list(actors)
    if call.side != side or (call.kind == "strong" and not call.left):
        return []
    others = [each for each in actors if each.id not in call.last]
    if call.kind == "strong" or call.near is None:
        return others or list(actors)
    nearby = [each for each in others if distance.gap(state.now.space, call.near, each.spot) <= distance.NEAR]
    return nearby or others or list(actors)


def set_call(step: Step[State], kind: CallKind, side: Side = "players", actions: int = 1) -> None:
    state, was = step.state, step.state.call
    if kind == "strong":
        actors = len(state.party) if side == "players" else sum(foe.standing for foe in state.foes)
        step.emit(Called(Call(kind, side, left=actions if actors > 1 else 1, number=was.number + 1)))
    else:
        # Whoever last acted on a call still held the previous one, though the GM has stepped in since.
        previous = was.previous if kind == "round" else None
        step.emit(Called(Call(kind, side, previous, number=was.number + 1)))


def open_with(step: Step[State], kind: CallKind, side: Side = "players", actions: int = 1) -> None:
    """A scene's first call, which owes nothing to the scene before."""
    if kind == "strong":
        set_call(step, kind, side, actions)
    else:
        step.emit(Called(Call(kind, side, number=step.state.call.number + 1)))


def pass_on(step: Step[State], actor: str, near: int | None, innocent: bool | None) -> None:
    """Moves the call on after an action. `innocent` is its Truth, or None if nobody rolled."""
    call = step.state.call
    favoured: Side | None = None if innocent is None else "players" if innocent else "foes"
    after = replace(call, near=near, last=(actor,) if actor else (), favoured=favoured, number=call.number + 1)
    if call.kind == "strong":
        step.emit(Called(replace(after, left=max(0, call.left - 1), previous=call.side), in_turn=True))
    elif call.kind == "round":
        step.emit(Called(replace(after, side=favoured or after_no_roll(call), previous=call.side), in_turn=True))
