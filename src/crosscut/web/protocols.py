"""The guards on connections: uvicorn's protocols, closed to the ways in which a client could hold them for ever.

Only `shutdown` and the callbacks of asyncio and httptools are overridden. None of uvicorn's state is touched.
"""

import asyncio
import re
import socket
from contextlib import suppress

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from crosscut import limits
from crosscut.web.guards import LONG_ADDRESS

STALLED_SECONDS = 60.0
# Closing on unread bytes resets a connection, and the reason would be lost with it.
LINGER_SECONDS = 5.0

_LONG_HEADERS = "That is too large. A request’s headers may be at most 256 KB."
# Java and `curl --http2` offer this. A server may ignore it, but httptools would skip the request's body.
_HTTP2_OFFER = re.compile(rb"\r\nupgrade:[ \t]*h2c[ \t]*(?=\r\n)", re.IGNORECASE)
_EVENT_STREAM = re.compile(rb"GET \S*/events[? ]")


class Http(HttpToolsProtocol):
    """Uvicorn takes headers without end, and waits for ever on a peer that stops sending or reading."""

    _received = 0
    _unfinished = True
    _refused = False
    _streaming = False
    # The start of the next request, until its headers are whole. Nothing while the parser is inside one.
    _held: bytearray | None = None
    # A request that is pipelined behind another, or a trailer, reaches the parser without being held.
    _since_body = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._line, self._held = transport, bytearray()
        self._watch_from((0, 0))
        # Asyncio's own loop leaves Nagle's algorithm on for a listener that it did not make.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        # An event stream never finishes by itself, and its page reconnects.
        if self._streaming:
            self._line.close()
        else:
            super().shutdown()

    def _watch_from(self, progress: tuple[int, int]) -> None:
        self._watch = asyncio.get_running_loop().call_later(STALLED_SECONDS, self._check, progress)

    def _check(self, before: tuple[int, int]) -> None:
        unsent = self._line.get_write_buffer_size()
        if (unsent or (self._unfinished and self._line.is_reading())) and (self._received, unsent) == before:
            self._line.abort()
        else:
            self._watch_from((self._received, unsent))

    def data_received(self, data: bytes) -> None:
        if self._refused:
            return
        self._received += len(data)
        self._unfinished = True
        if self._held is not None:
            data = self._once_headed(self._held, data)
        if data:
            self._since_body += len(data)
            super().data_received(data)
        if self._line.get_protocol() is not self:
            self._watch.cancel()
        elif self._since_body > limits.REQUEST_BYTES + len(data):
            self._refuse(_LONG_HEADERS)

    def _once_headed(self, held: bytearray, data: bytes) -> bytes:
        searched = max(0, len(held) - 3)
        held += data
        end = held.find(b"\r\n\r\n", searched)
        if len(held) > 2 * limits.ADDRESS_BYTES and held.find(b"\n", 0, 2 * limits.ADDRESS_BYTES) < 0:
            self._refuse(LONG_ADDRESS)
        elif (len(held) if end < 0 else end) > limits.REQUEST_BYTES:
            self._refuse(_LONG_HEADERS)
        # What is not HTTP at all goes to the parser, to be refused at once.
        elif end >= 0 or not held[:1].isalpha():
            whole = bytes(held)
            held.clear()
            self._streaming = _EVENT_STREAM.match(whole) is not None
            return _HTTP2_OFFER.sub(b"", whole[: end + 2]) + whole[end + 2 :] if b"h2c" in whole else whole
        return b""

    def _refuse(self, detail: str) -> None:
        self._refused, self._held, body = True, None, msgspec.json.encode({"detail": detail})
        if not self._line.is_closing():
            self._line.write(
                b"HTTP/1.1 413 Content Too Large\r\ncontent-type: application/json\r\nconnection: close\r\n"
                b"content-length: %d\r\n\r\n%b" % (len(body), body)
            )
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._line.abort)

    def on_message_begin(self) -> None:
        self._unfinished, self._held = True, None
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._since_body = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unfinished, self._held, self._since_body = False, bytearray(), 0
        super().on_message_complete()


class Socket(WebSocketsSansIOProtocol):
    """Drops a peer that has stopped reading. Uvicorn would wait for ever, and queue a pong for each of its pings."""

    _stalled: asyncio.TimerHandle | None = None
    _received_since = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._line = transport

    def pause_writing(self) -> None:
        super().pause_writing()
        # Closing would wait for ever to flush.
        self._stalled = asyncio.get_running_loop().call_later(STALLED_SECONDS, self._line.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
        self._stalled, self._received_since = None, 0

    def data_received(self, data: bytes) -> None:
        self._received_since += len(data) if self._stalled else 0
        if self._received_since > limits.REQUEST_BYTES:
            self._line.abort()
        else:
            super().data_received(data)
