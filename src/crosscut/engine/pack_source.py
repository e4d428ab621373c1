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


def _statements(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Of valid TOML, each heading or key: its line, how many brackets open it, and its parts."""
    line, depth, in_value = 1, 0, False
    parts: list[str] = []
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if not in_value and token.lastgroup:
            parts.append(plain_key(mark.strip("\"'")))
        elif not in_value and mark in ("=", "]"):
            yield line, depth, parts
            in_value, parts = True, []
        depth += (mark in ("[", "{")) - (mark in ("]", "}"))
        line += mark.count("\n")
        in_value = in_value and not (mark == "\n" and depth == 0)


def line_of(text: str, wanted: Sequence[Step]) -> int | None:
    """Where a key is given, or else the nearest table or list that holds it or should."""
    entries: Counter[tuple[Step, ...]] = Counter()
    table: tuple[Step, ...] = ()
    best, nearest = 0, None
    for line, brackets, parts in _statements(text):
        path = () if brackets else table
        for number, part in enumerate(parts, 1):
            path += (part,)
            if brackets == 2 and number == len(parts):
                entries[path] += 1
            if path in entries:
                path += (entries[path] - 1,)
        table = path if brackets else table
        shared = next((n for n, pair in enumerate(zip(path, wanted, strict=False)) if pair[0] != pair[1]), None)
        shared = min(len(path), len(wanted)) if shared is None else shared
        if shared > best:
            best, nearest = shared, line
        if best == len(wanted):
            break
    return nearest
