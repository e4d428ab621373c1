"""A commit in the making."""

from typing import Any

from msgspec import Struct

from crosscut.dice.sources import Dice
from crosscut.engine.events import Event
from crosscut.engine.fields import Args
from crosscut.engine.game import AnyGame
from crosscut.engine.seats import GameState, SeatId, Seats
from crosscut.engine.step import Step
from crosscut.tables.channels import ChannelDraft
from crosscut.tables.clock import Minute
from crosscut.tables.events import Commit, OptionsChanged, Prepared, Retracted, TableEvent
from crosscut.tables.preparation import Repacked
from crosscut.tables.state import TableState
from crosscut.tables.table import Table

SCREEN = "screen"
INVITE = "invite"


class Rewording(Struct, frozen=True):
    """Replace `old`, quoted by the line at `place` in commit `seq`, with `new`. With no `old`, all the author's."""

    author: SeatId | None
    new: str
    old: str | None = None
    seq: int = 0
    place: int = 0
    # With a card's or a list's id: all the words in that, whoever wrote them.
    kept: str = ""


class Draft:
    def __init__(self, table: Table, seat: SeatId, dice: Dice, quiet: frozenset[SeatId] = frozenset()) -> None:
        self.table = table
        self.game: AnyGame = table.game
        self.seat = seat
        self.dice = dice
        # Seats whose devices have not been heard from lately.
        self.quiet = quiet
        self.state: TableState = table.state
        self.match: GameState = table.match
        self.events: list[Event] = []
        self.owner: SeatId | None = None
        self.rolled = False
        self.move: str | None = None
        self.anonymous = False
        self.at: Minute | None = None
        # Whether the server makes it, with nobody asking.
        self.unprompted = False
        # The id of the offer being taken, and its arguments, for a vote to hold.
        self.making: tuple[str, Args] = "", {}
        # Set while a move is made on the strength of a vote.
        self.carried = False
        # What the store must do besides appending.
        self.revokes: list[str] = []
        self.rewording: Rewording | None = None
        self.deletes = False
        self.channels = ChannelDraft()
        # Pictures newly put on a card, which must be ones that this seat sent.
        self.pictures: list[str] = []

    @property
    def seats(self) -> Seats:
        return self.match.seats

    def emit(self, event: Event) -> None:
        if isinstance(event, Retracted):
            self.match = self.table.history.without(event.seq)[1]
        elif type(event) is Prepared or type(event) is OptionsChanged:
            self.match = Repacked(self.game, self.table.preparation.after(event)).apply(self.match)
        elif isinstance(event, TableEvent):
            self.state = event.apply(self.state)
        else:
            self.match = event.apply(self.match)
        self.events.append(event)

    def take(self, step: Step[Any]) -> None:
        """Adopts what the game decided."""
        self.match = step.state
        self.events += step.events
        self.rolled |= step.rolled

    def commit(self, move_id: str | None) -> Commit[Event]:
        if self.anonymous:
            return Commit(self.table.length, tuple(self.events))
        made = self.seat, move_id, self.owner, self.rolled, self.move, self.at
        return Commit(self.table.length, tuple(self.events), *made)


def gm_in_person(seats: Seats) -> SeatId | None:
    return seats.gm if seats.gm and seats[seats.gm].in_person else None
