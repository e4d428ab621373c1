"""A figure for each pair of values of two keys."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

SHADES = 8
# In characters.
_PHONE = 36


class Cell(NamedTuple):
    value: float
    text: str
    # An interval or an exact fraction.
    detail: str = ""


def _width(columns: list[str], rows: list[str]) -> int:
    def longest_word(label: str) -> int:
        return max(map(len, label.split()), default=0)

    return max(map(longest_word, rows)) + sum(max(6, longest_word(column) + 2) for column in columns)


@dataclass(frozen=True)
class HeatMap:
    title: str
    down: str
    across: str
    # By row and column. A pair that the game refuses has none.
    cells: Mapping[tuple[str, str], Cell]
    # What the cells' details are.
    details: str = ""

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.cells))

    @property
    def columns(self) -> list[str]:
        """In order, though a row may lack some."""
        rows = [[column for at, column in self.cells if at == row] for row in self.rows]
        return list(dict.fromkeys(column for row in sorted(rows, key=len, reverse=True) for column in row))

    @property
    def shades(self) -> dict[tuple[str, str], int]:
        """From 0 for the lowest value to `SHADES` for the highest."""
        values = [cell.value for cell in self.cells.values()]
        low, spread = min(values), max(values) - min(values)
        return {at: round(SHADES * (cell.value - low) / spread) if spread else 0 for at, cell in self.cells.items()}

    def upright(self) -> "HeatMap":
        """Turned, if that makes a map that is too wide for a phone narrower."""
        if _width(self.columns, self.rows) <= max(_width(self.rows, self.columns), _PHONE):
            return self
        turned = {(c, r): self.cells[r, c] for c in self.columns for r in self.rows if (r, c) in self.cells}
        return HeatMap(self.title, self.across, self.down, turned, self.details)
