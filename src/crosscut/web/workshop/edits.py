"""What the forms ask for. Each is made in the text and in its content, and stands only if the two agree."""

import tomllib
from copy import deepcopy
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from crosscut.engine.pack_source import MOST_DEPTH
from crosscut.errors import Invalid
from crosscut.web.workshop import toml_edits
from crosscut.web.workshop.toml_spans import Path

STALE = "That part is no longer in the file."


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    # To raise is to change places with the one before. A rename's value is the new name.
    does: Literal["set", "remove", "raise", "rename"]
    path: Annotated[Path, Meta(min_length=1, max_length=MOST_DEPTH)]
    value: Any = None


def _has(holder: Any, step: str | int) -> bool:
    return step in holder if isinstance(holder, dict) else step in range(len(holder))


def _holder(content: Any, path: Path) -> Any:
    """What holds the path's last step, made if need be."""
    for at, step in enumerate(path):
        if not isinstance(content, list if isinstance(step, int) else dict):
            raise Invalid(STALE)
        if isinstance(step, int) and not 0 <= step <= len(content):
            raise Invalid(STALE)
        if at == len(path) - 1:
            break
        content = _inside(content, step, [] if isinstance(path[at + 1], int) else {})
    return content


def _inside(holder: Any, step: str | int, otherwise: Any) -> Any:
    if not _has(holder, step):
        _put(holder, step, otherwise)
    return holder[step]


def _put(holder: Any, step: str | int, value: Any) -> None:
    if step == len(holder):
        holder.append(value)
    else:
        holder[step] = value


def _check(value: Any, depth: int) -> None:
    if value is None or depth > MOST_DEPTH:
        raise Invalid("A value may not be null, or nested more than 10 deep.")
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _check(each, depth + 1)


def _meaning(value: Any) -> Any:
    """A table that is left empty may or may not still be written."""
    if isinstance(value, dict):
        return {key: kept for key, each in value.items() if (kept := _meaning(each)) not in ({}, [])}
    # As JSON, since true equals 1 and nan equals nothing.
    return [_meaning(each) for each in value] if isinstance(value, list) else msgspec.json.encode(value)


def _made(text: str, content: Any, edit: Edit) -> str:
    path, last = edit.path, edit.path[-1]
    holder = _holder(content, path)
    if edit.does == "set":
        _check(edit.value, len(path))
        _put(holder, last, edit.value)
        return toml_edits.with_value(text, path, edit.value)
    if not _has(holder, last):
        if edit.does == "remove":
            return text
        raise Invalid(STALE)
    if edit.does == "remove":
        del holder[last]
        return toml_edits.removed(text, path)
    if edit.does == "rename":
        if not (isinstance(last, str) and isinstance(edit.value, str) and edit.value):
            raise Invalid("A name cannot be empty.")
        if edit.value != last and edit.value in holder:
            raise Invalid("There is already one of that name.")
        holder[edit.value] = holder.pop(last)
        return toml_edits.respelled(text, {path: edit.value}, {})
    steps = list(holder if isinstance(holder, dict) else range(len(holder)))
    before = steps[max(0, steps.index(last) - 1)]
    if isinstance(holder, list):
        holder[before], holder[int(last)] = holder[int(last)], holder[before]
    return text if before == last else toml_edits.swapped(text, (*path[:-1], before), path)


def edited(text: str, content: dict[str, Any], edit: Edit) -> tuple[str, dict[str, Any]]:
    """`content` is what `text` holds."""
    wanted = deepcopy(content)
    text = _made(text if text.endswith("\n") else f"{text}\n", wanted, edit)
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise Invalid(toml_edits.NOT_BY_FORM) from None
    if _meaning(content) != _meaning(wanted):
        raise Invalid(toml_edits.NOT_BY_FORM)
    return text, content
