"""The table’s own page, and the moves that it sends."""

from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody

from crosscut.errors import NotFound
from crosscut.web import callers, notify_pages, sockets
from crosscut.web.binder_tab import binder_tab
from crosscut.web.callers import Caller
from crosscut.web.catch_up import missed
from crosscut.web.pages import SEAT, AnyRequest, page, seat_page
from crosscut.web.posted import FormMove
from crosscut.web.screen import Screen
from crosscut.web.site import site_of


def _screen(request: AnyRequest, caller: Caller) -> Screen:
    site = site_of(request)
    return Screen(site.renderer, caller, site.address(request))


async def _own_page(request: AnyRequest, caller: Caller, *, shared: bool) -> Response[str]:
    channels = await notify_pages.channels(request, caller)
    screen, room = _screen(request, caller), caller.room
    return seat_page(
        request,
        "table.html",
        caller,
        id=room.id,
        name=room.table.seats.name(caller.seat),
        shared=shared,
        areas=screen.areas(),
        channels=channels,
    )


@get(SEAT)
async def table_page(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    try:
        caller = await callers.by_cookie(request, table, holder)
    except NotFound:
        # The page was told why as it was shut out. A stranger learns nothing, not even whether the table exists.
        ended = page(request, "ended.html", ended=request.query_params.get("ended"))
        ended.status_code = 404
        return ended
    await site_of(request).renderer.ready_for(caller.room.table.game.id)
    shared = len(caller.room.holders(caller.secret)) > 1
    if caller.viewer is None:
        response = seat_page(request, "stage.html", caller, id=table, shared=shared)
    else:
        response = await _own_page(request, caller, shared=shared)
    response.set_cookie(callers.cookie(request, caller.secret))
    return response


@post(f"{SEAT}/move", status_code=204)
async def move(request: AnyRequest, table: FromPath[str], holder: FromPath[str], data: JSONBody[FormMove]) -> None:
    await data.make(await callers.by_cookie(request, table, holder))


@get(f"{SEAT}/lines")
async def earlier_lines(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], before: FromQuery[int]
) -> list[dict[str, Any]]:
    return _screen(request, await callers.by_cookie(request, table, holder)).recent_lines(before)


@get(f"{SEAT}/table-tab")
async def table_tab(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> dict[str, list[str]]:
    return _screen(request, await callers.by_cookie(request, table, holder)).table_tab()


HANDLERS = [table_page, move, earlier_lines, missed, table_tab, binder_tab, sockets.page_ready, sockets.page_events]
