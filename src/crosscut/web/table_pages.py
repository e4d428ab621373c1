"""The table’s own page, and the moves that it sends."""

from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Struct

from crosscut.engine.offers import Offer
from crosscut.web import callers, sockets
from crosscut.web.callers import Caller
from crosscut.web.pages import SEAT, AnyRequest, seat_page
from crosscut.web.screen import Screen
from crosscut.web.site import site_of


class FormMove(Struct):
    id: str
    offer: str
    form: dict[str, list[str]]

    def args(self, offer: Offer) -> dict[str, Any]:
        return {field.name: field.parse(self.form.get(field.name, [])) for field in offer.fields}

    async def make(self, caller: Caller) -> None:
        await caller.room.move(caller.seat, caller.secret, self.id, self.offer, self.args)


def _screen(request: AnyRequest, caller: Caller) -> Screen:
    site = site_of(request)
    return Screen(site.renderer, caller, site.address(request))


@get(SEAT)
async def table_page(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    screen, room = _screen(request, caller), caller.room
    response = seat_page(
        request,
        "table.html",
        caller,
        id=table,
        name=caller.viewer and room.table.seats.name(caller.viewer),
        shared=len(room.holders(caller.secret)) > 1,
        areas=screen.areas(),
    )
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


HANDLERS = [table_page, move, earlier_lines, sockets.page_ready, sockets.page_events]
