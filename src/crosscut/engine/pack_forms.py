"""A pack's types as forms, and as the sections that its entries are listed in."""

import inspect
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import NODEFAULT, UNSET, Struct
from msgspec import inspect as types
from msgspec.structs import replace

from crosscut.engine import packs
from crosscut.engine.game import AnyGame
from crosscut.engine.text import capitalised, shortened

# Keys alone. A list's entries all have their list's trail.
Trail = tuple[str, ...]
Kind = Literal["text", "id", "number", "flag", "choice", "group", "list", "row", "pairs", "kept"]

# Where the trail of a table with keys of its author's own leads on.
KEYS, VALUES = "(keys)", "(values)"


class Blank(Struct, frozen=True, omit_defaults=True):
    """One part of a form. One that is `kept` has a type that no control fits, and stays as it is."""

    kind: Kind
    trail: Trail
    key: str = ""
    label: str = ""
    help: str = ""
    default: Any = UNSET
    optional: bool = False
    # A number's bounds, or those of a text's or a list's length.
    min: float | None = None
    max: float | None = None
    decimal: bool = False
    # Each value, with its name.
    options: tuple[tuple[Any, str], ...] = ()
    # A group's or a row's parts, a list's one kind of entry, or the key and the value of pairs.
    parts: tuple["Blank", ...] = ()
    # The lists, each as keys with dots between, whose entries a text names by id.
    refers: tuple[str, ...] = ()
    # For a text that names something in the entry being written: where its values are, and their names.
    among: tuple[Trail, ...] = ()
    # For a choice among another section's entries: that section's key, and its title.
    written_in: tuple[str, str] | None = None
    suggestions: tuple[str, ...] = ()
    example: str = ""

    @property
    def lists_entries(self) -> bool:
        return self.kind == "list" and self.parts[0].kind == "group"

    @property
    def has_id(self) -> bool:
        return any(part.kind == "id" for part in self.parts)


class Section(Struct, frozen=True):
    """A list of entries, or else one form for the loose keys of a table."""

    trail: Trail
    title: str
    help: str
    form: Blank
    listed: bool = False
    most: float | None = None

    @property
    def key(self) -> str:
        return ".".join(self.trail)

    def entries(self, content: Any) -> list[Any]:
        for key in self.trail:
            content = content.get(key) or {}
        if self.listed:
            return list(content)
        return [{part.key: content[part.key] for part in self.form.parts if part.key in content}]

    def with_entries(self, content: Any, entries: list[Any], depth: int = 0) -> Any:
        if depth < len(self.trail):
            key = self.trail[depth]
            return content | {key: self.with_entries(content.get(key) or {}, entries, depth + 1)}
        if self.listed:
            return entries
        own = {part.key for part in self.form.parts}
        return {key: value for key, value in content.items() if key not in own} | entries[0]

    def name(self, entry: Any) -> str:
        return name_of(entry) if self.listed else self.title


def in_words(key: object) -> str:
    return capitalised(re.sub(r"[_-]+", " ", key)) if isinstance(key, str) else str(key)


def name_of(entry: Any) -> str:
    """What people know an entry by."""
    texts = [entry.get("name"), entry.get("title"), *(value for key, value in entry.items() if key != "id")]
    if text := next((text for text in texts if text and isinstance(text, str)), ""):
        return shortened(text, 80)
    rows = (each if isinstance(each, list) else [each] for key, each in entry.items() if key != "id")
    words = (", ".join(in_words(item) for item in row[:10] if not isinstance(item, dict | list)) for row in rows)
    return shortened(" · ".join(filter(None, words)), 80) or "Unnamed"


def _default(field: types.Field) -> Any:
    value = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return UNSET if value is NODEFAULT or value is UNSET else msgspec.json.decode(msgspec.json.encode(value))


def _part(field: types.Field, trail: Trail, within: tuple[type, ...]) -> Blank:
    key = field.encode_name
    blank = _blank(field.type, (*trail, key), within)
    kind = "id" if key == "id" and blank.kind == "text" else blank.kind
    return replace(blank, kind=kind, key=key, label=blank.label or in_words(key), default=_default(field))


