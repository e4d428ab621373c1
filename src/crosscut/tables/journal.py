"""Every line so far, and each seat's own numbering of those it may see.

Lines are told afresh whenever a table loads, yet their numbers are promised, and `Reworded` names them by place. So a
released event may be told in other words, but only in as many lines, to the same seats, quoting the same words. To add
a line, give the event a new tag and emit that from now on. The old class stays, told as it was: let it be `upgraded`
only to an event that is told alike. `tests/promises/test_kept_journals.py` holds every released tag to this.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.tables.clock import Minute

_SEQ = attrgetter("seq")


class Entry(Struct, frozen=True):
    line: Line
    seq: int
    author: SeatId | None
    # When it was first told. An edit or an undo does not change this.
    at: Minute | None = None
    # The position of the first form of this line, when this is a later one.
    replaces: int | None = None
    undone: bool = False
    edited: bool = False


class Shown(Struct, frozen=True):
    """An entry under one seat's numbering."""

    n: int
    entry: Entry
    replaces: int | None

    @property
    def text(self) -> str:
        line = self.entry.line
        text = f"{line.text} “{line.quote}”" if line.quote else line.text
        return f"Undone: {text}" if self.entry.undone else text


class Journal:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._latest: dict[int, Entry] = {}
        self._seen: dict[SeatId | None, tuple[list[int], int]] = {}

    def add(self, lines: Iterable[Line], seq: int, author: SeatId | None, at: Minute | None = None) -> None:
        self.entries.extend([Entry(line, seq, author, at) for line in lines])

    def from_commit(self, seq: int) -> list[int]:
        start = bisect_left(self.entries, seq, key=_SEQ)
        end = bisect_left(self.entries, seq + 1, start, key=_SEQ)
        return [at for at in range(start, end) if self.entries[at].replaces is None]

    def current(self, at: int) -> Entry:
        return self._latest.get(at) or self.entries[at]

    def supersede(self, at: int, seq: int, **changes: bool) -> None:
        self._latest[at] = replace(self.current(at), seq=seq, replaces=at, **changes)
        self.entries.append(self._latest[at])

    def _positions(self, viewer: SeatId | None) -> list[int]:
        positions, read = self._seen.get(viewer) or ([], 0)
        if read < len(self.entries):
            entries = self.entries
            for at in range(read, len(entries)):
                if entries[at].line.reaches(viewer):
                    positions.append(at)
            self._seen[viewer] = positions, len(entries)
        return positions

    def count(self, viewer: SeatId | None) -> int:
        return len(self._positions(viewer))

    def after(self, viewer: SeatId | None, n: int, limit: int) -> list[Shown]:
        """Oldest first, replacements included."""
        positions, shown = self._positions(viewer), []
        for number, at in enumerate(positions[n : n + limit], n + 1):
            entry = self.entries[at]
            replaces = None if entry.replaces is None else bisect_left(positions, entry.replaces) + 1
            shown.append(Shown(number, entry, replaces))
        return shown

    def backwards(self, viewer: SeatId | None, before: int | None = None) -> Iterator[Shown]:
        """Newest first, each line once: under its first number, as it now stands."""
        positions = self._positions(viewer)
        for n in range(len(positions) if before is None else min(before - 1, len(positions)), 0, -1):
            if self.entries[positions[n - 1]].replaces is None:
                yield Shown(n, self.current(positions[n - 1]), None)

    def original(self, viewer: SeatId | None, n: int) -> int | None:
        """The position of the first form of the line that this seat knows by that number."""
        for at in self._positions(viewer)[n - 1 : n]:
            return at if (first := self.entries[at].replaces) is None else first
        return None
