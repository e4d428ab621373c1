"""The time of day as a table knows it: in whole minutes since 1970."""

import time
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

# Bounded, so that an archive cannot hold a time that has no date.
Minute = Annotated[int, Meta(ge=0, le=4_000_000_000)]


def seconds() -> int:
    return int(time.time())


def minute() -> Minute:
    return seconds() // 60


@lru_cache(maxsize=512)
def iso(at: Minute | None) -> str | None:
    return None if at is None else datetime.fromtimestamp(at * 60, UTC).strftime("%Y-%m-%dT%H:%M:00Z")
