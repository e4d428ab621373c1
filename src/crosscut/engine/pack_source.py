"""A pack's TOML as text: held to limits that keep parsing cheap, parsed, and searched for a key's line."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from crosscut.engine import pack_advice
from crosscut.engine.pack_shape import plain_key
from crosscut.errors import Invalid

# Normalising costs the square of a run of accents, and tomllib the square of a key's parts and 1 KB for each table.
MOST_ACCENTS = 200
MOST_KEY_PARTS = 10
MOST_DEPTH = 10
MOST_TABLES = 40_000
MOST_VALUES = 100_000
LONGEST_WORD = 100

# A key, or a place in a list, counted from 0.
Step = str | int

_FENCE = re.compile(r"\A\s*```\w*(?=\n)|(?<=\n)```\s*\Z")
# Closing quotes are optional, so that no match fails after a long search and starts again.
_TOKEN = re.compile(
    r"""(?P<text>"{3}(?:[^"\\]+|\\.|"(?!""))*+"{0,5}|'{3}(?:[^']+|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]+|\\[^\n])*+"?|'[^'\n]*'?)|(?P<word>[-+0-9A-Za-z_]+)|#[^\n]*|[=.,\[\]{}\n]""",
    re.DOTALL,
)
_PIECE = 2000


def _line_at(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _joins_previous(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"


def _composed(text: str) -> Iterator[str]:
    """In pieces, as nothing else can run while one is normalised."""
    joins = "".join("+" if each >= "\u0300" and _joins_previous(each) else " " for each in text) + " "
    if (at := joins.find("+" * (MOST_ACCENTS + 1))) >= 0:
        raise Invalid(f"Line {_line_at(text, at)}: a letter may carry at most {MOST_ACCENTS} accents.")
    start = 0
    while start < len(text):
        end = joins.find(" ", min(start + _PIECE, len(text)))
        yield unicodedata.normalize("NFC", text[start:end])
        start = end


def composed(text: str) -> str:
    """Pasting from a web page brings no-break spaces with it."""
    return "".join(_composed(text)).replace("\xa0", " ")


def tidied(text: str) -> str:
    """Pasting from a chat brings a code fence."""
    return _FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), composed(text))


def _check_limits(text: str) -> None:
    values = tables = depth = dots = 0
    previous = ""
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or token[0][0]
        values += kind in ("=", ".", ",", "[", "{")
        tables += kind in (".", "[", "{")
        depth += (kind in ("[", "{")) - (kind in ("]", "}"))
        # A dotted key is names and dots by turns.
        if kind == "." and previous in ("text", "word"):
            dots += 1
        elif previous != "." or kind not in ("text", "word"):
            dots = 0
        previous = kind
        if dots >= MOST_KEY_PARTS:
            limit = f"a key may have at most {MOST_KEY_PARTS} parts"
        elif depth > MOST_DEPTH:
            limit = f"lists and tables may be nested at most {MOST_DEPTH} deep. Look for a bracket that is not closed"
        elif tables > MOST_TABLES:
            limit = f"a pack may have at most {MOST_TABLES:,} lists and tables"
        elif values > MOST_VALUES:
            limit = f"a pack may have at most {MOST_VALUES:,} keys and values"
        elif kind == "word" and len(token[0]) > LONGEST_WORD:
            limit = f"a number or a key may have at most {LONGEST_WORD} characters"
        else:
            continue
        raise Invalid(f"Line {_line_at(text, token.start())}: {limit}.")


def parsed(text: str) -> dict[str, Any]:
    if not text.strip():
        raise Invalid("The pack is empty. It must start with the line: format = 1")
    if kind := pack_advice.other_kind(text):
        raise Invalid(f"This is {kind}, not a pack. A pack is TOML, and starts with the line: format = 1")
    _check_limits(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Invalid(pack_advice.bad_toml(text, str(error))) from None


def _places(text: str) -> Iterator[tuple[int, tuple[Step, ...]]]:
    """Of valid TOML: each heading, key and entry of a list, with its line."""
    entries: Counter[tuple[Step, ...]] = Counter()
    table: tuple[Step, ...] = ()
    # The lists and inline tables that are open: each one's path, and for a list how many entries it has had.
    open_: list[tuple[tuple[Step, ...], int | None]] = []
    line, brackets, in_key, entry_due = 1, 0, True, False
    path, parts = table, list[str]()
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if entry_due and mark[0] not in "\n#]":
            around, count = open_[-1][0], open_[-1][1] or 0
            path, open_[-1], entry_due = (*around, count), (around, count + 1), False
            yield line, path
        if in_key and token.lastgroup:
            parts.append(plain_key(mark.strip("\"'")))
        elif in_key and mark == "[":
            brackets += 1
        elif in_key and mark == "]":
            table = ()
            for number, part in enumerate(parts, 1):
                table += (part,)
                entries[table] += brackets == 2 and number == len(parts)
                table += (entries[table] - 1,) * (entries[table] > 0)
            yield line, table
            in_key, brackets, parts = False, 0, []
        elif mark == "=":
            path, in_key, parts = (*(open_[-1][0] if open_ else table), *parts), False, []
            yield line, path
        elif mark in ("[", "{"):
            open_.append((path, 0 if mark == "[" else None))
            in_key, entry_due = mark == "{", mark == "["
        elif mark in ("]", "}") and open_:
            open_.pop()
            in_key = entry_due = False
        elif mark == "," and open_:
            in_key, entry_due = open_[-1][1] is None, open_[-1][1] is not None
        elif mark == "\n" and not open_:
            in_key = True
        line += mark.count("\n")


class Lines:
    """Where a file gives each key."""

    def __init__(self, text: str) -> None:
        self._first: dict[tuple[Step, ...], int] = {}
        for line, path in _places(text):
            while path and path not in self._first:
                self._first[path], path = line, path[:-1]

    def of(self, wanted: Sequence[Step]) -> int | None:
        """Where a key is given, or else the nearest table or list that holds it or should."""
        starts = (tuple(wanted[:length]) for length in range(len(wanted), 0, -1))
        return next((self._first[start] for start in starts if start in self._first), None)
