"""Replay, for programs and as a page."""

from typing import Any

from litestar import Response, get
from litestar.params import FromPath, FromQuery
from markupsafe import Markup
from msgspec import Struct

from crosscut.tables import replay
from crosscut.tables.journal import Shown
from crosscut.tables.replay import Moment
from crosscut.web import callers, wire
from crosscut.web.api import FAILURES, SEATED
from crosscut.web.callers import Caller
from crosscut.web.layout import is_secret
from crosscut.web.pages import SEAT, AnyRequest, seat_page
from crosscut.web.site import site_of


class Replayed(Struct):
    step: int
    steps: int
    lines: list[wire.JournalLine]
    board: Any


async def _stepped(
    request: AnyRequest, caller: Caller, seat: str | None, line: int | None, step: int | None
) -> tuple[Moment, list[Shown]]:
    room, store = caller.room, site_of(request).registry.store
    while True:
        table = room.table
        moment = await replay.stepped(store, room.id, table, caller.viewer, seat, line, step)
        # Erasing replaces the table, and the old one's checkpoints still hold the words.
        if table is room.table:
            after, last = moment.place.lines
            return moment, table.journal.after(caller.viewer, after, last - after)


@get("/tables/{table:str}/replay", summary="See the board as it was", responses=FAILURES, security=SEATED)
async def read_replay(
    request: AnyRequest,
    table: FromPath[str],
    line: FromQuery[int | None] = None,
    step: FromQuery[int | None] = None,
    seat: FromQuery[str | None] = None,
) -> Replayed:
    """As this seat saw it just after the move that brought journal line `line`, or at `step`, counted from 1.

    `lines` are those that the move brought. `seat` asks for the board of someone who has made the move `open_board`.
    """
    moment, shown = await _stepped(request, await callers.by_token(request, table), seat, line, step)
    return Replayed(moment.place.step, moment.place.steps, [wire.journal_line(each) for each in shown], moment.board)


@get(f"{SEAT}/replay")
async def replay_page(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    line: FromQuery[int | None] = None,
    step: FromQuery[int | None] = None,
    seat: FromQuery[str | None] = None,
) -> Response[str]:
    caller, renderer = await callers.by_cookie(request, table, holder), site_of(request).renderer
    await renderer.ready_for(caller.room.table.game.id)
    moment, shown = await _stepped(request, caller, seat, line, step)
    now = caller.room.table
    regions = () if moment.board is None else now.game.board(moment.board, ())
    return seat_page(
        request,
        "replay.html",
        caller,
        place=moment.place,
        board=Markup("".join(renderer.area((now.game.id, region) for region in regions))),
        lines=[(each.entry.line, each.entry.undone, is_secret(each.entry.line)) for each in shown],
        overheard=moment.overheard,
        whose=seat if seat != caller.viewer else None,
        boards={id: now.seats.name(id) for id in replay.boards(now, caller.viewer)},
        seated=caller.viewer is not None,
    )


API = [read_replay]
HANDLERS = [replay_page]
