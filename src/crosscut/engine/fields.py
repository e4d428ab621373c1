"""The typed blanks of a form. One field draws the control, checks the value and feeds the bots."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from crosscut import limits
from crosscut.engine.text import clean, counted, listed, shortened
from crosscut.errors import Invalid

Args = dict[str, Any]


class _Helped(Struct, frozen=True, kw_only=True):
    help: str = ""


class Field(_Helped, frozen=True, tag_field="type", omit_defaults=True):
    name: str
    label: str

    def default(self) -> Any:
        raise NotImplementedError

    def check(self, value: Any) -> Any:
        """The value in its plain form, or `Invalid`."""
        raise NotImplementedError

    def sample(self, random: Random) -> Any:
        """Any legal value."""
        raise NotImplementedError

    def parse(self, typed: Sequence[str]) -> Any:
        """The value meant by a browser form's or command line's strings, not yet checked."""
        return typed[-1] if typed else self.default()

    def _whole(self, value: Any, low: int, high: int) -> int:
        if type(value) is not int or not low <= value <= high:
            raise Invalid(f"{self.label}: give a whole number from {low:,} to {high:,}.")
        return value


def _number(typed: str) -> int | str:
    typed = typed.strip().replace("−", "-")
    return int(typed) if re.fullmatch(r"[-+]?[0-9]{1,18}", typed) else typed


class Option(Struct, frozen=True, omit_defaults=True):
    value: str | int
    label: str
    hint: str = ""
    odds: str = ""


def _one_of(field: Field, options: Sequence[Option], value: Any) -> str | int:
    for option in options:
        if option.value == value and type(value) is type(option.value):
            return option.value
    raise Invalid(f"{field.label}: choose {shortened(listed((o.value for o in options), 'or'), 200)}.")


def _named(options: Sequence[Option], typed: str) -> str | int:
    return next((option.value for option in options if str(option.value) == typed), typed)


class Choice(Field, frozen=True, tag="choice"):
    """Exactly one option: the preset, or else the first, by default."""

    options: tuple[Option, ...]
    preset: str | int | None = None

    def default(self) -> str | int:
        return self.options[0].value if self.preset is None else self.preset

    def check(self, value: Any) -> str | int:
        return _one_of(self, self.options, value)

    def sample(self, random: Random) -> str | int:
        return random.choice(self.options).value

    def parse(self, typed: Sequence[str]) -> Any:
        return _named(self.options, typed[-1]) if typed else self.default()


class Picks(Field, frozen=True, tag="picks"):
    """A list of different options."""

    options: tuple[Option, ...]
    min: int
    max: int
    preset: tuple[str | int, ...] | None = None

    def default(self) -> list[str | int]:
        return [o.value for o in self.options[: self.min]] if self.preset is None else list(self.preset)

    def check(self, value: Any) -> list[str | int]:
        if not isinstance(value, list | tuple) or not self.min <= len(value) <= self.max:
            span = self.min if self.min == self.max else f"{self.min} to {self.max}"
            raise Invalid(f"{self.label}: pick {span}.")
        picked = [_one_of(self, self.options, each) for each in value]
        if len(set(picked)) < len(picked):
            raise Invalid(f"{self.label}: pick each only once.")
        return picked

    def sample(self, random: Random) -> list[str | int]:
        count = random.randint(self.min, min(self.max, len(self.options)))
        return [option.value for option in random.sample(self.options, count)]

    def parse(self, typed: Sequence[str]) -> Any:
        return [_named(self.options, each) for each in typed]


class Number(Field, frozen=True, tag="number"):
    """A whole number. An optional one may be null, and is by default unless it has a preset."""

    min: int
    max: int
    preset: int | None = None
    optional: bool = False

    def default(self) -> int | None:
        return self.min if self.preset is None and not self.optional else self.preset

    def check(self, value: Any) -> int | None:
        return None if value is None and self.optional else self._whole(value, self.min, self.max)

    def sample(self, random: Random) -> int:
        return random.randint(self.min, self.max)

    def parse(self, typed: Sequence[str]) -> Any:
        if not typed:
            return self.default()
        return None if typed[-1].strip().lower() in ("", "none") else _number(typed[-1])


class Flag(Field, frozen=True, tag="flag"):
    preset: bool = False

    def default(self) -> bool:
        return self.preset

    def check(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Invalid(f"{self.label}: give true or false.")
        return value

    def sample(self, random: Random) -> bool:
        return random.random() < 0.5

    def parse(self, typed: Sequence[str]) -> Any:
        word = typed[-1].lower() if typed else "false"
        if word in ("true", "yes", "on", "1"):
            return True
        return False if word in ("false", "no", "off", "0") else word


class Text(Field, frozen=True, tag="text"):
    """One line, such as a name; or, when `long`, a passage."""

    preset: str = ""
    optional: bool = False
    long: bool = False
    placeholder: str = ""
    max: int | None = None

    @property
    def limit(self) -> int:
        return self.max or (limits.TEXT if self.long else limits.NAME)

    def default(self) -> str:
        return self.preset

    def check(self, value: Any) -> str:
        return clean(value, self.label, self.limit, lines=self.long, required=not self.optional)

    def sample(self, random: Random) -> str:
        return self.preset if self.preset or self.optional else self.label[: self.limit]


class Part(Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    max: int
    hint: str = ""


class Spread(Field, frozen=True, tag="spread"):
    """Points shared among parts, as an object from each part's name to its share."""

    parts: tuple[Part, ...]
    min: int
    max: int
    preset: tuple[int, ...] | None = None
    advised: int | None = None
    warning: str = ""

    def default(self) -> dict[str, int]:
        if self.preset is not None:
            return {part.name: share for part, share in zip(self.parts, self.preset, strict=True)}
        shares, left = {}, self.min
        for part in self.parts:
            shares[part.name] = min(part.max, left)
            left -= shares[part.name]
        return shares

    def check(self, value: Any) -> dict[str, int]:
        shares = {part.name: 0 for part in self.parts}
        if not isinstance(value, Mapping) or not value.keys() <= shares.keys():
            raise Invalid(f"{self.label}: give a number for each of {listed(shares)}.")
        for part in self.parts:
            share = value.get(part.name, 0)
            if type(share) is not int or not 0 <= share <= part.max:
                raise Invalid(f"{part.label}: give a whole number from 0 to {part.max}.")
            shares[part.name] = share
        if not self.min <= sum(shares.values()) <= self.max:
            span = f"exactly {self.min}" if self.min == self.max else f"{self.min} to {self.max}"
            raise Invalid(f"{self.label}: the total must be {span}.")
        return shares

    def sample(self, random: Random) -> dict[str, int]:
        room, shares = [], {}
        for part in self.parts:
            room += [part.name] * part.max
            shares[part.name] = 0
        for name in random.sample(room, random.randint(self.min, min(self.max, len(room)))):
            shares[name] += 1
        return shares

    def parse(self, typed: Sequence[str]) -> Any:
        return {part.name: _number(each or "0") for part, each in zip(self.parts, typed, strict=False)}


