"""Writing, changing, moving and removing one entry of a pack."""

import re
import unicodedata
from hashlib import sha256
from itertools import count
from typing import Any, Literal

import msgspec
from msgspec import Struct

from crosscut.engine import pack_source
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_forms import Section, every, found_at, name_of, sections, whole
from crosscut.errors import Gone, Invalid, NotFound


class Opened(Struct, frozen=True):
    """Which entry a form was opened on, and how it stood."""

    at: int
    known_by: str
    digest: str


class Change(Struct, frozen=True):
    section: str
    # With none, the entry is new.
    opened: Opened | None = None
    does: Literal["write", "remove", "raise"] = "write"
    value: dict[str, Any] = {}


class Overtaken(Gone):
    """Holds the entry as it is now, unless it has gone."""

    def __init__(self, opened: Opened | None, value: Any) -> None:
        changed = "This has been changed since you opened it. Save again if yours should stand."
        super().__init__(changed if opened else "This has gone since you opened it. Save again to add yours as new.")
        self.opened, self.value = opened, value


def with_forms(game: AnyGame) -> list[Section]:
    return [] if game.pack_is_rules else list(sections(whole(game)))


def section_named(game: AnyGame, key: str) -> Section:
    for section in with_forms(game):
        if section.key == key:
            return section
    raise NotFound("This game’s pack has no such part.")


def known_by(section: Section, entry: Any) -> str:
    return str(entry["id"]) if section.listed and "id" in entry else section.name(entry)


def opened(section: Section, entries: list[Any], at: int) -> Opened:
    digest = sha256(msgspec.json.encode(entries[at], order="sorted")).hexdigest()[:20]
    return Opened(at, known_by(section, entries[at]), digest)


def place_of(section: Section, entries: list[Any], name: str, was_at: int) -> int | None:
    """Others may have been moved or removed since it was at that place."""
    alike = [at for at, entry in enumerate(entries) if known_by(section, entry) == name]
    return was_at if was_at in alike else next(iter(alike), None)


def _new_id(game: AnyGame, content: Any, name: str) -> str:
    """Unlike any in the pack, as two lists may share their ids."""
    taken = {id for each in every(whole(game)) if each.kind == "id" for id in found_at(content, each.trail)}
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:24].strip("-")
    # Options and games have words of their own, such as "ready" and "any", which an id must not be taken for.
    stem = f"own-{stem or sha256(name.encode()).hexdigest()[:6]}"
    return next(id for n in count(1) if (id := stem if n == 1 else f"{stem}-{n}") not in taken)


def _composed(value: Any, depth: int = 0) -> Any:
    """As it would read from a file."""
    if depth > 2 * pack_source.MOST_DEPTH:
        raise Invalid("That is nested too deeply to read.")
    if isinstance(value, dict):
        return {_composed(key): _composed(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_composed(each, depth + 1) for each in value]
    return pack_source.composed(value) if isinstance(value, str) else value


def changed(game: AnyGame, content: Any, change: Change, *, started: bool) -> tuple[Any, int]:
    """The content, not yet checked, and the entry's place."""
    section = section_named(game, change.section)
    entries = section.entries(content)
    if not section.listed and (change.opened is None or change.does != "write"):
        raise Invalid("There is only one of these, so it can only be changed.")
    if started and change.does != "write":
        raise Gone("Once the game has started, everything keeps its place. You can still rewrite it.")
    at: int | None = len(entries)
    if change.opened:
        at = place_of(section, entries, change.opened.known_by, change.opened.at)
    if at is None or (change.opened is None and change.does != "write"):
        raise Overtaken(None, None)
    if change.opened and (now := opened(section, entries, at)).digest != change.opened.digest:
        raise Overtaken(now, entries[at])
    if change.does == "remove":
        del entries[at]
    elif change.does == "raise":
        entries.insert(max(0, at - 1), entries.pop(at))
    else:
        value = _composed(change.value)
        if not section.listed:
            value = {part.key: value[part.key] for part in section.form.parts if part.key in value}
        if section.form.has_id:
            value["id"] = entries[at].get("id") if change.opened else _new_id(game, content, name_of(value))
        elif started and change.opened and value.get("id") != entries[at].get("id"):
            raise Gone("Once the game has started, this cannot become another.")
        entries[at : at + 1] = [value]
    return section.with_entries(content, entries), at
