"""Changes of control, and their journal lines."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from crosscut.cast.state import CastState, Sheet
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed

C = TypeVar("C", bound=CastState)


def _changed(state: C, **changes: object) -> C:
    return replace(state, cast=replace(state.cast, **changes))


class CastEvent(GameEvent, frozen=True):
    def touches(self, state: CastState) -> frozenset[str]:
        return state.touched_by_staffing()


class SheetsDealt(CastEvent, frozen=True, tag="cast.dealt.1"):
    """Sheets that are new or have changed hands, and characters who are no longer in the cast."""

    sheets: tuple[Sheet, ...]
    removed: tuple[str, ...] = ()

    def apply(self, state: C) -> C:
        sheets = {sheet.character: sheet for sheet in (*state.cast.sheets, *self.sheets)}
        return _changed(state, sheets=tuple(sheet for id, sheet in sheets.items() if id not in self.removed))

    def lines(self, state: CastState) -> Iterator[Line]:
        playing = [sheet for sheet in self.sheets if not sheet.benched]
        for owner in dict.fromkeys(sheet.owner for sheet in playing):
            names = listed(state.name_of(sheet.character) for sheet in playing if sheet.owner == owner)
            yield Line(f"{state.seats.name(owner)} plays {names}." if owner else f"Into the pool: {names}.", "note")


class SheetHeld(CastEvent, frozen=True, tag="cast.held.1"):
    character: str
    holder: SeatId | None

    def apply(self, state: C) -> C:
        sheets = (replace(s, holder=self.holder) if s.character == self.character else s for s in state.cast.sheets)
        return _changed(state, sheets=tuple(sheets))

    def lines(self, state: CastState) -> Iterator[Line]:
        if self.holder:
            yield Line(f"{state.seats.name(self.holder)} picks up {state.name_of(self.character)}.", "note")


class TokenPassed(CastEvent, frozen=True, tag="cast.token.1"):
    to: SeatId | None

    def apply(self, state: C) -> C:
        return _changed(state, token=self.to)

    def lines(self, state: CastState) -> Iterator[Line]:
        if self.to:
            yield Line(f"{state.seats.name(self.to)} has the token.", "note")


class Acted(CastEvent, frozen=True, tag="cast.acted.1"):
    seat: SeatId

    def apply(self, state: C) -> C:
        return _changed(state, last_to_act=self.seat)
