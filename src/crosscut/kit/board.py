"""A board for any small game, drawn from its state: what is shared, your move, and a sheet for each seat."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct, structs

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import capitalised
from crosscut.kit.state import State, Value, values_of


class Entry(Struct, frozen=True):
    label: str
    shape: Literal["number", "text", "list", "flag"]
    # Nothing, on a blank sheet.
    shown: int | str | tuple[str, ...] | None
    most: int | None = None
    secret: bool = False


class Sheet(Struct, frozen=True):
    seat: SeatId
    name: str
    own: bool
    entries: tuple[Entry, ...]


def _in_words(state: State, value: Any) -> str:
    if isinstance(value, Struct):
        return ", ".join(
            f"{name.replace('_', ' ')} {_in_words(state, each)}" for name, each in structs.asdict(value).items()
        )
    if isinstance(value, tuple | list | frozenset | set):
        return ", ".join(_in_words(state, each) for each in value)
    # A seat's id means nothing to a reader.
    return state.seats.names.get(value, value) if isinstance(value, str) else str(value)


def _entry(state: State, value: Value, held: Any) -> Entry | None:
    secret = value.to != "all"
    if isinstance(held, bool):
        return Entry(value.label, "flag", "", secret=secret) if held else None
    if isinstance(held, int):
        return Entry(value.label, "number", held, value.most, secret)
    if held is None or held in ("", (), [], frozenset()):
        return None
    if isinstance(held, tuple | list | frozenset | set):
        items = [_in_words(state, each) for each in held]
        return Entry(value.label, "list", tuple(items if isinstance(held, Sequence) else sorted(items)), secret=secret)
    return Entry(value.label, "text", capitalised(_in_words(state, held)), secret=secret)


def _drawn(view: State, *, each_seat: bool) -> list[Value]:
    values = values_of(type(view))
    return [v for v in values if v.label and v.each_seat == each_seat and v.known_to(view.you, view.gm)]


def shared(view: State) -> tuple[Entry, ...]:
    entries = (_entry(view, value, getattr(view, value.name)) for value in _drawn(view, each_seat=False))
    return tuple(filter(None, entries))


def sheets(view: State) -> dict[SeatId, Sheet]:
    found, values = {}, _drawn(view, each_seat=True)
    for seat in sorted(view.seats.seated, key=lambda seat: seat.id != view.you):
        entries = (_entry(view, value, getattr(view, value.name).get(seat.id)) for value in values)
        if drawn := tuple(filter(None, entries)):
            found[seat.id] = Sheet(seat.id, seat.name, seat.id == view.you, drawn)
    return found


def blank_sheet(state: type[State]) -> Sheet:
    values = [value for value in values_of(state) if value.label and value.each_seat and value.to != "nobody"]
    return Sheet("", "", False, tuple(Entry(v.label, "number" if v.most else "text", None, v.most) for v in values))


def board(view: State, offers: Sequence[Offer]) -> Iterator[Region]:
    if entries := shared(view):
        yield Region("shared", "shared", entries)
    if moves := tuple([offer for offer in offers if offer.kind == "play"]):
        yield Region("desk", "desk", None, moves)
    for seat, sheet in sheets(view).items():
        yield Region(f"sheet-{seat}", "sheet", sheet)
