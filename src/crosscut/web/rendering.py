"""Templates, and the cache that draws each distinct region once."""

import asyncio
import re
import zlib
from collections import OrderedDict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup, escape

from crosscut.engine import text
from crosscut.engine.board import Region
from crosscut.engine.offers import offered
from crosscut.engine.rulebook import LABELS
from crosscut.games import GAMES
from crosscut.web.drawn_offers import edits_json, opened

HERE = Path(__file__).parent
STATIC = {"": HERE / "static", "lab/": HERE.parent / "lab" / "static"}

# People's words can make one region megabytes long, so the cache is bounded in size as well as in count.
REGIONS_KEPT = 4096
CHARACTERS_KEPT = 8_000_000

_SLOT = re.compile("<!--(r-.*?)-->")
_NOT_IN_IDS = re.compile("[^A-Za-z0-9]")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}]+(?:[ -][{_RIGHT_TO_LEFT}]+)*")


@cache
def assets() -> dict[str, bytes]:
    own = {prefix + path.name: path.read_bytes() for prefix, folder in STATIC.items() for path in folder.glob("*.*")}
    return own | {f"{id}/{name}": content for id, game in GAMES.items() for name, content in game.assets.items()}


@lru_cache(maxsize=1024)
def _markdown(source: str) -> Markup:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    return Markup(parser.render(source))


@lru_cache(maxsize=128)
def _qr(link: str) -> Markup:
    import segno

    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(border=2, omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))


def region_id(region: Region) -> str:
    return f"r-{escape(region.key)}"


def _dom_id(key: object) -> str:
    return _NOT_IN_IDS.sub("-", str(key))


def _digest(value: object) -> str:
    return f"{zlib.crc32(str(value).encode()):x}"


def _isolated(sentence: str) -> Markup:
    """A Hebrew or Arabic name in one of our sentences would otherwise draw the next number to its other side."""
    return Markup(_RIGHT_TO_LEFT_RUN.sub(r"<bdi>\g<0></bdi>", str(escape(sentence))))


# Whatever JSON has no form for, markup included, is told by its type.
_exactly = msgspec.json.Encoder(enc_hook=lambda value: [type(value).__name__]).encode


class Renderer:
    def __init__(self, root: str) -> None:
        folders = {id: game.folders for id, game in GAMES.items()} | {"kit": [HERE.parent / "kit"]}
        games = PrefixLoader(
            {id: FileSystemLoader([each / "templates" for each in own]) for id, own in folders.items()}
        )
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
        self._env.globals.update(offered=offered, counted=text.counted, percent=text.percent, signed=text.signed)
        self._env.filters.update(
            markdown=_markdown,
            field_type=lambda field: field.__struct_config__.tag,
            qr=_qr,
            dom_id=_dom_id,
            digest=_digest,
            isolated=_isolated,
            edits_json=edits_json,
            listed=text.listed,
            shortened=text.shortened,
        )
        self._ready: set[str] = set()
        self._module = cache(lambda template: self._env.get_template(template).module)
        self._drawn: OrderedDict[tuple[str, Region, int], str] = OrderedDict()
        self._characters = 0

    async def ready_for(self, game: str) -> None:
        """Compiles a table's templates away from the event loop, the first time that they are needed."""
        if game not in self._ready:
            names = self._env.list_templates(filter_func=lambda name: name.startswith(("ui", "table", f"{game}/")))
            await asyncio.to_thread(lambda: [self._env.get_template(name) for name in names])
            self._ready.add(game)

    def page(self, template: str, **context: Any) -> str:
        return self._env.get_template(template).render(context)

    def macro(self, template: str, name: str, *args: Any) -> Markup:
        drawn: Markup = getattr(self._module(template), name)(*args)
        return drawn

    def html(self, folder: str, region: Region) -> str:
        """What `draw` gives, as plain text."""
        # Markup equals the same characters as text, and True equals 1, so equality alone will not do.
        key = folder, region, hash(_exactly(region))
        if (html := self._drawn.get(key)) is not None:
            self._drawn.move_to_end(key)
            return html
        html = self._drawn[key] = self._html(folder, region)
        self._characters += len(html)
        while len(self._drawn) > REGIONS_KEPT or self._characters > CHARACTERS_KEPT:
            self._characters -= len(self._drawn.popitem(last=False)[1])
        return html

    def _html(self, folder: str, region: Region) -> str:
        template, args = f"{folder}/{region.template}", [region.piece, tuple(map(opened, region.offers))]
        # A macro that draws several regions may ask which one this is.
        if "region" in getattr(self._module(template), region.macro).arguments:
            args.append(region.key)
        inside = self.macro(template, region.macro, *args)
        if not region.key:
            return str(inside)
        return f'<div id="{region_id(region)}" class="region r-{region.macro}">{str.strip(inside)}</div>'

    def draw(self, folder: str, region: Region) -> Markup:
        """`folder` is a game's id, or "table". A region with no key gets no wrapper."""
        return Markup(self.html(folder, region))

    def area(self, placed: Iterable[tuple[str, Region]]) -> list[str]:
        """A region goes, without its wrapper, wherever another has a slot for it. regions.js does the same."""
        drawn = {region_id(region): self.html(folder, region) for folder, region in placed}
        inner = {id for html in drawn.values() for id in _SLOT.findall(html)}

        def filled(html: str) -> str:
            return _SLOT.sub(lambda slot: filled(drawn.get(slot[1], "").partition(">")[2].removesuffix("</div>")), html)

        return [filled(html) for id, html in drawn.items() if id not in inner]
