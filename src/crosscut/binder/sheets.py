"""A spreadsheet saved as CSV or TSV: cards, a list, or several lists."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from crosscut import limits
from crosscut.binder import checks, grids, list_dice, pasted, ranges
from crosscut.binder.contents import CardText, Contents, ListText
from crosscut.binder.grids import Line
from crosscut.errors import Invalid, TooLarge

_MOST_ROWS = 100_000
_SAMPLE = 50
# Excel's way to name the delimiter.
_SEP = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.IGNORECASE)
# From a sheet that was copied out of a chat or a web page.
_FENCE = re.compile(r"\A```\w*$|^```\s*+\Z", re.MULTILINE)
_TITLE = ("title", "name", "card")
_FACE = ("face", "front", "description", "text", "body", "public")
_KIND = ("kind", "type")
_LIST = ("list", "table")
_ENTRY = ("entry", "result", "outcome")


def rows(text: str, usual: str) -> tuple[list[Line], str]:
    """Those with something in them, less any empty margin, and the delimiter. `usual` is the one to expect."""
    text = _FENCE.sub("", ranges.UNSEEN.sub("", text))
    if sep := _SEP.match(text):
        text = "\n" + text[sep.end() :]
    delimiter = sep[1] if sep else _delimiter(text, usual)
    lines = list(islice(grids.delimited(text, delimiter), _MOST_ROWS + 1))
    if len(lines) > _MOST_ROWS:
        raise TooLarge(
            f"A sheet may have at most {_MOST_ROWS:,} rows: "
            f"{limits.CARDS:,} cards, or lists of {limits.LIST_ENTRIES:,} entries."
        )
    margin = min((next(at for at, cell in enumerate(line.cells) if cell) for line in lines), default=0)
    return [Line(line.number, line.cells[margin:]) for line in lines], delimiter


def read(title: str, text: str, usual: str) -> Contents:
    """`usual` is the delimiter that the file's name suggests."""
    lines, delimiter = rows(text, usual)
    if not lines:
        return Contents()
    start = _start(lines)
    if start is None:
        return Contents(lists=(_one_column(title, lines, delimiter),))
    die = next(filter(None, map(list_dice.mentioned, [*(line.cell(0) for line in lines[:start]), title])), "")
    lines = lines[start:]
    if len(lines) > 2 and grids.names_odds(lines[0]) and _is_total(lines[-1]):
        lines.pop()
    header = lines[0]
    body = [line for line in lines[1:] if line.cells != header.cells]
    if (column := _column(header, _LIST)) is not None:
        return Contents(lists=_by_name(header, body, column))
    if _holds_cards(header):
        checks.count(cards=len(body))
        return Contents(tuple(_card(header, line) for line in body))
    if _column(header, ("face", "front")) is not None and _column(header, tuple(checks.BACKS)) is not None:
        raise Invalid(f"Line {header.number}: cards need a column headed Title.")
    if not body:
        raise Invalid(f"Line {header.number} is the only row. Put the entries below the headings, one on each row.")
    named = grids.names_odds(header) or _column(header, _ENTRY) is not None
    if named or grids.has_numbers(lines) or any(map(ranges.in_cell, header.cells)):
        return Contents(lists=(grids.read_grid(checks.title(title), lines, die),))
    return Contents(lists=_by_column(header, body))


def _delimiter(text: str, usual: str) -> str:
    """The one that divides the most rows alike. With none, the sheet is one column."""

    def alike(delimiter: str) -> float:
        rows: list[Line] = []
        with suppress(Invalid):
            rows.extend(islice(grids.delimited(text[:200_000], delimiter), _SAMPLE))
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        named = any(len(row.cells) > 1 and grids.is_header(row) for row in rows[:5])
        return widths.total() + max(widths.values(), default=0) / _SAMPLE + named * _SAMPLE

    return max((usual, "\t", ";", ","), key=alike)


