"""Live sockets: one for programs, which is a promise, and one for our own pages, which is not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, cast

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from crosscut.errors import Problem
from crosscut.web import callers, failures, protocols, wire
from crosscut.web.callers import Caller
from crosscut.web.screen import Screen
from crosscut.web.site import site_of

Socket = WebSocket[Any, Any, Any]

logger = logging.getLogger("crosscut")

_encode = msgspec.json.Encoder().encode


class Feed(Protocol):
    # Whether the last frame left something out.
    behind: bool

    def __call__(self) -> bytes | None:
        """The next frame to send, or nothing when the viewer's output has not changed."""


class ApiFeed:
    def __init__(self, caller: Caller, after: int) -> None:
        self._room, self._viewer, self._after = caller.room, caller.viewer, after
        self._view: wire.TableView | None = None
        self.behind = False

    def __call__(self) -> bytes | None:
        table, viewer = self._room.table, self._viewer
        view = wire.table_view(table, viewer)
        page = wire.journal_page(table, viewer, self._after)
        lines, self.behind = page.lines, page.more
        if not lines and view == self._view:
            return None
        self._view, self._after = view, self._after + len(lines)
        return _encode({"view": view, "lines": lines})


def _after(socket: Socket) -> int | None:
    given = socket.query_params.get("after", "")
    return int(given) if given.isascii() and given.isdigit() and len(given) < 12 else None


class Pusher:
    """Brings one socket up to date. While its peer is not reading it sends nothing, and then only the latest."""

    def __init__(self, socket: Socket, caller: Caller, feed: Feed) -> None:
        self._socket, self._caller, self._feed = socket, caller, feed
        self._line: protocols.Socket = cast(Any, socket.scope)["extensions"][protocols.EXTENSION]["line"]
        self._checked: object = None
        self._open = False
        self._closing: asyncio.Task[None] | None = None

    @contextmanager
    def started(self) -> Iterator[None]:
        self._open, self._line.on_drained = True, self
        try:
            self()
            yield
        finally:
            self._open, self._line.on_drained = False, None

    def __call__(self) -> None:
        room, line = self._caller.room, self._line
        if not (self._open and line.ready):
            return
        if room.deleted or (room.keys is not self._checked and not self._caller.admitted):
            self._end(4404)
            return
        self._checked = room.keys
        try:
            while frame := self._feed():
                line.push(frame)
                if not (self._feed.behind and line.ready):
                    break
        except Exception:
            # Left open, the socket would look alive and never push again.
            logger.exception("A push failed at table %s", room.id)
            self._end(1011)

    def _end(self, code: int) -> None:
        self._open, self._closing = False, asyncio.create_task(_close(self._socket, code))


async def _close(socket: Socket, code: int) -> None:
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
        pusher = Pusher(socket, caller, feed_for(caller))
        with caller.room.watching(caller.holder, pusher):
            await socket.accept()
            with pusher.started():
                await _answer_pings(socket)
    except Problem as problem:
        await _close(socket, 4000 + failures.explained(problem)[0])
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
