"""The JSON API."""

import asyncio
from typing import Annotated, Any

import msgspec
from litestar import Request, Response, Router, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, HeaderParameter, JSONBody, QueryParameter

from crosscut import games, limits
from crosscut.engine import packs
from crosscut.engine.text import clean
from crosscut.errors import TooLarge
from crosscut.tables import keys, opening
from crosscut.web import callers, downloads, uploads, wire
from crosscut.web.site import site_of

AnyRequest = Request[Any, Any, Any]

_MEANINGS = {
    400: "The input makes no sense",
    401: "No valid token, or no host key",
    403: "Sent from another site",
    404: "No such table, or not yours",
    409: "The offer is gone, or is blocked",
    413: "Too large",
    422: "The rules forbid it",
    429: "Too fast",
    503: "Storage failed. Sending the same move again is safe",
}
FAILURES = {code: ResponseSpec(wire.Failure, False, meaning) for code, meaning in _MEANINGS.items()}
SEATED: list[dict[str, list[str]]] = [{"token": []}]


@get("/games", summary="List the games")
async def list_games() -> list[wire.GameListed]:
    return [
        wire.GameListed(g.id, g.name, wire.SeatRange(g.min_seats, g.max_seats), g.options(packs.built_in(g)))
        for g in games.GAMES.values()
    ]


# JSON may spend six bytes on one of a pack's.
@post("/tables", summary="Open a table", responses=FAILURES, request_max_body_size=6 * limits.PACK_BYTES)
async def open_table(request: AnyRequest, data: JSONBody[wire.NewTable]) -> wire.Hosted:
    """`pack` is a content pack's TOML text. The host is the first GM."""
    site = site_of(request)
    site.check_host_key(data.host_key)
    if len(await request.body() if data.pack is None else msgspec.json.encode(data.options)) > limits.REQUEST_BYTES:
        raise TooLarge("A request may be at most 256 KB.")
    game, token = games.named(data.game), keys.new_secret()
    pack = None if data.pack is None else await uploads.read_pack(site, data.pack, game)
    options, dice = data.options or {}, site.registry.dice
    first = await asyncio.to_thread(opening.first_commit, game, data.title, data.name, options, pack, dice)
    room, invite = await site.registry.open([first], {opening.HOST: token})
    return wire.Hosted(room.id, opening.HOST, token, invite)


@post("/join", summary="Take a seat", responses=FAILURES)
async def join(request: AnyRequest, data: JSONBody[wire.Joining]) -> wire.Joined:
    """Joining under the name of a seat that the table has re-issued takes that seat."""
    name, token = clean(data.name, "Your name", limits.NAME), keys.new_secret()
    room = await site_of(request).registry.invited_by(data.invite)
    return wire.Joined(room.id, await room.join(name, token, data.invite), token)


@get("/tables/{table:str}", summary="See the table", responses=FAILURES, security=SEATED)
async def see_table(request: AnyRequest, table: FromPath[str]) -> wire.TableView:
    """The inside of `board` is presentation, and may change. It is null before the start."""
    caller = await callers.by_token(request, table)
    return wire.table_view(caller.room.table, caller.viewer)


@post("/tables/{table:str}/moves", status_code=200, summary="Make a move", responses=FAILURES, security=SEATED)
async def make_move(request: AnyRequest, table: FromPath[str], data: JSONBody[wire.Move]) -> wire.Moved:
    """Replies once the move is on disk. The same `id` again changes nothing, and succeeds.

    `words` are told with the move, as `voice` or else as whoever is acting.

    A field left out of `args` takes its default. After `change_invite`, the reply holds the new invite.
    """
    caller = await callers.by_token(request, table)
    await caller.room.move(
        caller.seat, caller.secret, data.id, data.offer, lambda offer: data.args, data.words, data.voice
    )
    return wire.Moved(True, caller.room.invite(caller.secret) if data.offer == "change_invite" else None)


@get("/tables/{table:str}/journal", summary="Read the journal", responses=FAILURES, security=SEATED)
async def read_journal(
    request: AnyRequest, table: FromPath[str], after: Annotated[int, QueryParameter(ge=0)] = 0
) -> wire.JournalPage:
    """Oldest first. An edit, an erasure or an undo is a new line that `replaces` an older one."""
    caller = await callers.by_token(request, table)
    return wire.journal_page(caller.room.table, caller.viewer, after)


@get("/tables/{table:str}/archive", summary="The archive, once all agree", responses=FAILURES, security=SEATED)
async def read_archive(request: AnyRequest, table: FromPath[str]) -> Response[Any]:
    """Everyone else at the table must first make the move `agree_archive`. It is JSON, or with pictures a zip."""
    return await downloads.archive_file(request, await callers.by_token(request, table))


@post("/archives", summary="Import an archive", responses=FAILURES, request_max_body_size=None)
async def import_archive(
    request: AnyRequest, host_key: Annotated[str | None, HeaderParameter(name="X-Host-Key")] = None
) -> wire.Imported:
    """The body is the archive itself, as JSON or a zip. Each person's seat gets a fresh token and link."""
    # Headers are read as Latin-1, and clients send UTF-8.
    site_of(request).check_host_key(host_key and host_key.encode("latin-1").decode(errors="replace"))
    return await uploads.import_body(request)


ROUTER = Router(
    "/api",
    route_handlers=[
        list_games,
        open_table,
        join,
        see_table,
        make_move,
        read_journal,
        read_archive,
        import_archive,
    ],
)