def _blank(shape: types.Type, trail: Trail, within: tuple[type, ...]) -> Blank:
    match shape:
        case types.Metadata():
            blank, said = _blank(shape.type, trail, within), shape.extra_json_schema or {}
            if refers := (extra := shape.extra or {}).get("refers"):
                lists = (refers,) if isinstance(refers, str) else tuple(refers)
                blank = _referring(blank, lists, tuple(extra.get("also", ())))
            return replace(blank, label=said.get("title", blank.label), help=said.get("description", blank.help))
        case types.UnionType(types=(inner, types.NoneType()) | (types.NoneType(), inner)):
            return replace(_blank(inner, trail, within), optional=True)
        case types.StrType():
            return Blank("text", trail, min=shape.min_length, max=shape.max_length)
        case types.IntType():
            low = shape.ge if shape.gt is None else shape.gt + 1
            return Blank("number", trail, min=low, max=shape.le if shape.lt is None else shape.lt - 1)
        case types.FloatType():
            return Blank("number", trail, min=shape.ge, max=shape.le, decimal=True)
        case types.BoolType():
            return Blank("flag", trail)
        case types.LiteralType():
            return Blank("choice", trail, options=tuple((value, in_words(value)) for value in shape.values))
        case types.EnumType():
            return Blank("choice", trail, options=tuple((e.value, in_words(e.name.lower())) for e in shape.cls))
        case types.StructType(array_like=False) | types.DataclassType() | types.TypedDictType() if (
            shape.cls not in within
        ):
            parts = tuple(_part(field, trail, (*within, shape.cls)) for field in shape.fields)
            # A docstring that quotes code is for programmers.
            about = inspect.cleandoc(vars(shape.cls).get("__doc__") or "")
            plain = isinstance(shape, types.StructType) and "`" not in about
            return Blank("group", trail, help=about if plain else "", parts=parts)
        case types.CollectionType():
            entry = _blank(shape.item_type, trail, within)
            if entry.kind != "kept":
                return Blank("list", trail, help=entry.help, min=shape.min_length, max=shape.max_length, parts=(entry,))
        case types.TupleType():
            return Blank("row", trail, parts=tuple(_blank(each, trail, within) for each in shape.item_types))
        case types.DictType():
            parts = _blank(shape.key_type, (*trail, KEYS), within), _blank(shape.value_type, (*trail, VALUES), within)
            return Blank("pairs", trail, min=shape.min_length, max=shape.max_length, parts=parts)
    return Blank("kept", trail)


def _referring(blank: Blank, lists: tuple[str, ...], also: tuple[tuple[str, str], ...]) -> Blank:
    if blank.kind == "text":
        return replace(blank, refers=lists, options=also)
    # Of pairs, it is the keys that refer.
    referring = blank.parts[:1] if blank.kind == "pairs" else blank.parts
    parts = tuple(_referring(part, lists, also) for part in referring)
    return replace(blank, parts=parts + blank.parts[len(parts) :])


@cache
def whole(game: AnyGame) -> Blank:
    return _blank(types.type_info(game.pack_type), (), ())


def content_of(game: AnyGame, pack: Any) -> Any:
    """As plain lists and dictionaries, with every section present, even one that is stored as its default."""

    def filled(group: Blank, table: Any) -> Any:
        for part in group.parts:
            if part.key not in table and part.default is not UNSET:
                table[part.key] = deepcopy(part.default)
            if part.kind == "group" and table.get(part.key) is not None:
                filled(part, table[part.key])
        return table

    return filled(whole(game), packs.content_of(pack))


def every(blank: Blank) -> Iterator[Blank]:
    yield blank
    for part in blank.parts:
        yield from every(part)


def sections(group: Blank) -> Iterator[Section]:
    """A pack's lists of entries stand alone, as do its tables and the lists of entries in those."""
    apart = [p for p in group.parts if p.lists_entries or (p.kind == "group" and not (p.optional or group.trail))]
    loose = tuple(part for part in group.parts if part not in apart)
    own = Section(group.trail, group.label or "General", group.help if group.trail else "", replace(group, parts=loose))
    shown = any(part.kind not in ("kept", "id") for part in loose)
    if shown and group.trail:
        yield own
    for part in apart:
        if part.lists_entries:
            yield Section(part.trail, part.label, part.help, part.parts[0], True, part.max)
        else:
            yield from sections(part)
    if shown and not group.trail:
        yield own


def found_at(content: Any, trail: Trail) -> Iterator[Any]:
    """Every value that the trail leads to."""
    if isinstance(content, list):
        for each in content:
            yield from found_at(each, trail)
    elif not trail:
        yield content
    elif isinstance(content, dict):
        inner = list(content) if trail[0] == KEYS else list(content.values()) if trail[0] == VALUES else None
        yield from found_at(content.get(trail[0], []) if inner is None else inner, trail[1:])
