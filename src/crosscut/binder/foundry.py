"""A roll table, as Foundry Virtual Tabletop exports it."""

import html
import re

import msgspec
from msgspec import Raw, Struct

from crosscut import limits
from crosscut.binder import checks, ranges
from crosscut.binder.contents import Contents, ListText
from crosscut.binder.ranges import Range, Row
from crosscut.engine.text import shortened

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*+)[^<>]*+>")
_INLINE = {"a", "b", "strong", "i", "em", "span", "u", "s", "sub", "sup", "code"}
_LINK = re.compile(r"@(\w{1,30}\[[^\[\]]{1,300}\])(?:\{([^{}]{1,300})\})?")
_ROLL = re.compile(r"\[\[/(?:gm|b|blind)?r(?:oll)? ([^\[\]#]{1,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?")
_TENS_AND_UNITS = re.compile(r"\(?1?d6\*10\)?\+1?d6")


class _Result(Struct, rename="camel"):
    range: list[int | None] | None = None
    weight: int | None = None
    # To version 12.
    text: str | None = None
    document_collection: str | None = None
    # From version 13.
    name: str | None = None
    description: str | None = None
    document_uuid: str | None = None


class _Table(Struct):
    name: str
    results: list[_Result]
    formula: str | None = None


def read(text: str) -> Contents:
    """One table, or an array of them."""
    several = msgspec.json.decode(text, type=list[Raw]) if text.startswith("[") else [Raw(text)]
    checks.count(lists=len(several))
    lists = []
    for number, raw in enumerate(several, 1):
        table = msgspec.json.decode(raw, type=_Table, strict=False)
        with checks.within(f"Roll table {number}", table.name):
            lists.append(_list(table))
    return Contents(lists=tuple(lists))


def _list(table: _Table) -> ListText:
    ranges.check_count(len(table.results))
    rows: dict[Range | int, Row] = {}
    for number, result in enumerate(table.results, 1):
        ends = [end for end in result.range or () if end is not None]
        span = Range(ends[0], ends[-1]) if ends else None
        row = Row(f"Result {number}", _words(result), span, 1 if result.weight is None else result.weight)
        # Foundry gives every result whose range holds the roll.
        if twin := rows.get(span or number):
            row = twin._replace(text=f"{twin.text}; {row.text}")
        rows[span or number] = row
    formula = "".join((table.formula or "").split())
    die = "d66" if _TENS_AND_UNITS.fullmatch(formula) else formula
    # An export is in the order of the results' ids.
    ordered = sorted(rows.values(), key=lambda row: row.numbers or Range(0, 0))
    return ranges.weighed(checks.title(shortened(table.name, limits.NAME)), ordered, die)


def _words(result: _Result) -> str:
    name = _plain(result.name or "")
    more = _plain(result.description or ("" if name else result.text) or "")
    if "RollTable" in (result.document_uuid or result.document_collection or "") and (name or more):
        return f"[[{shortened(name or more, limits.NAME)}]]"
    return f"{name} — {more}" if name and more and name != more else name or more


def _plain(marked: str) -> str:
    text = html.unescape(_TAG.sub(lambda tag: "" if tag[1].lower() in _INLINE else " ", marked))
    return " ".join(_ROLL.sub(lambda roll: f"[[{roll[1].strip()}]]", _LINK.sub(_linked, text)).split())


def _linked(link: re.Match[str]) -> str:
    label = link[2] or link[1].partition("[")[2][:-1]
    return f"[[{label}]]" if "RollTable" in link[1] else label
