"""An event of a game: how it is told, and how it bears on undo."""

from collections.abc import Iterable
from typing import Any

from crosscut.engine.events import Event
from crosscut.engine.lines import Line


class GameEvent(Event, frozen=True):
    def lines(self, state: Any) -> Iterable[Line]:
        """Given the state just after it. Each line names who may see it.

        Once released, a tag's lines keep their number and their audiences, as journals are numbered by them.
        """
        return ()

    def touches(self, state: Any) -> frozenset[str]:
        """Given the state just after it. A move can be undone until a later one touches any of the same things.

        A hidden event must touch nothing that others' moves do, or their lost undo would betray it.
        """
        touched: frozenset[str] = state.everything()
        return touched

    def discloses(self, state: Any) -> bool:
        """Given the state before it: whether it showed someone what they cannot unsee, which rules out undo."""
        return False
