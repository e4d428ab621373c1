"""What every store does."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from msgspec import Struct

from crosscut.errors import TooLarge
from crosscut.store.outbox import Channel, Outbox, Stir

# What a long log is written in, so that other tables' moves can go between the parts.
PART_BYTES = 1024 * 1024
PART_COMMITS = 1000
WAKINGS = 100


class Conflict(Exception):
    """Another writer changed or deleted the table first."""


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


class Mark(Struct, frozen=True):
    """Differs after any write to a table."""

    length: int
    # How many writes have granted or revoked keys, or changed channels.
    keyings: int


class Stored(Struct, frozen=True):
    """A table at one moment."""

    mark: Mark
    commits: list[bytes]
    keys: list[Key]
    channels: list[Channel] = []


class Note(Struct, frozen=True):
    """What can be known of a table without reading its log, as of that length of the log."""

    length: int
    body: bytes
    # When the table needs waking, in seconds since 1970.
    wake: int | None = None


class Picture(Struct, frozen=True):
    id: str
    sender: str
    whole: bytes
    small: bytes
    # In seconds since 1970. After then it is swept away, unless a write has kept it.
    expires: int | None = None

    @property
    def size(self) -> int:
        return len(self.whole) + len(self.small)


class PictureListed(Struct, frozen=True):
    id: str
    sender: str
    expires: int | None


class Write(Struct, frozen=True):
    """All of this happens, or none of it."""

    table: str
    # The length of the log that the writer has seen, and so where `commits` go.
    seq: int = 0
    commits: Sequence[bytes] = ()
    opens: Listing | None = None
    # Earlier commits to overwrite. A commit must come with them, to tell other readers. Over a part's worth, which only
    # an erasure has, may be written ahead of the rest: after a failure some words are gone, and a retry takes the rest.
    rewrites: Mapping[int, bytes] = {}
    # Holders who lose all their keys, before `grants` are added.
    revokes: Sequence[str] = ()
    grants: Sequence[Key] = ()
    deletes: bool = False
    # As the writer has seen it. It must be current, unless the write only appends.
    keyings: int = 0
    # Pictures that no longer expire, each of which must still be there, and pictures to delete.
    keeps: Sequence[str] = ()
    drops: Sequence[str] = ()
    note: Note | None = None
    # Channels to add, each due at once, and the ids of channels to delete.
    connects: Sequence[Channel] = ()
    disconnects: Sequence[str] = ()
    stir: Stir | None = None

    @property
    def rekeys(self) -> bool:
        return bool(self.revokes or self.grants or self.connects or self.disconnects)

    @property
    def only_appends(self) -> bool:
        more = self.opens or self.rewrites or self.rekeys or self.deletes or self.keeps or self.drops
        return bool(self.commits) and not more


class Store(Protocol):
    """A failure of the disk or the database is raised as `Unavailable`."""

    outbox: Outbox

    async def write(self, write: Write) -> None:
        """Returns once the write is on disk. Raises `Conflict` if the writer had not seen the latest."""

    async def read(self, table: str, start: int = 0) -> Stored | None:
        """The keys, and the commits from `start` on. Nothing if there is no such table."""

    async def log(self, table: str, start: int = 0) -> list[bytes]:
        stored = await self.read(table, start)
        return stored.commits if stored else []

    async def between(self, table: str, start: int, stop: int) -> list[bytes]:
        """The commits from `start` up to, and not with, `stop`."""

    async def size(self, table: str) -> int:
        """The bytes in its log, found without reading them."""

    async def keys_for(self, digest: bytes) -> list[tuple[Key, Listing]]:
        """Oldest table first."""

    async def listings(self) -> list[Listing]:
        """Oldest first. A table that has never had a key is still being written, and is left out."""

    async def add_picture(self, table: str, picture: Picture, most: int | None = None) -> None:
        """Raises `TooLarge` if the table's pictures would pass `most` bytes, and `Conflict` if the table is gone."""

    async def pictures(self, table: str, ids: Sequence[str] | None = None) -> list[PictureListed]:
        """All of a table's, or those of `ids` that it has."""

    async def image(self, table: str, id: str, *, small: bool = False) -> bytes | None: ...

    async def discard_pictures(self, table: str, ids: Sequence[str]) -> None:
        """Deletes those of them that no write has kept."""

    async def sweep_pictures(self, now: float) -> None:
        """Deletes every table's expired pictures."""

    async def put_note(self, table: str, note: Note) -> None:
        """Does nothing if the table is gone, or has a note of a greater length."""

    async def notes(self, tables: Sequence[str]) -> dict[str, Note]:
        """Only those that are current."""

    async def to_wake(self, now: float) -> list[str]:
        """Up to `WAKINGS` tables whose notes ask for it by now, earliest first."""

    async def put_setting(self, table: str, name: str, body: bytes | None) -> None:
        """Keeps or deletes a value outside the log. The last writer wins. Does nothing if the table is gone."""

    async def settings(self, table: str) -> dict[str, bytes]: ...

    async def server_key(self, name: str, fresh: bytes) -> bytes:
        """The key that every server on this store uses. It is `fresh` if there was none."""

    async def backup(self, target: Path) -> None:
        """Writes every table, as of one moment, to a new SQLite file that can be served as it is."""

    async def close(self) -> None: ...


@runtime_checkable
class SharedStore(Store, Protocol):
    """A store that other servers write to as well."""

    @property
    def patience(self) -> float:
        """How many seconds a request may wait for the store to come back."""

    async def marks(self, tables: Sequence[str]) -> dict[str, Mark]:
        """Leaves out tables that do not exist."""

    def announce(self, note: str) -> None:
        """Tells the other servers, if it can. A note is never stored, and may be lost."""

    def announcements(self) -> AsyncIterator[str]:
        """Other servers' notes, without end."""


def no_room_for_pictures(most: int) -> TooLarge:
    return TooLarge(f"A table’s pictures may take at most {most // 2**20:,} MB here, and that would go past it.")


def parts(commits: Sequence[bytes]) -> Iterator[tuple[int, Sequence[bytes]]]:
    """Each with the place at which it starts."""
    start = size = 0
    for at, body in enumerate(commits):
        if at > start and (size + len(body) > PART_BYTES or at - start == PART_COMMITS):
            yield start, commits[start:at]
            start, size = at, 0
        size += len(body)
    yield start, commits[start:]


def migrations(dialect: str) -> list[str]:
    """The numbered scripts, in order. A released script is never changed.

    A release that stores anything new, if only an option, adds one. That is how older releases know to refuse the file.
    """
    folder = Path(__file__).parent / "migrations" / dialect
    return [script.read_text(encoding="utf-8") for script in sorted(folder.glob("*.sql"))]
