"""Content made at a table, written out as a pack that a person can go on editing."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from crosscut.engine.packs import FORMAT


def written(game: str, content: object, *, extends: bool = False) -> str:
    head = {"format": FORMAT, "game": game} | ({"extends": True} if extends else {})
    return "\n".join(_table(head | msgspec.to_builtins(content), "")) + "\n"


def _holds_tables(value: object) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(each, dict) for each in value)


def _table(table: Mapping[str, Any], path: str) -> Iterator[str]:
    """Keys are field names and ids, which need no quotes."""
    inner = {key: value for key, value in table.items() if isinstance(value, dict) or _holds_tables(value)}
    for key, value in table.items():
        if key not in inner and value is not None:
            # JSON's strings, numbers and lists are TOML's too, as typed text has no control characters.
            yield f"{key} = {json.dumps(value, ensure_ascii=False)}"
    for key, value in inner.items():
        heading, entries = (f"[{path}{key}]", [value]) if isinstance(value, dict) else (f"[[{path}{key}]]", value)
        for entry in entries:
            yield from ("", heading, *_table(entry, f"{path}{key}."))
