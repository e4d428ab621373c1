"""A whole table as one JSON file. It holds every secret, and no token."""

import re
from collections.abc import Sequence

import msgspec
from msgspec import Raw, Struct

from crosscut import __version__, limits
from crosscut.engine import packs, saved_text
from crosscut.engine.events import Event
from crosscut.engine.fields import check_all
from crosscut.engine.match import seat_id
from crosscut.engine.text import clean, shortened
from crosscut.errors import Invalid, TooLarge
from crosscut.games import GAMES
from crosscut.tables import log
from crosscut.tables.chronicle import chronicle
from crosscut.tables.events import Commit
from crosscut.tables.seat_view import seat_view
from crosscut.tables.table import Table

FORMAT = 1
KIND = "crosscut-archive"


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


def write(table: Table, bodies: Sequence[bytes]) -> bytes:
    """One commit to a line, so that the file can be read and compared."""
    head = _Archive(
        KIND, FORMAT, __version__, game=table.game.id, title=table.state.title, length=len(bodies), commits=[]
    )
    return msgspec.json.encode(head).removesuffix(b"]}") + b"\n" + b",\n".join(bodies) + b"\n]}\n"


def read(saved: bytes) -> tuple[list[Commit[Event]], Table]:
    """The log and its table, once the whole of it has been played through."""
    if len(saved) > limits.ARCHIVE_BYTES:
        raise TooLarge("An archive may be at most 64 MB.")
    archive = _opened(saved_text.decode(saved, "archive"))
    game = GAMES[archive.game]
    commits: list[Commit[Event]] = []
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
        commits.append(commit)
    if len(commits) != archive.length or not commits:
        raise Invalid(f"The archive is cut short or altered: it has {len(commits)} of {archive.length} commits.")
    return commits, _played_through(commits, archive.game)


def _series(release: str) -> list[int]:
    """Releases that differ only in their third number store the same things."""
    return [int(number) for number in re.findall("[0-9]{1,9}", release[:40])[:2]]


def _opened(text: str) -> _Archive:
    try:
        cover = msgspec.json.decode(text, type=_Cover)
        if cover.kind != KIND or cover.format < 1:
            raise Invalid("This file is not a Crosscut archive.")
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
        raise Invalid(f"The archive’s game, “{shortened(archive.game, 40)}”, needs a newer Crosscut.")
    return archive


def _played_through(commits: Sequence[Commit[Event]], game_id: str) -> Table:
    try:
        table = Table.replay(commits)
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
        chronicle(table, None)
    except (Invalid, msgspec.ValidationError) as error:
        raise Invalid(f"The archive is damaged: {str(error).rstrip('.')}.") from None
    except Exception as error:
        raise Invalid(f"The archive is damaged: its moves do not fit together ({error!r}).") from None
    return table
