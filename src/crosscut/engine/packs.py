"""Content packs: TOML in, a game's frozen pack out, or a message that names the mistake."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

import msgspec

from crosscut import limits
from crosscut.engine import pack_doubts, pack_shape, pack_source, saved_text
from crosscut.engine.game import AnyGame
from crosscut.engine.text import BLANK, listed, printable, shortened
from crosscut.errors import Invalid, TooLarge

FORMAT = 1
MOST_NOTES = 50
MOST_TOLD = 5

# The path that a message starts with, such as settings[id = ypres].home.names[2], and one step of it.
PATH = re.compile(r"\w+(?:\.\w+|\[\d+\]|\[id = [^\]]*\])*(?=:| \()")
STEP = re.compile(r"(\w+)|\[(\d+)\]|\[id = ([^\]]*)\]")


class Note(NamedTuple):
    """A mistake or a doubt. Its text starts with its key, if it has one."""

    text: str
    # Keys, and places in lists counted from 0.
    path: tuple[pack_source.Step, ...] = ()
    line: int | None = None

    def __str__(self) -> str:
        return printable(f"{self.text} See line {self.line}." if self.line else self.text)


class Faults(Invalid):
    """A pack's mistakes, of which the message tells the first few."""

    def __init__(self, message: str, notes: Sequence[Note] = ()) -> None:
        super().__init__(message)
        self.notes = notes


class _Reading(NamedTuple):
    game: AnyGame
    pack: Any
    saved: saved_text.Saved
    # What the file itself gives, and the content that it extends.
    own: dict[str, Any]
    base: dict[str, Any] | None


def built_in_text(game: AnyGame) -> str:
    return game.pack_text


@cache
def built_in(game: AnyGame) -> Any:
    return read(built_in_text(game), {game.id: game})[1]


def read(saved: bytes | str, games: Mapping[str, AnyGame]) -> tuple[AnyGame, Any]:
    """The pack, and which of these games it is for."""
    reading = _read(saved, games)
    return reading.game, reading.pack


def check(saved: bytes | str, games: Mapping[str, AnyGame]) -> tuple[AnyGame, list[str]]:
    """The game of a playable pack, and notes on whatever its author may not have meant."""
    game, _, notes = noted(saved, games)
    return game, [note.text for note in notes]


def noted(saved: bytes | str, games: Mapping[str, AnyGame]) -> tuple[AnyGame, Any, list[Note]]:
    """As `read`, with `check`'s notes and their lines. A mistake in a key raises `Faults`."""
    game, pack, (text, encoding), own, base = _read(saved, games)
    blanks = None if game.checks_blanks else set(BLANK.findall(built_in_text(game)))
    doubts = chain(pack_doubts.about_encoding(text, encoding), pack_doubts.about_content(own, base, blanks))
    text = pack_source.tidied(text)
    shown = _placed(islice(doubts, MOST_NOTES + 1), text, own, own)
    shown += _placed(islice(game.pack_warnings(pack), MOST_NOTES + 1), text, merged(base, own) if base else own, own)
    more = [Note(f"There are more than these {MOST_NOTES} notes.")] * (len(shown) > MOST_NOTES)
    return game, pack, shown[:MOST_NOTES] + more


def _placed(messages: Iterable[str], text: str, counted: Any, own: Any) -> list[Note]:
    paths = [(message, tuple(_steps(message, counted, own))) for message in messages]
    lines = pack_source.Lines(text if any(path for _, path in paths) else "")
    return [Note(message, path, lines.of(path)) for message, path in paths]


