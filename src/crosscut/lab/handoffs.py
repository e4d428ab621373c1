"""How many rounds of hand-offs a game takes when its people are never at the table together.

In a round, everyone who is waited for visits once, and moves for as long as they are waited for. None sees what another
did in that round: each decides on the table as the round found it, and a move that someone else's has put out of reach
is lost, with the rest of that visit. Bots stand in for the people.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from crosscut import games
from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, check_all
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.unprompted import unprompted
from crosscut.errors import Problem
from crosscut.lab.plan import Plan
from crosscut.lab.plan import plan as plan_for
from crosscut.lab.playouts import MOST_MOVES
from crosscut.lab.settings import folded
from crosscut.lab.tally import Estimate, Tally

# An ordinary table; one that plays by post; and one where everyone also leaves each order that is suggested.
Pace = Literal["live", "by_post", "with_orders"]
PACES: tuple[Pace, ...] = ("live", "by_post", "with_orders")


@dataclass(frozen=True)
class HandOffs:
    """For each finished game."""

    rounds: Estimate | None
    # All moves, and those of them that nobody was asked for.
    moves: float
    unasked: float
    unfinished: int


@dataclass
class _Branch:
    state: Any
    dice: SeededDice
    moves: int = 0
    unasked: int = 0
    made: list[Decision] = field(default_factory=list)

    @property
    def going(self) -> bool:
        return not self.state.over and self.moves < MOST_MOVES


class _Game:
    def __init__(self, plan: Plan, pace: Pace, seed: str) -> None:
        self._game, self._pace, self._seed = plan.rules, pace, seed
        self._policy, self._random = self._game.policy(plan.bots, plan.bot_settings), Random(f"bots {seed}")
        dice = SeededDice(f"dice {seed}")
        self.table = _Branch(match.begin(self._game, plan.options, plan.pack, plan.names, dice, bots=False).state, dice)
        self.rounds = 0
        self._left: dict[SeatId, dict[str, Args]] = {seat.id: {} for seat in self.table.state.seats.ever}

    def _waited_for(self, at: _Branch) -> list[SeatId]:
        return list(dict.fromkeys(each.seat for each in self._game.waiting(at.state))) if at.going else []

    def _play(self, at: _Branch, seat: SeatId, offer: Offer, args: Args) -> None:
        step = Step(at.state, seat, at.dice)
        match.play(self._game, step, offer, args)
        at.state, at.moves = step.state, at.moves + 1

    def _follow(self, at: _Branch) -> None:
        """Makes the moves that nobody is asked for."""
        while self._pace != "live" and any(self._unasked(at, seat) for seat in self._waited_for(at)):
            pass

    def _unasked(self, at: _Branch, seat: SeatId) -> bool:
        view = self._game.view(at.state, seat)
        if not (move := unprompted(self._game, view, self._left[seat])):
            return False
        if move.order and move.order.once:
            # The person made this choice, early.
            self._play(at, seat, *self._policy(view, self._game.open_offers(view), self._random))
        else:
            self._play(at, seat, move.offer, move.args)
            at.unasked += 1
        return True

    def _leave_orders(self, seat: SeatId, view: Any) -> None:
        for order in self._game.standing_orders(view) if self._pace == "with_orders" else ():
            if order.suggested and order.key not in self._left[seat]:
                self._left[seat][order.key] = check_all(order.fields, {})

    def _visit(self, at: _Branch, seat: SeatId) -> None:
        while seat in self._waited_for(at):
            view = self._game.view(at.state, seat)
            self._leave_orders(seat, view)
            at.made.append(self._policy(view, self._game.open_offers(view), self._random))
            self._play(at, seat, *at.made[-1])
            if at.going:
                self._leave_orders(seat, self._game.view(at.state, seat))
            self._follow(at)

    def _merge(self, seat: SeatId, made: list[Decision]) -> None:
        for chosen, args in made:
            offers = self._game.offers(self._game.view(self.table.state, seat)) if self.table.going else ()
            if not (offer := next((each for each in offers if each.id == chosen.id), None)):
                return
            try:
                self._play(self.table, seat, offer, args)
            except Problem:
                return
            self._follow(self.table)

    def _dice(self, seat: SeatId) -> SeededDice:
        """The same each time, so that a visit's rolls fall at the table as they did when it was decided."""
        return SeededDice(f"dice {self._seed} {self.rounds} {seat}")

    def play(self) -> None:
        self._follow(self.table)
        while seats := self._waited_for(self.table):
            self.rounds += 1
            visits = [_Branch(self.table.state, self._dice(s), self.table.moves, self.table.unasked) for s in seats]
            for seat, visit in zip(seats, visits, strict=True):
                self._visit(visit, seat)
            self.table = visits[0]
            for seat, visit in zip(seats[1:], visits[1:], strict=True):
                self.table.dice = self._dice(seat)
                self._merge(seat, visit.made)


def ready_start(game: str, settings: Mapping[str, Any], seats: int | None = None, pack: Any = None) -> Plan:
    """As "Try it now" plays it, which may be shorter than what the lab otherwise plays."""
    kind = games.named(game)
    trial = {key: value for key, value in kind.trial.options.items() if key in kind.lab_options}
    return plan_for(game, trial | folded(settings), seats, pack=pack)


def _played(plan: Plan, pace: Pace, count: int, seed: int) -> Iterator[_Game]:
    for number in range(count):
        game = _Game(plan, pace, f"{seed} {number}")
        game.play()
        yield game


def hand_offs(plan: Plan, pace: Pace, count: int, seed: int) -> HandOffs:
    rounds, moves, unasked = Tally(yes_or_no=False), 0, 0
    for game in _played(plan, pace, count, seed):
        if game.table.state.over:
            rounds.add(game.rounds)
            moves, unasked = moves + game.table.moves, unasked + game.table.unasked
    each = max(rounds.count, 1)
    return HandOffs(rounds.estimate() if rounds.count else None, moves / each, unasked / each, count - rounds.count)
