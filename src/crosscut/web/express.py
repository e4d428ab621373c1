"""A short way in for moves, which are nearly all of a server's requests. Routing them costs more than making them.

It takes only a well-formed move from a seat that is known. Anything else goes on to the ordinary routes, which describe
themselves in the API and explain what was wrong. Both ways make the move through the same function.
"""

import re
from typing import Any

import msgspec

from crosscut import limits
from crosscut.errors import NotFound
from crosscut.tables.registry import Registry
from crosscut.web import api, callers, failures, table_pages, wire
from crosscut.web.guards import PRIVATE_HEADERS, json_headers, reply
from crosscut.web.protocols import ReadyReply

_MOVE = re.compile(r"/api/tables/(\w+)/moves|/t/(\w+)/(\w+)/move")
_COOKIE = re.compile(rb"(?:^|; )%b=([\w-]{24,})(?:;|$)" % callers.COOKIE.encode())
_BEARER = re.compile(rb"Bearer ([\w-]+)$")
_api_move = msgspec.json.Decoder(wire.Move).decode
_form_move = msgspec.json.Decoder(table_pages.FormMove).decode

_OK = wire.Moved(True)
_OK_BODY = msgspec.json.encode(_OK)
_API_DONE = ReadyReply(200, json_headers(_OK_BODY) + PRIVATE_HEADERS, _OK_BODY)
_PAGE_DONE = ReadyReply(204, PRIVATE_HEADERS)


class Express:
    def __init__(self, app: Any, registry: Registry) -> None:
        self._app = app
        self._registry = registry

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        route = _MOVE.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        headers = dict(scope["headers"]) if route else {}
        if not route or not 0 < int(headers.get(b"content-length", 0)) <= limits.REQUEST_BYTES:
            await self._app(scope, receive, send)
            return
        unread = [await receive()]
        try:
            answer = None if unread[0].get("more_body", True) else await self._move(route, headers, unread[0]["body"])
        except Exception as error:
            status, detail = failures.explained(error)
            answer = status, {"detail": detail}
        if (answer == (200, _OK) and _API_DONE.send(receive)) or (answer == (204, None) and _PAGE_DONE.send(receive)):
            return

        async def receive_again() -> Any:
            return unread.pop() if unread else await receive()

        await (reply(send, *answer) if answer else self._app(scope, receive_again, send))

    async def _move(self, route: re.Match[str], headers: dict[bytes, bytes], body: bytes) -> tuple[int, Any] | None:
        table, seat = route[1] or route[2], route[3]
        secret = (
            _COOKIE.search(headers.get(b"cookie", b"")) if seat else _BEARER.match(headers.get(b"authorization", b""))
        )
        if secret is None:
            return None
        try:
            move = _form_move(body) if seat else _api_move(body)
            caller = await callers.entering(self._registry, table, secret[1].decode(), seat)
        except (msgspec.DecodeError, UnicodeError, NotFound):
            return None
        if isinstance(move, wire.Move):
            return 200, await api.moved(caller, move)
        await move.make(caller)
        return 204, None
