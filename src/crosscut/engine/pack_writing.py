"""Content made at a table, written out as a pack that a person can go on editing."""

from typing import Any

import msgspec

from crosscut.engine.packs import FORMAT


def written(game: str, content: object, *, extends: bool = False) -> str:
    import tomlkit  # Late, as every game is loaded at the start and few tables save a pack.

    head = {"format": FORMAT, "game": game} | ({"extends": True} if extends else {})
    return tomlkit.dumps(head | _given(msgspec.to_builtins(content)))


def _given(value: Any) -> Any:
    """TOML has no null, so a key that is not set is left out."""
    if isinstance(value, dict):
        return {key: _given(each) for key, each in value.items() if each is not None}
    return [_given(each) for each in value] if isinstance(value, list | tuple) else value
