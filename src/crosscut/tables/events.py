"""The commit, and the events that the fold itself must understand. Each move's own are beside that move."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Raw, Struct

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.pack_edits import Edit
from crosscut.engine.seats import SeatEvent, SeatId, Seats
from crosscut.tables.clock import Minute
from crosscut.tables.state import TableState

E = TypeVar("E")

# A move's arguments, held for later. Rewording asks the offer which of them are someone's words.
HeldArgs = dict[str, Any]


class Commit(Struct, Generic[E], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One row of the log. An anonymous move has neither `seat` nor `id`."""

    seq: int
    events: tuple[E, ...]
    seat: SeatId | None = None
    id: str | None = None
    # Whose game move this is. With real dice or a vote, someone else may send its last part.
    owner: SeatId | None = None
    rolled: bool = False
    # The name under which its game move is counted, or "" if it is not. Older commits do not say.
    move: str | None = None
    # An anonymous move has no time, and nor has any that 0.1.0 stored.
    at: Minute | None = None

    @property
    def author(self) -> SeatId | None:
        return self.owner or self.seat


class TableEvent(Event, frozen=True):
    """Applies to `TableState`."""

    # Whether it is a step in a move of the game.
    in_play: ClassVar[bool] = False

    def lines(self, table: TableState, seats: Seats) -> Iterable[Line]:
        """Given the table just after the event."""
        return ()


def is_play(event: Event) -> bool:
    return event.in_play if isinstance(event, TableEvent) else not isinstance(event, SeatEvent)


class Opened(TableEvent, frozen=True, tag="table.opened.1"):
    game: str
    title: str
    host: SeatId
    options: dict[str, Any]
    pack: Raw
    notes: str


class Prepared(TableEvent, frozen=True, tag="table.prepared.1"):
    """The pack has changed, and these options with it. Nobody is told. Play may hang on it, so it holds no `Words`."""

    in_play: ClassVar[bool] = True

    seat: SeatId
    edits: tuple[Edit, ...]
    options: dict[str, Any] = {}


class OptionsChanged(TableEvent, frozen=True, tag="table.options.1"):
    in_play: ClassVar[bool] = True

    seat: SeatId
    options: dict[str, Any]

    def lines(self, table: TableState, seats: Seats) -> Iterable[Line]:
        yield Line(f"{seats.name(self.seat)} changes the table’s options.", "note")


class Retracted(TableEvent, frozen=True, tag="table.retracted.1"):
    in_play: ClassVar[bool] = True

    seq: int
    by: SeatId


class Reworded(TableEvent, frozen=True, tag="table.reworded.1"):
    """Earlier commits were rewritten. Names each line that changed, by commit and place within it."""

    changed: tuple[tuple[int, int], ...]


class CaughtUp(TableEvent, frozen=True, tag="table.caught-up.1"):
    seat: SeatId
