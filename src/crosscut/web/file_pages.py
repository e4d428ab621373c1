"""The pages for what a table keeps: its chronicle, sheets, pack and archive, and importing one."""

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery

from crosscut import limits
from crosscut.errors import Problem
from crosscut.tables import menu
from crosscut.tables.chronicle import chronicle
from crosscut.web import callers, files
from crosscut.web.pages import SEAT, AnyRequest, file_in, page, seat_page, text_in
from crosscut.web.site import site_of


@get(f"{SEAT}/chronicle")
async def chronicle_page(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    return seat_page(request, "chronicle.html", caller, story=chronicle(caller.room.table, caller.viewer))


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
    return seat_page(
        request, "sheets.html", caller, view=None if blank else menu.view(caller.room.table, caller.viewer)
    )


@get(f"{SEAT}/archive")
async def archive(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[bytes]:
    return await files.archive_file(request, await callers.by_cookie(request, table, holder))


@get("/import")
async def import_page(request: AnyRequest) -> Response[str]:
    return page(request, "import.html", imported=None)


@post("/import", request_max_body_size=limits.ARCHIVE_BYTES + limits.REQUEST_BYTES)
async def import_table(request: AnyRequest) -> Response[str]:
    form = await request.form()
    try:
        site_of(request).check_host_key(text_in(form, "host_key"))
        imported = await files.import_archive(request, await file_in(form, "archive"))
    except Problem as problem:
        return page(request, "import.html", problem, imported=None)
    return page(request, "import.html", imported=imported)


HANDLERS = [chronicle_page, chronicle_file, pack_file, sheets, archive, import_page, import_table]
