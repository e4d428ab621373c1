"""`key=value` settings, as typed on a command line or passed from Python."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from crosscut.engine import packs
from crosscut.engine.fields import AnyField, Args, Choice, Faces, Picks, Spread, check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.text import shortened
from crosscut.errors import Invalid

PACK = "pack."
MOST_VALUES = 50


def folded(settings: Mapping[str, Any]) -> dict[str, Any]:
    """`GM-offset` as `gm_offset`. A pack's paths hold ids, which keep their spelling."""
    return {k if k.startswith(PACK) else k.strip().lower().replace("-", "_"): v for k, v in settings.items()}


def values_in(typed: str, *, spaces: bool = False) -> list[str]:
    """Values between commas, or spaces too, where `1..4` and `1 to 4` stand for each whole number."""
    typed = re.sub(r"(?<=[0-9]) *(?:\.\.\.?|…| to ) *(?=[-+]?[0-9])", "..", typed.replace("−", "-"))
    values: list[str] = []
    for each in typed.replace(",", " ").split() if spaces else map(str.strip, typed.split(",")):
        if found := re.fullmatch(r"([-+]?[0-9]{1,15})\.\.([-+]?[0-9]{1,15})", each):
            first, last = map(int, found.groups())
            step = 1 if first <= last else -1
            values += map(str, range(first, last + step, step)[: MOST_VALUES + 1])
        else:
            values.append(each)
        if len(values) > MOST_VALUES:
            raise Invalid(f"A sweep takes 1 to {MOST_VALUES} values.")
    return values


def _meant(field: AnyField, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if isinstance(field, Choice):
        spelt = {str(option.value).lower(): option.value for option in field.options}
        return spelt.get(value.strip().lower(), value)
    if isinstance(field, Picks | Spread | Faces):
        return field.parse([each.strip() for each in value.split(",") if each.strip()])
    return field.parse([value])


def checked(fields: Sequence[AnyField], settings: Mapping[str, Any]) -> Args:
    """Every field's value. Text is read as a command line would mean it."""
    by_name = {field.name: field for field in fields}
    return check_all(fields, {k: _meant(by_name[k], v) if k in by_name else v for k, v in folded(settings).items()})


def written(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return ",".join(map(written, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _numbers(content: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    """Each number's path, what holds it, and its key there. A list's entries go by id, or count from 1."""
    keys = content if isinstance(content, dict) else range(len(content))
    for key in keys:
        item = content[key]
        name = key
        if isinstance(content, list):
            name = item["id"] if isinstance(item, dict) and isinstance(item.get("id"), str) else key + 1
        if isinstance(item, dict | list):
            yield from _numbers(item, f"{path}{name}.")
        elif type(item) in (int, float):
            yield f"{path}{name}", content, key


def pack_numbers(pack: Any) -> dict[str, int | float]:
    return {path: holder[key] for path, holder, key in _numbers(packs.content_of(pack), PACK)}


def with_numbers(game: AnyGame, pack: Any, changes: Mapping[str, Any]) -> tuple[Any, dict[str, int | float]]:
    """The pack with these numbers changed and checked like any other, and the numbers as they were read."""
    if not changes:
        return pack, {}
    content = packs.content_of(pack)
    places = {path: (holder, key) for path, holder, key in _numbers(content, PACK)}
    read = {}
    for path, value in changes.items():
        if path not in places:
            ending = [each for each in places if each.endswith(path.removeprefix("pack"))]
            close = ending or get_close_matches(path, places, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"See crosscut pack {game.id}."
            raise Invalid(f"The pack has no number at “{shortened(path, 60)}”. {advice}")
        holder, key = places[path]
        holder[key] = read[path] = _number(path, value)
    return packs.from_content(game, content), read


def _number(path: str, value: Any) -> int | float:
    typed = str(value).strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?([0-9]{1,15}|[0-9]{0,15}\.[0-9]{1,20})", typed):
        raise Invalid(f"{path}: give a number.")
    return float(typed) if "." in typed else int(typed)
