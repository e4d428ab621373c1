"""The oracles of a Datasworn package, in versions 0.0.10 and 0.1."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import msgspec
from msgspec import Struct, field

from crosscut import limits
from crosscut.binder import checks, ranges
from crosscut.binder.contents import Contents, ListText
from crosscut.binder.ranges import Range, Row
from crosscut.engine.text import alike_key, shortened
from crosscut.errors import Invalid

_LINK = re.compile(r"\[([^\[\]]{1,200})\]\((?:id|datasworn):([^()\s]{1,300})\)")
_EMPHASIS = re.compile(r"(\*\*|__)([^*_]{1,500})\1")


class _Roll(Struct):
    min: int | None = None
    max: int | None = None


class _Row(_Roll):
    # From version 0.1.
    roll: _Roll | None = None
    text: str = ""
    text2: str | None = None
    text3: str | None = None


class _Oracle(Struct):
    """A table, or a collection of them."""

    id: str = field(name="_id", default="")
    name: str = ""
    oracle_type: str = ""
    dice: str = ""
    rows: list[_Row] = []
    contents: "dict[str, _Oracle] | None" = None
    collections: "dict[str, _Oracle] | None" = None


class _Package(Struct):
    oracles: dict[str, _Oracle] = {}


# A table, and the names that lead to it, its own last.
_Found = tuple[_Oracle, tuple[str, ...]]


def read(text: str) -> Contents:
    package = msgspec.json.decode(text, type=_Package, strict=False)
    found = list(islice(_tables(package.oracles, ()), limits.LISTS + 1))
    checks.count(lists=len(found))
    titles = _titles(found)
    by_id = {table.id: title for (table, _), title in zip(found, titles, strict=True)}
    lists = []
    for number, ((table, _), title) in enumerate(zip(found, titles, strict=True), 1):
        with checks.within(f"Oracle {number}", title):
            lists.append(_list(table, title, by_id))
    return Contents(lists=tuple(lists))


def _tables(oracles: dict[str, _Oracle] | None, path: tuple[str, ...]) -> Iterator[_Found]:
    for key, oracle in (oracles or {}).items():
        here = (*path, shortened(oracle.name or key, limits.NAME))
        if any(map(_span, oracle.rows)):
            yield oracle, here
        yield from _tables(oracle.contents, here)
        yield from _tables(oracle.collections, here)


def _titles(found: list[_Found]) -> list[str]:
    """Entries call on lists by title, so each takes as much of its path as sets it apart."""
    # A column's own name, such as "Outlands", says little.
    depths = [2 if table.oracle_type.startswith("column") else 1 for table, _ in found]
    for _ in range(4):
        titles = [": ".join(path[-depth:]) for (_, path), depth in zip(found, depths, strict=True)]
        titles = [shortened(title.replace("[", "(").replace("]", ")"), limits.NAME - 6) for title in titles]
        uses = Counter(map(alike_key, titles))
        depths = [depth + (uses[alike_key(title)] > 1) for depth, title in zip(depths, titles, strict=True)]
    met: Counter[str] = Counter()
    for at, key in enumerate(map(alike_key, titles)):
        met[key] += 1
        titles[at] += f" ({met[key]})" if met[key] > 1 else ""
    return titles


def _span(row: _Row) -> Range | None:
    """A row with none is there only to line up with other columns."""
    roll = row.roll or row
    return None if roll.min is None or roll.max is None else Range(roll.min, roll.max)


def _list(table: _Oracle, title: str, titles: dict[str, str]) -> ListText:
    def called(link: re.Match[str]) -> str:
        return f"[[{titles[link[2]]}]]" if link[2] in titles and link[2] != table.id else link[1]

    ranges.check_count(len(table.rows))
    rows = []
    for number, row in enumerate(table.rows, 1):
        if span := _span(row):
            # Links in the further columns are for reading on, not for rolling.
            more = (_LINK.sub(r"\1", each) for each in (row.text2, row.text3) if each)
            words = " — ".join(filter(None, [_LINK.sub(called, row.text), *more]))
            rows.append(Row(f"Row {number}", _EMPHASIS.sub(r"\2", words), span, span.high - span.low + 1))
        elif (row.roll or row).min != (row.roll or row).max:
            raise Invalid(f"Row {number}: its range has only one end.")
    try:
        return ranges.weighed(checks.title(title), rows, table.dice)
    except Invalid:
        # Published packages have slips in their ranges, which should not cost a player the whole book.
        return ranges.weighed(checks.title(title), [row._replace(numbers=None) for row in rows])
