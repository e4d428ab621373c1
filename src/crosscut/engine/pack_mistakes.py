"""Checking a pack that was made in forms, and telling its mistakes with no keys or ids."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from crosscut import limits
from crosscut.engine import pack_shape, pack_source, packs
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_edits import Path
from crosscut.engine.pack_forms import Blank, content_of, name_of, whole
from crosscut.engine.text import capitalised
from crosscut.errors import Invalid, TooLarge

MOST_TOLD = 10

_PLAINER = {
    r"expected a list of length >= (\d+)": r"give at least \1",
    r"expected a list of length <= (\d+)": r"give at most \1",
    r"expected text in quotes of length <= (\d+)": r"the limit is \1 characters",
    r"expected text in quotes of length >= (\d+)": r"write at least \1 characters",
    r"expected a (whole|decimal) number >= (\S+)\.": r"give \2 or more.",
    r"expected a (whole|decimal) number <= (\S+)\.": r"give \2 or less.",
    r"expected .*, got null|missing the key \w+": "this must be filled in",
    r"expected a whole number.*, got .*\.": "give a whole number.",
    r"expected text in quotes made of .*": "choose one.",
}


class Mistake(Struct, frozen=True):
    text: str
    path: Path = ()
    # The path, by labels and names.
    where: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.text}" if self.where else self.text


class Mistakes(Invalid):
    def __init__(self, found: list[Mistake]) -> None:
        super().__init__(" ".join(map(str, found)))
        self.found = found


def checked(game: AnyGame, content: Any, was: Any) -> Any:
    """The pack, if it passes all that a file must. `was` is the content that it was made from."""
    try:
        pack = pack_shape.converted(pack_shape.tidied(content, game.pack_type), game.pack_type, False)
        faults = list(islice(game.pack_faults(pack), MOST_TOLD))
    except Invalid as problem:
        faults = [str(problem)]
    if faults:
        names = dict(_named(was)) | dict(_named(content))
        raise Mistakes([told(game, fault, content, names) for fault in faults])
    # A file can be terser than what is saved from it, so a pack that is over already may still be changed.
    mosts = limits.PACK_BYTES - 100, pack_source.MOST_VALUES - 10, pack_source.MOST_TABLES
    for now, before, most in zip(bulk(content_of(game, pack)), bulk(was), mosts, strict=True):
        if now > max(most, before):
            raise TooLarge("That would take the pack past its limit of 1 MB and 100,000 values. Shorten something.")
    return pack


def bulk(value: Any, heading: int = 0, depth: int = 0) -> tuple[int, int, int]:
    """At most how many bytes, values and tables it has as TOML. Writing it out would take seconds."""
    if isinstance(value, dict):
        parts = [(heading + 6, depth + 1, depth + 1)]
        for key, each in value.items():
            length = len(msgspec.json.encode(key))
            parts += [(length, 1, 0), bulk(each, heading + length, depth + 1)]
    elif isinstance(value, list):
        parts = [(4, 0, 1), *((0, 1, 0) for _ in value), *(bulk(each, heading, depth) for each in value)]
    else:
        return len(msgspec.json.encode(value)) + 2, 0, 0
    size, values, tables = map(sum, zip(*parts, strict=True))
    return size, values, tables


def _named(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and isinstance(value.get("id"), str):
        yield value["id"], name_of(value)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _named(each)


def notes(game: AnyGame, pack: Any) -> list[Mistake]:
    """What the game doubts in a pack that is playable all the same."""
    content = content_of(game, pack)
    names = dict(_named(content))
    return [told(game, note, content, names) for note in islice(game.pack_warnings(pack), packs.MOST_NOTES)]


def told(game: AnyGame, fault: str, content: Any, names: dict[str, str]) -> Mistake:
    path: list[str | int] = []
    where: list[str] = []
    blank: Blank | None = whole(game)
    start = packs.PATH.match(fault)
    for key, number, id in packs.STEP.findall(start[0] if start else ""):
        if key and blank and blank.kind == "group":
            if blank := next((part for part in blank.parts if part.key == key), None):
                content = content.get(key) if isinstance(content, dict) else None
                path.append(key)
                where.append(blank.label)
        elif not key and blank and blank.kind == "list" and isinstance(content, list):
            ids = [each.get("id") if isinstance(each, dict) else None for each in content]
            at = int(number) - 1 if number else ids.index(id) if id in ids else -1
            if not 0 <= at < len(content):
                break
            blank, content = blank.parts[0], content[at]
            path.append(at)
            where.append(name_of(content) if isinstance(content, dict) else f"number {at + 1}")
        else:
            break
    text = re.sub(r"\A(?: \(.*?\))?: ", "", fault[start.end() :]) if start and path else fault
    for jargon, plain in _PLAINER.items():
        text = re.sub(jargon, plain, text)
    text = re.sub(r"“([^”]*)”", lambda quoted: f"“{names.get(quoted[1], quoted[1])}”", text)
    return Mistake(capitalised(text), tuple(path), " › ".join(where))
