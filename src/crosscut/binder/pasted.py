"""Lists as people paste them, and as they are written out to be edited."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from crosscut import limits
from crosscut.binder import grids, list_dice, ranges
from crosscut.binder.contents import ListText
from crosscut.binder.ranges import Range, Row
from crosscut.engine.text import clean, printable
from crosscut.errors import Invalid, TooLarge

# Room for blank and wrapped lines.
_MOST_LINES = 10 * limits.LIST_ENTRIES
_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Word's bullets arrive as private characters.
_BULLET = re.compile(r"(?:[-*+–—] |[•◦▪▫‣⁃●○■□◆◇►▶·\uf0a7\uf0b7] ?)(?:\[[ xX]\] )?")
_NUMBERED = re.compile(
    rf"(?P<open>\*\*|[(\[])?{ranges.RANGE}"
    r"(?:(?P<mark>(?:[.:](?![0-9])|[)\]]|\*\*)(?:\*\*|[.:](?= ))?| [-–—=:|](?= )|,(?=[^0-9 ]))| |$) ?"
)
_RULE = re.compile(r"[-=_*]{3,}|```\w*")
_HEADING = re.compile(r"#{1,6} ")


class _Line(NamedTuple):
    number: int
    # Without its bullet.
    text: str
    bullet: bool
    numbers: Range | None
    # Whether punctuation sets the numbers apart, and what follows them.
    marked: bool
    rest: str


def read_list(title: str, text: str, first_line: int = 1) -> ListText:
    """`first_line` is where the text starts, if it is part of a file."""
    title = clean(title, "Title", limits.NAME)
    if len(text) > limits.BINDER_FILE_BYTES:
        raise TooLarge(f"A list may have at most {limits.BINDER_FILE_BYTES:,} characters.")
    text = ranges.UNSEEN.sub("", printable(_BREAK.sub("\n", text)))
    if text.count("\n") > _MOST_LINES:
        raise TooLarge(f"A list may have at most {limits.LIST_ENTRIES:,} entries, on {_MOST_LINES:,} lines.")
    typed = [(at, line) for at, line in enumerate(text.split("\n"), first_line) if line.strip()]
    if grid := _grid(typed):
        heading = [line for at, line in typed if at < grid[0].number]
        return grids.read_grid(title, grid, _die(title, heading))
    lines = [_line(at, line) for at, line in typed if not _RULE.fullmatch(line.strip())]
    return _read_lines(title, lines)


def as_text(listed: ListText) -> str:
    """The plainest text that reads back as the same list."""
    if listed.die:
        numbers = [ranges.spelt(*entry.span or (0, 0)) for entry in listed.entries]
        plain = [listed.die, *(f"{each}: {entry.text}" for each, entry in zip(numbers, listed.entries, strict=True))]
    else:
        numbers = [str(entry.weight) for entry in listed.entries]
        plain = [entry.text for entry in listed.entries]
    with suppress(Invalid):
        if read_list(listed.title, text := "\n".join(plain)) == listed:
            return text
    texts = (entry.text.replace("|", "\\|") for entry in listed.entries)
    rows = [(listed.die or "Weight", "Entry"), ("---", "---"), *zip(numbers, texts, strict=True)]
    return "\n".join(f"| {number} | {words} |" for number, words in rows)


def _die(title: str, heading: Sequence[str]) -> str:
    return next(filter(None, map(list_dice.mentioned, [*reversed(heading), title])), "")


def _grid(typed: Sequence[tuple[int, str]]) -> list[grids.Line]:
    """The table, if that is what the text is, without any heading above it."""
    barred = [grids.barred(at, line) for at, line in typed if "|" in line]
    ruled = any(map(grids.is_rule, barred[:2])) and len(barred) > 1
    if ruled or sum(len(line.cells) > 1 for line in barred) > max(len(typed) - 2, len(typed) / 2):
        return [line for at, text in typed if at >= barred[0].number and (line := grids.barred(at, text)).cells]
    # A word processor puts a tab after each bullet or number, and wraps lines as a spreadsheet does not.
    tabbed = [at for at, line in typed if "\t" in line.strip() and not _BULLET.match(line.strip().replace("\t", " "))]
    if len(tabbed) * 2 <= len(typed):
        return []
    below = dict(typed)
    text = "\n".join(below.get(at, "") for at in range(tabbed[0], typed[-1][0] + 1))
    lines = [grids.Line(at, [cell.strip() for cell in line.split("\t")]) for at, line in typed if at >= tabbed[0]]
    # A spreadsheet quotes only the cells that hold a line break.
    if len(lines) > len(tabbed):
        with suppress(Invalid):
            lines = list(grids.delimited(text, "\t", tabbed[0]))
    if max((len(line.cells) for line in lines), default=0) == 2 and any(
        len(line.cells) == 1 and not ranges.in_cell(line.cells[0]) for line in lines
    ):
        return [] if ranges.in_cell(lines[0].cell(0)) or list_dice.mentioned(lines[0].cell(0)) else lines
    return lines


def _line(number: int, typed: str) -> _Line:
    text = " ".join(typed.split())
    bullet = _BULLET.match(text + " ")
    text = text[bullet.end() :] if bullet else text
    found = _NUMBERED.match(text)
    if not found or (found["open"] and not found["mark"]):
        return _Line(number, text, bool(bullet), None, False, text)
    marked = bool(found["mark"]) or typed.strip()[len(found[0]) - 1 :].startswith("\t")
    return _Line(number, text, bool(bullet), ranges.matched(found), marked, text[found.end() :])


def _read_lines(title: str, lines: list[_Line]) -> ListText:
    lines = [line for line in lines if line.text]
    starts = _numbered(title, lines)
    if starts:
        die = _die(title, [line.text for line in lines[: starts[0]]])
        rows = _wrapped(lines, starts, numbered=True)
        # Markdown lets every item be "1."
        if len(rows) > 1 and {row.numbers for row in rows} == {Range(1, 1)}:
            rows = [row._replace(numbers=None) for row in rows]
        else:
            return ranges.weighed(title, rows, die)
    else:
        starts = [at for at, line in enumerate(lines) if line.bullet]
        if not starts or starts[0] > max(len(starts), 2):
            starts = [at for at, line in enumerate(lines) if not _HEADING.match(line.text)]
            starts = starts[1:] if starts and _is_heading(title, lines[starts[0] :]) else starts
        die = _die(title, [line.text for line in lines[: starts[0]]]) if starts else ""
        rows = _wrapped(lines, starts, numbered=False)
    return ranges.weighed(title, ranges.one_each(rows, die) or rows, die)


def _is_heading(title: str, lines: Sequence[_Line]) -> bool:
    """Whether the first of these plain lines is no entry. "2d6 wolves" is one."""
    first, *rest = lines
    if not rest:
        return False
    if first.text.endswith(":") or grids.key(first.text) == grids.key(title):
        return True
    die = list_dice.mentioned(first.text)
    if not die or any(list_dice.mentioned(line.text) == line.text for line in rest):
        return False
    fits = ranges.one_each([Row("", "")] * len(rest), die) is not None
    return fits or die == first.text


def _numbered(title: str, lines: Sequence[_Line]) -> list[int]:
    """Which lines start a numbered entry. None do, if the numbers are part of the text."""
    found = [(at, line.numbers) for at, line in enumerate(lines) if line.numbers]
    marked = [at for at, _ in found if lines[at].marked]
    if marked and len(marked) * 2 >= len(found) and (len(marked) > 1 or len(lines) <= 2):
        kept = _without_strays(lines, found, strict=True)
        if kept[0][0] <= max(len(kept), 2) and (len(kept) > 1 or kept[0][1].low == 1):
            return [at for at, _ in kept]
    kept = _without_strays(lines, found, strict=False)
    if not kept or kept[0][0] > max(len(kept), 2):
        return []
    die = _die(title, [line.text for line in lines[: kept[0][0]]])
    return [at for at, _ in kept] if _form_a_run([each for _, each in kept], die, len(lines) - kept[0][0]) else []


def _without_strays(lines: Sequence[_Line], found: list[tuple[int, Range]], *, strict: bool) -> list[tuple[int, Range]]:
    """A wrapped line may happen to start with a number, and so may a heading: "20 rumours"."""
    if len(found) > 2 and found[0][0] == 0 and not lines[0].marked and found[1][1].low == 1 < found[0][1].low:
        found = found[1:] if ranges.follows(found[1][1], found[2][1]) else found
    kept: list[tuple[int, Range]] = []
    for place, (at, numbers) in enumerate(found):
        if kept and not lines[at].marked and not lines[at].bullet:
            last = kept[-1][1]
            ahead = [each for _, each in found[place + 1 : place + 3]]
            resumes = any(ranges.follows(last, each) for each in ahead)
            single = numbers.low == numbers.high
            behind = not ahead and len(kept) > 2 and numbers.low < last.low and lines[at].rest[:1].islower()
            if not ranges.follows(last, numbers) and (resumes or (single and (strict or behind))):
                continue
        kept.append((at, numbers))
    return kept


def _form_a_run(numbers: Sequence[Range], die: str, lines: int) -> bool:
    first = numbers[0]
    steps = [ranges.follows(*pair) for pair in pairwise(numbers)]
    ranged = any(each.low != each.high or each.up or each.down for each in numbers)
    if not steps:
        return bool(die) and ranged and lines == 1
    rising = all(before.low < after.low or after.high == 0 for before, after in pairwise(numbers))
    mostly = sum(steps) * 3 >= len(steps) * 2
    if ranged:
        return mostly or (rising and (bool(die) or first.low <= 2 or first.low == 11 or any(steps)))
    if die:
        return mostly or (rising and first.low == 1)
    # Many lines with no number between two that have one are entries, not one long sentence.
    if len(numbers) < 3 and lines > len(numbers):
        return False
    ends = [first.low, max(each.high for each in numbers)]
    return mostly and (len(numbers) > 5 or (ends[1] <= limits.SIDES and list_dice.fitting(ends) is not None))


def _wrapped(lines: Sequence[_Line], starts: Sequence[int], *, numbered: bool) -> list[Row]:
    """Each entry, with the lines that it runs on to."""
    ranges.check_count(len(starts))
    rows = []
    for start, stop in pairwise([*starts, len(lines)]):
        line = lines[start]
        parts = [line.rest if numbered else line.text]
        for more in lines[start + 1 : stop]:
            if not _HEADING.match(more.text):
                broken = parts[-1].endswith(("-", "\xad")) and parts[-1][-2:-1].isalpha()
                parts += ["" if broken else " ", more.text]
        text = "".join(parts).replace("\xad", "")
        rows.append(Row(f"Line {line.number}", text, line.numbers if numbered else None))
    return rows
