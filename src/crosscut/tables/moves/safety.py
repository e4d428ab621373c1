"""Safety tools. They are stored with no seat and no move id.

With no id to spot a retry by, each does nothing when it is already so. The X-card is the exception, since a
second one means something more; a room remembers its ids for a while, in memory alone.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import Boundary, Pause, TableState
from crosscut.tables.table import Table

BOUNDARIES = 100

PAUSE_LINES = {
    "pause": "Someone has asked for a pause.",
    "x-card": "Someone has played the X-card. Leave out what just happened. Nobody has to say why.",
    None: "Play resumes.",
}


class PauseChanged(TableEvent, frozen=True, tag="table.pause.1"):
    pause: Pause | None

    def apply(self, state: TableState) -> TableState:
        # Nobody is late for having respected a pause.
        return replace(state, pause=self.pause, post=state.post and replace(state.post, since={}, late={}))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(PAUSE_LINES[self.pause], "note")


class BoundarySet(TableEvent, frozen=True, tag="table.boundary.1"):
    kind: Literal["line", "veil"]
    text: Words

    def apply(self, state: TableState) -> TableState:
        if self.text == ERASED:
            return state
        return replace(state, boundaries=(*state.boundaries, Boundary(self.kind, self.text)))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        meaning = "draws a line (not in this story)" if self.kind == "line" else "asks for a veil (off stage only)"
        yield Line(f"Someone {meaning}:", "note", self.text)


def is_x_card(line: Line) -> bool:
    return line.style == "note" and line.text == PAUSE_LINES["x-card"]


def carded_since(table: Table, seat: SeatId, line: int) -> bool:
    """Whether an X-card was played after that line of this seat's journal, and is still on the table."""
    later = takewhile(lambda shown: shown.n > line, table.journal.backwards(seat))
    return table.state.pause == "x-card" and any(is_x_card(shown.entry.line) for shown in later)


def _pause(draft: Draft, pause: Pause | None) -> None:
    draft.anonymous = True
    # A plain pause never hides an X-card that the table has yet to act on.
    if pause == "x-card" or (draft.state.pause != pause and (draft.state.pause, pause) != ("x-card", "pause")):
        draft.emit(PauseChanged(pause))


class AskForPause(TableMove, tag="pause"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Pause")

    def decide(self, draft: Draft) -> None:
        _pause(draft, "pause")


class PlayXCard(TableMove, tag="x_card"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("X-card")

    def decide(self, draft: Draft) -> None:
        _pause(draft, "x-card")


class Resume(TableMove, tag="resume"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Resume play")

    def decide(self, draft: Draft) -> None:
        _pause(draft, None)


class SetBoundary(TableMove, tag="set_boundary"):
    text: str
    kind: Literal["line", "veil"]

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        kinds = (Option("line", "Line", "not in this story"), Option("veil", "Veil", "only off stage"))
        yield cls.offer("Add it anonymously", Text("text", "Subject", max=200), Choice("kind", "Treat it as a", kinds))

    def decide(self, draft: Draft) -> None:
        draft.anonymous = True
        if len(draft.state.boundaries) >= BOUNDARIES:
            raise Refused(f"The limit is {BOUNDARIES} lines and veils.")
        if Boundary(self.kind, self.text) not in draft.state.boundaries:
            draft.emit(BoundarySet(self.kind, self.text))
