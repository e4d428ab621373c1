"""Rule 16: the team sheet's equipment, stashes, loans and debts, which anyone may keep."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.names import check_visible, told_apart
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.pack import Item, ItemKind
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import View

MOST_ITEMS = 60

_UNDER = {"equipment": "Equipment", "stash": "Stash", "loan": "Lent out", "borrowing": "Borrowed"}


class AddItem(Move, tag="add_item"):
    rule = 16
    kind: ItemKind
    name: str
    amount: int

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.taking_part and len(view.team.items) < MOST_ITEMS:
            under = Choice("kind", "Under", tuple(Option(*each) for each in _UNDER.items()))
            yield cls.offer("Add to the sheet", under, Text("name", "What"), Number("amount", "How many", 1, 10**6))

    def decide(self, step: Step[State]) -> None:
        check_visible(self.name)
        step.emit(ItemWritten(step.state.team.items_ever, Item(self.kind, self.name, self.amount), step.seat))


class ChangeItem(Move, tag="change_item"):
    rule = 16
    item: int
    amount: int

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.taking_part and (items := view.team.items):
            named = zip(items, told_apart(item.name for _, item in items), strict=True)
            options = tuple(Option(n, name, f"{_UNDER[item.kind]} · {item.amount:,}") for (n, item), name in named)
            amount = Number("amount", "How many now", 0, 10**6, help="0 strikes it off.")
            edits = tuple(today({"item": n}, amount=item.amount) for n, item in items)
            yield cls.offer("Spend, repay or strike off", Choice("item", "Which", options), amount, edits=edits)

    def decide(self, step: Step[State]) -> None:
        was = dict(step.state.team.items)[self.item]
        if self.amount:
            step.emit(ItemWritten(self.item, replace(was, amount=self.amount), step.seat, was.amount))
        else:
            step.emit(ItemStruck(self.item, was, step.seat))


class ItemEvent(GameEvent, frozen=True):
    number: int
    item: Item
    seat: SeatId

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({"items"})


class ItemWritten(ItemEvent, frozen=True, tag="item-written.1"):
    before: int = 0

    def apply(self, state: State) -> State:
        items = dict(state.team.items) | {self.number: self.item}
        return state.with_team(items=tuple(items.items()), items_ever=max(state.team.items_ever, self.number + 1))

    def lines(self, state: State) -> Iterator[Line]:
        item, name = self.item, state.seats.name(self.seat)
        amount = f"{self.before:,} to {item.amount:,}" if self.before else f"{item.amount:,}"
        yield Line(f"{name} writes under {_UNDER[item.kind]}: {item.name}, {amount}.", rule=16)


class ItemStruck(ItemEvent, frozen=True, tag="item-struck.1"):
    def apply(self, state: State) -> State:
        return state.with_team(items=tuple(entry for entry in state.team.items if entry[0] != self.number))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.seats.name(self.seat)} strikes {self.item.name} off the team sheet.", rule=16)
