"""Live connections: a socket for programs, which is a promise; and for our own pages a socket or an event stream."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

import msgspec
from litestar import WebSocket, get, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from litestar.response import Stream

from crosscut.errors import Problem
from crosscut.web import callers
from crosscut.web.api_feeds import ChangesFeed, ViewFeed
from crosscut.web.callers import Caller
from crosscut.web.notify_pages import heed
from crosscut.web.pages import SEAT, AnyRequest
from crosscut.web.screen import Screen
from crosscut.web.site import Connection, site_of
from crosscut.web.stage import StageFeed

Socket = WebSocket[Any, Any, Any]

logger = logging.getLogger("crosscut")

# A page that hears nothing for much longer than this takes its stream for dead.
HEARTBEAT_SECONDS = 10

_encode = msgspec.json.Encoder().encode
# RuntimeError: something was sent just after the socket was closed from this end.
_HUNG_UP = (WebSocketDisconnect, OSError, RuntimeError)


class Feed(Protocol):
    # Whether the last frame left something out.
    behind: bool

    def __call__(self) -> bytes | None:
        """The next frame to send, or nothing when the viewer's output has not changed."""

    def farewell(self) -> bytes | None:
        """A last frame, for a viewer who is no longer let in."""


def _after(connection: Connection) -> int | None:
    given = connection.query_params.get("after", "")
    return int(given) if given.isascii() and given.isdigit() and len(given) < 12 else None


def _screen(connection: Connection, caller: Caller) -> Feed:
    site = site_of(connection)
    if caller.viewer is None:
        return StageFeed(site.renderer, caller, site.address(connection))
    return Screen(site.renderer, caller, site.address(connection), _after(connection))


async def _frames(caller: Caller, feed: Feed, changed: asyncio.Event) -> AsyncIterator[bytes | None]:
    """Whatever is new each time `changed` is set, until the caller is shut out.

    A frame is made only once the last has been taken, so a slow reader queues nothing and then gets the latest.
    """
    room, checked = caller.room, None
    while not room.deleted and (room.keys is checked or caller.admitted):
        checked = room.keys
        changed.clear()
        yield feed()
        if feed.behind:
            await asyncio.sleep(0)
        else:
            await changed.wait()
    yield feed.farewell()


async def _push(socket: Socket, caller: Caller, feed: Feed, changed: asyncio.Event) -> None:
    code = 4404
    try:
        async for frame in _frames(caller, feed, changed):
            if frame and not await _sent(socket, frame):
                return
    except Exception:
        # Left open, the socket would look alive and never push again.
        logger.exception("A push failed at table %s", caller.room.id)
        code = 1011
    with suppress(*_HUNG_UP):
        await socket.close(code)


async def _sent(socket: Socket, frame: bytes) -> bool:
    try:
        await socket.send_text(frame)
    except _HUNG_UP:
        return False
    return True


async def _answer_pings(socket: Socket, caller: Caller) -> None:
    """A page cannot see protocol pings, so it asks in words whether the line is alive. It also says who is looking."""
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        if message.get("text") == "ping":
            await socket.send_text("pong")
        else:
            heed(site_of(socket), caller, message.get("text"))


async def _refuse(socket: Socket, problem: Problem) -> None:
    """Answers the handshake with 403 and the reason, by ASGI's denial response."""
    send: Callable[[Any], Awaitable[None]] = socket.send
    await send(
        {"type": "websocket.http.response.start", "status": 403, "headers": [(b"content-type", b"application/json")]}
    )
    await send({"type": "websocket.http.response.body", "body": _encode({"detail": str(problem)})})


async def _serve(socket: Socket, entering: Awaitable[Caller], feed_for: Callable[[Caller], Feed]) -> None:
    with suppress(*_HUNG_UP):
        try:
            caller, changed = await entering, asyncio.Event()
            with caller.room.presence.watching(caller.holder, changed.set):
                await socket.accept()
                pushing = asyncio.create_task(_push(socket, caller, feed_for(caller), changed))
                try:
                    await _answer_pings(socket, caller)
                finally:
                    pushing.cancel()
        except Problem as problem:
            await _refuse(socket, problem)


@websocket("/api/tables/{table:str}/live")
async def live(socket: Socket, table: FromPath[str]) -> None:
    def feed(caller: Caller) -> Feed:
        count, after = caller.room.table.journal.count(caller.viewer), _after(socket)
        kind = ChangesFeed if socket.query_params.get("changes") == "true" else ViewFeed
        return kind(caller, max(0, count - 50) if after is None else min(after, count))

    await _serve(socket, callers.by_token(socket, table), feed)


@websocket(f"{SEAT}/socket")
async def page_socket(socket: Socket, table: FromPath[str], holder: FromPath[str]) -> None:
    await _serve(socket, callers.by_cookie(socket, table, holder), lambda caller: _screen(socket, caller))


@get(f"{SEAT}/ready", status_code=204)
async def page_ready(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> None:
    """A browser never tells a page why a connection was refused, so the page asks here whether one would be."""
    caller = await callers.by_cookie(request, table, holder)
    with caller.room.presence.watching(caller.holder, lambda: None):
        pass


async def _events(caller: Caller, feed: Feed) -> AsyncIterator[bytes]:
    changed, loop = asyncio.Event(), asyncio.get_running_loop()
    # Past the limit, the stream ends at once, and the page asks why.
    with suppress(Problem), caller.room.presence.watching(caller.holder, changed.set):
        beat = loop.call_later(0, changed.set)
        try:
            async for frame in _frames(caller, feed, changed):
                # A change that this viewer may not know of must not show as a heartbeat out of time.
                if frame or loop.time() >= beat.when() - 0.01:
                    beat.cancel()
                    beat = loop.call_later(HEARTBEAT_SECONDS, changed.set)
                    yield b"data: %b\n\n" % (frame or b"pong")
        finally:
            beat.cancel()


@get(f"{SEAT}/events")
async def page_events(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Stream:
    """The socket's frames over plain HTTP, for a browser or a network that will not open a socket."""
    caller = await callers.by_cookie(request, table, holder)
    # Without this header nginx would hold frames back until it had a bufferful.
    headers = {"x-accel-buffering": "no"}
    return Stream(_events(caller, _screen(request, caller)), media_type="text/event-stream", headers=headers)
