"""The table's own moves are moves like a game's. They see a seat at a table, and decide on a draft commit."""

from collections.abc import Iterable

from msgspec import Struct

from crosscut.engine.fields import Choice, Option
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Seat, SeatId, Seats
from crosscut.tables.table import Setting


class TableMove(Move):
    """Nearly all are `asides`."""

    @classmethod
    def unlisted(cls, at: "Place", about: str) -> Offer | None:
        """For a move with too many offers to list, such as one for each card: the offer about this one."""
        return None

    @classmethod
    def id_for(cls, about: str) -> str:
        return cls.offer("", about={"": about}).id


class Place(Struct, frozen=True):
    """The view that a table's move is offered from."""

    table: Setting
    seat: SeatId

    @property
    def seats(self) -> Seats:
        return self.table.seats

    @property
    def hosting(self) -> bool:
        return self.seat == self.table.state.host

    @property
    def away(self) -> bool:
        return self.seats[self.seat].away

    @property
    def people(self) -> list[Seat]:
        """The others who are seated, and are not bots."""
        return [each for each in self.seats.seated if not each.bot and each.id != self.seat]

    @property
    def heirs(self) -> list[Seat]:
        """Those who could take the GM's chair."""
        return [each for each in self.seats.players if each.present and self.table.game.has_gm]


def seat_options(seats: Iterable[Seat]) -> tuple[Option, ...]:
    return tuple(Option(seat.id, seat.name, "bot" if seat.bot else "") for seat in seats)


def seat_choice(label: str, seats: Iterable[Seat], preset: SeatId | None = None) -> Choice:
    return Choice("seat", label, seat_options(seats), preset)
