"""What stands in front of every route: the sub-path, the origin check, the rate limit and the security headers."""

import asyncio
import math
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import msgspec

from crosscut.web.rates import Rates
from crosscut.web.site import Settings

Headers = list[tuple[bytes, bytes]]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
PRIVATE_HEADERS = [*_HEADERS, (b"cache-control", b"no-store")]
_OPENS_A_TABLE = re.compile(r"/+(api/+tables|api/+archives|import|games/+[^/]+|t/.*/again)/*")
_IMPORTS = re.compile(r"/+(api/+archives|import)/*")
_ELSEWHERE = "That request came from another site. Behind a proxy, set --base-url."


class Guards:
    def __init__(self, app: Any, settings: Settings) -> None:
        self._app = app
        self._root = settings.root
        self._public_origin = _origin(settings.base_url)
        self._rates = Rates(settings.rate_limit)
        # An archive takes many times its size in memory, so one at a time is received and read.
        self._importing = asyncio.Lock()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        # A proxy may or may not have taken the sub-path off.
        if self._root and f"{scope['path']}/".startswith(f"{self._root}/"):
            scope["path"] = scope["path"].removeprefix(self._root) or "/"
        static = scope["path"].startswith("/static/")

        async def with_headers(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                added = _HEADERS if static and message["status"] == 200 else PRIVATE_HEADERS
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        refusal = self._refusal(scope, metered=not static and scope["path"] != "/healthz")
        if refusal is None and scope.get("method") == "POST" and _IMPORTS.fullmatch(scope["path"]):
            async with self._importing:
                await self._app(scope, receive, with_headers)
        elif refusal is None:
            await self._app(scope, receive, with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await reply(with_headers, refusal[0], {"detail": refusal[1]}, refusal[2])

    def _refusal(self, scope: dict[str, Any], *, metered: bool) -> tuple[int, str, Headers] | None:
        method = scope.get("method")
        if method not in ("GET", "HEAD") and not self._same_origin(dict(scope["headers"])):
            return 403, _ELSEWHERE, []
        opens = method == "POST" and _OPENS_A_TABLE.fullmatch(scope["path"]) is not None
        if metered and (slow := self._rates.refusal((scope["client"] or [""])[0], opens=opens)):
            return 429, slow[1], [(b"retry-after", b"%d" % math.ceil(slow[0]))]
        return None

    def _same_origin(self, headers: dict[bytes, bytes]) -> bool:
        origin = headers.get(b"origin")
        if origin is None:
            return True
        origin = origin.lower()
        host = origin.partition(b"://")[2]
        return bool(host) and (origin == self._public_origin or host == headers.get(b"host", b"").lower())


def _origin(url: str) -> bytes:
    """As a browser writes it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc}".removesuffix(":443" if parts.scheme == "https" else ":80").encode()


def json_headers(body: bytes) -> Headers:
    return [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]


async def reply(send: Any, status: int, content: object, headers: Sequence[tuple[bytes, bytes]] = ()) -> None:
    body = b""
    if content is not None:
        body = msgspec.json.encode(content)
        headers = [*json_headers(body), *headers]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
