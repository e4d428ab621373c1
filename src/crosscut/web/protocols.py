"""Uvicorn's protocols, closed to the ways in which a client could make them buffer without end."""

import asyncio
import struct
from collections.abc import Callable, Iterable

import msgspec
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from crosscut import limits

STALLED_SECONDS = 60.0
EXTENSION = "crosscut.push"

_TEXT = 0x81
_DETAIL = msgspec.json.encode({"detail": "That is too large. A request’s headers may be at most 256 KB."})
_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\ncontent-type: application/json\r\nconnection: close\r\n"
    b"content-length: %d\r\n\r\n%b" % (len(_DETAIL), _DETAIL)
)


class ReadyReply:
    """A reply that never varies, which is sent in one write, without checking its headers each time."""

    def __init__(self, status: int, headers: Iterable[tuple[bytes, bytes]], body: bytes = b"") -> None:
        self._start = STATUS_LINE[status]
        self._rest = b"".join(b"%b: %b\r\n" % header for header in headers) + b"\r\n" + body

    def send(self, receive: object) -> bool:
        """Given the request's own `receive`. False, with nothing done, unless its connection is in the usual state."""
        cycle = getattr(receive, "__self__", None)
        if type(cycle) is not RequestResponseCycle or not cycle.keep_alive:
            return False
        if cycle.disconnected or cycle.flow.write_paused:
            return False
        dated = b"".join(map(b"%b: %b\r\n".__mod__, cycle.default_headers))
        cycle.response_started = cycle.response_complete = True
        cycle.transport.write(self._start + dated + self._rest)
        cycle.on_response()
        return True


class Http(HttpToolsProtocol):
    """Uvicorn waits for ever on a peer that stops halfway through a request, or through reading its reply."""

    _header_bytes = 0
    _received = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch = self.loop.call_later(STALLED_SECONDS, self._check, (0, 0))

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._watch.cancel()
        super().handle_websocket_upgrade()

    def _check(self, before: tuple[int, int]) -> None:
        unsent = self.transport.get_write_buffer_size()
        unfinished = self.cycle is None or self.cycle.more_body or self._header_bytes > 0
        if (unsent or (unfinished and not self.flow.read_paused)) and (self._received, unsent) == before:
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(STALLED_SECONDS, self._check, (self._received, unsent))

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > limits.REQUEST_BYTES and not self.transport.is_closing():
            self.transport.write(_TOO_LARGE)
            self.transport.close()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        super().on_message_complete()


class Socket(WebSocketsSansIOProtocol):
    """A peer that has stopped reading gets no more pongs, and in the end is dropped.

    A handler finds this in its scope's extensions, to push without a task and without copying the text three times.
    """

    # Called when a peer that had fallen behind can take more.
    on_drained: Callable[[], None] | None = None
    _stalled: asyncio.TimerHandle | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"line": self}

    @property
    def ready(self) -> bool:
        return not (self._stalled or self.close_sent or self.transport.is_closing())

    def push(self, text: bytes) -> None:
        """One whole text frame. A server's frames are not masked, and compression is off."""
        size = len(text)
        if size < 126:
            head = struct.pack("!BB", _TEXT, size)
        else:
            head = struct.pack("!BBH", _TEXT, 126, size) if size < 2**16 else struct.pack("!BBQ", _TEXT, 127, size)
        self.transport.write(head + text)

    def pause_writing(self) -> None:
        super().pause_writing()
        # Closing would wait for ever to flush.
        self._stalled = self.loop.call_later(STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
            self._stalled = None
        if self.on_drained:
            self.loop.call_soon(self.on_drained)

    def handle_ping(self) -> None:
        if self._stalled:
            self.conn.data_to_send()
        else:
            super().handle_ping()
