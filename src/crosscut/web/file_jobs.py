"""What the workers do. Nothing here may import the web framework, which they have no time to load."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.seats import SeatId
from crosscut.errors import TooLarge
from crosscut.games import GAMES
from crosscut.tables import archive, chronicle, loading, pictures
from crosscut.tables.agreed_archive import Cut
from crosscut.tables.table import Table
from crosscut.web.rendering import Renderer

PIECE = 256 * 1024

# Where the page's chapters go. People's words are escaped, so none can look like it.
_CHAPTERS = Markup("<!-- chapters -->")
_renderer = cache(Renderer)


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


def replaying(bodies: Sequence[bytes], write: Callable[..., Iterator[bytes]], *args: Any) -> Iterator[bytes]:
    """Small pieces are gathered, as the server has to take in each one."""
    gathered = bytearray()
    for piece in write(loading.replay(bodies), *args):
        gathered += piece
        if len(gathered) >= PIECE:
            yield bytes(gathered)
            gathered.clear()
    yield bytes(gathered)


def chronicle_markdown(table: Table, viewer: SeatId | None) -> Iterator[bytes]:
    return map(str.encode, chronicle.markdown_blocks(chronicle.chronicle(table, viewer)))


def chronicle_html(table: Table, viewer: SeatId | None, root: str, here: str) -> Iterator[bytes]:
    return map(str.encode, chronicle_page(_renderer(root), table, viewer, here))


def chronicle_page(renderer: Renderer, table: Table, viewer: SeatId | None, here: str) -> Iterator[str]:
    story, game = chronicle.chronicle(table, viewer), table.game
    page = renderer.page("chronicle.html", game=game, title=story.title, here=here, story=story, chapters=_CHAPTERS)
    before, _, after = page.partition(_CHAPTERS)
    part = partial(renderer.macro, "chronicle_parts.html")
    yield before
    for chapter in story.chapters:
        yield part("chapter_start", chapter)
        yield from (part("passage", passage) for passage in chapter.passages)
        yield part("chapter_end", game.id, chapter)
    yield after
