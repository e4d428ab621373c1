"""The Prepare page, and the form for one entry."""

import asyncio
from typing import Any

import msgspec
from litestar import Response, get
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from crosscut.engine import pack_entries, packs
from crosscut.engine.fields import Choice
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_entries import Opened
from crosscut.engine.pack_forms import Section, content_of
from crosscut.engine.pack_references import form_of
from crosscut.tables.moves import preparing
from crosscut.tables.preparation import Preparation
from crosscut.web import callers
from crosscut.web.callers import Caller
from crosscut.web.pages import SEAT, AnyRequest, seat_page


class Listed(Struct, frozen=True):
    name: str
    opened: Opened
    # "Yours", "Changed", or nothing for one that is built in.
    mark: str
    # The option that it can be chosen as, and whether it is.
    option: str
    chosen: bool


def _listed(game: AnyGame, now: Preparation) -> list[tuple[Section, list[Listed]]]:
    content, base = content_of(game, now.pack), content_of(game, packs.built_in(game))
    choices = [field for field in game.options(now.pack) if isinstance(field, Choice)]
    found = []
    for section in pack_entries.with_forms(game):
        entries, built_in, rows = section.entries(content), section.entries(base), []
        names = [pack_entries.known_by(section, entry) for entry in entries]
        known = {pack_entries.known_by(section, entry) for entry in built_in}
        option = next((c.name for c in choices if {o.value for o in c.options} >= set(names)), "")
        for at, (entry, name) in enumerate(zip(entries, names, strict=True)):
            mark = "" if entry in built_in else "Changed" if name in known else "Yours"
            opened = pack_entries.opened(section, entries, at)
            rows.append(Listed(section.name(entry), opened, mark, option, now.options.get(option) == name))
        found.append((section, rows))
    # The longest entries are the stories, which are what a GM comes for.
    return sorted(found, key=lambda each: (not each[0].listed, -_usual_length(each[0], base)))


def _usual_length(section: Section, content: Any) -> int:
    entries = section.entries(content)
    return len(msgspec.json.encode(entries)) // max(1, len(entries))


def _index(request: AnyRequest, caller: Caller, now: Preparation) -> Response[str]:
    table = caller.room.table
    game, match = table.game, table.match
    seated = len(match.seats.seated)
    seats = seated if game.min_seats <= seated <= game.max_seats else game.trial.seats
    context = {"started": match.started, "over": match.over, "seats": seats, "options": now.options}
    return seat_page(request, "prepare.html", caller, sections=_listed(game, now), **context)


@get(f"{SEAT}/prepare")
async def index(request: AnyRequest, table: FromPath[str], holder: FromPath[str]) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    preparing.check_reader(caller.room.table, caller.viewer)
    return await asyncio.to_thread(_index, request, caller, caller.room.table.preparation)


def _entry(
    request: AnyRequest, caller: Caller, pack: Any, key: str, name: str | None, at: int, copy: bool
) -> Response[str]:
    game = caller.room.table.game
    content = content_of(game, pack)
    section = pack_entries.section_named(game, key)
    entries, value, opened, heading = section.entries(content), {}, None, "A new one"
    place = pack_entries.place_of(section, entries, name or "", at) if section.listed else 0
    if place is not None:
        value, heading = entries[place], section.name(entries[place])
        if copy and section.listed:
            heading = f"A copy of {heading}"
        else:
            opened = pack_entries.opened(section, entries, place)
    sheet = {"section": key, "form": form_of(game, section, content), "value": value, "opened": opened}
    context = {"section": section, "heading": heading, "opened": opened, "started": caller.room.table.match.started}
    # The form still opens, as this browser may hold a draft of it.
    context["gone"] = name is not None and place is None
    return seat_page(request, "prepare_entry.html", caller, sheet=msgspec.json.encode(sheet).decode(), **context)


@get(f"{SEAT}/prepare/entry")
async def entry(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    section: FromQuery[str] = "",
    name: FromQuery[str | None] = None,
    at: FromQuery[int] = 0,
    copy: FromQuery[bool] = False,
) -> Response[str]:
    caller = await callers.by_cookie(request, table, holder)
    preparing.check_writer(caller.room.table, caller.viewer)
    return await asyncio.to_thread(_entry, request, caller, caller.room.table.pack, section, name, at, copy)


HANDLERS = [index, entry]
