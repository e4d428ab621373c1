"""The JSON Patch (RFC 6902) from one value to another, in `add`, `remove` and `replace` alone.

Values are compared as they are held, so whatever two of them share costs nothing, however large it is.
"""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import astuple


def _itself(value: Any) -> Any:
    return value


class Patch:
    def __init__(self) -> None:
        self.operations: list[dict[str, Any]] = []

    def compare(self, path: str, old: Any, new: Any) -> None:
        if old is not new and old != new:
            self._differ(path, old, new)

    def _differ(self, path: str, old: Any, new: Any) -> None:
        kind = type(new) if type(old) is type(new) else None
        if (kind is tuple or kind is list) and old and new:
            self.compare_lists(path, old, new)
        elif kind is dict and all(type(key) is str for key in (*old, *new)):
            self._in_objects(path, old, new)
        elif kind is None or not isinstance(new, Struct):
            self.operations.append({"op": "replace", "path": path, "value": new})
        elif new.__struct_config__.omit_defaults or new.__struct_config__.array_like:
            # Its fields are not simply its JSON's keys.
            self.compare(path, to_builtins(old, str_keys=True), to_builtins(new, str_keys=True))
        else:
            for key, was, now in zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True):
                if was is not now and was != now:
                    self._differ(f"{path}/{key}", was, now)

    def _in_objects(self, path: str, old: dict[str, Any], new: dict[str, Any]) -> None:
        def to(key: str) -> str:
            return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"

        self.operations += [{"op": "remove", "path": to(key)} for key in old if key not in new]
        for key, value in new.items():
            if key not in old:
                self.operations.append({"op": "add", "path": to(key), "value": value})
            elif old[key] != value:
                self._differ(to(key), old[key], value)

    def compare_lists(
        self, path: str, old: Sequence[Any], new: Sequence[Any], shown: Callable[[Any], Any] = _itself
    ) -> None:
        """`shown` gives an entry as the JSON has it."""
        start, old_end, new_end = 0, len(old), len(new)
        while start < old_end and start < new_end and old[start] == new[start]:
            start += 1
        while start < old_end and start < new_end and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
        at = start
        for were, are in _runs(old[start:old_end], new[start:new_end]):
            for was, now in zip(were, are, strict=False):
                if was != now:
                    self._in_entries(f"{path}/{at}", shown(was), shown(now))
                at += 1
            self.operations += [{"op": "remove", "path": f"{path}/{at}"} for _ in were[len(are) :]]
            for now in are[len(were) :]:
                self.operations.append({"op": "add", "path": f"{path}/{at}", "value": shown(now)})
                at += 1

    def _in_entries(self, path: str, old: Any, new: Any) -> None:
        if getattr(old, "move", None) == getattr(new, "move", None):
            self.compare(path, old, new)
        else:
            # Offers of different moves have too little in common to be worth comparing.
            self.operations.append({"op": "replace", "path": path, "value": new})


def _runs(old: Sequence[Any], new: Sequence[Any]) -> list[tuple[Sequence[Any], Sequence[Any]]]:
    """Both lists in stretches that correspond, so that one entry more or fewer does not change all that follow."""
    if len(old) < 2 and len(new) < 2:
        return [(old, new)]
    were, are = ([str(getattr(each, "id", "")) for each in entries] for entries in (old, new))
    if were == are or set(were).isdisjoint(are):
        return [(old, new)]
    return [(old[a:b], new[c:d]) for _, a, b, c, d in SequenceMatcher(None, were, are).get_opcodes()]
