"""The ways into a seat: invites, private links, the next game, and a device that is passed round."""

from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath
from litestar.response import Redirect

from crosscut import limits
from crosscut.engine.text import clean
from crosscut.errors import Gone, NotFound, Problem
from crosscut.tables import keys, menu, opening
from crosscut.tables.draft import SCREEN
from crosscut.tables.moves.seating import no_room
from crosscut.tables.room import Room
from crosscut.web import callers
from crosscut.web.callers import Caller
from crosscut.web.pages import SEAT, AnyRequest, enter, page, seat_page, text_in
from crosscut.web.site import site_of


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
    response = _join_page(request, await site_of(request).registry.invited_by(invite))
    # Set now, so that a form sent twice comes from one device.
    response.set_cookie(callers.cookie(request, callers.device(request)))
    return response


@post("/join/{invite:str}")
async def join(request: AnyRequest, invite: FromPath[str]) -> Response[Any]:
    room, form, secret = (
        await site_of(request).registry.invited_by(invite),
        await request.form(),
        callers.device(request),
    )
    try:
        if "screen" in form:
            await room.admit(SCREEN, secret, invite)
            return enter(request, room, SCREEN, secret)
        name = clean(text_in(form, "name"), "Your name", limits.NAME)
        return enter(request, room, await room.join(name, secret, invite), secret)
    except Problem as problem:
        return _join_page(request, room, problem, text_in(form, "name"))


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
            room = await site.registry.invited_by(invite)
        except NotFound:
            try:
                site.check_host_key(text_in(form, "host_key"))
            except Problem as problem:
                return page(request, "again.html", problem, game=last.game)
            commits = opening.next_game(last, name, site.registry.dice)
            room, _ = await site.registry.open(commits, {opening.HOST: secret}, invite)
    return enter(request, room, await room.join(name, secret, invite), secret)


async def _linked(request: AnyRequest, token: str) -> tuple[Room, str]:
    registry = site_of(request).registry
    for key, _ in await registry.held_by(token):
        if key.holder != SCREEN:
            return await registry.room(key.table), key.holder
    raise NotFound("That seat link no longer works. The table can vote to re-issue the seat.")


@get("/seat/{token:str}")
async def link_page(request: AnyRequest, token: FromPath[str]) -> Response[str]:
    room, seat = await _linked(request, token)
    table = room.table
    return page(request, "seat.html", game=table.game, title=table.state.title, name=table.seats.name(seat))


@post("/seat/{token:str}")
async def take_seat(request: AnyRequest, token: FromPath[str]) -> Redirect:
    (room, seat), secret = await _linked(request, token), callers.device(request)
    await room.admit(seat, secret, token, alone="alone" in await request.form())
    return enter(request, room, seat, secret)


@get("/t/{table:str}")
async def pass_round(request: AnyRequest, table: FromPath[str]) -> Response[Any]:
    """A curtain between seats, for one device that is passed round."""
    site, secret = site_of(request), callers.device(request)
    room, holders = await site.registry.entered(table, secret)
    if len(holders) == 1:
        return Redirect(f"{site.root}/t/{table}/{holders[0]}", status_code=303)
    waits = {each.seat: each.to for each in menu.waiting(room.table)}
    caller = Caller(room, holders[0], secret)
    return seat_page(request, "pass.html", caller, id=table, seats=room.table.seats.seated, held=holders, waits=waits)


@post(f"{SEAT}/link")
async def seat_link(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller, token = await callers.by_cookie(request, table, holder), keys.new_secret()
    await caller.room.admit(caller.seat, token, caller.secret)
    return seat_page(request, "link.html", caller, link=f"{site_of(request).address(request)}/seat/{token}")


HANDLERS = [join_page, join, play_again, link_page, take_seat, pass_round, seat_link]
