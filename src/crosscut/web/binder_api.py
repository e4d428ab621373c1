"""The binder in the JSON API."""

import asyncio
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import msgspec
from litestar import Response, get
from litestar.openapi import ResponseSpec
from litestar.params import FromPath
from msgspec import Struct

from crosscut.binder.contents import CardText, Clock, Kind, ListText
from crosscut.binder.state import Seen, SeenBinder
from crosscut.engine.seats import SeatId
from crosscut.tables.moves.cards import EditCard
from crosscut.tables.moves.lists import EditList
from crosscut.web import callers
from crosscut.web.api import FAILURES, SEATED, AnyRequest


class BinderCard(Struct):
    id: str
    title: str
    face: str
    # Null when this seat may not read it.
    back: str | None
    picture: str | None
    alt: str
    kind: Kind
    clocks: tuple[Clock, ...]
    keeper: SeatId
    # For its keeper, the id of the offer that edits it.
    edit: str | None


class BinderEntry(Struct):
    text: str
    chance: str


class BinderList(Struct):
    id: str
    title: str
    entries: list[BinderEntry]
    # How many are still in the deck.
    left: int
    keeper: SeatId
    edit: str | None


class BinderShown(Struct):
    cards: list[BinderCard]
    lists: list[BinderList]
    # The ids of the open scenes' cards, and of the one in play.
    scenes: list[str]
    scene: str | None


def _card(card: Seen[CardText]) -> BinderCard:
    text, edit = card.text, EditCard.id_for(card.id) if card.own else None
    back = text.back if card.own or card.back_to else None
    more = text.alt, text.kind, text.clocks, card.keeper, edit
    return BinderCard(card.id, text.title, text.face, back, text.picture or None, *more)


def _list(listed: Seen[ListText]) -> BinderList:
    text, edit = listed.text, EditList.id_for(listed.id) if listed.own else None
    total = sum(entry.weight for entry in text.entries)
    chances = {weight: Fraction(weight, total) for weight in {entry.weight for entry in text.entries}}
    entries = [BinderEntry(e.text, "{}/{}".format(*chances[e.weight].as_integer_ratio())) for e in text.entries]
    return BinderList(listed.id, text.title, entries, len(entries) - listed.drawn, listed.keeper, edit)


def _encoded(seen: SeenBinder) -> bytes:
    """One at a time, as a single call for a large binder would hold up every table."""

    def each(things: Iterator[Struct]) -> list[Any]:
        return [msgspec.Raw(msgspec.json.encode(thing)) for thing in things]

    scenes, scene = [card.id for card in seen.scenes], seen.scene.id if seen.scene else None
    return msgspec.json.encode(BinderShown(each(map(_card, seen.cards)), each(map(_list, seen.lists)), scenes, scene))


@get(
    "/tables/{table:str}/binder",
    summary="The cards and lists that this seat may see",
    responses={**FAILURES, 200: ResponseSpec(BinderShown, False, "Oldest first")},
    security=SEATED,
)
async def read_binder(request: AnyRequest, table: FromPath[str]) -> Response[bytes]:
    caller = await callers.by_token(request, table)
    seen = caller.room.table.state.binder.seen_by(caller.viewer)
    return Response(await asyncio.to_thread(_encoded, seen), media_type="application/json")


HANDLERS = [read_binder]
