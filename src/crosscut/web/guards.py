"""What stands in front of every route: the sub-path, the origin check, the rate limit and the security headers."""

import math
import re
from typing import Any
from urllib.parse import urlsplit

import msgspec

from crosscut import limits
from crosscut.web.callers import COOKIE
from crosscut.web.rates import Rates
from crosscut.web.site import Settings

Headers = list[tuple[bytes, bytes]]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_PRIVATE_HEADERS = [*_HEADERS, (b"cache-control", b"no-store")]
_OPENS_A_TABLE = re.compile(r"/+(api/+tables|api/+archives|import|games/+[^/]+|t/.*/again)/*")
_OUR_COOKIES = re.compile(rb"(?:^|;) *(%b[\w-]{0,40}=[^;]{0,200})" % COOKIE.encode())
LONG_ADDRESS = "That is too large. An address may be at most 16 KB, with 200 fields."
_ELSEWHERE = "That request came from another site. Behind a proxy, set --base-url."


class Guards:
    def __init__(self, app: Any, settings: Settings) -> None:
        self._app = app
        self._root = settings.root
        self._public_origin = _origin(settings.base_url)
        self._rates = Rates(settings.rate_limit)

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
                added = _HEADERS if static and message["status"] == 200 else _PRIVATE_HEADERS
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        refusal = self._refusal(scope, metered=not static and scope["path"] != "/healthz")
        if refusal is None:
            scope["headers"] = [
                _trimmed(value) if name == b"cookie" else (name, value) for name, value in scope["headers"]
            ]
            await self._app(scope, receive, with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await _refuse(with_headers, *refusal)

    def _refusal(self, scope: dict[str, Any], *, metered: bool) -> tuple[int, str, Headers] | None:
        method, query = scope.get("method"), scope["query_string"]
        # Litestar remembers the last thousand addresses and cookies that it has parsed, so they must be small.
        if len(scope["raw_path"]) + len(query) > limits.ADDRESS_BYTES or query.count(b"&") >= limits.QUERY_FIELDS:
            return 413, LONG_ADDRESS, []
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


def _trimmed(cookies: bytes) -> tuple[bytes, bytes]:
    """Other sites on the same host may have set any amount."""
    return b"cookie", cookies if len(cookies) < 500 else b"; ".join(_OUR_COOKIES.findall(cookies)[:8])


async def _refuse(send: Any, status: int, detail: str, headers: Headers) -> None:
    body = msgspec.json.encode({"detail": detail})
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body)), *headers]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
