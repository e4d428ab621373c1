"""The pages before a table: home, opening one, joining one, and the rules."""

import asyncio
from typing import Any

from litestar import Request, Response, get, post
from litestar.datastructures import FormMultiDict, UploadFile
from litestar.params import FromPath
from litestar.response import Redirect

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.fields import Choice
from crosscut.engine.game import AnyGame
from crosscut.engine.text import clean
from crosscut.errors import Gone, NotFound, Problem
from crosscut.games import GAMES
from crosscut.tables import keys, opening
from crosscut.tables.draft import SCREEN
from crosscut.tables.moves.seating import no_room
from crosscut.tables.room import Room
from crosscut.web import callers, failures, files
from crosscut.web.site import site_of

AnyRequest = Request[Any, Any, Any]


def page(request: AnyRequest, template: str, problem: Problem | None = None, **context: Any) -> Response[str]:
    status, error = failures.explained(problem) if problem else (200, "")
    site = site_of(request)
    html = site.renderer.page(template, error=error, needs_key=bool(site.settings.host_key), **context)
    return Response(html, media_type="text/html", status_code=status)


def _enter(request: AnyRequest, room: Room, holder: str, secret: str) -> Redirect:
    path = f"{site_of(request).root}/t/{room.id}/{holder}"
    return Redirect(path, status_code=303, cookies=[callers.cookie(request, secret)])


def _game(id: str) -> AnyGame:
    if id not in GAMES:
        raise NotFound("There is no such game.")
    return GAMES[id]


def _typed(form: FormMultiDict) -> dict[str, list[str]]:
    return {name: [value for value in form.getall(name) if isinstance(value, str)] for name in form}


def _text(form: FormMultiDict, name: str) -> str:
    return value if isinstance(value := form.get(name), str) else ""


async def _upload(form: FormMultiDict, name: str) -> bytes:
    return await upload.read() if isinstance(upload := form.get(name), UploadFile) else b""


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    held = await site_of(request).hall.held_by(callers.device(request))
    tables = [listing for listing in dict.fromkeys(listing for _, listing in reversed(held)) if listing.game in GAMES]
    return page(request, "home.html", games=GAMES, tables=tables)


def _game_page(request: AnyRequest, game: AnyGame, typed: Any, problem: Problem | None = None) -> Response[str]:
    return page(request, "game.html", problem, game=game, options=game.options(packs.built_in(game)), typed=typed)


@get("/games/{game:str}")
async def game_page(request: AnyRequest, game: FromPath[str]) -> Response[str]:
    return _game_page(request, _game(game), {})


@post("/games/{game:str}", request_max_body_size=limits.PACK_BYTES + limits.REQUEST_BYTES)
async def open_table(request: AnyRequest, game: FromPath[str]) -> Response[Any]:
    site, chosen, form, secret = site_of(request), _game(game), await request.form(), callers.device(request)
    typed, name = _typed(form), _text(form, "name")
    try:
        site.check_host_key(_text(form, "host_key"))
        if "trial" in form:
            first = opening.trial_commit(chosen, name.strip() or "Newcomer", site.hall.dice)
        else:
            saved = await _upload(form, "pack")
            pack = (await asyncio.to_thread(packs.read, saved, {game: chosen}))[1] if saved else None
            title = _text(form, "title").strip() or f"{name.strip()[: limits.NAME - 10]}’s table"
            first = opening.first_commit(chosen, title, name, _options(chosen, pack, typed), pack, site.hall.dice)
    except Problem as problem:
        return _game_page(request, chosen, typed, problem)
    room, _ = await site.hall.open([first], {opening.HOST: secret})
    return _enter(request, room, opening.HOST, secret)


def _options(game: AnyGame, pack: Any, typed: dict[str, list[str]]) -> dict[str, Any]:
    """The form was drawn before the pack was seen, so whatever the pack adds to a choice is what is wanted."""
    drawn = {field.name: field for field in game.options(packs.built_in(game))}
    options = {name: field.parse(typed[f"o-{name}"]) for name, field in drawn.items() if f"o-{name}" in typed}
    for field in game.options(pack) if pack else ():
        before = drawn.get(field.name)
        if isinstance(field, Choice) and isinstance(before, Choice) and options.get(field.name) == before.default():
            known = {option.value for option in before.options}
            options[field.name] = next((o.value for o in field.options if o.value not in known), field.default())
    return options


