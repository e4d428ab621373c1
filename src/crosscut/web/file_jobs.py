"""What the workers do. Nothing here may import the web framework, which they have no time to load."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from crosscut import limits
from crosscut.engine import packs
from crosscut.errors import TooLarge
from crosscut.games import GAMES
from crosscut.tables import archive, loading, pictures
from crosscut.tables.agreed_archive import Cut
from crosscut.web.chronicle_html import Piece

PIECE = 256 * 1024


def read_pack(saved: bytes | str, game: str) -> Iterator[Any]:
    yield packs.read(saved, {game: GAMES[game]})[1]


def read_archive(saved: bytearray) -> Iterator[archive.Checked]:
    checked = archive.checked(saved)
    if len(checked.bodies) > limits.CHRONICLE_COMMITS:
        raise TooLarge("An archive may hold at most 250,000 moves here. The operator can import this one.")
    # The server decodes each commit in one call, which nothing can interrupt.
    if max(map(len, checked.bodies)) > limits.COMMIT_BYTES:
        raise TooLarge("One commit of an archive may be at most 8 MB. The operator can import this one.")
    yield checked


def write_archive(
    bodies: Sequence[bytes], game: str, title: str, cut: Cut, held: set[str]
) -> Iterator[bytes | set[str]]:
    """Which of the table's pictures go with it, and then its pieces."""
    agreed = cut(bodies)
    yield held and held & pictures.on_cards(agreed)
    yield from archive.pieces(game, title, agreed)


def gathered(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Small pieces are run together, as the server has to take in each one."""
    run = bytearray()
    for piece in pieces:
        if isinstance(piece, bytes):
            run += piece
        if len(run) >= PIECE or not isinstance(piece, bytes):
            yield bytes(run)
            run.clear()
        if not isinstance(piece, bytes):
            yield piece
    yield bytes(run)


def replaying(bodies: Sequence[bytes], write: Callable[..., Iterator[Piece]], *args: Any) -> Iterator[Piece]:
    return gathered(write(loading.replay(bodies), *args))
