"""Checks that nobody can tell apart two games that differ only in what `as_known_to` keeps from them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from random import Random
from typing import Any

from msgspec import Struct

from crosscut.conformance.playing import Failed, Trial, require
from crosscut.conformance.sitting import NAMES
from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.bots import at_random
from crosscut.engine.fields import Args, Text
from crosscut.engine.game import AnyGame
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GameState, GmChanged, SeatId, SeatTaken
from crosscut.engine.staging import Moment
from crosscut.engine.step import Step, Throw
from crosscut.errors import Problem
from crosscut.tables.moments import told_publicly

_GAMES = 6
_MOVES = 250


class _Step(Step[Any]):
    """The dice that seats roll come from one seed, and the server's from another."""

    def __init__(self, state: GameState, seat: SeatId, seats_seed: int, servers_seed: int) -> None:
        super().__init__(state, seat, SeededDice(servers_seed))
        self._seats = SeededDice(f"seats {seats_seed}")

    def throw(self, *throws: Throw) -> list[tuple[int, ...]]:
        return [(self._seats if each.by else self.dice).roll(each.count, each.sides) for each in throws]


class _Made(Struct, frozen=True):
    """A move, or with no offer the start, which can be made again otherwise."""

    game: AnyGame
    before: GameState
    seat: SeatId
    offer: Offer | None
    args: Args
    seed: int

    def step(self, servers_seed: int | None = None, args: Args | None = None) -> Step[Any]:
        step = _Step(self.before, self.seat, self.seed, self.seed if servers_seed is None else servers_seed)
        if self.offer:
            match.play(self.game, step, self.offer, self.args | (args or {}))
        else:
            match.start(self.game, step)
        return step

    def twins(self, random: Random) -> Iterator[Step[Any]]:
        """With other dice for the server, and with each choice made otherwise."""
        yield self.step(random.getrandbits(32))
        for field in self.offer.fields if self.offer else ():
            if not isinstance(field, Text):
                with suppress(Problem):
                    yield self.step(args={field.name: field.sample(random)})

    @property
    def called(self) -> str:
        return f"“{self.offer.move}”" if self.offer else "the start"


def _game(trial: Trial, seed: int) -> Iterator[tuple[_Made, Step[Any]]]:
    game, random = trial.game, Random(seed)
    state = game.initial({f.name: f.default() for f in game.options(trial.pack)} | trial.options(seed), trial.pack)
    for place in range(max(game.trial.seats, trial.sizes[seed % len(trial.sizes)])):
        state = SeatTaken(match.seat_id(place), NAMES[place % len(NAMES)]).apply(state)
    state = GmChanged(match.seat_id(0)).apply(state) if game.has_gm else state
    if match.cannot_start(game, state):
        return
    made = _Made(game, state, match.seat_id(0), None, {}, seed)
    while True:
        with suppress(Problem):
            step = made.step()
            state = step.state
            yield made, step
        if state.over or not (waiting := game.waiting(state)):
            return
        seat = random.choice(waiting).seat
        offers = game.open_offers(game.view(state, seat))
        if random.random() < 0.15:
            other = state.seats.gm if state.seats.gm and random.random() < 0.5 else random.choice(state.seats.ever).id
            if asides := [each for each in game.asides(game.view(state, other)) if not (each.blocked or each.confirm)]:
                seat, offers = other, asides
        made = _Made(game, state, seat, *at_random(None, offers, random), random.getrandbits(32))


def _played(trial: Trial) -> Iterator[tuple[_Made, Step[Any], SeatId | None]]:
    for seed in range(_GAMES):
        for made, step in islice(_game(trial, seed), _MOVES):
            for viewer in (None, *step.state.seats.names):
                yield made, step, viewer


def _whose(state: GameState, viewer: SeatId | None) -> str:
    return "the shared screen" if viewer is None else "the GM" if viewer == state.seats.gm else "a player"


def _difference(seen: Any, allowed: Any) -> str:
    if isinstance(seen, Struct) and type(seen) is type(allowed):
        name = next(name for name in seen.__struct_fields__ if getattr(seen, name) != getattr(allowed, name))
        return f".{name}{_difference(getattr(seen, name), getattr(allowed, name))}"
    return ""


def views(trial: Trial) -> str:
    """No view shows a secret, and no secret decides who is waited for."""
    game, hiding = trial.game, 0
    for made, step, viewer in _played(trial):
        state = step.state
        if (known := game.as_known_to(state, viewer)) == state:
            continue
        hiding, whose = hiding + 1, _whose(state, viewer)
        if (seen := game.view(state, viewer)) != (allowed := game.view(known, viewer)):
            raise Failed(f"After {made.called}, view{_difference(seen, allowed)} shows {whose} a secret.")
        same = state.over or list(game.waiting(state)) == list(game.waiting(known))
        require(same, f"After {made.called}, who is waited for, or for what, tells {whose} a secret.")
    return f"{hiding:,} views with something to hide" if hiding else "it declares no secrets"


def _heard(made: _Made, step: Step[Any], viewer: SeatId | None) -> list[tuple[object, ...]]:
    state, heard = made.before, list[Line]()
    for event in step.events:
        state = event.apply(state)
        if isinstance(event, GameEvent):
            heard += event.lines(state)
    return [(line.text, line.quote, line.story, line.stock, line.hands) for line in heard if line.reaches(viewer)]


def lines(trial: Trial) -> str:
    """No line tells how a secret roll or choice went."""
    game, random, pairs = trial.game, Random(0), 0
    twins: tuple[object, list[Step[Any]]] = None, []
    for made, step, viewer in _played(trial):
        if twins[0] is not made:
            twins = made, [twin for twin in made.twins(random) if twin.state != step.state]
        known = game.as_known_to(step.state, viewer)
        for twin in twins[1] if known != step.state else ():
            if game.as_known_to(twin.state, viewer) != known:
                continue
            pairs += 1
            for one, other in zip_longest(_heard(made, step, viewer), _heard(made, twin, viewer)):
                if one != other:
                    whose = _whose(step.state, viewer)
                    raise Failed(f"After {made.called}, “{(one or other)[0]}” tells {whose} a secret.")
    return f"{pairs:,} pairs of moves that differ in secret" if pairs else "no move differs only in secret"


def _staged(made: _Made, step: Step[Any]) -> list[Moment]:
    told = told_publicly(made.before, step.events)
    return [moment for event, state, lines in told for moment in made.game.moments(event, state, lines)]


def stage(trial: Trial) -> str:
    """No moment on the stage shows a secret."""
    game, random, count = trial.game, Random(0), 0
    for made, step, viewer in _played(trial):
        if viewer is not None:
            continue
        leak = f"After {made.called}, the stage shows a secret"
        for event, state, told in told_publicly(made.before, step.events):
            shown = list(game.moments(event, state, told))
            count += len(shown)
            allowed = list(game.moments(event, game.as_known_to(state, None), told))
            require(shown == allowed, f"{leak} that it read from the state, for {type(event).__name__}.")
        if (known := game.as_known_to(step.state, None)) != step.state:
            for twin in made.twins(random):
                if twin.state != step.state and game.as_known_to(twin.state, None) == known:
                    require(_staged(made, step) == _staged(made, twin), f"{leak} that it read from an event.")
    return f"{count:,} moments"
