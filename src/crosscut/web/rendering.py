"""Templates, and the cache that draws each distinct region once."""

import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from crosscut.engine import text
from crosscut.engine.board import Region
from crosscut.engine.offers import offered
from crosscut.engine.rulebook import LABELS
from crosscut.games import GAMES

HERE = Path(__file__).parent
STATIC = {"": HERE / "static", "lab/": HERE.parent / "lab" / "static"}
STATIC |= {f"{id}/": game.folder / "static" for id, game in GAMES.items()}

_markdown = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])


@cache
def assets() -> dict[str, bytes]:
    return {prefix + path.name: path.read_bytes() for prefix, folder in STATIC.items() for path in folder.glob("*.*")}


def _qr(link: str) -> Markup:
    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(border=2, omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))


def _dom_id(key: object) -> str:
    return "".join(c if c.isascii() and c.isalnum() else "-" for c in str(key))


class Renderer:
    def __init__(self, root: str) -> None:
        games = PrefixLoader({id: FileSystemLoader(game.folder / "templates") for id, game in GAMES.items()})
        self._env = Environment(
            loader=ChoiceLoader([FileSystemLoader(HERE / "templates"), games]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        # In the path, so that modules that import each other are all renewed together.
        version = zlib.crc32(b"".join(content for _, content in sorted(assets().items())))
        self._env.globals.update(root=root, static=f"{root}/static/{version:x}", labels=LABELS, draw=self.draw)
        self._env.globals.update(offered=offered, counted=text.counted, percent=text.percent)
        self._env.filters.update(
            markdown=lambda source: Markup(_markdown.render(source)),
            field_type=lambda field: field.__struct_config__.tag,
            qr=_qr,
            dom_id=_dom_id,
            listed=text.listed,
            shortened=text.shortened,
        )
        self._drawn = lru_cache(maxsize=2048)(self._draw)

    def page(self, template: str, **context: Any) -> str:
        return self._env.get_template(template).render(context)

    def macro(self, template: str, name: str, *args: Any) -> Markup:
        drawn: Markup = getattr(self._env.get_template(template).module, name)(*args)
        return drawn

    def _draw(self, folder: str, region: Region) -> Markup:
        inside = self.macro(f"{folder}/{region.template}", region.macro, region.piece, region.offers)
        if not region.key:
            return inside
        return Markup('<div id="r-{}" class="region r-{}">{}</div>').format(region.key, region.macro, inside.strip())

    def draw(self, folder: str, region: Region) -> Markup:
        """`folder` is a game's id, or "table". A region with no key gets no wrapper."""
        return self._drawn(folder, region)
