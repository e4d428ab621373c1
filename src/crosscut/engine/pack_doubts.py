"""What is probably a slip in a pack that loads all the same."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from crosscut.engine.pack_advice import character_name
from crosscut.engine.pack_shape import plain_key, within
from crosscut.engine.text import BLANK, listed, printable, shortened

_RUN_TOGETHER = re.compile(r"\A[^“„]*”\s*,\s*[“”]|\A[^‘]*’\s*,\s*‘|\A\w+(?: \w+)?(?:[,;] ?\w+(?: \w+)?){2,}\Z")
_BRACED = re.compile(r"\{+[^{}]{0,30}\}+|\{\w{0,30}|\w{0,30}\}")
# UTF-8 that was once read as Windows-1252, and the mark for a letter that was lost.
_GARBLED = re.compile("Ã[¡-¿]|â€|\ufffd")
_PUNCTUATION = '",[]'
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")


def _quoted(text: str, at: int = 0) -> str:
    start = max(0, at - 25)
    return f"“{'…' * bool(start)}{shortened(text[start:], 60)}”"


def about_encoding(text: str, encoding: str) -> Iterator[str]:
    if encoding == "UTF-8":
        return
    note = f"The file is not UTF-8, and was read as {encoding}."
    if encoding.startswith("UTF"):
        yield note
        return
    samples: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for word in line.split():
            if not word.isascii() and len(samples) < 5:
                samples.setdefault(word, f"{_quoted(printable(word).strip(_PUNCTUATION))} on line {number}")
    yield f"{note} That gives {listed(samples.values())}. If you typed something else, save the file as UTF-8."


def _about_text(text: str, blanks: Collection[str] | None, in_list: bool) -> Iterator[str]:
    if in_list and (found := _RUN_TOGETHER.search(text)):
        yield f"{_quoted(text, found.end() - 1)} is one entry. If it is several, put straight quotes round each."
    for found in _BRACED.finditer(text):
        if blanks is not None and not ((blank := BLANK.fullmatch(found[0])) and blank[1] in blanks):
            meant = plain_key(found[0].strip("{}"))
            advice = f" Did you mean {{{meant}}}?" if meant in blanks else ""
            yield f"“{shortened(found[0])}” is not a blank, so the story will show it as it is.{advice}"
    if found := _GARBLED.search(text):
        yield f"{_quoted(text, found.start())} looks garbled by an earlier save. Type it again."
    # Some scripts need these between their words.
    if (found := _UNSEEN.search(text)) and _UNSEEN.sub("", text).isascii():
        yield f"{_quoted(text, found.start())} holds an invisible character, {character_name(found[0])}."


def about_content(value: Any, base: Any, blanks: Collection[str] | None, path: str = "") -> Iterator[str]:
    """`base` is the same part of the pack that this one extends, if there is one. With None, any blank passes."""
    if isinstance(value, str):
        yield from (f"{path}: {doubt}" for doubt in _about_text(value, blanks, path.endswith("]")))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from about_content(each, base.get(key) if isinstance(base, dict) else None, blanks, within(path, key))
    elif isinstance(value, list):
        known = {each["id"]: each for each in base or () if isinstance(each, dict) and "id" in each}
        for number, each in enumerate(value, 1):
            id = each.get("id") if isinstance(each, dict) else None
            if id and id not in known and (alike := plain_key(_UNSEEN.sub("", id)).replace("_", "-")) in known:
                yield f"{path}[{number}].id: “{id}” adds a new entry. To change the built-in one, write “{alike}”."
            yield from about_content(each, known.get(id), blanks, f"{path}[{number}]")
