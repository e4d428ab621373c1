"""A stage for any small game, from the same entries as its board."""

from collections.abc import Iterable

from crosscut.engine.staging import Fact, Stage, Tile
from crosscut.kit import board
from crosscut.kit.state import State


def _fact(entry: board.Entry) -> Fact:
    shown = ", ".join(entry.shown) if isinstance(entry.shown, tuple) else entry.shown
    return Fact(entry.label, "" if shown is None else shown, entry.most if entry.shape == "number" else None)


def _facts(entries: Iterable[board.Entry]) -> tuple[Fact, ...]:
    """There is room for only a few, so tracks come first, and then numbers."""
    return tuple(map(_fact, sorted(entries, key=lambda entry: (entry.most is None, entry.shape != "number"))))


def stage(view: State) -> Stage:
    tiles = tuple(Tile(sheet.name, _facts(sheet.entries)) for sheet in board.sheets(view).values())
    return Stage(facts=_facts(board.shared(view)), tiles=tiles)
