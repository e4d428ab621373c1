"""The file's types as the forms that edit it. A key that the format gains gets a form with no change here."""

import inspect
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec import inspect as types
from msgspec.structs import replace

from crosscut.engine.pack_forms import in_words
from crosscut.games.homebrew.pack import Pack
from crosscut.web.workshop import form_words as words

# A "rule" is an expression, "prose" has expressions in braces, and "named" is a table whose keys are its author's.
Kind = Literal["text", "prose", "rule", "number", "flag", "choice", "group", "list", "named", "either"]


class Shape(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    key: str = ""
    label: str = ""
    help: str = ""
    default: Any = None
    required: bool = False
    # Shown even when the file leaves it out.
    usual: bool = False
    long: bool = False
    # What a rule may be besides text: "number" and "flag".
    bare: tuple[str, ...] = ()
    options: tuple[tuple[Any, str], ...] = ()
    # The tables whose keys are its likely values, or for a named table, its likely keys.
    among: tuple[str, ...] = ()
    # A group's keys, the one kind of entry of a list or a named table, or each side of an either.
    parts: tuple["Shape", ...] = ()
    # For a list or a named table: what one entry is called, and what a new one holds.
    noun: str = ""
    fresh: Any = None


def _field(owner: type, field: types.Field) -> Shape:
    key, names = field.encode_name, (f"{owner.__name__}.{field.encode_name}", field.encode_name)
    shape = _shape(field.type, names)
    default = None if field.default is NODEFAULT else msgspec.to_builtins(field.default)
    return replace(
        shape,
        key=key,
        label=words.of(words.LABELS, names) or shape.label or in_words(key),
        help=words.of(words.HELP, names) or shape.help,
        default=default,
        required=field.required,
        usual=key in words.USUAL.get(owner.__name__, ()),
    )


def _union(sides: list[Shape]) -> Shape:
    simple = [side for side in sides if side.kind in ("text", "rule", "number", "flag")]
    if len(simple) > 1:
        text = next((side for side in simple if side.kind in ("text", "rule")), Shape("rule"))
        one = replace(text, bare=tuple(side.kind for side in simple if side is not text))
        sides = [one, *(side for side in sides if side not in simple)]
    return sides[0] if len(sides) == 1 else Shape("either", parts=tuple(sides))


def _holding(kind: Kind, entry: Shape, names: tuple[str, ...]) -> Shape:
    noun, fresh = words.of(words.ENTRIES, names) or ("an entry", "")
    return Shape(kind, parts=(entry,), noun=noun, fresh=fresh, among=words.of(words.AMONG, names) or ())


def _shape(shape: types.Type, names: tuple[str, ...]) -> Shape:
    """`names` is the key that it is under, with its owner's name and without."""
    match shape:
        case types.Metadata():
            inner, said = _shape(shape.type, names), shape.extra_json_schema or {}
            return replace(inner, label=said.get("title", inner.label), help=said.get("description", inner.help))
        case types.UnionType():
            return _union([_shape(side, names) for side in shape.types if not isinstance(side, types.NoneType)])
        case types.IntType():
            return Shape("number")
        case types.BoolType():
            return Shape("flag")
        case types.LiteralType():
            said = words.of(words.CHOICES, names) or {}
            values = sorted(shape.values, key=[*said, *shape.values].index)
            return Shape("choice", options=tuple((value, said.get(value) or in_words(value)) for value in values))
        case types.StructType():
            order = words.USUAL.get(shape.cls.__name__, ())
            fields = sorted(shape.fields, key=lambda f: order.index(f.name) if f.name in order else len(order))
            about = inspect.cleandoc(vars(shape.cls).get("__doc__") or "")
            return Shape("group", help=about, parts=tuple(_field(shape.cls, field) for field in fields))
        case types.CollectionType():
            return _holding("list", _shape(shape.item_type, names), names)
        case types.DictType():
            return _holding("named", _shape(shape.value_type, names), names)
    kind: Kind = "rule" if words.RULES.intersection(names) else "prose" if words.PROSE.intersection(names) else "text"
    long = kind == "prose" or bool(words.LONG.intersection(names))
    return Shape(kind, long=long, among=words.of(words.SUGGESTED, names) or ())


@cache
def whole() -> Shape:
    return _shape(types.type_info(Pack), ())
