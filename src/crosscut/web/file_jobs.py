"""What the workers do. Nothing here may import the web framework, which they have no time to load."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.seats import SeatId
from crosscut.errors import TooLarge
from crosscut.games import GAMES
from crosscut.tables import archive, chronicle, loading
from crosscut.tables.agreed_archive import Cut
from crosscut.tables.table import Table
from crosscut.web.rendering import Renderer

PIECE = 256 * 1024

_renderer = cache(Renderer)


def read_pack(saved: bytes | str, game: str) -> Iterator[Any]:
    yield packs.read(saved, {game: GAMES[game]})[1]


def read_archive(saved: bytes) -> Iterator[archive.Checked]:
    checked = archive.checked(saved)
    # The server decodes each commit in one call, which nothing can interrupt.
    if max(map(len, checked.bodies)) > limits.COMMIT_BYTES:
        raise TooLarge("One commit of an archive may be at most 8 MB. The operator can import this one.")
    yield checked


def write_archive(bodies: Sequence[bytes], game: str, title: str, cut: Cut) -> Iterator[bytes]:
    return archive.pieces(game, title, cut(bodies))


def replaying(bodies: Sequence[bytes], write: Callable[..., Iterator[bytes]], *args: Any) -> Iterator[bytes]:
    return write(loading.replay(bodies), *args)


def chronicle_markdown(table: Table, viewer: SeatId | None) -> Iterator[bytes]:
    return map(str.encode, chronicle.markdown_blocks(chronicle.chronicle(table, viewer)))


def chronicle_html(table: Table, viewer: SeatId | None, root: str, here: str) -> Iterator[bytes]:
    page = chronicle_page(_renderer(root), table, viewer, here)
    return (page[start : start + PIECE].encode() for start in range(0, len(page), PIECE))


def chronicle_page(renderer: Renderer, table: Table, viewer: SeatId | None, here: str) -> str:
    story = chronicle.chronicle(table, viewer)
    return renderer.page("chronicle.html", game=table.game, title=story.title, here=here, story=story)
