"""What a seat may do now."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Args, Choice, Picks, check_all

Kind = Literal["play", "correction", "table"]


class Today(Struct, frozen=True):
    """What the fields of a form that edits hold now, when its other fields pick this `subject`."""

    subject: tuple[tuple[str, Hashable], ...]
    values: tuple[tuple[str, Hashable], ...]


def today(subject: Mapping[str, Hashable], **values: Hashable) -> Today:
    """A `Picks` takes a tuple of values, and a `Spread` a tuple of shares, as their presets do."""
    return Today(tuple(subject.items()), tuple(values.items()))


class Offer(Struct, frozen=True, cache_hash=True):
    move: str
    label: str
    fields: tuple[AnyField, ...] = ()
    # Whom or what the move concerns, as a part of its id.
    about: str = ""
    # Changes when a form drawn earlier must no longer count. Made of what this seat can see, and no more.
    when: str | int = ""
    blocked: str | None = None
    hint: str = ""
    odds: str = ""
    confirm: str = ""
    rule: int | None = None
    # Never shown to someone who plays for this seat: a bot makes the choice instead.
    secret: bool = False
    # The choice that names who receives this, or whom it is done to. A page never makes that choice for anyone.
    whom: str = ""
    # On a form that edits: today's values, for each subject that it can pick.
    edits: tuple[Today, ...] = ()
    # The class of the move, and the attributes of it that no field asks for.
    makes: type[Any] = object
    subject: tuple[tuple[str, Hashable], ...] = ()
    scope: str = ""
    # The table sets these two.
    kind: Kind = "play"
    for_seat: str = ""

    @property
    def id(self) -> str:
        own = self.move if self.about == self.when == "" else f"{self.move}:{self.about}:{self.when}"
        return f"{self.for_seat}/{self.scope}{own}" if self.for_seat else self.scope + own

    def default(self) -> Args:
        return {field.name: field.default() for field in self.fields} | self.current({})

    def current(self, given: Mapping[str, Any]) -> Args:
        """Today's values for the subject that these arguments pick. Empty unless this form edits."""
        return {name: replace(self.field(name), preset=value).default() for name, value in self._today(given)}

    def _today(self, given: Mapping[str, Any]) -> tuple[tuple[str, Hashable], ...]:
        for each in self.edits:
            if all(given.get(name, self.field(name).default()) == value for name, value in each.subject):
                return each.values
        return ()

    def opened_on_today(self) -> "Offer":
        """With the default subject's values as its presets."""
        now = dict(self._today({}))
        return replace(
            self, fields=tuple([replace(f, preset=now[f.name]) if f.name in now else f for f in self.fields])
        )

    def checked(self, given: Mapping[str, Any]) -> Args:
        """What an edit leaves out stays as it is today."""
        return check_all(self.fields, {**self.current(given), **given} if self.edits else given)

    def field(self, name: str) -> Any:
        return next(field for field in self.fields if field.name == name)

    def without_odds(self) -> "Offer":
        fields = tuple(
            replace(field, options=tuple(replace(option, odds="") for option in field.options))
            if isinstance(field, Choice | Picks)
            else field
            for field in self.fields
        )
        return replace(self, odds="", fields=fields)


def offered(offers: Iterable[Offer], *moves: str, about: str | None = None) -> tuple[Offer, ...]:
    found = [o for o in offers if o.move in moves] if moves else offers
    return tuple(found if about is None else [o for o in found if o.about == about])
