"""The table's own state, beside the game's."""

from typing import Literal

from msgspec import Struct

from crosscut.binder.state import Binder
from crosscut.engine.fields import Args
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Throw
from crosscut.tables.edition import Edition
from crosscut.tables.post_state import ByPost

Pause = Literal["pause", "x-card"]


class Secret(Struct, frozen=True):
    owner: SeatId
    # Counts the owner's secrets alone, so it tells nothing of anyone else's.
    number: int
    text: str
    shared: frozenset[SeatId] = frozenset()
    revealed: bool = False


class Boundary(Struct, frozen=True):
    kind: Literal["line", "veil"]
    text: str


class Vote(Struct, frozen=True):
    """A move by `by` that is made once the vote carries."""

    number: int
    by: SeatId
    offer: str
    args: Args
    question: str
    quote: str = ""
    # The one it is about, who is not waited for if they have gone quiet.
    subject: SeatId | None = None
    # The one whose word settles it, in place of a majority.
    decider: SeatId | None = None
    yes: frozenset[SeatId] = frozenset()
    no: frozenset[SeatId] = frozenset()
    # Called from the invite, by someone who says that they are `by`.
    unseated: bool = False


class Thrown(Struct, frozen=True):
    throw: Throw
    faces: tuple[int, ...] | None = None


class AwaitedRoll(Struct, frozen=True):
    """A move for `seat`, begun by `owner`, that goes on when real dice have been typed in."""

    seat: SeatId
    owner: SeatId
    offer: str
    args: Args
    throws: tuple[Thrown, ...]
    number: int


class TableState(Struct, frozen=True):
    title: str
    host: SeatId
    notes: str
    house_rules: str = ""
    locked: bool = False
    show_odds: bool = True
    pause: Pause | None = None
    boundaries: tuple[Boundary, ...] = ()
    secrets: tuple[Secret, ...] = ()
    votes: tuple[Vote, ...] = ()
    votes_called: int = 0
    real_dice: frozenset[SeatId] = frozenset()
    awaited: tuple[AwaitedRoll, ...] = ()
    rolls_awaited: int = 0
    archive_agreed: frozenset[SeatId] = frozenset()
    # Seats that the table has re-issued, for whoever next joins under that name.
    unclaimed: frozenset[SeatId] = frozenset()
    binder: Binder = Binder()
    edition: Edition = Edition()
    # Seats whose boards the others may replay.
    open_boards: frozenset[SeatId] = frozenset()
    # The supporting parts that each seat has taken, oldest first.
    supporting: tuple[tuple[SeatId, str], ...] = ()
    post: ByPost | None = None
