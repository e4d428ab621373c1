"""A whole table as one JSON file, which is zipped with any pictures. It holds every secret, and no token."""

import io
import re
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import Raw, Struct

from crosscut import __version__, limits
from crosscut.binder.images import Images
from crosscut.engine import packs, saved_text
from crosscut.engine.events import ERASED, Event
from crosscut.engine.fields import check_all
from crosscut.engine.match import seat_id
from crosscut.engine.seats import SeatId
from crosscut.engine.text import clean, shortened
from crosscut.errors import Invalid
from crosscut.games import GAMES
from crosscut.store.base import Picture, parts
from crosscut.tables import loading, log
from crosscut.tables.chronicle import chronicle
from crosscut.tables.events import Commit
from crosscut.tables.seat_view import seat_view
from crosscut.tables.table import Table

FORMAT = 1
KIND = "crosscut-archive"

# Past this many commits the chronicle is not tried, as it takes half as much memory again.
_MOST_TOLD = 100_000
_END = b"\n]}\n"
_WHERE = "An archive’s name ends in .json or .zip."
# What people pick by mistake, by how it starts.
_OTHER_FILES = {
    b"SQLite format 3": "a database or a backup, which is served with --db",
    b"PK\x03\x04": "a zip file or an office document",
    b"\x1f\x8b": "a compressed file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a rich text document",
}
_OTHER_TEXTS = {
    r"\A# .*\n\n\*A game of ": "a chronicle, which holds only the story",
    r"(?im)^(format|game) *=": "a content pack, which is chosen when you open a table",
    r"\A<": "a web page",
}


class _Cover(Struct):
    kind: str = ""
    format: int = 0
    # The release that wrote it. Games gain events and options while the format stays the same.
    release: str = ""


class _Archive(_Cover, kw_only=True):
    game: str
    title: str
    length: int
    commits: list[Raw]


class Checked(Struct, frozen=True):
    """All that is needed to store an archive's table."""

    game: str
    title: str
    # The names of those who need a link.
    people: dict[SeatId, str]
    bodies: Sequence[bytes]
    # For each picture on a card, the card's keeper.
    keepers: dict[str, SeatId]

    def pictures(self, zipped: Container[str], drawn: Callable[[str], Images]) -> Iterator[Picture]:
        """A card's picture may be missing, as when it was replaced after the table agreed to the archive."""
        for id, keeper in self.keepers.items():
            if id in zipped:
                images = drawn(id)
                yield Picture(id, keeper, images.whole, images.small)


def pieces(game: str, title: str, bodies: Sequence[bytes]) -> Iterator[bytes]:
    """One commit to a line, so that the file can be read and compared."""
    head = _Archive(KIND, FORMAT, __version__, game=game, title=title, length=len(bodies), commits=[])
    yield msgspec.json.encode(head).removesuffix(b"]}") + b"\n"
    for start, part in parts(bodies):
        yield (b",\n" if start else b"") + b",\n".join(part)
    yield _END


def write(table: Table, bodies: Sequence[bytes]) -> bytes:
    return b"".join(pieces(table.game.id, table.state.title, bodies))


def read(saved: bytes) -> tuple[list[Commit[Event]], Table]:
    """The log and its table, once the whole of it has been played through."""
    game, bodies = _log_in(_opened(_as_utf8(saved)))
    table = _played_through(bodies, game)
    return log.read(bodies), table


def checked(saved: bytearray) -> Checked:
    """Empties `saved`, to leave room for the table."""
    game, bodies = _log_in(_opened(_as_utf8(bytes(saved))))
    saved.clear()
    table = _played_through(bodies, game)
    people = {seat.id: seat.name for seat in table.seats.seated if not seat.bot}
    cards = [card for card in table.state.binder.cards.values() if card.text.title != ERASED]
    keepers = {card.text.picture: card.keeper for card in cards if card.text.picture}
    return Checked(table.game.id, table.state.title, people, bodies, keepers)