def _read(saved: bytes | str, games: Mapping[str, AnyGame]) -> _Reading:
    size = len(saved.encode(errors="replace") if isinstance(saved, str) else saved)
    if size > limits.PACK_BYTES:
        raise TooLarge("A pack may be at most 1 MB.")
    file = saved_text.opened(saved, "pack")
    made = next(filter(None, (game.pack_from(file.text) for game in games.values())), None)
    text = pack_source.tidied(made or file.text)
    typed = pack_source.parsed(text)
    # A message counts entries as the file does until the file is laid over another pack.
    counted = own = typed
    try:
        document = pack_shape.folded(typed, "")
        game, extends = _heading(document, games)
        counted = own = pack_shape.tidied(document, game.pack_type)
        base = content_of(built_in(game)) if extends else None
        counted = own if base is None else merged(base, own)
        try:
            pack = pack_shape.converted(counted, game.pack_type, extends)
        except Invalid as problem:
            raise Invalid(f"{problem}{_why_missing(str(problem), game, own, extends)}") from None
        faults = list(islice(game.pack_faults(pack), MOST_NOTES))
    except Invalid as problem:
        faults = [str(problem)]
    if faults:
        notes = _placed(faults, "" if made else text, counted, own)
        raise Faults(" ".join(map(str, notes[:MOST_TOLD])), notes)
    return _Reading(game, pack, file, own, base)


def _heading(document: dict[str, Any], games: Mapping[str, AnyGame]) -> tuple[AnyGame, bool]:
    """Takes out the first lines: the pack's game, and whether it extends the built-in pack."""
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
        raise Invalid("extends: must be true or false, with no quotes.")
    return game, extends


def _steps(message: str, counted: Any, own: Any) -> Iterator[pack_source.Step]:
    """The path that a message starts with, as far as it leads in the file itself."""
    path = PATH.match(message)
    for key, number, id in STEP.findall(path[0] if path else ""):
        if key:
            yield pack_shape.plain_key(key)
            counted, own = (each.get(key) if isinstance(each, dict) else None for each in (counted, own))
        elif number and counted is own:
            yield int(number) - 1
            counted = own = own[int(number) - 1] if isinstance(own, list) and 0 < int(number) <= len(own) else None
        elif _has_ids(counted) and _has_ids(own) and int(number or 0) <= len(counted):
            ids = [each["id"] for each in own]
            id = id or counted[int(number) - 1]["id"]
            if id not in ids:
                return
            yield ids.index(id)
            counted, own = next(each for each in counted if each["id"] == id), own[ids.index(id)]
        else:
            return


def _why_missing(message: str, game: AnyGame, own: dict[str, Any], extends: bool) -> str:
    """An incomplete entry was most likely meant to change a built-in one."""
    if "missing the key" not in message:
        return ""
    base = content_of(built_in(game))
    if not extends:
        with suppress(Invalid):
            from_content(game, merged(base, own))
            return " To take whatever you leave out from the built-in pack, put extends = true under the game line."
    elif (entry := re.match(r"(\w+)\[id = ([^\]]*)\]", message)) and _has_ids(base.get(entry[1])):
        ids = [each["id"] for each in base[entry[1]]]
        if entry[2] not in ids:
            close = pack_shape.closest(unicodedata.normalize("NFKC", entry[2]).lower(), ids)
            advice = f"Did you mean the built-in “{close}”?" if close else f"The built-in ids are {listed(ids)}."
            return f" A new id adds an entry, which must be complete. {advice}"
        if message.startswith(f"{entry[0]}:"):
            return " An entry changes a built-in one only if each in its list has an id, and no id is used twice."
    return ""


def content_of(pack: Any) -> dict[str, Any]:
    """The pack as plain lists and dictionaries."""
    content: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(pack))
    return content


def from_content(game: AnyGame, content: Mapping[str, Any], *, by_id: bool = False) -> Any:
    pack = pack_shape.converted(content, game.pack_type, by_id)
    if faults := list(islice(game.pack_faults(pack), MOST_TOLD)):
        raise Invalid(" ".join(faults))
    return pack


def merged(base: Any, extra: Any) -> Any:
    """Tables merge by key, and lists of tables by `id`. Anything else is replaced."""
    if isinstance(base, dict) and isinstance(extra, dict):
        return base | {key: merged(base.get(key), value) for key, value in extra.items()}
    if _has_ids(base) and _has_ids(extra):
        changes = {item["id"]: item for item in extra}
        if len(changes) == len(extra):
            kept = [merged(item, changes.pop(item["id"], {})) for item in base]
            return kept + list(changes.values())
    return extra


def _has_ids(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(i, dict) and isinstance(i.get("id"), str) for i in items)
