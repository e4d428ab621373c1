"""The page on which a seat says where it is notified, of what, and when."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Response, get, post
from litestar.datastructures import FormMultiDict
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Redirect
from msgspec import Struct

from crosscut.errors import Invalid, Problem, Refused
from crosscut.notify import standing, wishes
from crosscut.notify.courier import Courier
from crosscut.notify.standing import ChannelShown
from crosscut.tables import addresses, keys
from crosscut.tables.channels import EVERYONE, push_of, setup_of, webhook_of
from crosscut.tables.draft import Draft
from crosscut.tables.moves.webhooks import SetOwnWebhook, SetWebhook
from crosscut.web import api, callers
from crosscut.web.callers import Caller
from crosscut.web.pages import SEAT, AnyRequest, seat_page, text_in, typed_in
from crosscut.web.site import Site, site_of


@asynccontextmanager
async def lifespan(app: Litestar) -> AsyncIterator[None]:
    site: Site = app.state.site
    site.registry.notify_hosts = site.settings.notify_hosts
    app.state.courier = Courier(site.registry, site.settings.base_url.rstrip("/") or site.settings.lan_url)
    running = asyncio.create_task(app.state.courier.run())
    yield
    running.cancel()
    await asyncio.wait([running])


def _courier(request: AnyRequest) -> Courier:
    courier: Courier = request.app.state.courier
    return courier


async def channels(request: AnyRequest, caller: Caller) -> list[ChannelShown]:
    if caller.viewer is None:
        return []
    return await standing.channels_of(site_of(request).registry.store, caller.room, caller.viewer, caller.secret)


async def _page(request: AnyRequest, caller: Caller, problem: Problem | None = None, **more: Any) -> Response[str]:
    room, seat = caller.room, caller.seat
    wished = await wishes.read(site_of(request).registry.store, room.id)
    here = push_of(room.keys.channels, seat, keys.digest(caller.secret))
    context = {"done": "", "refused": "", "typed": {}, "link": ""} | more
    return seat_page(
        request,
        "notify.html",
        caller,
        problem=problem,
        channels=await channels(request, caller),
        own=wished.of(seat),
        reminder_hours=wished.reminder_hours,
        reminders=wishes.REMINDERS,
        services=addresses.NAMES,
        host=None if room.table.state.host == seat else room.table.seats.name(room.table.state.host),
        paused=bool(room.table.state.pause),
        push_key=(await _courier(request).signer()).public,
        subscribed=standing.fingerprint(setup_of(here).url) if here else "",
        **context,
    )


@get(f"{SEAT}/notify")
async def notify_page(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], done: FromQuery[str] = ""
) -> Response[str]:
    return await _page(request, await callers.by_cookie(request, table, holder), done=done)


async def _tune(request: AnyRequest, caller: Caller, change: Callable[[Draft], object]) -> None:
    def decide(draft: Draft) -> None:
        draft.channels.site = site_of(request).address(request)
        change(draft)

    await caller.room.tune(caller.seat, caller.secret, decide)


def _check_host(draft: Draft) -> None:
    if draft.seat != draft.state.host:
        raise Refused("Only the host can change that.")


def _change(draft: Draft, what: str, form: FormMultiDict) -> None:
    held, seat, url = draft.channels, draft.seat, text_in(form, "url").strip()
    if what in ("table", "own") and not url:
        raise Invalid("Paste the address first.")
    match what:
        case "table" | "stop-table" | "story":
            _check_host(draft)
            if what == "story" and (old := webhook_of(held.held, EVERYONE)):
                url = setup_of(old).url
            SetWebhook(url, "story" in form).decide(draft)
        case "own" | "stop-own":
            SetOwnWebhook(url).decide(draft)
        case "stop-device":
            here = push_of(held.held, seat, held.digest)
            held.drop(lambda each: each is here)
        case "stop-all":
            held.drop(lambda each: each.holder == seat)
        case "wishes" | "reminder":
            held.stirred = True
        case _:
            raise Invalid("That is not something that this page does.")


def _wishes_in(form: FormMultiDict) -> wishes.SeatWishes:
    heard = typed_in(form).get("hear", [])
    hours = (text_in(form, name) for name in ("start", "end", "zone"))
    quiet = wishes.quiet_hours(*hours) if "quiet" in form else None
    muted = frozenset(kind for kind in wishes.KINDS if kind not in heard)
    return wishes.SeatWishes(muted, quiet, wishes.mention(text_in(form, "mention")))


@post(f"{SEAT}/notify")
async def change(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[Any]:
    site, caller, form = site_of(request), await callers.by_cookie(request, table, holder), await request.form()
    what, store, seat = text_in(form, "do"), site.registry.store, caller.seat
    try:
        if what == "link":
            await caller.room.admit(seat, token := keys.new_secret(), caller.secret)
            return await _page(request, caller, link=f"{site.address(request)}/seat/{token}")
        if what == "wishes":
            await wishes.keep(store, table, seat, _wishes_in(form))
        elif what == "stop-all":
            own = (await wishes.read(store, table)).of(seat)
            await wishes.keep(store, table, seat, wishes.SeatWishes(own.muted, own.quiet))
        elif what == "reminder":
            await caller.room.tune(seat, caller.secret, _check_host)
            await wishes.keep_reminder(store, table, text_in(form, "hours"))
        await _tune(request, caller, lambda draft: _change(draft, what, form))
    except Problem as problem:
        return await _page(request, caller, problem, refused=what, typed=typed_in(form))
    return Redirect(f"{site.root}{caller.path}/notify?done={what}#done", status_code=303)


class Keys(Struct):
    p256dh: str
    auth: str


class Subscription(Struct):
    """As a browser writes one."""

    endpoint: str
    keys: Keys


@post(f"{SEAT}/notify/push", status_code=204)
async def subscribe(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], data: JSONBody[Subscription]
) -> None:
    caller = await callers.by_cookie(request, table, holder)
    addresses.service_at(data.endpoint, site_of(request).settings.notify_hosts, push=True)
    # Which imports this off the event loop.
    await _courier(request).signer()
    from crosscut.notify import push

    setup = push.subscription(data.endpoint, data.keys.p256dh, data.keys.auth)
    await _tune(request, caller, lambda d: d.channels.put(d.seat, setup, d.table.journal.count(d.seat)))


@get(f"{SEAT}/notify/channels")
async def page_channels(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> list[ChannelShown]:
    return await channels(request, await callers.by_cookie(request, table, holder))


@post(f"{SEAT}/looking", status_code=204)
async def looking(request: AnyRequest, table: FromPath[str], holder: FromPath[str], word: FromQuery[str]) -> None:
    """For a page that has no socket to say it down."""
    heed(site_of(request), await callers.by_cookie(request, table, holder), word)


def heed(site: Site, caller: Caller, word: object) -> None:
    if word in ("look", "away") and caller.viewer and caller.room.keys.channels and caller.admitted:
        site.registry.looks.told(caller.room.id, caller.viewer, str(word))


@get(
    "/api/tables/{table:str}/notifications",
    summary="Where this seat and its table are notified",
    responses=api.FAILURES,
    security=api.SEATED,
)
async def read_notifications(request: AnyRequest, table: FromPath[str]) -> list[ChannelShown]:
    """No address is ever given back. `trouble` is empty unless calls keep failing, and is for the owner alone."""
    return await channels(request, await callers.by_token(request, table))


HANDLERS = [notify_page, change, subscribe, page_channels, looking]
