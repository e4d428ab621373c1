"""The mistakes in a game that show without playing it. A game that has any is not loaded."""

import operator
import re
from collections import Counter
from collections.abc import Iterator
from functools import reduce

import msgspec
from msgspec import Struct

from crosscut.engine import packs
from crosscut.engine.events import Event
from crosscut.engine.fields import check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.moves import Move
from crosscut.engine.text import listed

_NEEDED = ("id", "name", "pitch", "duration", "min_seats", "max_seats", "trial", "pack_type", "metric_labels")
_TEMPLATES = ("board.html", "keepsakes.html")
_ASSETS = ("board.css", "cover.svg")
# Crosscut's own addresses and templates go by these.
_RESERVED_IDS = ("lab", "dice", "table", "kit")
_ENGINES_EVENTS = ("table.", "seat.", "game.")


def mistakes(game: AnyGame, id: str) -> Iterator[str]:
    """`id` is the name of its entry point."""
    if missing := [name for name in _NEEDED if not hasattr(game, name)]:
        yield f"It needs {listed(missing)}."
        return
    if game.id != id:
        yield f"Its id is “{game.id}”, and its entry point is called “{id}”. Make them the same."
    if not re.fullmatch("[a-z][a-z0-9-]{0,39}", id) or id in _RESERVED_IDS:
        yield f"An id is up to 40 small letters, digits and hyphens, and is not {listed(_RESERVED_IDS, 'or')}."
    if not 1 + game.has_gm <= game.min_seats <= game.trial.seats <= game.max_seats:
        yield "Its seats must run from min_seats, which counts any GM and one player, up to max_seats."
    yield from (f"It has no templates/{name}." for name in _TEMPLATES if not game.file(f"templates/{name}"))
    yield from (f"It has no static/{name}." for name in _ASSETS if name not in game.assets)
    if faults := [*_untagged(game), *_moves(game), *_events(game)]:
        yield from faults
        return
    # Each of these raises with its own cause, now rather than on the home page.
    msgspec.json.Decoder(reduce(operator.or_, game.events))
    pack = packs.built_in(game)
    game.initial(check_all(game.options(pack), game.trial.options), pack)
    if not game.rulebook.primer:
        yield "It has no primer to tell a newcomer how to play."


def _tag(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)


def _untagged(game: AnyGame) -> Iterator[str]:
    for module in game.rules:
        for kind in vars(module).values():
            own = isinstance(kind, type) and issubclass(kind, Move | Event) and kind.__module__ == module.__name__
            if own and _tag(kind) == kind.__name__ and not kind.__subclasses__():
                example = kind.__name__.lower() + ("" if issubclass(kind, Move) else ".1")
                yield f'{kind.__name__} needs a tag, such as tag="{example}".'


def _twice(kinds: tuple[type[Struct], ...]) -> Iterator[str]:
    for tag, count in Counter(map(_tag, kinds)).items():
        if count > 1:
            yield f"{listed(kind.__name__ for kind in kinds if _tag(kind) == tag)} have the same tag, “{tag}”."


def _moves(game: AnyGame) -> Iterator[str]:
    yield from _twice(game.moves)
    for move in game.moves:
        if not re.fullmatch("[a-z][a-z0-9_]*", _tag(move)):
            yield f"{move.__name__}’s tag must be small letters, digits and underscores."
        if move.decide is Move.decide:
            yield f"{move.__name__} needs a decide method."


def _events(game: AnyGame) -> Iterator[str]:
    if not game.events:
        yield "It has no events."
    yield from _twice(game.events)
    for event in game.events:
        if not re.fullmatch(r"[a-z][a-z0-9._-]*\.[0-9]+", _tag(event)):
            yield f"{event.__name__}’s tag must end in a version, as “{_tag(event).lower()}.1” does."
        if _tag(event).startswith(_ENGINES_EVENTS):
            yield f"{event.__name__}’s tag may not start with {listed(_ENGINES_EVENTS, 'or')}, which are Crosscut’s."
