"""The chronicle's addresses: a seat's, the API's and the shared link's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from litestar import Response, get
from litestar.params import FromPath, FromQuery
from litestar.response import Stream
from msgspec import Struct
from msgspec.structs import asdict

from crosscut.binder import images
from crosscut.engine.offers import offered
from crosscut.tables import chronicle, chronicle_link, menu
from crosscut.tables.chronicle import Reading
from crosscut.tables.moves.chronicle_sharing import yet_to_agree
from crosscut.web import callers, chronicle_html, downloads, file_jobs
from crosscut.web.api import FAILURES, SEATED
from crosscut.web.callers import Caller
from crosscut.web.chronicle_html import Frame, Piece
from crosscut.web.chronicles import Drawn, check_tellable, embedded
from crosscut.web.pages import SEAT, AnyRequest
from crosscut.web.site import site_of

_TABLE = "/tables/{table:str}"
_API: dict[str, Any] = {"responses": FAILURES, "security": SEATED}
_UNLISTED = {"x-robots-tag": "noindex, nofollow"}


class ChronicleLink(Struct):
    link: str | None
    yet_to_agree: list[str]


async def _drawn(request: AnyRequest, caller: Caller, write: Callable[..., Iterator[Piece]], *args: Any) -> Drawn:
    site, table = site_of(request), caller.room.table
    check_tellable(table.length)
    if chronicle.is_short(table):
        write = partial(write, renderer=site.renderer) if write is chronicle_html.page else write
        return Drawn(file_jobs.gathered(write(table, *args)))
    drawn = Drawn()
    await downloads.on_log(site, caller, drawn.keep, file_jobs.replaying, write, *args)
    return drawn


def _linking(drawn: Drawn, pictures: str, media_type: str, headers: dict[str, str]) -> Stream:
    async def address(id: str) -> bytes:
        return f"{pictures}{id}".encode()

    # The length tells a reader when a download was cut short.
    length = {"content-length": str(drawn.size(pictures.encode()))}
    return Stream(drawn.filled(address), media_type=media_type, headers=headers | length)


async def _markdown(request: AnyRequest, caller: Caller, public: bool, dice: bool) -> Stream:
    drawn = await _drawn(request, caller, chronicle_html.markdown, Reading(None if public else caller.viewer, dice))
    return _linking(drawn, "", "text/markdown", downloads.saved_as(_title(caller), ".md"))


async def _one_file(request: AnyRequest, caller: Caller, public: bool, dice: bool) -> Stream:
    site, reading = site_of(request), Reading(None if public else caller.viewer, dice)
    drawn = await _drawn(request, caller, chronicle_html.page, reading, Frame("chronicle_file.html", site.root))
    filled = drawn.filled(partial(embedded, site.registry.store, caller.room.id))
    return Stream(filled, media_type="text/html", headers=downloads.saved_as(_title(caller), ".html"))


def _title(caller: Caller) -> str:
    state = caller.room.table.state
    return state.edition.titles.get(chronicle.TITLE, state.title)


def _link(request: AnyRequest, caller: Caller) -> ChronicleLink:
    table, secret = caller.room.table, chronicle_link.secret_in(caller.room.keys.held)
    link = f"{site_of(request).address(request)}/story/{secret}" if secret else None
    return ChronicleLink(link, [] if table.state.edition.shared else yet_to_agree(table.state.edition, table.seats))


@get(f"{SEAT}/chronicle")
async def chronicle_page(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    public: FromQuery[bool] = False,
    dice: FromQuery[bool] = False,
    edit: FromQuery[bool] = False,
) -> Stream:
    site, caller = site_of(request), await callers.by_cookie(request, table, holder)
    seat, edition = caller.viewer, caller.room.table.state.edition
    editing = edit and seat is not None
    offers = (
        offered(menu.table_offers(caller.room.table, seat), "share_chronicle", "withdraw_chronicle") if seat else ()
    )
    context = {
        "here": caller.path,
        "seat": seat,
        "sharing": asdict(_link(request, caller)) if seat else None,
        "shared": edition.shared,
        "asked": bool(edition.agreed),
        "offers": [(offer.id, offer.label, offer.hint, offer.confirm) for offer in offers],
    }
    reading = Reading(None if public or editing else seat, dice, editing)
    drawn = await _drawn(request, caller, chronicle_html.page, reading, Frame("chronicle.html", site.root, context))
    return _linking(drawn, f"{site.root}{caller.path}/pictures/", "text/html", {})


@get(f"{SEAT}/chronicle.md")
async def chronicle_markdown(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    public: FromQuery[bool] = False,
    dice: FromQuery[bool] = False,
) -> Stream:
    return await _markdown(request, await callers.by_cookie(request, table, holder), public, dice)


@get(f"{SEAT}/chronicle.html")
async def chronicle_file(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    public: FromQuery[bool] = False,
    dice: FromQuery[bool] = False,
) -> Stream:
    return await _one_file(request, await callers.by_cookie(request, table, holder), public, dice)


@get(f"{_TABLE}/chronicle", summary="This seat’s chronicle, as Markdown", media_type="text/markdown", **_API)
async def read_chronicle(
    request: AnyRequest, table: FromPath[str], public: FromQuery[bool] = False, dice: FromQuery[bool] = False
) -> Response[str]:
    """With `public`, only what everyone knows. With `dice`, its rolls and scores too."""
    reply: Response[Any] = await _markdown(request, await callers.by_token(request, table), public, dice)
    return reply


@get(f"{_TABLE}/chronicle.html", summary="The same, as one file with its pictures", media_type="text/html", **_API)
async def read_chronicle_file(
    request: AnyRequest, table: FromPath[str], public: FromQuery[bool] = False, dice: FromQuery[bool] = False
) -> Response[str]:
    reply: Response[Any] = await _one_file(request, await callers.by_token(request, table), public, dice)
    return reply


@get(f"{_TABLE}/chronicle/link", summary="The link to the chronicle, once all agree", **_API)
async def read_chronicle_link(request: AnyRequest, table: FromPath[str]) -> ChronicleLink:
    """Everyone at the table must first make the move `share_chronicle`."""
    caller = await callers.by_token(request, table)
    # A shared screen has no seat, and is refused.
    return _link(request, Caller(caller.room, caller.seat, caller.secret))


@get("/story/{secret:str}")
async def shared_page(request: AnyRequest, secret: FromPath[str], dice: FromQuery[bool] = False) -> Stream:
    site = site_of(request)
    _, drawn = await site.chronicles.drawn(secret, dice=dice)
    return _linking(drawn, f"{site.root}/story/{secret}/", "text/html", _UNLISTED)


@get("/story/{secret:str}/{picture:str}")
async def shared_picture(request: AnyRequest, secret: FromPath[str], picture: FromPath[str]) -> Response[bytes]:
    image = await site_of(request).chronicles.picture(secret, picture)
    return Response(image, media_type=f"image/{images.extension(image)}", headers=_UNLISTED)


API = [read_chronicle, read_chronicle_file, read_chronicle_link]
PAGES = [chronicle_page, chronicle_markdown, shared_page]
# These are mostly pictures, which are compressed already.
FILES = [chronicle_file, shared_picture]
