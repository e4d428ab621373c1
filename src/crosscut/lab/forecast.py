"""What an onlooker could count in one game, and the same for many games played by bots."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from time import process_time
from typing import Any

from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.bots import Decision
from crosscut.engine.events import Event
from crosscut.engine.fields import Args, check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.game_events import GameEvent
from crosscut.engine.offers import Offer
from crosscut.lab.playouts import MOST_MOVES

# With fewer than so many games played, the bots may take so many times their seconds.
_PATIENCE = {20: 4, 100: 2}


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    options: Args
    pack: Any
    seats: int


@dataclass
class Record:
    """Only what the shared screen was told, so that anyone at the table may read it."""

    moves: Counter[str] = field(default_factory=Counter)
    # False when some moves were stored without their names.
    counted: bool = True
    # By sides and face.
    dice: Counter[tuple[int, int]] = field(default_factory=Counter)
    metrics: dict[str, float] = field(default_factory=dict)

    def note(self, state: Any, events: Iterable[Event], move: str) -> None:
        """`state` is from before the events."""
        seen = False
        for event in events:
            state = event.apply(state)
            for line in event.lines(state) if isinstance(event, GameEvent) else ():
                if line.reaches(None):
                    seen = True
                    for hand in line.hands:
                        self.dice.update((hand.sides, face) for face in hand.faces if 1 <= face <= hand.sides)
        if seen and move:
            self.moves[move] += 1

    def close(self, game: AnyGame, state: Any) -> None:
        self.metrics = {name: float(value) for name, value in game.metrics(game.as_known_to(state, None)).items()}

    @property
    def luck(self) -> float | None:
        """By how many standard deviations its dice ran high."""
        over = sum(count * (face - (sides + 1) / 2) for (sides, face), count in self.dice.items())
        variance = sum(count * (sides * sides - 1) / 12 for (sides, _), count in self.dice.items())
        return over / sqrt(variance) if variance else None


@dataclass
class Forecast:
    records: list[Record] = field(default_factory=list)
    unfinished: int = 0
    # Metrics that hang on a secret. An onlooker's figure for one would be false, so they are left out.
    hidden: set[str] = field(default_factory=set)


class _OutOfTime(Exception):
    pass


def _play(setup: Setup, number: int, deadline: float, into: Forecast) -> None:
    game, record, chosen = setup.game, Record(), list[Offer]()
    dice, random = SeededDice(f"dice forecast {number}"), Random(f"bots forecast {number}")
    sensible = game.policy("sensible", check_all(game.bot_settings, {}))

    def policy(view: Any, offers: Sequence[Offer], random: Random) -> Decision:
        offer, args = sensible(view, offers, random)
        chosen.append(offer)
        return offer, args

    state = match.begin(game, setup.options, setup.pack, [f"Bot {n + 1}" for n in range(setup.seats)], dice).state
    for made, step in enumerate(match.play_out(game, state, policy, dice, random)):
        offer = chosen.pop()
        record.note(state, step.events, "" if offer.secret else game.move_name(offer))
        state = step.state
        if made >= MOST_MOVES or not (state.over or game.waiting(state)):
            into.unfinished += 1
            return
        if process_time() > deadline:
            raise _OutOfTime
    record.close(game, state)
    true = game.metrics(state)
    into.hidden |= {name for name in {*true, *record.metrics} if true.get(name) != record.metrics.get(name)}
    into.records.append(record)


def forecast(setup: Setup, games: int, seconds: float) -> Forecast:
    """Up to that many games, played as a table's own bots play. They are the same games every time.

    While the forecast is still rough, the bots may take longer than `seconds`.
    """
    made, began = Forecast(), process_time()
    try:
        for number in range(games):
            patience = next((times for fewer, times in _PATIENCE.items() if number < fewer), 1)
            _play(setup, number, began + seconds * patience, made)
    except _OutOfTime:
        pass
    return made
