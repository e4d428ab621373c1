"""Putting a table on a TV, where nobody could type an invite. The TV shows a code, and a seat's phone scans it.

The code is a key to nothing until a seat makes it one. The TV then trades it for the invite, once.
"""

from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import PathParameter
from litestar.response import Redirect

from crosscut.errors import Gone, Problem
from crosscut.tables import keys
from crosscut.tables.draft import SCREEN
from crosscut.web import callers
from crosscut.web.pages import AnyRequest, page, text_in
from crosscut.web.site import site_of

Code = Annotated[str, PathParameter(pattern="^[A-Za-z0-9_-]{25}$")]


@get("/tv")
async def tv(request: AnyRequest) -> Response[str]:
    code = keys.new_secret()
    return page(request, "tv.html", code=code, link=f"{site_of(request).address(request)}/tv/{code}")


async def _choice_of_table(request: AnyRequest, problem: Problem | None = None) -> Response[str]:
    held = await site_of(request).registry.held_by(callers.device(request))
    tables = dict.fromkeys(listing for key, listing in reversed(held) if key.holder != SCREEN)
    return page(request, "tv_scanned.html", problem, tables=list(tables))


@get("/tv/{code:str}")
async def scanned(request: AnyRequest, code: Code) -> Response[str]:
    return await _choice_of_table(request)


@post("/tv/{code:str}")
async def put_on_tv(request: AnyRequest, code: Code) -> Response[Any]:
    site, table = site_of(request), text_in(await request.form(), "table")
    try:
        caller = await callers.entering(site.registry, table, callers.device(request))
        if (invite := caller.room.invite(caller.secret)) is None:
            raise Gone("The invite has changed since you joined. Ask the host to scan the TV.")
        await caller.room.admit(SCREEN, code, invite)
    except Problem as problem:
        return await _choice_of_table(request, problem)
    return Redirect(f"{site.root}/t/{table}", status_code=303)


@post("/tv/{code:str}/invite", status_code=200)
async def collect(request: AnyRequest, code: Code) -> dict[str, str | None]:
    registry = site_of(request).registry
    for key, _ in await registry.held_by(code):
        if key.holder == SCREEN:
            room = await registry.room(key.table)
            invite = room.invite(code)
            await room.sign_out(SCREEN, code)
            return {"invite": invite}
    return {"invite": None}


HANDLERS = [tv, scanned, put_on_tv, collect]
