"""Running the application on a port."""

import socket

import uvicorn

from crosscut.errors import Unavailable
from crosscut.tables.hall import Hall
from crosscut.web.app import create_app
from crosscut.web.site import Settings


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise Unavailable(f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port.") from None


def build(settings: Settings, hall: Hall) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(settings, hall),
        interface="asgi3",
        # An access log would hold invites, seat links, and who played the X-card.
        access_log=False,
        log_level="warning",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
