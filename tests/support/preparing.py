"""What the Prepare page sends, without a browser."""

import html
import itertools
import json
import re

from crosscut.engine import packs
from crosscut.games import GAMES

_ids = itertools.count()


def on_page(seat, path, method="GET", **more):
    return seat.http.request(
        method, f"/t/{seat.table}/{seat.id}{path}", headers={"cookie": f"crosscut={seat.token}"}, **more
    )


def opened(seat, section, name=None):
    """The form for an entry: its `section`, `value` and how it was `opened`."""
    page = on_page(seat, "/prepare/entry", params={"section": section} | ({"name": name} if name else {}))
    sheet = json.loads(html.unescape(re.search('data-sheet="(.*?)"', page.raise_for_status().text)[1]))
    return {key: sheet[key] for key in ("section", "value", "opened")}


def save(seat, sheet, id=None, does="write", **changes):
    sent = sheet | {"value": sheet["value"] | changes, "does": does}
    return on_page(seat, "/prepare/change", "POST", params={"id": id or f"save-{next(_ids)}"}, json=sent)


def copy(seat, section, source, id=None, **changes):
    return save(seat, opened(seat, section, source) | {"opened": None}, id, **changes)


def load(seat, text, **params):
    return seat.http.post(f"{seat.path}/pack", content=text, params=params, headers=seat.headers)


def saved_pack(seat):
    return packs.read(seat.get("/pack").raise_for_status().content, GAMES)[1]


def table_of(server, seat):
    seat.view()
    return server.registry.rooms[seat.table].table
