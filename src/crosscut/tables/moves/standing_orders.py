"""Leaving and withdrawing standing orders. A game says which there are, so these are offered from its view."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Args, Choice, Flag, Picks, Spread
from crosscut.engine.game import AnyGame
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.text import listed, mid_sentence
from crosscut.errors import Invalid, Refused
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import TableMove
from crosscut.tables.moves.by_post import changed
from crosscut.tables.post_state import OrderLeft
from crosscut.tables.state import TableState

ORDERS_EACH = 50
# No field can have this name, as a form's names hold no space.
_KEY = "standing order"


def _in_words(field: AnyField, value: Any) -> str:
    if isinstance(field, Choice | Picks):
        picked = value if isinstance(value, list) else [value]
        said = listed(option.label for option in field.options if option.value in picked) or "none"
    elif isinstance(field, Spread):
        said = listed(f"{part.label} {value[part.name]}" for part in field.parts)
    else:
        said = ("yes" if value else "no") if isinstance(field, Flag) else str(value)
    return said if field.name == "way" else f"{field.label.rstrip('?')}: {said}"


def _with(state: TableState, seat: SeatId, orders: list[OrderLeft]) -> TableState:
    return changed(state, orders=state.post.orders | {seat: tuple(orders)}) if state.post else state


def _others(state: TableState, seat: SeatId, key: str) -> list[OrderLeft]:
    return [each for each in (state.post.orders.get(seat, ()) if state.post else ()) if each.key != key]


class OrderMove(TableMove):
    key: str
    args: Args

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"key": values.pop(_KEY), "args": values}


class LeaveOrder(OrderMove, tag="leave_order"):
    @classmethod
    def for_order(cls, order: StandingOrder, left: Args | None) -> Offer:
        offer = cls.offer(order.label, *order.fields, about={_KEY: order.key}, secret=True, whom=order.whom)
        try:
            held = offer.checked(left) if left else {}
        except Invalid:
            held = {}
        presets = {
            n: tuple(v.values() if isinstance(v, dict) else v) if isinstance(v, dict | list) else v
            for n, v in held.items()
        }
        return replace(offer, edits=(today({}, **presets),)).opened_on_today() if presets else offer

    def decide(self, draft: Draft) -> None:
        if len(_others(draft.state, draft.seat, self.key)) >= ORDERS_EACH:
            raise Refused(f"The limit is {ORDERS_EACH} standing orders each. Withdraw one first.")
        orders = draft.game.standing_orders(draft.game.view(draft.match, draft.seat))
        order = next(each for each in orders if each.key == self.key)
        says = "; ".join(_in_words(field, self.args[field.name]) for field in order.fields)
        draft.emit(OrderGiven(draft.seat, OrderLeft(self.key, self.args, order.label, says, order.once)))


class WithdrawOrder(OrderMove, tag="withdraw_order"):
    def decide(self, draft: Draft) -> None:
        assert draft.state.post
        label = next(each.label for each in draft.state.post.orders[draft.seat] if each.key == self.key)
        draft.emit(OrderWithdrawn(draft.seat, self.key, label))


def offers(game: AnyGame, view: Any, left: tuple[OrderLeft, ...]) -> tuple[Offer, ...]:
    orders, held = {each.key: each for each in game.standing_orders(view)}, {each.key: each.args for each in left}
    found = [LeaveOrder.for_order(order, held.get(key)) for key, order in orders.items()]
    for each in left:
        if each.key in orders or not each.once:
            hint = f"{each.label}: {each.says}" if each.says else each.label
            found.append(WithdrawOrder.offer("Ask me again", about={_KEY: each.key}, hint=hint, secret=True))
    return tuple([replace(offer, kind="table") for offer in found])


class OrderEvent(TableEvent, frozen=True):
    in_play: ClassVar[bool] = True

    seat: SeatId


class OrderGiven(OrderEvent, frozen=True, tag="table.order-given.1"):
    order: OrderLeft

    def apply(self, state: TableState) -> TableState:
        kept = [each for each in _others(state, self.seat, self.order.key) if not (each.once and self.order.once)]
        return _with(state, self.seat, [*kept, self.order])

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text = " ".join(
            filter(None, (f"You leave an order. {self.order.label}.", self.order.says and f"{self.order.says}."))
        )
        yield Line(text, "private", only=only(self.seat))


class OrderWithdrawn(OrderEvent, frozen=True, tag="table.order-withdrawn.1"):
    key: str
    label: str

    def apply(self, state: TableState) -> TableState:
        return _with(state, self.seat, _others(state, self.seat, self.key))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"You withdraw an order: {mid_sentence(self.label)}.", "private", only=only(self.seat))


class OrderFollowed(OrderEvent, frozen=True, tag="table.order-followed.1"):
    # The move is a secret one, so the rest of the table hears nothing.
    secret: bool = False

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        if self.secret:
            yield Line("Your choice was made as you had ordered.", "private", only=only(self.seat))
        else:
            yield Line(f"By {seats.name(self.seat)}’s standing order:", "note")
