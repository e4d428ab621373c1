"""The group's own rules, which stand above the game's on the Rules tab. People keep them, not the table."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState

_TEXT = Text("text", "House rules", optional=True, long=True, help="Everyone sees them. Markdown lists work.")


class SetHouseRules(TableMove, tag="set_house_rules"):
    text: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting or at.seat == at.seats.gm:
            yield cls.offer("Save the house rules", _TEXT, edits=(today({}, text=at.table.state.house_rules),))

    def decide(self, draft: Draft) -> None:
        draft.emit(HouseRulesSet(draft.seat, self.text))


class HouseRulesSet(TableEvent, frozen=True, tag="table.house-rules.1"):
    seat: SeatId
    text: Words

    def apply(self, state: TableState) -> TableState:
        """Erasing a change brings back the rules that it replaced."""
        return state if self.text == ERASED else replace(state, house_rules=self.text)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        name = seats.name(self.seat)
        yield Line(f"{name} {'sets the house rules:' if self.text else 'drops the house rules.'}", "note", self.text)
