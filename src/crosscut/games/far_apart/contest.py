"""Two pools of dice, compared from the top down, and the chance of winning."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb

from msgspec import Struct


class Contest(Struct, frozen=True, omit_defaults=True):
    """Both pools, highest first."""

    player: tuple[int, ...]
    gm: tuple[int, ...]
    player_won: bool
    # Fresh dice, the player's then the GM's, when the pools were the same all the way down.
    tie_breaks: tuple[tuple[int, int], ...] = ()

    @property
    def decided_at(self) -> int:
        """The place of the first pair that differs, or where a pool runs out."""
        pairs = zip(self.player, self.gm, strict=False)
        return next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(self.player), len(self.gm)))


def compare(player: Iterable[int], gm: Iterable[int], tie_breaks: tuple[tuple[int, int], ...] = ()) -> Contest:
    ours, theirs = tuple(sorted(player, reverse=True)), tuple(sorted(gm, reverse=True))
    # Tuples compare just as the rule does: pair by pair, and the one that runs out first is the lesser.
    won = tie_breaks[-1][0] > tie_breaks[-1][1] if tie_breaks else ours > theirs
    return Contest(ours, theirs, won, tie_breaks)


def win_chance(player: int, gm: int, sides: int) -> Fraction:
    return Fraction(_half_wins(player, gm, sides), 2 * sides ** (player + gm))


@lru_cache(maxsize=50_000)
def _half_wins(player: int, gm: int, sides: int) -> int:
    """Counts rolls: 2 for each win, and 1 for each tie. Whoever has more of the top face wins."""
    if player == 0:
        return int(gm == 0)
    if sides == 0:
        return 0
    total = fewer = 0
    for tops in range(player + 1):
        ways = fewer * 2 * (sides - 1) ** (player - tops)
        if tops <= gm:
            ways += comb(gm, tops) * _half_wins(player - tops, gm - tops, sides - 1)
            fewer += comb(gm, tops) * (sides - 1) ** (gm - tops)
        total += comb(player, tops) * ways
    return total
