"""Fits a pack as it was typed to its types, forgiving spelling of keys and naming real mistakes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import inspect as types

from crosscut import limits
from crosscut.engine.text import clean, listed, shortened
from crosscut.errors import Invalid

_PLAIN = {
    "Expected `str` of length >= 1": "This cannot be empty",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Object missing required field": "missing the key",
}
# By how the plain message starts.
_FIXES = {
    "Expected a list, got a table": "Give its heading two brackets, as in [[name]].",
    "Expected a list, got": "Put it in square brackets, even if there is only one.",
    "Expected a table, got a list": "Give its heading one bracket, as in [name].",
}


def plain_key(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def within(path: str, key: str) -> str:
    return f"{path}.{shortened(key, 40)}" if path else shortened(key, 40)


def closest(typed: str, known: Iterable[str]) -> str | None:
    # The cut keeps a very long word from taking very long.
    return next(iter(get_close_matches(typed[: limits.NAME], known, n=1)), None)


def _no_such_key(key: str, known: Mapping[str, types.Field]) -> str:
    if key in ("format", "game", "extends"):
        return "It belongs at the top of the file, above every heading."
    return f"Did you mean {close}?" if (close := closest(key, known)) else f"The keys here are {listed(known)}."


def folded(table: Mapping[str, Any], path: str) -> dict[str, Any]:
    """The table with `Threat` as `threat`, and `start-love` as `start_love`."""
    result: dict[str, Any] = {}
    for typed, value in table.items():
        key = plain_key(typed)
        if key in result:
            raise Invalid(f"{within(path, typed)}: this key is given twice.")
        result[key] = value
    return result


@cache
def _shape(pack_type: type) -> types.Type:
    return types.type_info(pack_type)


@cache
def _keys(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(plain_key, names))


def tidied(document: Mapping[str, Any], pack_type: type) -> Any:
    return _tidy(document, _shape(pack_type), "")


def _bare(shape: types.Type) -> types.Type:
    return shape.type if isinstance(shape, types.Metadata) else shape


def _tidy(value: Any, shape: types.Type, path: str) -> Any:
    match shape, value:
        case types.Metadata(type=inner), _:
            return _tidy(value, inner, path)
        case types.UnionType(types=(inner, types.NoneType())), _:
            return _tidy(value, inner, path)
        case types.UnionType(types=kinds), dict() | list():
            fitting = types.VarTupleType if isinstance(value, list) else (types.StructType, types.DictType)
            return next((_tidy(value, kind, path) for kind in kinds if isinstance(_bare(kind), fitting)), value)
        case types.UnionType(types=kinds), str() if not any(isinstance(_bare(k), types.StrType) for k in kinds):
            return next((_tidy(value, kind, path) for kind in kinds if isinstance(kind, types.LiteralType)), value)
        case types.StructType(fields=fields), dict():
            known = dict(zip(_keys(tuple(field.encode_name for field in fields)), fields, strict=True))
            table = {}
            for key, item in folded(value, path).items():
                if key not in known:
                    raise Invalid(f"{within(path, key)}: there is no such key. {_no_such_key(key, known)}")
                table[known[key].encode_name] = _tidy(item, known[key].type, within(path, key))
            return table
        case types.VarTupleType(item_type=inner), list():
            return [_tidy(item, inner, f"{path}[{n}]") for n, item in enumerate(value, 1)]
        case types.DictType(value_type=inner), dict():
            return {key: _tidy(item, inner, within(path, key)) for key, item in value.items()}
        case types.LiteralType(values=words), str():
            typed = plain_key(value)
            for word in words:
                if plain_key(str(word)) == typed:
                    return word
            raise Invalid(f"{path}: must be {listed(words, 'or')}, not “{shortened(value, 40)}”.")
        case types.IntType(), str() if re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", value):
            return int(value)
        case types.IntType(), float() if value.is_integer():
            return int(value)
        case _, str():
            return clean(value, path, limits.TEXT, lines=True, required=False)
    return value


def _entry_at_fault(table: Any, hint: Any) -> str:
    """msgspec does not name the key, in a table whose keys are its author's own."""
    for key, entry in table.items() if isinstance(table, dict) else ():
        try:
            msgspec.convert(entry, hint)
        except msgspec.ValidationError:
            return str(key)
    return ""


def _hints(hint: Any) -> Iterator[Any]:
    """Each type that a value so marked may have."""
    if get_origin(hint) is Annotated:
        yield from _hints(get_args(hint)[0])
    elif get_origin(hint) in (Union, UnionType):
        for each in get_args(hint):
            yield from _hints(each)
    else:
        yield hint


def _inner(hint: Any, key: str) -> Any:
    """The type of this key of a struct, or with no key, of the entries of a list or a table."""
    for each in _hints(hint):
        if key and isinstance(each, type) and issubclass(each, msgspec.Struct):
            return next((field.type for field in msgspec.structs.fields(each) if field.encode_name == key), Any)
        if not key and get_origin(each) in (tuple, dict):
            return get_args(each)[get_origin(each) is dict]
    return Any


def _path(content: Any, where: str, by_id: bool, hint: Any) -> str:
    """People count a list's entries from 1. Once a pack is merged with the built-in one, only ids are theirs."""
    path = ""
    for key, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", where):
        hint = _inner(hint, key)
        if key := key or (_entry_at_fault(content, hint) if index == "..." else ""):
            path, content = within(path, key), content.get(key) if isinstance(content, dict) else None
        elif index.isdigit():
            content = content[int(index)] if isinstance(content, list) else None
            id = content.get("id") if by_id and isinstance(content, dict) else None
            path += f"[id = {shortened(str(id), 40)}]" if id else f"[{int(index) + 1}]"
    return path


def _either(kinds: str) -> str:
    plain = [_PLAIN.get(f"`{kind}`", kind) for kind in kinds.split(" | ")]
    return listed([kind for kind in plain if kind != "null"] or plain, "or")


def converted(content: Mapping[str, Any], pack_type: type, by_id: bool) -> Any:
    try:
        return msgspec.convert(content, pack_type)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at `$")
        for jargon, plain in _PLAIN.items():
            problem = problem.replace(jargon, plain)
        path = _path(content, where, by_id, pack_type)
        problem = re.sub(r"`([a-z |]+)`", lambda kinds: _either(kinds[1]), problem)
        problem = re.sub(r"matching regex .*", "made of small letters, digits and hyphens", problem.replace("`", ""))
        fix = next((f" {fix}" for start, fix in _FIXES.items() if problem.startswith(start)), "")
        raise Invalid(f"{path or 'The pack'}: {problem[0].lower()}{problem[1:]}.{fix}") from None
