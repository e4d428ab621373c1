"""Chronicles and archives going out, and archives coming in: the same for the API and the pages."""

import asyncio
import re
from urllib.parse import quote

from litestar import Response

from crosscut.errors import NotFound
from crosscut.tables import agreed_archive, archive, chronicle, keys
from crosscut.web import wire
from crosscut.web.callers import Caller
from crosscut.web.site import Connection, site_of


def _saved_as(title: str, ending: str) -> dict[str, str]:
    name = re.sub(r"\W+", "-", title).strip("-") or "table"
    plain = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-") or "table"
    return {"content-disposition": f"attachment; filename=\"{plain}{ending}\"; filename*=UTF-8''{quote(name)}{ending}"}


def chronicle_file(caller: Caller) -> Response[str]:
    story = chronicle.chronicle(caller.room.table, caller.viewer)
    return Response(chronicle.markdown(story), media_type="text/markdown", headers=_saved_as(story.title, ".md"))


def pack_file(caller: Caller) -> Response[str]:
    table = caller.room.table
    chairs = table.match.started and caller.viewer is not None and caller.viewer == table.seats.gm
    pack = table.game.drafted_pack(table.match) if chairs else None
    if pack is None:
        raise NotFound("You have made nothing at this table that can be saved as a pack.")
    return Response(pack, media_type="application/toml", headers=_saved_as(table.state.title, ".toml"))


async def archive_file(connection: Connection, caller: Caller) -> Response[bytes]:
    table, cut = caller.room.table, agreed_archive.agreed(caller.room.table, caller.seat)
    bodies = cut(await site_of(connection).registry.store.log(caller.room.id))
    headers = _saved_as(table.state.title, ".crosscut.json")
    return Response(archive.write(table, bodies), media_type="application/json", headers=headers)


async def import_archive(connection: Connection, saved: bytes) -> wire.Imported:
    site = site_of(connection)
    commits, table = await asyncio.to_thread(archive.read, saved)
    tokens = {seat.id: keys.new_secret() for seat in table.seats.seated if not seat.bot}
    room, invite = await site.registry.open(commits, tokens)
    address = site.address(connection)
    seats = [wire.ImportedSeat(id, table.seats.name(id), t, f"{address}/seat/{t}") for id, t in tokens.items()]
    return wire.Imported(room.id, invite, seats)
