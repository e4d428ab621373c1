"""What a table keeps while it plays by post."""

from msgspec import Struct

from crosscut.engine.fields import Args
from crosscut.engine.seats import SeatId
from crosscut.tables.clock import Minute


class OrderLeft(Struct, frozen=True):
    """Only its own seat is told of it."""

    key: str
    args: Args
    # When it applies, and what it does, in words.
    label: str
    says: str
    once: bool = False


class ByPost(Struct, frozen=True):
    # The deadline. With 0 there is none.
    hours: int = 0
    orders: dict[SeatId, tuple[OrderLeft, ...]] = {}
    # When each wait began. A pause forgets them all.
    since: dict[SeatId, Minute] = {}
    # Those who have missed the deadline, each with the most moves that a bot may still make for them.
    late: dict[SeatId, int] = {}
    # How many deadlines have passed since anyone was seen at the table.
    missed: int = 0

    def left_by(self, seat: SeatId) -> dict[str, Args]:
        return {order.key: order.args for order in self.orders.get(seat, ())}
