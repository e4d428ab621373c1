"""The pages of a table, each as one of this browser's seats or as the shared screen."""

from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Redirect
from msgspec import Struct

from crosscut.engine.offers import Offer
from crosscut.tables import keys, menu
from crosscut.tables.chronicle import chronicle
from crosscut.web import callers, files
from crosscut.web.callers import Caller
from crosscut.web.door_pages import AnyRequest, page
from crosscut.web.screen import Screen
from crosscut.web.site import site_of

SEAT = "/t/{table:str}/{holder:str}"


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


def _table_page(request: AnyRequest, template: str, caller: Caller, **context: Any) -> Response[str]:
    table = caller.room.table
    here = _screen(request, caller).here
    return page(request, template, game=table.game, title=table.state.title, here=here, **context)


@get("/t/{table:str}")
async def pass_round(request: AnyRequest, table: FromPath[str]) -> Response[Any]:
    """A curtain between seats, for one device that is passed round."""
    site, secret = site_of(request), callers.device(request)
    room, holders = await site.hall.entered(table, secret)
    if len(holders) == 1:
        return Redirect(f"{site.root}/t/{table}/{holders[0]}", status_code=303)
    waits = {each.seat: each.to for each in menu.waiting(room.table)}
    caller = Caller(room, holders[0], secret)
    return _table_page(request, "pass.html", caller, id=table, seats=room.table.seats.seated, held=holders, waits=waits)


@get(SEAT)
async def table_page(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    screen, room = _screen(request, caller), caller.room
    response = _table_page(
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


@post(f"{SEAT}/link")
async def seat_link(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller, token = await callers.by_cookie(request, table, holder), keys.new_secret()
    await caller.room.admit(caller.seat, token, caller.secret)
    return _table_page(request, "link.html", caller, link=f"{site_of(request).address(request)}/seat/{token}")


@get(f"{SEAT}/chronicle")
async def chronicle_page(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    return _table_page(request, "chronicle.html", caller, story=chronicle(caller.room.table, caller.viewer))


@get(f"{SEAT}/chronicle.md")
async def chronicle_file(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    return files.chronicle_file(await callers.by_cookie(request, table, holder))


@get(f"{SEAT}/pack.toml")
async def pack_file(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    return files.pack_file(await callers.by_cookie(request, table, holder))


@get(f"{SEAT}/sheets")
async def sheets(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], blank: FromQuery[bool] = False
) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    return _table_page(
        request, "sheets.html", caller, view=None if blank else menu.view(caller.room.table, caller.viewer)
    )


@get(f"{SEAT}/archive")
async def archive(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[bytes]:
    return await files.archive_file(request, await callers.by_cookie(request, table, holder))


HANDLERS = [
    pass_round,
    table_page,
    move,
    earlier_lines,
    seat_link,
    chronicle_page,
    chronicle_file,
    pack_file,
    sheets,
    archive,
]
