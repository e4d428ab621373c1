"""The pages for what a table keeps: its sheets, pack and archive, and importing one."""

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery

from crosscut.errors import Problem
from crosscut.tables import keys, menu
from crosscut.web import callers, downloads, uploads
from crosscut.web.pages import SEAT, AnyRequest, page, seat_page


@get(f"{SEAT}/pack.toml")
async def pack_file(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    return await downloads.pack_file(request, await callers.by_cookie(request, table, holder))


@get(f"{SEAT}/sheets")
async def sheets(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], blank: FromQuery[bool] = False
) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    return seat_page(
        request, "sheets.html", caller, view=None if blank else menu.view(caller.room.table, caller.viewer)
    )


@get(f"{SEAT}/archive")
async def archive(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[bytes]:
    return await downloads.archive_file(request, await callers.by_cookie(request, table, holder))


@get("/import")
async def import_page(request: AnyRequest) -> Response[str]:
    return page(request, "import.html", imported=None, once=keys.new_secret())


@post("/import", request_max_body_size=None)
async def import_table(request: AnyRequest) -> Response[str]:
    try:
        imported = await uploads.import_form(request)
    except Problem as problem:
        return page(request, "import.html", problem, imported=None, once=keys.new_secret())
    return page(request, "import.html", imported=imported)


HANDLERS = [pack_file, sheets, archive, import_page, import_table]
