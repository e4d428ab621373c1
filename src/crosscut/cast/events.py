"""Changes of control, and their journal lines."""

import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from crosscut.cast.state import CastState, Sheet
from crosscut.engine.events import Event, events_in
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed

C = TypeVar("C", bound=CastState)


def _changed(state: C, **changes: object) -> C:
    return replace(state, cast=replace(state.cast, **changes))


class CastEvent(Event, frozen=True):
    pass


class SheetsDealt(CastEvent, frozen=True, tag="cast.dealt.1"):
    """Sheets that are new or have changed hands, and characters who are no longer in the cast."""

    sheets: tuple[Sheet, ...]
    removed: tuple[str, ...] = ()

    def apply(self, state: C) -> C:
        sheets = {sheet.character: sheet for sheet in (*state.cast.sheets, *self.sheets)}
        return _changed(state, sheets=tuple(sheet for id, sheet in sheets.items() if id not in self.removed))


class SheetHeld(CastEvent, frozen=True, tag="cast.held.1"):
    character: str
    holder: SeatId | None

    def apply(self, state: C) -> C:
        sheets = (replace(s, holder=self.holder) if s.character == self.character else s for s in state.cast.sheets)
        return _changed(state, sheets=tuple(sheets))


class TokenPassed(CastEvent, frozen=True, tag="cast.token.1"):
    to: SeatId | None

    def apply(self, state: C) -> C:
        return _changed(state, token=self.to)


class Acted(CastEvent, frozen=True, tag="cast.acted.1"):
    seat: SeatId

    def apply(self, state: C) -> C:
        return _changed(state, last_to_act=self.seat)


EVENTS = events_in(sys.modules[__name__])


def narrate(state: CastState, event: CastEvent, name: Callable[[str], str]) -> Iterator[Line]:
    """`name` gives a character's name from its id."""
    seats = state.seats
    match event:
        case SheetsDealt():
            for owner in dict.fromkeys(sheet.owner for sheet in event.sheets if not sheet.benched):
                names = listed(name(s.character) for s in event.sheets if s.owner == owner and not s.benched)
                yield Line(f"{seats.name(owner)} plays {names}." if owner else f"Into the pool: {names}.", "note")
        case SheetHeld(holder=str(holder)):
            yield Line(f"{seats.name(holder)} picks up {name(event.character)}.", "note")
        case TokenPassed(to=str(to)):
            yield Line(f"{seats.name(to)} has the token.", "note")
