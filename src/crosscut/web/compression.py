"""Compressing pages without holding up play."""

import asyncio

from litestar.config.compression import CompressionConfig
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

# About 10 ms of compressing, at worst.
PIECE_BYTES = 256 * 1024
# A shorter page goes at once.
LONG_BYTES = 64 * 1024

# An event stream must reach its reader as it is written.
_CONFIG = CompressionConfig("gzip", gzip_compress_level=5, exclude=["/move$", "/events$"])


def compressed(app: ASGIApp) -> ASGIApp:
    return CompressionMiddleware(in_pieces(app), _CONFIG)


def in_pieces(app: ASGIApp) -> ASGIApp:
    """Compressing is done on the event loop, so a long page goes to it a piece at a time."""
    turn = asyncio.Lock()

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_pieces(message: Message) -> None:
            if message["type"] == "http.response.body" and len(body := message["body"]) > LONG_BYTES:
                for start in range(0, len(body), PIECE_BYTES):
                    # One piece to each round of the loop, however many are reading. A slow reader keeps no turn.
                    async with turn:
                        await asyncio.sleep(0)
                    await send({**message, "body": body[start : start + PIECE_BYTES], "more_body": True})
                message = {**message, "body": b""}
            await send(message)

        await app(scope, receive, send_pieces)

    return answer
