"""“How it went”: a finished table against the bots' forecast."""

from weakref import WeakKeyDictionary

from litestar import Response, get
from litestar.params import FromPath
from markupsafe import Markup

from crosscut import limits
from crosscut.errors import Gone, NotFound, TooLarge
from crosscut.tables.room import NO_TABLE, Room
from crosscut.web import callers, report_jobs
from crosscut.web.callers import Caller
from crosscut.web.pages import SEAT, AnyRequest, seat_page
from crosscut.web.real_play import NOT_OVER
from crosscut.web.site import Site, site_of

# A whole table taps at once, and all should read the same figures. Each is kept with the game state that it tells of.
_made: WeakKeyDictionary[Room, tuple[object, str]] = WeakKeyDictionary()


def _kept(caller: Caller) -> str:
    table = caller.room.table
    if not table.match.over:
        raise Gone(NOT_OVER)
    match, html = _made.get(caller.room, (None, ""))
    return html if match is table.match else ""


async def _figures(site: Site, caller: Caller) -> str:
    room = caller.room
    if html := _kept(caller):
        return html
    size = await site.registry.store.size(room.id)
    if size > limits.REPORT_BYTES:
        raise TooLarge("This table is past the limit of 16 MB for this page. Use crosscut report on its archive.")
    async with site.workers.forecasts.turn() as worker:
        if html := _kept(caller):
            return html
        match, found = room.table.match, list[str]()
        bodies = await site.registry.store.log(room.id)
        if not (bodies and caller.admitted):
            raise NotFound(NO_TABLE)
        await worker.run(found.append, report_jobs.figures, bodies, site.root)
        _made[room] = match, found[0]
    return found[0]


@get(f"{SEAT}/report")
async def report(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    return seat_page(request, "report.html", caller, figures=Markup(_kept(caller)))


@get(f"{SEAT}/report/figures")
async def figures(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> dict[str, str]:
    return {"html": await _figures(site_of(request), await callers.by_cookie(request, table, holder))}


HANDLERS = [report, figures]