def _as_utf8(saved: bytes) -> bytes:
    for mark, kind in _OTHER_FILES.items():
        if saved.startswith(mark):
            raise Invalid(f"This is {kind}, not a Crosscut archive. {_WHERE}")
    # A file that is still as we wrote it needs no guessing, and as text it could take four times its size.
    if saved.startswith(b'{"kind":') and saved.endswith(_END):
        with suppress(UnicodeDecodeError):
            for line in io.BytesIO(saved):
                line.decode()
            return saved
    text = saved_text.decode(saved, "archive")
    start = text[:100_000].lstrip()
    if not start.startswith("{"):
        if f'"{KIND}"' in start:
            raise Invalid("The archive has other text before its first {. Remove that, and any after its last }.")
        kind = next((kind for sign, kind in _OTHER_TEXTS.items() if re.search(sign, start)), "some other text")
        raise Invalid(
            f"This is {kind}, not a Crosscut archive. {_WHERE}" if start else "The file is empty or cut short."
        )
    return text.encode()


def _log_in(archive: _Archive) -> tuple[str, list[bytes]]:
    """Each commit as this release would store it."""
    game = GAMES[archive.game]
    bodies: list[bytes] = []
    move_ids = set()
    for place, body in enumerate(archive.commits):
        try:
            (commit,) = log.decode(game, [msgspec.json.format(body, indent=-1)])
        except (msgspec.DecodeError, RecursionError) as error:
            raise Invalid(f"Commit {place} of the archive is damaged, or from a newer Crosscut: {error}.") from None
        if commit.seq != place:
            cause = "a duplicate of" if 0 <= commit.seq < place else f"no commit {place} before"
            raise Invalid(f"The archive has {cause} commit {commit.seq}.")
        if commit.id is not None and (commit.seat, commit.id) in move_ids:
            raise Invalid(f"The archive has a duplicate move id, “{shortened(commit.id, 40)}”, in commit {place}.")
        move_ids.add((commit.seat, commit.id))
        bodies.append(log.encode(commit))
    if len(bodies) != archive.length or not bodies:
        raise Invalid(f"The archive is cut short or altered: it has {len(bodies)} of {archive.length} commits.")
    return archive.game, bodies


def _series(release: str) -> list[int]:
    """Releases that differ only in their third number store the same things."""
    return [int(number) for number in re.findall("[0-9]{1,9}", release[:40])[:2]]


def _opened(text: bytes) -> _Archive:
    try:
        cover = msgspec.json.decode(text, type=_Cover)
        if cover.kind != KIND or cover.format < 1:
            raise Invalid(f"This is JSON, but not a Crosscut archive. {_WHERE}")
        if cover.format > FORMAT:
            raise Invalid(f"The archive’s format, {cover.format}, is from a newer Crosscut. Upgrade to import it.")
        if _series(cover.release) > _series(__version__):
            theirs = shortened(cover.release, 40)
            raise Invalid(
                f"The archive is from a newer Crosscut, {theirs}. This is {__version__}. Upgrade to import it."
            )
        archive = msgspec.json.decode(text, type=_Archive)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Invalid(f"This file is not a whole Crosscut archive: {error}.") from None
    except msgspec.DecodeError as error:
        cause = "is cut short" if "truncated" in str(error) else "is cut short or is not JSON"
        raise Invalid(f"The archive {cause}: {error}.") from None
    if archive.game not in GAMES:
        raise Invalid(f"The archive’s game, “{shortened(archive.game, 40)}”, is not installed here.")
    return archive


def _played_through(bodies: Sequence[bytes], game_id: str) -> Table:
    try:
        table = loading.replay(bodies)
        game, seats = table.game, table.seats
        ids = [seat.id for seat in seats.ever]
        if len(set(ids)) < len(ids):
            raise Invalid("it has a duplicate seat id")
        if game.id != game_id or ids != list(map(seat_id, range(len(ids)))) or seats[table.state.host].bot:
            raise Invalid("its game or its seats do not match its commits")
        for name in (table.state.title, *(seat.name for seat in seats.ever)):
            if clean(name, "a name", limits.NAME) != name:
                raise Invalid("a name holds control characters")
        check_all(game.options(packs.from_content(game, packs.content_of(table.pack))), table.options)
        for viewer in (None, *(seat.id for seat in seats.seated)):
            seat_view(table, viewer)
        if table.length <= _MOST_TOLD:
            chronicle(table, None)
    except (Invalid, msgspec.ValidationError) as error:
        raise Invalid(f"The archive is damaged: {str(error).rstrip('.')}.") from None
    except MemoryError:
        raise
    except Exception as error:
        raise Invalid(f"The archive is damaged: its moves do not fit together ({error!r}).") from None
    return table
