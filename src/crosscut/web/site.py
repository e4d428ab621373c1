"""What every handler needs: the settings, the tables and the templates."""

import asyncio
import secrets
from typing import Any
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection
from msgspec import Struct

from crosscut import limits
from crosscut.errors import Unauthorised
from crosscut.tables.registry import Registry
from crosscut.web.chronicles import SharedChronicles
from crosscut.web.rendering import Renderer
from crosscut.web.spool import Spool
from crosscut.web.workers import Workers

Connection = ASGIConnection[Any, Any, Any, Any]


class Settings(Struct, frozen=True):
    base_url: str = ""
    # The address at which phones reach this machine, for invites shown on the machine itself.
    lan_url: str = ""
    host_key: str = ""
    rate_limit: int | None = None
    # For one table, in megabytes.
    picture_limit: int = limits.TABLE_PICTURES_MB
    # Where notifications may go besides the known services, each as HOST or HOST:PORT.
    notify_hosts: frozenset[str] = frozenset()

    @property
    def picture_bytes(self) -> int:
        return self.picture_limit * 2**20

    @property
    def root(self) -> str:
        return urlsplit(self.base_url).path.rstrip("/")


class Site:
    def __init__(self, settings: Settings, registry: Registry) -> None:
        self.settings = settings
        self.registry = registry
        self.root = settings.root
        self.renderer = Renderer(self.root)
        self.workers = Workers()
        self.chronicles = SharedChronicles(registry, self.workers, self.root)
        # The files that are being received, or wait to be read.
        self.uploads: set[Spool] = set()
        # A whole table may tap "Play again" at once, and only the first tap should open the next.
        self.opening_again = asyncio.Lock()

    def address(self, connection: Connection) -> str:
        """Where links that go to other people should point."""
        if self.settings.base_url:
            return self.settings.base_url.rstrip("/")
        if self.settings.lan_url and connection.url.hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
            return self.settings.lan_url
        return f"{'https' if connection.url.scheme in ('https', 'wss') else 'http'}://{connection.url.netloc}"

    def check_host_key(self, given: str | None) -> None:
        wanted = self.settings.host_key.encode()
        if wanted and not secrets.compare_digest((given or "").encode(errors="replace"), wanted):
            raise Unauthorised("Opening a table on this server needs its host key.")


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site
