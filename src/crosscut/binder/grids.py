"""A list set out in columns: a Markdown table, or cells from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import NamedTuple

from crosscut.binder import list_dice, ranges
from crosscut.binder.contents import ListText
from crosscut.binder.ranges import Range, Row
from crosscut.engine.text import shortened
from crosscut.errors import Invalid, TooLarge

_MOST_COLUMNS = 500
_COUNTING = {"#", "no", "number"}
_ROLL = {"roll", "range", "die", "dice", "d", *_COUNTING}
_WEIGHT = {"weight", "weights", "chance", "odds", "probability", "frequency", "%"}
_LOW, _HIGH = {"min", "low", "from"}, {"max", "high", "to"}
_TEXT = {"entry", "result", "results", "text", "name", "description", "item", "outcome"}
_RULE = re.compile(r":?-+:?")
# A bar inside [[a link|like this]] divides nothing.
_BAR = re.compile(r"\[\[[^\[\]|]{1,200}(?<![ \\])\|[^\[\]|]{1,200}\]\]|\\\||(\|)")
_SHARE = re.compile(r"([0-9]{1,16}(?:[.,][0-9]{1,2}|\.[0-9]{4,9}|/[1-9][0-9]{0,3})?|0[.,][0-9]{3}) ?(%?)")


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def _line(number: int, cells: list[str]) -> Line:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > _MOST_COLUMNS:
        raise TooLarge(f"Line {number}: a table may have at most {_MOST_COLUMNS} columns.")
    return Line(number, cells)


def barred(number: int, text: str) -> Line:
    """One line of a Markdown table."""
    text = text.strip().removeprefix("|")
    bars = [-1, *(found.start() for found in _BAR.finditer(text) if found[1]), len(text)]
    return _line(number, [text[start + 1 : stop].replace("\\|", "|") for start, stop in pairwise(bars)])


def delimited(text: str, delimiter: str, first: int = 1) -> Iterator[Line]:
    """The rows that have something in them."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = first
    try:
        for cells in reader:
            if any(cells) and (line := _line(number, cells)).cells:
                yield line
            number = first + reader.line_num
    except csv.Error as error:
        if "limit" in str(error):
            raise TooLarge(f"Line {number}: a cell is too long, or its quotation mark is never closed.") from None
        raise Invalid(f'Line {number}: a cell that starts with " must end with one, and double any inside.') from None


def is_rule(line: Line) -> bool:
    return bool(line.cells) and all(_RULE.fullmatch(cell) for cell in line.cells)


def key(heading: str) -> str:
    return " ".join(heading.replace("_", " ").strip("*`.: ").lower().split())


def _names_roll(heading: str) -> bool:
    return key(heading) in _ROLL or bool(list_dice.mentioned(heading))


def is_header(line: Line) -> bool:
    """Whether its words alone show that it names the columns."""
    known = _ROLL | _WEIGHT | _LOW | _HIGH | _TEXT
    return (
        any(key(cell) in known for cell in line.cells) or list_dice.mentioned(line.cell(0)) == key(line.cell(0)) != ""
    )


def names_odds(header: Line) -> bool:
    """Whether a column is headed as rolls or weights."""
    keys = set(map(key, header.cells))
    dice = any(each == list_dice.mentioned(each) != "" for each in keys)
    return dice or bool(keys & (_ROLL | _WEIGHT) - _COUNTING) or bool(keys & _LOW and keys & _HIGH)


def _column(header: Line, names: set[str]) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if key(cell) in names), None)


def _numbers(body: Sequence[Line], column: int) -> list[Range | None]:
    return [ranges.in_cell(line.cell(column)) for line in body if line.cell(column)]


def _mostly_numbers(body: Sequence[Line], column: int) -> bool:
    numbers = _numbers(body, column)
    return sum(map(bool, numbers)) * 2 > len(numbers)


def _roll_columns(header: Line, body: Sequence[Line], width: int) -> list[int]:
    """A long table is often printed as two halves side by side, each with its own numbers."""
    named = (at for at, cell in enumerate(header.cells) if _names_roll(cell) and _mostly_numbers(body, at))
    first = next(named, None)
    if first is None:
        numbers = [each for each in _numbers(body, 0) if each]
        steps = [ranges.follows(*pair) for pair in pairwise(numbers)]
        runs = any(each.low != each.high for each in numbers) or sum(steps) * 2 > len(steps) or not steps
        if width < 2 or not runs or not _mostly_numbers(body, 0):
            return []
        first = 0
    columns = [first]
    for at in range(first + 2, width - 1):
        if header.cell(at) == header.cell(first) and (more := _numbers(body, at)) and all(more):
            before = _numbers(body, columns[-1])[-1]
            if header.cells or (before and more[0] and ranges.follows(before, more[0])):
                columns.append(at)
    return columns


