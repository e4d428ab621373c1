"""The numbers that stand before a list's entries, and the weights that they give."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from crosscut import limits
from crosscut.binder import list_dice
from crosscut.binder.contents import Entry, ListText
from crosscut.binder.list_dice import ListDie
from crosscut.engine.text import clean
from crosscut.errors import Invalid, TooLarge

_NUMBER = "[0-9]{1,7}"
_DASH = "[-‐‑‒–—−~]"
RANGE = (
    rf"(?P<under>(?:≤|<=) ?)?(?P<low>[-−]?{_NUMBER})"
    rf"(?: ?(?:{_DASH}{{1,2}}|to|\.\.) ?(?P<high>[-−]?{_NUMBER})"
    rf"|(?P<up>\+| or (?:more|higher))|(?P<down>{_DASH}(?![^ :|])| or (?:less|lower)))?"
)
_CELL = re.compile(rf"[*_(\[]{{0,2}}{RANGE}[.:)\]*_]{{0,3}}")
# Left behind by web pages and word processors.
UNSEEN = re.compile("[\ufeff\u200b]")


class Range(NamedTuple):
    low: int
    high: int
    # As in "6 or less" and "10+".
    down: bool = False
    up: bool = False


class Row(NamedTuple):
    # Such as "Line 3".
    where: str
    text: str
    numbers: Range | None = None
    weight: int = 1


def matched(found: re.Match[str]) -> Range:
    first, last = (each.replace("−", "-") for each in (found["low"], found["high"] or found["low"]))
    low, high = int(first), int(last)
    # Percentile dice show 00 for a hundred, and a d10 shows 0 for ten.
    if high == 0 and low > 0:
        high = 10 ** max(len(last), len(str(low)))
    return Range(low, high, bool(found["under"] or found["down"]), bool(found["up"]))


def in_cell(cell: str) -> Range | None:
    found = _CELL.fullmatch(cell)
    return matched(found) if found else None


def spelt(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def follows(before: Range, after: Range) -> bool:
    if after.low == before.high + 1 or (after.high == 0 and before.high in (9, 99, 999)):
        return True
    # On a d66, 21 follows 16.
    return before.high > 10 and before.high % 10 in (4, 6, 8) and after.low == before.high // 10 * 10 + 11


def check_count(count: int) -> None:
    if count > limits.LIST_ENTRIES:
        raise TooLarge(f"A list may have at most {limits.LIST_ENTRIES:,} entries, and this has more. Split it in two.")


def _text(row: Row) -> str:
    if len(row.text) > limits.TEXT:
        raise TooLarge(f"{row.where}: the limit is {limits.TEXT:,} characters, and this has {len(row.text):,}.")
    if text := clean(UNSEEN.sub("", row.text), row.where, limits.TEXT, required=False):
        return text
    raise Invalid(f"{row.where}: the entry has no text.")


def weighed(title: str, rows: Sequence[Row], die: str = "") -> ListText:
    """The list that these rows make. `die` is the one that its heading names."""
    check_count(len(rows))
    if not rows:
        raise Invalid("The list has no entries. Write one on each line.")
    if any(row.numbers for row in rows):
        return _by_ranges(title, rows, die)
    for row in rows:
        if row.weight < 1:
            raise Invalid(f"{row.where}: a weight must be more than 0.")
    if sum(row.weight for row in rows) > limits.TOTAL:
        raise TooLarge(f"The weights may come to at most {limits.TOTAL:,}.")
    return ListText(title, tuple(Entry(_text(row), row.weight) for row in rows))


def one_each(rows: Sequence[Row], die: str) -> list[Row] | None:
    """The rows numbered, if there is one for each total of the die."""
    try:
        totals = list_dice.named(die).totals
    except Invalid:
        return None
    if len(totals) != len(rows):
        return None
    return [row._replace(numbers=Range(total, total)) for row, total in zip(rows, totals, strict=True)]


def _ranges(rows: Sequence[Row]) -> list[Range]:
    ranges = []
    for row in rows:
        if row.numbers is None:
            raise Invalid(f"{row.where}: this entry has no number, and the others have.")
        if row.numbers.low > row.numbers.high:
            raise Invalid(f"{row.where}: {spelt(*row.numbers[:2])} runs backwards. Put the lower number first.")
        ranges.append(row.numbers)
    if len(ranges) > 1 and ranges[-1] == Range(0, 0) and ranges[-2].high in (9, 99, 999):
        ranges[-1] = Range(ranges[-2].high + 1, ranges[-2].high + 1)
    return ranges


def _die(ranges: Sequence[Range], written: str) -> ListDie:
    numbers = [number for each in ranges for number in each[:2]]
    low, high = min(numbers), max(numbers)
    if written:
        die = list_dice.named(written)
        # Read from 0 to 9 or 00 to 99; or a d66 that is numbered straight through.
        from_zero = die.name in ("d10", "d100", "d1000") and (low, high) == (0, die.totals[-1] - 1)
        straight = low == 1 and die.name == f"d{high}"
        return (list_dice.fitting(numbers) or die) if from_zero or straight else die
    if any(each.down for each in ranges) and any(each.up for each in ranges) and low > 2 and high <= 12:
        return list_dice.named("2d6")
    if any(each.up for each in ranges):
        raise Invalid(f"Nothing says how high {high}+ goes. Put the die on the first line, such as d20 or 2d6.")
    return list_dice.fitting(numbers) or list_dice.fitting([1, max(high, 1)]) or list_dice.named("d6")


def _by_ranges(title: str, rows: Sequence[Row], written: str) -> ListText:
    ranges = _ranges(rows)
    die = _die(ranges, written)
    totals = die.totals
    # Places among the die's totals: the first that the entry takes, and the first that it leaves.
    places = []
    for row, each in zip(rows, ranges, strict=True):
        start = 0 if each.down else bisect_left(totals, each.low)
        stop = len(totals) if each.up else bisect_right(totals, each.high)
        beyond = (each.low < totals[0] and not each.down) or (each.high > totals[-1] and not each.up)
        if start >= stop or beyond:
            raise Invalid(
                f"{row.where}: {spelt(*each[:2])} does not fit {die.name}, "
                f"which rolls {spelt(totals[0], totals[-1])}. Change the numbers or the die."
            )
        places.append((start, stop))
    _check_cover(die, sorted(zip(places, rows, strict=True), key=lambda pair: pair[0]))
    spans = [(totals[start], totals[stop - 1]) for start, stop in places]
    entries = (Entry(_text(row), die.ways(*span), span) for row, span in zip(rows, spans, strict=True))
    return ListText(title, tuple(entries), die.name)


def _check_cover(die: ListDie, placed: Sequence[tuple[tuple[int, int], Row]]) -> None:
    def between(start: int, stop: int) -> str:
        return spelt(die.totals[start], die.totals[stop - 1])

    reached, last = 0, placed[0][1]
    for (start, stop), row in placed:
        if start > reached:
            raise Invalid(
                f"{row.where}: there is a gap before it. No entry has {between(reached, start)} on {die.name}."
            )
        if start < reached:
            shared = between(start, min(stop, reached))
            raise Invalid(f"{row.where}: there is an overlap. It has {shared}, and so has {last.where.lower()}.")
        reached, last = stop, row
    if reached < len(die.totals):
        missing = between(reached, len(die.totals))
        raise Invalid(f"{last.where}: there is a gap after it. No entry has {missing} on {die.name}.")
