"""What a table has made of its chronicle, and whether it is shared."""

import re

from msgspec import Struct

from crosscut.engine.seats import SeatId

KEY = re.compile("[a-z0-9][a-z0-9.-]{0,79}")
# Starts the key of whatever only some seats know. The table's edits are to what everyone knows.
OWN = "own-"


class Addition(Struct, frozen=True):
    id: str
    seat: SeatId
    # The key of what it follows.
    after: str
    text: str

    @property
    def key(self) -> str:
        return f"added-{self.id}"


class Edition(Struct, frozen=True):
    left_out: frozenset[str] = frozenset()
    titles: dict[str, str] = {}
    added: tuple[Addition, ...] = ()
    # Those who have agreed to a link, in the order in which they did.
    agreed: tuple[SeatId, ...] = ()
    shared: bool = False