class Faces(Field, frozen=True, tag="faces"):
    """A list of what real dice showed."""

    count: int
    sides: int

    def default(self) -> list[int]:
        return [1] * self.count

    def check(self, value: Any) -> list[int]:
        if not isinstance(value, list | tuple) or len(value) != self.count:
            raise Invalid(f"{self.label}: give {counted(self.count, 'face')}.")
        return [self._whole(face, 1, self.sides) for face in value]

    def sample(self, random: Random) -> list[int]:
        return [random.randint(1, self.sides) for _ in range(self.count)]

    def parse(self, typed: Sequence[str]) -> Any:
        faces = [_number(face) for each in typed for face in each.replace(",", " ").split()]
        # Most ten-sided dice print 0 for ten.
        return [10 if face == 0 and self.sides == 10 else face for face in faces]


AnyField = Choice | Picks | Number | Flag | Text | Spread | Faces


def check_all(fields: Sequence[Field], given: Mapping[str, Any]) -> Args:
    """Every field's checked value. One that is left out takes its default."""
    args = {}
    for field in fields:
        name = field.name
        args[name] = field.check(given[name] if name in given else field.default())
    for name in given:
        if name not in args:
            known = f"Use {listed(args, 'or')}." if args else "Nothing needs filling in."
            raise Invalid(f"There is no “{shortened(str(name), 40)}” here. {known}")
    return args
