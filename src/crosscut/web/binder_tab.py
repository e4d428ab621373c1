"""The Binder tab. It is fetched while someone looks at it, so that a binder adds nothing to a push."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any

from litestar import get
from litestar.params import FromPath, FromQuery, QueryParameter
from markupsafe import Markup
from msgspec import Struct

from crosscut import limits
from crosscut.binder import links
from crosscut.binder.contents import CardText, ListText
from crosscut.binder.state import TABLE, Seen, SeenBinder
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Seats
from crosscut.engine.text import alike_key, listed
from crosscut.tables import menu, search
from crosscut.tables.moves.base import Place
from crosscut.tables.moves.binder_base import reader_named
from crosscut.tables.moves.cards import EditCard
from crosscut.tables.moves.lists import EditList
from crosscut.web import callers, card_markdown
from crosscut.web.callers import Caller
from crosscut.web.drawn_offers import opened
from crosscut.web.pages import SEAT, AnyRequest
from crosscut.web.rendering import Renderer
from crosscut.web.screen import RECENT_LINES
from crosscut.web.site import site_of

# The one in view, and others that hold someone's unsent words.
MOST_OPEN = 6
_SEARCHED_AT_ONCE = 100


class Tab(Struct, frozen=True):
    """All that the tab is drawn from. None of it changes, so it can be drawn away from the event loop."""

    seen: SeenBinder
    seats: Seats
    # By move, and the offers that edit by the id of their card or list.
    offers: Mapping[str, Offer]
    # The latest line about each list, if it is recent.
    results: Mapping[str, Line]
    here: str

    def named(self, readers: Sequence[str]) -> str:
        return listed(reader_named(self.seats, reader) for reader in readers)

    def is_public(self, thing: Seen[Any]) -> bool:
        return TABLE in thing.shown_to


def _tab(caller: Caller, ids: Sequence[str]) -> Tab:
    table, viewer, offers = caller.room.table, caller.viewer, {}
    seen = table.state.binder.seen_by(viewer)
    if viewer:
        offers = {offer.move: opened(offer) for offer in menu.table_offers(table, viewer)}
        at = Place(table.setting, viewer)
        offers |= {id: opened(edit) for id in ids if (edit := EditCard.unlisted(at, id) or EditList.unlisted(at, id))}
    recent = [shown.entry.line for shown in islice(table.journal.backwards(viewer), RECENT_LINES)]
    return Tab(seen, table.seats, offers, {line.card: line for line in reversed(recent)}, caller.path)


async def _found(caller: Caller, query: str) -> list[search.Found]:
    found = []
    for count, each in enumerate(search.search(caller.room.table, caller.viewer, query), 1):
        found += [each] if each else []
        if len(found) == search.MOST_FOUND:
            break
        if count % _SEARCHED_AT_ONCE == 0:
            await asyncio.sleep(0)
    return found


def _card(renderer: Renderer, tab: Tab, card: Seen[CardText]) -> Markup:
    ids = links.by_title(tab.seen)
    face, back = (card_markdown.as_html(side, ids) for side in (card.text.face, card.text.back))
    return renderer.macro("table/card.html", "card", tab, card, face, back, links.linking_to(tab.seen, card))


def _list(renderer: Renderer, tab: Tab, kept: Seen[ListText]) -> Markup:
    total = sum(entry.weight for entry in kept.text.entries)
    rows = [(entry, Fraction(entry.weight, total)) for entry in kept.text.entries]
    return renderer.macro("table/list.html", "page", tab, kept, rows)


def _pages(renderer: Renderer, tab: Tab, ids: Sequence[str]) -> Iterator[str]:
    yield from (str(_card(renderer, tab, card).strip()) for card in tab.seen.cards if card.id in ids)
    yield from (str(_list(renderer, tab, kept).strip()) for kept in tab.seen.lists if kept.id in ids)


@get(f"{SEAT}/binder-tab")
async def binder_tab(
    request: AnyRequest,
    table: FromPath[str],
    holder: FromPath[str],
    open: FromQuery[list[str] | None] = None,
    q: FromQuery[str] = "",
    title: Annotated[str, QueryParameter(max_length=10 * limits.NAME)] = "",
) -> dict[str, Any]:
    """`title` asks which card has that title. The shelf is left out while a card is open over it."""
    caller, renderer = await callers.by_cookie(request, table, holder), site_of(request).renderer
    ids = (open or [])[:MOST_OPEN]
    found = await _found(caller, q) if q.strip() else None
    tab = _tab(caller, ids)

    def drawn() -> dict[str, Any]:
        if title:
            return {"id": links.by_title(tab.seen).get(alike_key(title))}
        pages = list(_pages(renderer, tab, ids))
        if ids and ids[0]:
            return {"pages": pages}
        return {"pages": pages, "shelf": [str(renderer.macro("table/binder.html", "shelf", tab, found).strip())]}

    return await asyncio.to_thread(drawn)
