"""Who is connected to a table, and who has been heard from lately."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crosscut import limits
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import SCREEN

QUIET_SECONDS = 60
# With nobody about for this long, bots stop until someone comes. A game that never waits for a person would not end.
FORSAKEN_SECONDS = 240


class Presence:
    def __init__(self) -> None:
        self._opened = self.used = time.monotonic()
        self._watchers: dict[Callable[[], None], str] = {}
        self._heard: dict[str, float] = {}
        self._heard_elsewhere: dict[str, float] = {}

    @property
    def watched(self) -> bool:
        return bool(self._watchers)

    @property
    def forsaken(self) -> bool:
        return not self._watchers and time.monotonic() - self.used > FORSAKEN_SECONDS

    def hear(self, holder: str, *, elsewhere: bool = False) -> None:
        (self._heard_elsewhere if elsewhere else self._heard)[holder] = time.monotonic()

    def heard_since(self, moment: float) -> set[str]:
        """On this server."""
        return {holder for holder, when in self._heard.items() if when >= moment} | set(self._watchers.values())

    def quiet(self, seats: Seats) -> frozenset[SeatId]:
        since = time.monotonic() - QUIET_SECONDS
        if self._opened >= since:
            return frozenset()
        here = self.heard_since(since) | {holder for holder, when in self._heard_elsewhere.items() if when >= since}
        return frozenset([seat.id for seat in seats.ever if seat.id not in here])

    @contextmanager
    def watching(self, holder: str, changed: Callable[[], None]) -> Iterator[None]:
        """Calls `changed` soon after each commit. Nothing queues, so a slow reader costs no memory."""
        most = limits.SCREENS if holder == SCREEN else limits.DEVICES
        if sum(each == holder for each in self._watchers.values()) >= most:
            raise Refused(f"The limit is {most} open connections for one seat or screen.")
        self._watchers[changed] = holder
        try:
            yield
        finally:
            del self._watchers[changed]
            self.hear(holder)
            self.used = time.monotonic()

    def tell(self) -> None:
        for changed in self._watchers:
            changed()