def _joined(line: Line, columns: Sequence[int]) -> str:
    return " — ".join(filter(None, map(line.cell, columns)))


def _range(line: Line, cell: str) -> Range:
    if found := ranges.in_cell(cell):
        return found
    raise Invalid(
        f"Line {line.number}: “{shortened(cell)}” is not a number, or a range such as 1–3. "
        "If a spreadsheet made it a date, set the column to Text and type it again."
    )


def _weights(body: Sequence[Line], column: int) -> list[int]:
    shares = []
    for line in body:
        found = _SHARE.fullmatch(line.cell(column) or "1")
        if not found:
            cell = shortened(line.cell(column))
            raise Invalid(f"Line {line.number}: “{cell}” is not a weight. Write it as 3, 0.5, 25% or 1/6.")
        shares.append(Fraction(found[1].replace(",", ".")))
    scale = lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def _split(lines: Sequence[Line]) -> tuple[Line, list[Line]]:
    first, *rest = lines
    headed = False
    if rest and is_rule(rest[0]):
        headed, rest = not ranges.in_cell(first.cell(0)), rest[1:]
    elif rest and not ranges.in_cell(first.cell(0)):
        headed = is_header(first) or _mostly_numbers(rest, 0)
    # A table that ran over a page has its header again.
    body = [line for line in rest if line.cells and not (headed and line.cells == first.cells)]
    return (first, body) if headed else (Line(0, []), [first, *body])


def has_numbers(lines: Sequence[Line]) -> bool:
    """Whether the table is plainly for rolling on."""
    header, body = _split(lines)
    if _column(header, _LOW) is not None and _column(header, _HIGH) is not None:
        return True
    if (weight := _column(header, _WEIGHT)) is not None and all(_SHARE.fullmatch(line.cell(weight)) for line in body):
        return True
    return bool(_roll_columns(header, body, max(len(line.cells) for line in lines)))


def read_grid(title: str, lines: Sequence[Line], die: str) -> ListText:
    header, body = _split(lines)
    ranges.check_count(len(body))
    width = max(len(line.cells) for line in lines)
    low, high, weight = (_column(header, names) for names in (_LOW, _HIGH, _WEIGHT))
    if low is not None and high is not None and _mostly_numbers(body, low):
        words = [at for at in range(width) if at not in (low, high, weight)]
        spans = (_range(line, f"{line.cell(low)}–{line.cell(high) or line.cell(low)}") for line in body)
        rows = [Row(f"Line {ln.number}", _joined(ln, words), span) for ln, span in zip(body, spans, strict=True)]
        return ranges.weighed(title, rows, die)
    if weight != 0 and (rolls := _roll_columns(header, body, width)):
        own = list_dice.mentioned(header.cell(rolls[0]))
        # Beside weights, numbers with no die only count the rows.
        if own or weight is None:
            return ranges.weighed(title, _numbered(body, rolls, width, weight), own or die)
    else:
        rolls = []
    words = [at for at in range(width) if at != weight and at not in rolls]
    weights = [1] * len(body) if weight is None else _weights(body, weight)
    rows = [Row(f"Line {ln.number}", _joined(ln, words), None, each) for ln, each in zip(body, weights, strict=True)]
    return ranges.weighed(title, (weight is None and ranges.one_each(rows, die)) or rows, die)


def _numbered(body: Sequence[Line], rolls: list[int], width: int, weight: int | None) -> list[Row]:
    rows: list[Row] = []
    for roll, stop in pairwise([*rolls, width]):
        words = [at for at in range(0 if roll == rolls[0] else roll, stop) if at not in (roll, weight)]
        for line in body:
            text, cell = _joined(line, words), line.cell(roll)
            if text or cell:
                rows.append(Row(f"Line {line.number}", text, _range(line, cell) if cell else None))
        ranges.check_count(len(rows))
    return rows
