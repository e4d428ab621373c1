"""A chronicle as a page or as one file. Workers run this, so it may not import the web framework."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, Literal

from markupsafe import Markup
from msgspec import Struct

from crosscut.engine.text import shortened
from crosscut.tables import chronicle
from crosscut.tables.chronicle import Reading
from crosscut.tables.chronicle_layout import Block, Chronicle
from crosscut.tables.chronicle_markdown import markdown_blocks
from crosscut.tables.table import Table
from crosscut.web.card_markdown import as_html
from crosscut.web.rendering import Renderer, assets

# Where the page's chapters go, and a picture's address. People's words are escaped, so none can look like either.
_CHAPTERS, _SOURCE = Markup("<!-- chapters -->"), Markup("<!-- source -->")
_SHEETS = ("base.css", "chronicle.css")

renderer_for = cache(Renderer)


class Pictured(Struct, frozen=True):
    """Stands in a page for the address of this picture."""

    id: str


class Frame(Struct, frozen=True):
    """What goes round the story."""

    template: Literal["chronicle.html", "chronicle_shared.html", "chronicle_file.html"]
    root: str = ""
    context: dict[str, Any] = {}


Piece = bytes | Pictured


def data_address(media_type: str, content: bytes) -> bytes:
    return f"data:{media_type};base64,".encode() + b64encode(content)


def markdown(table: Table, reading: Reading) -> Iterator[bytes]:
    return map(str.encode, markdown_blocks(chronicle.told(table, reading)))


def _own_files(game: str) -> dict[str, Any]:
    """What a file must carry, as it can fetch nothing."""
    files = assets()
    sheets = b"\n".join(files.get(name, b"") for name in (*_SHEETS, f"{game}/board.css"))
    cover = files.get(f"{game}/cover.svg")
    styles = Markup(sheets.decode(errors="replace").replace("</", "<\\/"))
    return {"styles": styles, "cover": data_address("image/svg+xml", cover).decode() if cover else ""}


def _opening(story: Chronicle) -> str:
    """For the preview that a chat app makes of a link."""
    blocks = (block for leaf in story.chapters for block in leaf.passages if block.style in ("prose", "told"))
    return shortened(next((block.text for block in blocks), story.byline), 200)


def page(table: Table, reading: Reading, frame: Frame, renderer: Renderer | None = None) -> Iterator[Piece]:
    """A chronicle may be very long, so it is drawn a passage at a time."""
    renderer, game, story = renderer or renderer_for(frame.root), table.game, chronicle.told(table, reading)
    context = frame.context | (_own_files(game.id) if frame.template == "chronicle_file.html" else {})
    whole = renderer.page(
        frame.template,
        game=game,
        title=story.title,
        story=story,
        opening=_opening(story),
        over=table.match.over,
        reading=reading,
        chapters=_CHAPTERS,
        **context,
    )
    head, _, foot = whole.partition(_CHAPTERS)
    part = partial(renderer.macro, "chronicle_parts.html")
    editor = context.get("seat") if reading.editing else None
    yield head.encode()
    for number, leaf in enumerate(story.chapters, 1):
        yield part("chapter_start", leaf, number, bool(editor)).encode()
        for before, block in zip((None, *leaf.passages), leaf.passages, strict=False):
            # A speaker who goes on is named once.
            goes_on = not editor and before is not None and before.by == block.by
            yield from _block(part, block, goes_on, editor, table)
        yield part("chapter_end", game.id, leaf).encode()
    yield foot.encode()


def _block(
    part: Callable[..., Markup], block: Block, goes_on: bool, editor: str | None, table: Table
) -> Iterator[Piece]:
    if block.style == "card":
        drawn = part("card", block, as_html(block.text, {}), _SOURCE)
    else:
        drawn = part("passage", block, goes_on)
    if editor and block.keys:
        author = table.seats.names.get(block.added_by or "", "")
        drawn = part("editable", block, drawn, author, block.added_by == editor)
    before, pictured, after = drawn.partition(_SOURCE)
    yield from (before.encode(), Pictured(block.picture), after.encode()) if pictured else (before.encode(),)
