"""Commits to bytes and back."""

import operator
from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from crosscut.engine import seats
from crosscut.engine.events import Event, events_in
from crosscut.engine.game import AnyGame
from crosscut.errors import Refused, Unavailable
from crosscut.games import GAMES
from crosscut.tables import events
from crosscut.tables.events import Commit
from crosscut.tables.menu import FEATURES

encode = msgspec.json.Encoder().encode


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Any]:
    known = reduce(operator.or_, (*events_in(seats, events, *FEATURES), *game.events))
    return msgspec.json.Decoder(Commit[known])  # type: ignore[valid-type]


@cache
def _outdated(game: AnyGame) -> bool:
    return any(kind.upgraded is not Event.upgraded for kind in (*events_in(seats, events, *FEATURES), *game.events))


def decode(game: AnyGame, bodies: Sequence[bytes]) -> list[Commit[Event]]:
    # A loop rather than `map`, which would keep every other thread waiting until it had finished.
    decoder = _decoder(game)
    commits = [decoder.decode(body) for body in bodies]
    if _outdated(game):
        return [replace(commit, events=tuple(event.upgraded() for event in commit.events)) for commit in commits]
    return commits


def checked(game: AnyGame, commit: Commit[Event]) -> bytes:
    """Bounds on a value are enforced only on reading, and a commit that broke one would shut its table for good."""
    body = encode(commit)
    try:
        _decoder(game).decode(body)
    except msgspec.ValidationError as error:
        raise Refused(f"That would go past what a table can store ({error}).") from None
    return body


class _Opening(msgspec.Struct):
    game: str = ""


def game_of(first: bytes) -> AnyGame:
    id = msgspec.json.decode(first, type=Commit[_Opening]).events[0].game
    if id not in GAMES:
        why = "cannot be loaded" if id in GAMES.failures else "is not installed"
        raise Unavailable(f"This table’s game, “{id}”, {why} on this server. The table is whole, and opens with it.")
    return GAMES[id]


def read(bodies: Sequence[bytes]) -> list[Commit[Event]]:
    """A whole log."""
    return decode(game_of(bodies[0]), bodies)
