"""Content packs: TOML in, a game's frozen pack out, or a message that names the mistake."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from crosscut import limits
from crosscut.engine import pack_shape, saved_text
from crosscut.engine.game import AnyGame
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid, TooLarge

FORMAT = 1


def built_in_text(game: AnyGame) -> str:
    return game.pack_text


@cache
def built_in(game: AnyGame) -> Any:
    return read(built_in_text(game), {game.id: game})[1]


def read(saved: bytes | str, games: Mapping[str, AnyGame]) -> tuple[AnyGame, Any]:
    """The pack, and which of these games it is for."""
    size = len(saved.encode(errors="replace") if isinstance(saved, str) else saved)
    if size > limits.PACK_BYTES:
        raise TooLarge("A pack may be at most 1 MB.")
    document = pack_shape.folded(_parsed(saved_text.decode(saved, "pack")), "")
    version, name = document.pop("format", None), document.pop("game", None)
    version = int(version) if isinstance(version, str) and re.fullmatch(r"[0-9]{1,9}", version) else version
    if type(version) is not int or version < 1:
        raise Invalid(f"The pack must start with the line: format = {FORMAT}")
    if version > FORMAT:
        raise Invalid(f"The pack’s format, {version}, is from a newer Crosscut. Upgrade to use it.")
    game = games.get(name.strip().lower()) if isinstance(name, str) else None
    if game is None:
        raise Invalid(f"game: must be {listed(games, 'or')}, not “{shortened(str(name or ''), 40)}”.")
    extends = document.pop("extends", False)
    if not isinstance(extends, bool):
        raise Invalid("extends: must be true or false.")
    content = pack_shape.tidied(document, game.pack_type)
    if extends:
        return game, from_content(game, _merged(content_of(built_in(game)), content), by_id=True)
    return game, from_content(game, content)


def _parsed(text: str) -> dict[str, Any]:
    # Pasting from a web page brings no-break spaces with it, and from a chat a code fence.
    text = re.sub(r"\A\s*```\w*(?=\n)|(?<=\n)```\s*\Z", "", unicodedata.normalize("NFC", text).replace("\xa0", " "))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        at = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
        advice = ' Use straight quotes, as in "this".' if at and at in "“”‘’" else ""
        raise Invalid(f"The pack is not valid TOML: {shortened(str(error), 200)}.{advice}") from None
    except RecursionError:
        raise Invalid("The pack is nested too deeply to read.") from None


def content_of(pack: Any) -> dict[str, Any]:
    """The pack as plain lists and dictionaries."""
    content: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(pack))
    return content


def from_content(game: AnyGame, content: Mapping[str, Any], *, by_id: bool = False) -> Any:
    pack = pack_shape.converted(content, game.pack_type, by_id)
    if faults := list(game.pack_faults(pack)):
        raise Invalid(" ".join(faults[:5]))
    return pack


def _merged(base: Any, extra: Any) -> Any:
    """Tables merge by key, and lists of tables by `id`. Anything else is replaced."""
    if isinstance(base, dict) and isinstance(extra, dict):
        return base | {key: _merged(base.get(key), value) for key, value in extra.items()}
    if _has_ids(base) and _has_ids(extra):
        changes = {item["id"]: item for item in extra}
        if len(changes) == len(extra):
            kept = [_merged(item, changes.pop(item["id"], {})) for item in base]
            return kept + list(changes.values())
    return extra


def _has_ids(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(i, dict) and isinstance(i.get("id"), str) for i in items)
