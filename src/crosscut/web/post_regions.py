"""The regions of a table that plays by post: deadlines above the board, and standing orders below it."""

from collections.abc import Iterator, Sequence

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed, shortened
from crosscut.tables import deadlines, menu
from crosscut.tables.moves.by_post import span
from crosscut.tables.moves.standing_orders import LeaveOrder, WithdrawOrder
from crosscut.tables.table import Table

Placed = tuple[str, Region]


def _region(key: str, piece: object, offers: Sequence[Offer] = ()) -> Placed:
    return "table", Region(key, key, piece, tuple(offers), "post.html")


def due(table: Table, viewer: SeatId | None) -> Iterator[Placed]:
    """One's own deadline, or else the next."""
    post = table.state.post
    if not (post and post.hours and table.match.started) or table.match.over or table.state.pause:
        return
    if running := deadlines.deadlines(table):
        minute = running.get(viewer or "") or min(running.values())
        names = listed(shortened(table.seats.name(seat), 24) for seat, at in running.items() if at == minute)
        yield _region("due", ("you" if viewer in running else names, minute, ""))
    elif post.missed >= deadlines.MOST_MISSED or table.attendance.resumed:
        yield _region("due", ("", 0, span(post.hours)))


def orders(table: Table, seat: SeatId, offers: Sequence[Offer]) -> tuple[list[Placed], list[Placed]]:
    """What goes among the notices, and what goes under the board."""
    assert table.state.post
    view, left = menu.view(table, seat), {each.key: each for each in table.state.post.orders.get(seat, ())}
    once = {order.key for order in table.game.standing_orders(view) if order.once}
    early = [offer for offer in offers if offer.about in once]
    habits = [offer for offer in offers if offer.about not in once]
    open_to_it = {offer.about for offer in LeaveOrder.among(habits)}
    says = tuple((o.about, left[o.about].says) for o in WithdrawOrder.among(habits) if o.about in open_to_it)
    below = [_region("orders", says, habits)] if habits else []
    # An early choice is for someone who has done all that they can do now.
    if early and all(each.seat != seat for each in menu.waiting(table)):
        return [_region("early", early[0].about in left, early)], below
    return [], below
