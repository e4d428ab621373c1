"""Running the application on a port."""

import socket
import sys
from contextlib import suppress

import uvicorn

from crosscut.errors import Unavailable
from crosscut.tables.registry import Registry
from crosscut.web import protocols
from crosscut.web.app import create_app
from crosscut.web.site import Settings


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise Unavailable(f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port.") from None


def allow_many_connections() -> None:
    """A phone holds a socket or two, and a shell's usual limit is 1,024 files or fewer."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit infinite, and refuses anything past 10,240.
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def build(settings: Settings, registry: Registry) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(settings, registry),
        interface="asgi3",
        # Windows' usual loop can close the listener when one connection drops, and psycopg refuses it.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        # An access log would hold invites, seat links, and who played the X-card.
        access_log=False,
        log_level="warning",
        server_header=False,
        http=protocols.Http,
        ws=protocols.Socket,
        ws_max_size=4096,
        ws_per_message_deflate=False,
        # Longer than a proxy keeps an idle connection, so that it never sends a move down one that is closing.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
        lifespan="on",
    )
    return uvicorn.Server(config)
