"""Who has a table in front of them. It is kept only in memory, and only for tables that send notifications."""

import time
from collections import OrderedDict
from collections.abc import Callable

from msgspec import Struct

# What a note between servers starts with. No table has it for an id.
NOTE = "~look"
# A page that is in use speaks every ten seconds.
FRESH_SECONDS = 25
KEPT = 20_000


class Look(Struct, frozen=True):
    # When the table was last known to be on the seat's screen, and whether it stayed there.
    at: float = 0
    staying: bool = False

    def until(self) -> float:
        return self.at + FRESH_SECONDS if self.staying else self.at


class Looks:
    def __init__(self, announce: Callable[[str], None] | None = None) -> None:
        self._announce = announce
        self._latest: OrderedDict[tuple[str, str], Look] = OrderedDict()

    def of(self, table: str, seat: str) -> Look:
        return self._latest.get((table, seat), Look())

    def told(self, table: str, seat: str, word: str) -> None:
        """By a page on this server, which says "look" or "away"."""
        before = self.of(table, seat)
        self.overheard(table, seat, word)
        if self._announce and (before.staying != (word == "look") or int(before.at) != int(time.time())):
            self._announce(f"{NOTE} {table} {seat} {word}")

    def overheard(self, table: str, seat: str, word: str) -> None:
        self._latest[table, seat] = Look(time.time(), word == "look")
        self._latest.move_to_end((table, seat))
        if len(self._latest) > KEPT:
            self._latest.popitem(last=False)
