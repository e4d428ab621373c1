"""A small game's state, whose annotations say how each value is shown, and to whom."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct, structs

from crosscut.engine.seats import GameState, SeatId
from crosscut.engine.text import capitalised
from crosscut.errors import Invalid

Audience = Literal["all", "owner", "gm", "nobody"]


@dataclass(frozen=True)
class Shown:
    """How a value is drawn, and who may know it. With an empty label it is known, but not drawn."""

    label: str | None = None
    # The length of its track, for a number that has one.
    most: int | None = None
    to: Audience = "all"


class State(GameState, frozen=True):
    """A `dict` holds a value for each seat. A view is the same state, with what is secret from `you` left out."""

    you: SeatId | None = None

    @property
    def players(self) -> list[SeatId]:
        """Those who are present, in order, without the GM."""
        return [seat.id for seat in self.seats.players if seat.present]

    @property
    def gm(self) -> SeatId | None:
        return self.seats.gm

    def name_of(self, seat: SeatId) -> str:
        return self.seats.name(seat)

    def as_known_to(self, viewer: SeatId | None) -> Self:
        known: dict[str, Any] = {}
        for value in values_of(type(self)):
            if value.to == "owner":
                own = getattr(self, value.name)
                known[value.name] = {viewer: own[viewer]} if viewer in own else {}
            elif not value.known_to(viewer, self.gm):
                known[value.name] = value.start
        return structs.replace(self, **known) if known else self


class Value(Struct, frozen=True):
    """One of a state's own fields."""

    name: str
    label: str
    most: int | None
    to: Audience
    start: Any
    each_seat: bool
    # Its type, or for each seat the type of one seat's.
    kind: Any

    def known_to(self, viewer: SeatId | None, gm: SeatId | None) -> bool:
        return self.to in ("all", "owner") or (self.to == "gm" and viewer is not None and viewer == gm)


def _values(state: type[State]) -> Iterator[Value]:
    hints = get_type_hints(state, include_extras=True)
    for field in structs.fields(state):
        if field.name in State.__struct_fields__:
            continue
        if hasattr(State, field.name):
            raise Invalid(f"{state.__name__}.{field.name} needs another name, as every state has one of its own.")
        kind, *notes = get_args(hint) if get_origin(hint := hints[field.name]) is Annotated else (hint,)
        shown = next((note for note in notes if isinstance(note, Shown)), Shown())
        each_seat = get_origin(kind) is dict
        start = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if start is NODEFAULT:
            raise Invalid(f"{state.__name__}.{field.name} needs a value to start at.")
        if shown.to not in get_args(Audience) or (shown.to == "owner" and not each_seat):
            raise Invalid(f"{state.__name__}.{field.name} can be shown to all, gm, nobody or, if a dict, owner.")
        label = capitalised(field.name.replace("_", " ")) if shown.label is None else shown.label
        yield Value(field.name, label, shown.most, shown.to, start, each_seat, get_args(kind)[1] if each_seat else kind)


@cache
def values_of(state: type[State]) -> tuple[Value, ...]:
    return tuple(_values(state))


def numbers_of(state: type[State]) -> list[Value]:
    """Those that everyone sees on the board."""
    return [value for value in values_of(state) if value.kind is int and value.label and value.to == "all"]
