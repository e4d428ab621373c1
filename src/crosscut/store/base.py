"""What every store does."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from msgspec import Struct


class Conflict(Exception):
    """Another writer took that place in the log first."""


class Listing(Struct, frozen=True):
    id: str
    game: str
    title: str


class Key(Struct, frozen=True):
    """Lets whoever knows the secret behind `digest` be `holder` at a table."""

    digest: bytes
    table: str
    holder: str
    sealed: bytes = b""


class Write(Struct, frozen=True):
    """All of this happens, or none of it."""

    table: str
    # Where `commits` go in the log, which counts from 0.
    seq: int = 0
    commits: Sequence[bytes] = ()
    opens: Listing | None = None
    # Earlier commits to overwrite, leaving no trace of what they held.
    rewrites: Mapping[int, bytes] = {}
    # Holders who lose all their keys, before `grants` are added.
    revokes: Sequence[str] = ()
    grants: Sequence[Key] = ()
    deletes: bool = False


class Store(Protocol):
    """A failure of the disk or the database is raised as `Unavailable`."""

    async def write(self, write: Write) -> None:
        """Returns once the write is on disk."""

    async def log(self, table: str, start: int = 0) -> list[bytes]: ...

    async def keys(self, table: str) -> list[Key]: ...

    async def keys_for(self, digest: bytes) -> list[tuple[Key, Listing]]:
        """Oldest table first."""

    async def listings(self) -> list[Listing]:
        """Oldest first."""

    async def backup(self, target: Path) -> None: ...

    async def close(self) -> None: ...


def migrations(dialect: str) -> list[str]:
    """The numbered scripts, in order. A released script is never changed."""
    folder = Path(__file__).parent / "migrations" / dialect
    return [script.read_text(encoding="utf-8") for script in sorted(folder.glob("*.sql"))]
