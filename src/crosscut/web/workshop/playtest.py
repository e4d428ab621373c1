"""Bots play a draft, sensibly and at random, and what they met with is told in a designer's terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from time import process_time
from typing import Any

from crosscut import limits
from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.bots import Decision
from crosscut.engine.fields import Number, check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.offers import Offer
from crosscut.games.homebrew.pack import Pack
from crosscut.games.homebrew.rules.events import Moved
from crosscut.web.workshop.preview import names

# A game still going after this many moves is given up.
MOST_MOVES = 2000
MOST_SECONDS = 20


@dataclass
class Run:
    """What one kind of bot met with. A game that was given up counts, but has no ending or length."""

    games: int = 0
    given_up: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    moves: list[int] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    # By a move's key: the games in which it was ever on offer, and how often each outcome came of it.
    offered: Counter[str] = field(default_factory=Counter)
    outcomes: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # Games that came to a dead end, by the move that was made just before.
    dead_ends: Counter[str] = field(default_factory=Counter)

    def made(self, move: str) -> int:
        return self.outcomes[move].total()


def _play(game: AnyGame, pack: Pack, seats: int, bots: str, into: Run) -> Iterator[None]:
    """Adds one game after another, and pauses at each move."""
    choose, offered = game.policy(bots, check_all(game.bot_settings, {})), set[str]()

    def policy(view: Any, offers: Sequence[Offer], random: Random) -> Decision:
        offered.update(offer.move for offer in offers if offer.scope)
        return choose(view, offers, random)

    while True:
        offered.clear()
        dice, random = SeededDice(f"dice {bots} {into.games}"), Random(f"bots {bots} {into.games}")
        state, made, stuck_after = match.begin(game, {}, pack, names(seats), dice).state, list[Moved](), None
        for count, step in enumerate(match.play_out(game, state, policy, dice, random), 1):
            state = step.state
            made += [event for event in step.events if isinstance(event, Moved) and event.kind == "move"]
            if stuck_after is None and state.dead_ends:
                stuck_after = made[-1].move if made else ""
            yield
            if count >= MOST_MOVES:
                break
        into.games += 1
        into.offered.update(offered)
        for event in made:
            into.outcomes[event.move][event.outcome] += 1
        if stuck_after is not None:
            into.dead_ends[stuck_after] += 1
        if state.over:
            into.endings[state.ending] += 1
            into.moves.append(len(made))
            into.rounds.append(int(game.metrics(state)["rounds"]))
        else:
            into.given_up += 1
        yield


class Playtest:
    """Played a little at a time, so that there is soon something to show, and others get their turn at the worker."""

    def __init__(self, game: AnyGame, pack: Pack, seats: int) -> None:
        Number("seats", "Seats", game.min_seats, game.max_seats).check(seats)
        self.pack, self.seats = pack, seats
        self.sensible, self.random = Run(), Run()
        self._spent = 0.0
        # Random bots stray where sensible ones never go, so they have a part of the time.
        self._turns = [
            (run, _play(game, pack, seats, bots, run), share)
            for bots, run, share in (("sensible", self.sensible, 0.75), ("random", self.random, 0.25))
        ]

    def play_on(self, seconds: float, games: int = limits.FORECAST_GAMES) -> bool:
        """Whether there is more to play."""
        if self._spent < MOST_SECONDS:
            self._spent += seconds
            for run, moves, share in self._turns:
                deadline = process_time() + seconds * share
                while run.games < games and process_time() < deadline:
                    next(moves)
        return self._spent < MOST_SECONDS and self.sensible.games < games
