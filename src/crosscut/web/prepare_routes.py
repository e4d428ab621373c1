"""What the Prepare page sends, and a table's pack in the API."""

from typing import Annotated, Any

import msgspec
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Struct

from crosscut import limits
from crosscut.engine.pack_joining import Existing
from crosscut.lab import forms
from crosscut.lab.jobs import Job, OwnTable
from crosscut.lab.runner import Runner
from crosscut.tables.moves.preparing import check_reader
from crosscut.web import callers, downloads, preparing
from crosscut.web.api import FAILURES, SEATED
from crosscut.web.pages import SEAT, AnyRequest
from crosscut.web.prepare_jobs import Refusal
from crosscut.web.site import site_of

_PACK = "/tables/{table:str}/pack"
_API: dict[str, Any] = {"responses": FAILURES, "security": SEATED}


class PackLoaded(Struct):
    """Whether the file held anything that the table lacked."""

    changed: bool


@post(_PACK, status_code=200, summary="Load a pack into the table", request_max_body_size=None, **_API)
async def send_pack(request: AnyRequest, table: FromPath[str], existing: FromQuery[Existing] = "ask") -> PackLoaded:
    """The body is the pack's file. Only the GM may, or where no person is GM, the host in the lobby.

    A 409 names anything made for this table that it would replace. Then give `existing` as `replace` or `keep`.
    """
    return PackLoaded(await preparing.load_file(request, await callers.by_token(request, table), existing))


@get(_PACK, summary="All that has been prepared, as a pack", media_type="application/toml", **_API)
async def read_pack(request: AnyRequest, table: FromPath[str]) -> Response[str]:
    return await downloads.pack_file(request, await callers.by_token(request, table))


@post(f"{SEAT}/prepare/pack", status_code=200, request_max_body_size=None)
async def page_sends_pack(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], existing: FromQuery[Existing] = "ask"
) -> PackLoaded:
    return PackLoaded(await preparing.load_file(request, await callers.by_cookie(request, table, holder), existing))


@post(f"{SEAT}/prepare/change", request_max_body_size=2 * limits.PACK_BYTES)
async def change_entry(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    id: Annotated[str, QueryParameter(min_length=1, max_length=limits.MOVE_ID)],
) -> Response[Any]:
    made = await preparing.change_entry(request, await callers.by_cookie(request, table, holder), id)
    if isinstance(made, Refusal):
        return Response(made, status_code=409 if made.overtaken else 400)
    return Response({"at": made.at if made.edits else None}, status_code=200)


@get(f"{SEAT}/prepare/notes")
async def notes(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> list[str]:
    return await preparing.notes(site_of(request), await callers.by_cookie(request, table, holder))


@post(f"{SEAT}/prepare/playtest", status_code=200)
async def playtest(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], seats: FromQuery[int]
) -> dict[str, str]:
    caller = await callers.by_cookie(request, table, holder)
    check_reader(own := caller.room.table, caller.viewer)
    runner: Runner = request.app.state.lab_runners["playtests"]
    played = OwnTable(msgspec.json.encode(own.pack).decode(), own.options, seats)
    return {"html": (await runner.ask(Job(own.game.id, forms.PLAYTEST, {}, played))).html}


API = [send_pack, read_pack]
PAGES = [page_sends_pack, change_entry, notes, playtest]
