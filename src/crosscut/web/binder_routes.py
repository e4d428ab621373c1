"""Pictures and binder files, in and out. Each route is in the API, for a token, and under a seat's page."""

from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from crosscut.binder import images
from crosscut.tables import pictures
from crosscut.web import binder_files, callers, picture_uploads
from crosscut.web.api import FAILURES, SEATED
from crosscut.web.callers import Caller
from crosscut.web.pages import SEAT, AnyRequest
from crosscut.web.site import site_of

_TABLE = "/tables/{table:str}"
_API: dict[str, Any] = {"responses": FAILURES, "security": SEATED}


class PictureSent(Struct):
    picture: str


class BinderAdded(Struct):
    """How many of the file's were new."""

    cards: int
    lists: int


async def _added(request: AnyRequest, caller: Caller, name: str) -> BinderAdded:
    fresh = await binder_files.add_file(request, caller, name)
    return BinderAdded(len(fresh.cards), len(fresh.lists))


async def _picture(request: AnyRequest, caller: Caller, id: str, small: bool) -> Response[bytes]:
    store, room = site_of(request).registry.store, caller.room
    image = await pictures.seen_by(store, room.id, room.table.state.binder, caller.viewer, id, small=small)
    return Response(image, media_type=f"image/{images.extension(image)}")


@post(f"{_TABLE}/pictures", summary="Send a picture", request_max_body_size=None, **_API)
async def send_picture(request: AnyRequest, table: FromPath[str]) -> PictureSent:
    """The body is a JPEG, PNG, WebP or GIF. Put it on a card within a day, or it is deleted."""
    return PictureSent(await picture_uploads.add_picture(request, await callers.by_token(request, table)))


@get(f"{_TABLE}/pictures/{{picture:str}}", summary="A picture that this seat may see", media_type="image/*", **_API)
async def read_picture(
    request: AnyRequest, table: FromPath[str], picture: FromPath[str], small: FromQuery[bool] = False
) -> Response[bytes]:
    """A JPEG, or a WebP if it has transparency. With `small`, it is at most 320 px on its longer side."""
    return await _picture(request, await callers.by_token(request, table), picture, small)


@post(f"{SEAT}/pictures", request_max_body_size=None)
async def page_sends_picture(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> PictureSent:
    return PictureSent(await picture_uploads.add_picture(request, await callers.by_cookie(request, table, holder)))


@get(f"{SEAT}/pictures/{{picture:str}}")
async def page_picture(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    picture: FromPath[str],
    small: FromQuery[bool] = False,
) -> Response[bytes]:
    return await _picture(request, await callers.by_cookie(request, table, holder), picture, small)


@post(f"{_TABLE}/binder", summary="Add a file to this seat’s binder", request_max_body_size=None, **_API)
async def send_binder_file(request: AnyRequest, table: FromPath[str], name: FromQuery[str] = "") -> BinderAdded:
    """The body is Markdown notes, CSV, a Foundry roll table, Datasworn oracles or a saved binder."""
    return await _added(request, await callers.by_token(request, table), name)


@get(f"{_TABLE}/binder.file", summary="This seat’s own cards and lists, as a file", **_API)
async def read_binder_file(request: AnyRequest, table: FromPath[str]) -> Response[Any]:
    """JSON, or a zip if any card has a picture."""
    return await binder_files.own_file(site_of(request), await callers.by_token(request, table))


@post(f"{SEAT}/binder", request_max_body_size=None)
async def page_sends_binder_file(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], name: FromQuery[str] = ""
) -> BinderAdded:
    return await _added(request, await callers.by_cookie(request, table, holder), name)


@get(f"{SEAT}/binder.file")
async def page_binder_file(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[Any]:
    return await binder_files.own_file(site_of(request), await callers.by_cookie(request, table, holder))


API = [send_picture, read_picture, send_binder_file, read_binder_file]
PAGES = [page_sends_picture, page_picture, page_sends_binder_file, page_binder_file]
