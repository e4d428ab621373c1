"""How far a channel has got, and how its calls have gone."""

import msgspec
from msgspec import Struct

from crosscut.engine.seats import SeatId
from crosscut.store.outbox import Pending
from crosscut.tables.channels import setup_of

# Failures in a row before the owner is told.
TRIES_UNTOLD = 3


class Progress(Struct, frozen=True, omit_defaults=True):
    greeted: bool = False
    # The length of the log up to which news is dealt with.
    told: int = 0
    # The last journal line that is dealt with, and the characters of the next that have gone.
    lines: int = 0
    part: int = 0
    # The latest news that has come up, and when it did. Whoever has looked since has seen it.
    noticed: tuple[int, float] = (0, 0)
    # When each wait that is yet to get its reminder began, and when the story began to gather.
    waits: dict[SeatId, float] = {}
    gathering: float | None = None
    # Failures in a row, when the first was, and the last one's status.
    tries: int = 0
    failing_since: float = 0
    status: int = 0
    # As the service asked.
    not_before: float = 0
    ended: bool = False

    @property
    def trouble(self) -> str:
        """In our own words, and never the service's."""
        if self.tries < TRIES_UNTOLD and not self.ended:
            return ""
        if self.status in (404, 410):
            return "The service says that the address no longer exists."
        if self.status == 429:
            return "The service says that it has had too many messages."
        if 300 <= self.status < 400:
            return "The address leads on to another, and this server does not follow."
        if self.status > 0:
            return "The service is failing." if self.status >= 500 else "The service refuses the messages."
        return "This server is no longer allowed to call that host." if self.status else "The service does not answer."


# In place of a status.
NOT_ALLOWED = -1


def progress_of(row: Pending) -> Progress:
    if row.progress:
        return msgspec.json.decode(row.progress, type=Progress)
    return Progress(lines=setup_of(row.channel).lines)
