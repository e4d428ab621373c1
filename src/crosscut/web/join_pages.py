"""The ways into a seat: invites, private links, the next game, and a device that is passed round."""

import asyncio
import re
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from crosscut import limits
from crosscut.binder.contents import Contents
from crosscut.engine.seats import Seat
from crosscut.engine.text import clean
from crosscut.errors import Gone, NotFound, Problem
from crosscut.tables import keys, menu, opening
from crosscut.tables.draft import SCREEN
from crosscut.tables.moves.absence import being_reissued
from crosscut.tables.moves.seating import namesakes, no_room
from crosscut.tables.room import Room
from crosscut.web import binder_files, callers
from crosscut.web.pages import SEAT, AnyRequest, enter, page, seat_page, text_in
from crosscut.web.site import site_of


def _bare(secret: str) -> str:
    """Without the full stop or bracket that came after a link in someone's message."""
    return re.split(r"[^A-Za-z0-9_-]", secret, maxsplit=1)[0]


def _seats_here(request: AnyRequest, room: Room) -> list[Seat]:
    held = room.holders(callers.device(request))
    return [seat for seat in room.table.seats.seated if seat.id in held]


def _join_page(
    request: AnyRequest, room: Room, problem: Problem | None = None, template: str = "join.html", **context: Any
) -> Response[str]:
    table, state = room.table, room.table.state
    response = page(
        request,
        template,
        problem,
        id=room.id,
        game=table.game,
        title=state.title,
        notes=state.notes,
        seats=table.seats.seated,
        held=_seats_here(request, room),
        unclaimed=state.unclaimed,
        locked=state.locked,
        by_post=state.post is not None,
        closed="The table is locked. Ask the host to unlock it." if state.locked else no_room(table),
        invite=_bare(request.path_params["invite"]),
        **context,
    )
    # Set now, so that a form sent twice comes from one device.
    response.set_cookie(callers.cookie(request, callers.device(request)))
    return response


def _is_that_you(request: AnyRequest, room: Room, seat: Seat, *, asked: bool = False) -> Response[str]:
    waiting = being_reissued(room.table.state, seat.id)
    return _join_page(request, room, template="is_that_you.html", seat=seat, waiting=waiting, asked=asked)


@get("/join/{invite:str}")
async def join_page(
    request: AnyRequest, invite: FromPath[str], seat: FromQuery[str] = "", asked: FromQuery[bool] = False
) -> Response[str]:
    room = await site_of(request).registry.invited_by(_bare(invite))
    for each in room.table.seats.seated:
        if each.id == seat and not each.bot:
            return _is_that_you(request, room, each, asked=asked)
    return _join_page(request, room)


@post("/join/{invite:str}")
async def join(request: AnyRequest, invite: FromPath[str]) -> Response[Any]:
    site, invite = site_of(request), _bare(invite)
    room, form = await site.registry.invited_by(invite), await request.form()
    try:
        if "screen" in form:
            return await _become_screen(request, room, invite, sign_out="sign_out" in form)
        if seat := text_in(form, "ask_for"):
            await room.ask_for(seat, invite)
            return Redirect(f"{site.root}/join/{invite}?seat={seat}&asked=true", status_code=303)
        name = clean(text_in(form, "name"), "Your name", limits.NAME)
        if taken := _someone_elses(request, room, name):
            return Redirect(f"{site.root}/join/{invite}?seat={taken.id}", status_code=303)
        secret = callers.device(request)
        return await _sit_down(request, room, await room.join(name, secret, invite), secret)
    except Problem as problem:
        return _join_page(request, room, problem, name=text_in(form, "name"))


def _someone_elses(request: AnyRequest, room: Room, name: str) -> Seat | None:
    """The person at the table who has this name, unless their seat is this browser's or is there to be taken up."""
    people = [seat for seat in namesakes(room.table.seats, name) if not seat.bot]
    here = _seats_here(request, room)
    if any(seat in here or seat.id in room.table.state.unclaimed for seat in people):
        return None
    return next(iter(people), None)


async def _become_screen(request: AnyRequest, room: Room, invite: str, *, sign_out: bool) -> Response[Any]:
    """Anyone can walk up to a shared screen, so it holds nobody's seat, unless it is passed round in any case."""
    secret, here = callers.device(request), _seats_here(request, room)
    own = here[0] if len(here) == 1 else None
    elsewhere = bool(own and room.keys.others(own.id, secret))
    if own and not (sign_out and elsewhere):
        return _join_page(request, room, template="seated_screen.html", seat=own, elsewhere=elsewhere)
    await room.admit(SCREEN, secret, invite)
    if own:
        await room.sign_out(own.id, secret)
    return enter(request, room, SCREEN, secret)


async def _sit_down(request: AnyRequest, room: Room, seat: str, secret: str) -> Redirect:
    """A shared screen that takes a seat is no longer one."""
    if set(room.holders(secret)) == {seat, SCREEN}:
        await room.sign_out(SCREEN, secret)
    return enter(request, room, seat, secret)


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
            commits = await asyncio.to_thread(opening.next_game, last, caller.seat, site.registry.dice)
            room, _ = await site.registry.open(commits, {opening.HOST: secret}, invite)
    seat = await room.join(name, secret, invite)
    # Only once, or coming back this way would double every card that has been changed since.
    if room.table.state.binder.seen_by(seat).own == Contents():
        await binder_files.carry_over(site, caller, callers.Caller(room, seat, secret))
    return await _sit_down(request, room, seat, secret)


async def _linked(request: AnyRequest, token: str) -> tuple[Room, str]:
    registry = site_of(request).registry
    for key, _ in await registry.held_by(_bare(token)):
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
    await room.admit(seat, secret, _bare(token), alone="alone" in await request.form())
    return await _sit_down(request, room, seat, secret)


@get("/t/{table:str}")
async def pass_round(request: AnyRequest, table: FromPath[str], to: FromQuery[str] = "") -> Response[Any]:
    """A curtain between seats, for one device that is passed round."""
    site, secret = site_of(request), callers.device(request)
    room, holders = await site.registry.entered(table, secret)
    if len(holders) == 1 or to in holders:
        return enter(request, room, to if to in holders else holders[0], secret)
    waits = {each.seat: each.to for each in menu.waiting(room.table)}
    state, seats = room.table.state, room.table.seats.seated
    curtain = page(
        request, "pass.html", game=room.table.game, title=state.title, id=table, seats=seats, held=holders, waits=waits
    )
    curtain.set_cookie(callers.in_hand(request, table, "nobody"))
    return curtain


@post(f"{SEAT}/link")
async def seat_link(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller, token = await callers.by_cookie(request, table, holder), keys.new_secret()
    await caller.room.admit(caller.seat, token, caller.secret)
    return seat_page(request, "link.html", caller, link=f"{site_of(request).address(request)}/seat/{token}")


HANDLERS = [join_page, join, play_again, link_page, take_seat, pass_round, seat_link]
