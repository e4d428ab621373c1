"""The commit, and the events that the fold itself must understand. Each move's own are beside that move."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Raw, Struct

from crosscut.engine.events import WORDS, Event
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.state import TableState

E = TypeVar("E")

# A move's arguments, held for later. They may include someone's words.
HeldArgs = Annotated[dict[str, Any], WORDS]


class Commit(Struct, Generic[E], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One row of the log. An anonymous move has neither `seat` nor `id`."""

    seq: int
    events: tuple[E, ...]
    seat: SeatId | None = None
    id: str | None = None
    # Whose game move this is. With real dice or a vote, someone else may send its last part.
    owner: SeatId | None = None
    rolled: bool = False

    @property
    def author(self) -> SeatId | None:
        return self.owner or self.seat


class TableEvent(Event, frozen=True):
    """Applies to `TableState`."""

    def lines(self, table: TableState, seats: Seats) -> Iterable[Line]:
        """Given the table just after the event."""
        return ()


class Opened(TableEvent, frozen=True, tag="table.opened.1"):
    game: str
    title: str
    host: SeatId
    options: dict[str, Any]
    pack: Raw
    notes: str


class Retracted(TableEvent, frozen=True, tag="table.retracted.1"):
    seq: int
    by: SeatId


class Reworded(TableEvent, frozen=True, tag="table.reworded.1"):
    """Earlier commits were rewritten. Names each line that changed, by commit and place within it."""

    changed: tuple[tuple[int, int], ...]


class CaughtUp(TableEvent, frozen=True, tag="table.caught-up.1"):
    seat: SeatId