def _start(lines: Sequence[Line]) -> int | None:
    """Where the columns begin, below any title. A few stray delimiters make no columns."""
    wide = [at for at, line in enumerate(lines) if len(line.cells) > 1]
    for at in wide[:3]:
        if at < 6 and (_holds_cards(lines[at]) or grids.names_odds(lines[at])):
            return at
    if not wide or wide[0] > 3:
        return None
    # Columns may differ much in length.
    return wide[0] if len(wide) * 2 > len(lines) - wide[0] or wide[:2] == [0, 1] else None


def _is_total(line: Line) -> bool:
    """The sum under a column of weights."""
    return grids.key(line.cell(0)) in ("total", "sum") and not any(map(str.isalpha, "".join(line.cells[1:])))


def _column(header: Line, names: Sequence[str]) -> int | None:
    keys = [grids.key(cell) for cell in header.cells]
    return next((keys.index(name) for name in names if name in keys), None)


def _holds_cards(header: Line) -> bool:
    sides = _column(header, ("face", "front", *checks.BACKS)) is not None
    described = _column(header, (*_FACE, *_KIND, "notes")) is not None and not grids.names_odds(header)
    return _column(header, _TITLE) is not None and (sides or described)


def _card(header: Line, line: Line) -> CardText:
    places = title_at, face_at, kind_at = [_column(header, names) for names in (_TITLE, _FACE, _KIND)]
    title, face, kind = ("" if at is None else line.cell(at) for at in places)
    known = checks.KINDS.get(grids.key(kind))
    # Any other column may hold a secret.
    back = [
        cell if grids.key(header.cell(at)) in {"", *checks.BACKS} else f"{header.cell(at)}: {cell}"
        for at, cell in enumerate(line.cells)
        if cell and at not in (title_at, face_at) and not (known and at == kind_at)
    ]
    with checks.within(f"Line {line.number}", title):
        return checks.card(CardText(title, face, "\n\n".join(back), known or "note"))


def _one_column(title: str, lines: Sequence[Line], delimiter: str) -> ListText:
    if len(lines) > 1 and grids.is_header(lines[0]) and not list_dice.mentioned(lines[0].cell(0)):
        lines = lines[1:]
    ranges.check_count(len(lines) - 1)
    cells = {line.number: " ".join(f"{delimiter} ".join(filter(None, line.cells)).split()) for line in lines}
    first = lines[0].number
    text = "\n".join(cells.get(number, "") for number in range(first, lines[-1].number + 1))
    return pasted.read_list(checks.title(title), text, first)


def _by_name(header: Line, body: Sequence[Line], column: int) -> tuple[ListText, ...]:
    def rest(line: Line) -> Line:
        return Line(line.number, line.cells[:column] + line.cells[column + 1 :])

    groups: dict[str, list[Line]] = {}
    name = ""
    for line in body:
        # A merged cell has its text in the first row only.
        name = line.cell(column) or name
        groups.setdefault(name, []).append(rest(line))
    checks.count(lists=len(groups))
    lists = []
    for name, lines in groups.items():
        with checks.within(f"The list at line {lines[0].number}", name):
            ruled = [rest(header), Line(0, ["---"]), *lines]
            lists.append(grids.read_grid(checks.title(name), ruled, list_dice.mentioned(name)))
    return tuple(lists)


def _by_column(header: Line, body: Sequence[Line]) -> tuple[ListText, ...]:
    ranges.check_count(len(body))
    lists = []
    for at in range(max(len(line.cells) for line in body)):
        name = header.cell(at)
        if rows := [ranges.Row(f"Line {line.number}", line.cell(at)) for line in body if line.cell(at)]:
            with checks.within(f"Column {at + 1}", name):
                die = list_dice.mentioned(name)
                lists.append(ranges.weighed(checks.title(name), ranges.one_each(rows, die) or rows, die))
    return tuple(lists)
