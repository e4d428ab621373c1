"""A game played without a table: one move at a time, or to the end by bots."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

from crosscut.dice.sources import Dice
from crosscut.engine.bots import Policy
from crosscut.engine.fields import check_all
from crosscut.engine.game import Game
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GmChanged, S, SeatTaken, Started
from crosscut.engine.step import Step
from crosscut.errors import Gone, Problem, Refused


def seat_id(position: int) -> str:
    return f"s{position + 1}"


def cannot_start(game: Game[S, Any, Any], state: S) -> str | None:
    game, seated = game.for_state(state), len(state.seats.seated)
    if not game.min_seats <= seated <= game.max_seats:
        return f"{game.name} needs {game.min_seats} to {game.max_seats} seats, and has {seated}."
    return game.cannot_start(state)


def start(game: Game[S, Any, Any], step: Step[S]) -> None:
    if reason := cannot_start(game, step.state):
        raise Refused(reason)
    step.emit(Started())
    game.start(step)
    game.settle(step)


def seated(
    game: Game[S, Any, Any],
    options: Mapping[str, Any],
    pack: Any,
    names: Iterable[str],
    dice: Dice,
    *,
    bots: bool = True,
) -> Step[S]:
    """Seats everyone, the first as GM."""
    step = Step(game.initial(check_all(game.options(pack), options), pack), seat_id(0), dice)
    for position, name in enumerate(names):
        step.emit(SeatTaken(seat_id(position), name, bots))
    if game.for_pack(pack).has_gm:
        step.emit(GmChanged(seat_id(0)))
    return step


def begin(
    game: Game[S, Any, Any],
    options: Mapping[str, Any],
    pack: Any,
    names: Iterable[str],
    dice: Dice,
    *,
    bots: bool = True,
) -> Step[S]:
    step = seated(game, options, pack, names, dice, bots=bots)
    start(game, step)
    return step


def play(game: Game[S, Any, Any], step: Step[S], offer: Offer, args: Mapping[str, Any]) -> None:
    if offer.blocked:
        raise Gone(offer.blocked)
    checked = offer.checked(args)
    try:
        offer.makes.of(offer, checked).decide(step)
    except Problem as refusal:
        if step.rolled:
            raise RuntimeError(f"{offer.move} was refused after a roll, which is a free re-roll") from refusal
        raise
    game.settle(step)


def play_out(game: Game[S, Any, Any], state: S, policy: Policy, dice: Dice, random: Random) -> Iterator[Step[S]]:
    """Bots' moves until the game is over. The caller bounds it."""
    while not state.over:
        waiting = game.waiting(state)
        seat = waiting[0 if len(waiting) == 1 else int(random.random() * len(waiting))].seat
        view = game.view(state, seat)
        offer, args = policy(view, game.open_offers(view), random)
        step = Step(state, seat, dice)
        play(game, step, offer, args)
        state = step.state
        yield step
