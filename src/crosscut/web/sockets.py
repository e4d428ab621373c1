"""Live sockets: one for programs, which is a promise, and one for our own pages, which is not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from crosscut.errors import Problem
from crosscut.web import callers, failures, wire
from crosscut.web.callers import Caller
from crosscut.web.screen import Screen
from crosscut.web.site import site_of

Socket = WebSocket[Any, Any, Any]

logger = logging.getLogger("crosscut")


class Feed(Protocol):
    # Whether the last frame left something out.
    behind: bool

    def __call__(self) -> bytes | None:
        """The next frame to send, or nothing when the viewer's output has not changed."""


class ApiFeed:
    def __init__(self, caller: Caller, after: int) -> None:
        self._caller, self._after, self._view = caller, after, b""
        self.behind = False

    def __call__(self) -> bytes | None:
        table, viewer = self._caller.room.table, self._caller.viewer
        view = msgspec.json.encode(wire.table_view(table, viewer))
        page = wire.journal_page(table, viewer, self._after)
        lines, self.behind = page.lines, page.more
        if view == self._view and not lines:
            return None
        self._view, self._after = view, self._after + len(lines)
        return b'{"view":%b,"lines":%b}' % (view, msgspec.json.encode(lines))


def _after(socket: Socket) -> int | None:
    given = socket.query_params.get("after", "")
    return int(given) if given.isascii() and given.isdigit() and len(given) < 12 else None


async def _push(socket: Socket, caller: Caller, feed: Feed, changed: asyncio.Event) -> None:
    room, checked = caller.room, None
    try:
        while not room.deleted and (room.keys is checked or caller.admitted):
            checked = room.keys
            changed.clear()
            if frame := feed():
                await socket.send({"type": "websocket.send", "text": frame.decode(), "bytes": None})
            if not feed.behind:
                await changed.wait()
        code = 4404
    except (WebSocketDisconnect, OSError):
        return
    except Exception:
        # Left open, the socket would look alive and never push again.
        logger.exception("A push failed at table %s", room.id)
        code = 1011
    with suppress(WebSocketDisconnect, OSError):
        await socket.close(code)


async def _answer_pings(socket: Socket) -> None:
    """A page cannot see protocol pings, so it asks in words whether the line is alive."""
    # RuntimeError: the ping came just after the socket was closed from this end.
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") == "ping":
                await socket.send_text("pong")


async def _serve(socket: Socket, entering: Awaitable[Caller], feed_for: Callable[[Caller], Feed]) -> None:
    try:
        caller = await entering
        with caller.room.watching(caller.holder) as changed:
            await socket.accept()
            pushing = asyncio.create_task(_push(socket, caller, feed_for(caller), changed))
            try:
                await _answer_pings(socket)
            finally:
                pushing.cancel()
    except Problem as problem:
        with suppress(OSError):
            await socket.close(4000 + failures.explained(problem)[0])
    except (WebSocketDisconnect, OSError):
        pass


@websocket("/api/tables/{table:str}/live")
async def live(socket: Socket, table: FromPath[str]) -> None:
    def feed(caller: Caller) -> Feed:
        count, after = caller.room.table.journal.count(caller.viewer), _after(socket)
        return ApiFeed(caller, max(0, count - 50) if after is None else min(after, count))

    await _serve(socket, callers.by_token(socket, table), feed)


@websocket("/t/{table:str}/{holder:str}/socket")
async def page_socket(socket: Socket, table: FromPath[str], holder: FromPath[str]) -> None:
    def feed(caller: Caller) -> Feed:
        site = site_of(socket)
        return Screen(site.renderer, caller, site.address(socket), _after(socket))

    await _serve(socket, callers.by_cookie(socket, table, holder), feed)
