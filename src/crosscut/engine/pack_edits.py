"""What differs between two packs, as it is stored. Applying it shares all that is unchanged, so it is quick."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import Raw, Struct, structs

# Keys, and places in lists counted from 0.
Path = tuple[str | int, ...]

# With more edits than this, the part that holds them is stored whole.
MOST_EDITS = 50


class Edit(Struct, frozen=True, omit_defaults=True):
    path: Path
    value: Raw
    # If given, the value is a list of entries, which take the place of this many from where the path leads.
    replaces: int | None = None


@cache
def _fields(kind: type[Struct]) -> dict[str | int, structs.FieldInfo]:
    return {field.encode_name: field for field in structs.fields(kind)}


def _entry_type(hint: Any) -> Any:
    """Of a list of tables. Any other value has none."""
    if get_origin(hint) is Annotated:
        return _entry_type(get_args(hint)[0])
    if get_origin(hint) is tuple and get_args(hint)[1:] == (...,):
        entry = get_args(hint)[0]
        bare = get_args(entry)[0] if get_origin(entry) is Annotated else entry
        return entry if isinstance(bare, type) and issubclass(bare, Struct) else None
    return None


def _raw(value: Any) -> Raw:
    return Raw(msgspec.json.encode(value))


def between(old: Any, new: Any, hint: Any = None, path: Path = ()) -> list[Edit]:
    if old == new:
        return []
    edits: list[Edit] = []
    if isinstance(old, Struct) and type(old) is type(new):
        for key, field in _fields(type(old)).items():
            edits += between(getattr(old, field.name), getattr(new, field.name), field.type, (*path, key))
    elif _entry_type(hint):
        ending = 0
        while ending < min(len(old), len(new)) and old[-1 - ending] == new[-1 - ending]:
            ending += 1
        before, after = old[: len(old) - ending], new[: len(new) - ending]
        paired = min(len(before), len(after))
        for at in range(paired):
            edits += between(before[at], after[at], None, (*path, at))
        if len(before) != len(after):
            edits.append(Edit((*path, paired), _raw(after[paired:]), len(before) - paired))
    return edits if 0 < len(edits) <= MOST_EDITS else [Edit(path, _raw(new))]


def applied(pack: Any, edits: Iterable[Edit]) -> Any:
    for edit in edits:
        pack = _put(pack, type(pack), edit.path, edit)
    return pack


def _put(holder: Any, hint: Any, path: Path, edit: Edit) -> Any:
    if not path:
        return msgspec.json.decode(edit.value, type=hint)
    step, rest = path[0], path[1:]
    if isinstance(step, str):
        field = _fields(holder.__class__)[step]
        return structs.replace(holder, **{field.name: _put(getattr(holder, field.name), field.type, rest, edit)})
    entry = _entry_type(hint)
    if rest or edit.replaces is None:
        return (*holder[:step], _put(holder[step], entry, rest, edit), *holder[step + 1 :])
    entries = msgspec.json.decode(edit.value, type=list[entry])  # type: ignore[valid-type]
    return (*holder[:step], *entries, *holder[step + edit.replaces :])