@get("/games/{game:str}/rules")
async def rules(request: AnyRequest, game: FromPath[str]) -> Response[str]:
    return page(request, "rules.html", game=_game(game))


def _join_page(request: AnyRequest, room: Room, problem: Problem | None = None, name: str = "") -> Response[str]:
    table, held = room.table, room.holders(callers.device(request))
    return page(
        request,
        "join.html",
        problem,
        id=room.id,
        game=table.game,
        title=table.state.title,
        notes=table.state.notes,
        seats=table.seats.seated,
        held=held,
        unclaimed=table.state.unclaimed,
        closed="The table is locked. Ask the host to unlock it." if table.state.locked else no_room(table),
        name=name,
    )


@get("/join/{invite:str}")
async def join_page(request: AnyRequest, invite: FromPath[str]) -> Response[str]:
    response = _join_page(request, await site_of(request).hall.invited_by(invite))
    # Set now, so that a form sent twice comes from one device.
    response.set_cookie(callers.cookie(request, callers.device(request)))
    return response


@post("/join/{invite:str}")
async def join(request: AnyRequest, invite: FromPath[str]) -> Response[Any]:
    room, form, secret = await site_of(request).hall.invited_by(invite), await request.form(), callers.device(request)
    try:
        if "screen" in form:
            await room.admit(SCREEN, secret, invite)
            return _enter(request, room, SCREEN, secret)
        name = clean(_text(form, "name"), "Your name", limits.NAME)
        return _enter(request, room, await room.join(name, secret, invite), secret)
    except Problem as problem:
        return _join_page(request, room, problem, _text(form, "name"))


@post("/t/{table:str}/{holder:str}/again")
async def play_again(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[Any]:
    """The first to ask opens the next game, and the rest join it."""
    site, caller, form = site_of(request), await callers.by_cookie(request, table, holder), await request.form()
    last, secret, invite = caller.room.table, caller.secret, caller.room.invite(caller.secret)
    if invite is None:
        raise Gone("The invite has changed since you joined. Ask the host for the link to the next game.")
    name, invite = last.seats.name(caller.seat), keys.next_invite(invite)
    async with site.opening_again:
        try:
            room = await site.hall.invited_by(invite)
        except NotFound:
            try:
                site.check_host_key(_text(form, "host_key"))
            except Problem as problem:
                return page(request, "again.html", problem, game=last.game)
            commits = opening.next_game(last, name, site.hall.dice)
            room, _ = await site.hall.open(commits, {opening.HOST: secret}, invite)
    return _enter(request, room, await room.join(name, secret, invite), secret)


async def _linked(request: AnyRequest, token: str) -> tuple[Room, str]:
    hall = site_of(request).hall
    for key, _ in await hall.held_by(token):
        if key.holder != SCREEN:
            return await hall.room(key.table), key.holder
    raise NotFound("That seat link no longer works. The table can vote to re-issue the seat.")


@get("/seat/{token:str}")
async def seat_page(request: AnyRequest, token: FromPath[str]) -> Response[str]:
    room, seat = await _linked(request, token)
    table = room.table
    return page(request, "seat.html", game=table.game, title=table.state.title, name=table.seats.name(seat))


@post("/seat/{token:str}")
async def take_seat(request: AnyRequest, token: FromPath[str]) -> Redirect:
    (room, seat), secret = await _linked(request, token), callers.device(request)
    await room.admit(seat, secret, token, alone="alone" in await request.form())
    return _enter(request, room, seat, secret)


@get("/import")
async def import_page(request: AnyRequest) -> Response[str]:
    return page(request, "import.html", imported=None)


@post("/import", request_max_body_size=limits.ARCHIVE_BYTES + limits.REQUEST_BYTES)
async def import_table(request: AnyRequest) -> Response[str]:
    form = await request.form()
    try:
        site_of(request).check_host_key(_text(form, "host_key"))
        imported = await files.import_archive(request, await _upload(form, "archive"))
    except Problem as problem:
        return page(request, "import.html", problem, imported=None)
    return page(request, "import.html", imported=imported)


@get("/api/docs")
async def api_page(request: AnyRequest) -> Response[str]:
    return page(request, "api.html", spec=request.app.openapi_schema.to_schema())


HANDLERS = [
    home,
    game_page,
    open_table,
    rules,
    join_page,
    join,
    play_again,
    seat_page,
    take_seat,
    import_page,
    import_table,
    api_page,
]
