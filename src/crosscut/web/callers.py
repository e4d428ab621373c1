"""Who is asking. A program holds a token for one seat; a browser holds one cookie for all of its seats."""

from litestar.datastructures import Cookie
from litestar.exceptions import HTTPException
from msgspec import Struct

from crosscut.engine.seats import SeatId
from crosscut.errors import NotFound, Unauthorised
from crosscut.tables import keys
from crosscut.tables.draft import SCREEN
from crosscut.tables.registry import Registry
from crosscut.tables.room import NO_TABLE, Room
from crosscut.web.site import Connection, site_of

COOKIE = "crosscut"
IN_HAND = "crosscut-in-hand"
COOKIE_SECONDS = 400 * 24 * 3600


class Caller(Struct, frozen=True):
    room: Room
    holder: str
    secret: str

    @property
    def viewer(self) -> SeatId | None:
        return None if self.holder == SCREEN else self.holder

    @property
    def seat(self) -> SeatId:
        if self.holder == SCREEN:
            raise NotFound("A shared screen has no seat.")
        return self.holder

    @property
    def path(self) -> str:
        return f"/t/{self.room.id}/{self.holder}"

    @property
    def admitted(self) -> bool:
        return not self.room.deleted and self.holder in self.room.holders(self.secret)


def device(connection: Connection) -> str:
    """This browser's secret, which is new if it has none."""
    held = connection.cookies.get(COOKIE, "")
    return held if len(held) >= 24 and held.replace("-", "").replace("_", "").isalnum() else keys.new_secret()


def _cookie(connection: Connection, name: str, path: str, value: str, seconds: int | None = None) -> Cookie:
    site = site_of(connection)
    secure = site.settings.base_url.startswith("https:") or connection.url.scheme == "https"
    return Cookie(name, site.root + path, value, seconds, secure=secure, httponly=True, samesite="lax")


def cookie(connection: Connection, secret: str) -> Cookie:
    return _cookie(connection, COOKIE, "/", secret, COOKIE_SECONDS)


async def by_token(connection: Connection, table: str) -> Caller:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    secret = token.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")
    registry = site_of(connection).registry
    try:
        return await entering(registry, table, secret)
    except NotFound:
        if not secret or not await registry.held_by(secret):
            raise Unauthorised("Send a seat’s token, as “Authorization: Bearer TOKEN”.") from None
        raise


def in_hand(connection: Connection, table: str, holder: str) -> Cookie:
    """Says who has a device that is passed round. The curtain between them sets it to nobody."""
    return _cookie(connection, IN_HAND, f"/t/{table}", holder)


async def by_cookie(connection: Connection, table: str, holder: str) -> Caller:
    """On a device that is passed round, a page opens only for whoever has it: Back leads to the curtain."""
    site = site_of(connection)
    caller = await entering(site.registry, table, device(connection), holder)
    opens_page = "text/html" in connection.headers.get("accept", "")
    if opens_page and connection.cookies.get(IN_HAND) != holder and len(caller.room.holders(caller.secret)) > 1:
        raise HTTPException("Say who has the device.", status_code=303, headers={"location": f"{site.root}/t/{table}"})
    return caller


async def entering(registry: Registry, table: str, secret: str, holder: str | None = None) -> Caller:
    room, holders = await registry.entered(table, secret)
    holder = holders[0] if holder is None else holder
    if holder not in holders:
        raise NotFound(NO_TABLE)
    room.presence.hear(holder)
    return Caller(room, holder, secret)
