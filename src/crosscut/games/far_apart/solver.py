"""The best chance of reunion, by backward induction over a couple's turns.

Three facts keep it small. More Love never makes reunion less likely, so Love rises every turn and is no part of the
state. Nothing is learned between a sacrifice and the placing of its points, so the two are one choice. The attributes
are alike, so a character is three scores: the one last faced, then the other two in order.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosscut.games.far_apart.bots import gm_offsets
from crosscut.games.far_apart.contest import win_chance
from crosscut.games.far_apart.rules.challenge import pool_size
from crosscut.games.far_apart.state import MAX_SCORE

# Rows are the character whose turn it is, and columns the partner.
Chances = NDArray[np.float64]
Rows = NDArray[np.intp]

SHEETS = [sheet for sheet in product(range(1, MAX_SCORE + 1), repeat=3) if sheet[1] <= sheet[2]]
ROW: dict[tuple[int, ...], int] = {
    sheet: row for row, (last, low, high) in enumerate(SHEETS) for sheet in ((last, low, high), (last, high, low))
}
SCORES = np.array(SHEETS)
# The most that anyone can give and live.
_MOST_GIVEN = 3 * (MAX_SCORE - 1)


class War(NamedTuple):
    periods: int
    gm_offset: int | None
    sacrifices: bool
    die: int
    start_love: int

    def gift_limit(self, turn: int) -> int:
        return min(self.start_love + turn, _MOST_GIVEN) if self.sacrifices else 0


def _stepped(sheet: Sequence[int], at: int, by: int) -> tuple[int, ...]:
    return tuple(score + by * (place == at) for place, score in enumerate(sheet))


def _neighbours(by: int) -> Rows:
    """For each sheet, three that are one point away. Where there are fewer some repeat, and with none it stays."""
    near = [[ROW[each] for at in range(3) if (each := _stepped(sheet, at, by)) in ROW] for sheet in SHEETS]
    return np.array([(rows * 3)[:3] or [row] * 3 for row, rows in enumerate(near)]).T


def _faced(at: int, by: int) -> Rows:
    """Each sheet after a challenge. A score that would reach 0 stays at 1, and `facing` counts it as lost."""
    return np.array([ROW[min(max(s[at] + by, 1), MAX_SCORE), *s[:at], *s[at + 1 :]] for s in SHEETS])


_RAISED, _LOWERED = _neighbours(+1), _neighbours(-1)
_WON, _LOST = ([_faced(at, by) for at in range(3)] for by in (+1, -1))


def _best_of(chances: Chances, rows: Rows) -> Chances:
    best: Chances = chances.take(rows[0], axis=0)
    for others in rows[1:]:
        np.maximum(best, chances.take(others, axis=0), out=best)
    return best


def after_roll(next_turn: Chances, limit: int) -> Chances:
    """The chances once the challenge is survived, with the best gift of up to `limit` points still to make."""
    placed = [next_turn]
    for _ in range(limit):
        placed.append(_best_of(placed[-1], _RAISED))
    # From the largest gift down: give one more point, or stop and let the partner place what has been given.
    best = np.ascontiguousarray(placed.pop().T)
    while placed:
        best = _best_of(best, _LOWERED)
        best[ROW[1, 1, 1]] = 0
        np.maximum(best, placed.pop().T, out=best)
    return best


@lru_cache(maxsize=64)
def _wins(die: int, offsets: Sequence[int]) -> Chances:
    """By score, from 0."""
    scores = range(1, MAX_SCORE + 1)
    return np.array([0, *(fmean(win_chance(s, pool_size(s, offset), die) for offset in offsets) for s in scores)])


def facing(war: War, turn: int, rolled: Chances, at: int) -> Chances:
    """The chances on naming the attribute at this place, given those after the roll."""
    offsets = gm_offsets(war.start_love + turn) if war.gm_offset is None else (war.gm_offset,)
    score = SCORES[:, at, None]
    win = _wins(war.die, offsets)[score]
    chances: Chances = win * rolled[_WON[at]] + (1 - win) * (score > 1) * rolled[_LOST[at]]
    return chances


def choices(turn: int) -> range:
    """Each character's first challenge has no attribute barred."""
    return range(0 if turn < 2 else 1, 3)


def backwards(war: War) -> Iterator[list[Chances]]:
    """For each turn, the last first: the chances on naming each attribute that may be named."""
    before: Chances = np.ones((len(SHEETS), len(SHEETS)))
    for turn in reversed(range(2 * war.periods)):
        rolled = after_roll(before, war.gift_limit(turn))
        named = [facing(war, turn, rolled, at) for at in choices(turn)]
        before = reduce(np.maximum, named)
        yield named


def best_chance(war: War, start: int) -> float:
    first_turn, row = deque(backwards(war), maxlen=1)[0], ROW[start, start, start]
    return min(1.0, max(float(chances[row, row]) for chances in first_turn))
