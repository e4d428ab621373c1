"""The only code that calls another server. Import it late.

It uses a bare transport, which follows no redirect, keeps no cookie, reads no proxy settings and logs no address.
"""

import asyncio
from contextlib import suppress

import httpx
import msgspec
from msgspec import Struct

from crosscut.notify.services import Call

# Long, as a message that the service took but did not answer for is sent again.
ANSWER_SECONDS = 30
REPLY_BYTES = 4096
LONGEST_WAIT = 24 * 3600


class Answer(Struct, frozen=True):
    """All that is kept of a reply. With no reply, the status is 0."""

    status: int
    retry_after: float = 0


class _SlowDown(Struct):
    retry_after: float


def new_transport() -> httpx.AsyncBaseTransport:
    return httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None, max_keepalive_connections=20))


async def make(transport: httpx.AsyncBaseTransport, call: Call) -> Answer:
    headers = {"content-type": call.media_type, "user-agent": "Crosscut", **call.headers}
    status, body, wait = 0, b"", 0.0
    with suppress(httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError):
        async with asyncio.timeout(ANSWER_SECONDS):
            request = httpx.Request("POST", call.url, content=call.body, headers=headers)
            reply = await transport.handle_async_request(request)
            try:
                status = reply.status_code
                with suppress(ValueError):
                    wait = float(reply.headers.get("retry-after", ""))
                async for part in reply.aiter_raw():
                    if len(body := body + part) > REPLY_BYTES:
                        break
            finally:
                await reply.aclose()
    if status == 429:
        with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
            wait = max(msgspec.json.decode(body[:REPLY_BYTES], type=_SlowDown).retry_after, wait)
    return Answer(status, min(wait, LONGEST_WAIT) if wait > 0 else 0)
