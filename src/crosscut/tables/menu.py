"""Everything that a seat may do now: the game's offers as the table qualifies them, and the table's own."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.game import Waiting
from crosscut.engine.moves import MoveList, moves_in
from crosscut.engine.offers import Kind, Offer
from crosscut.engine.seats import SeatId
from crosscut.tables.draft import gm_in_person
from crosscut.tables.moves import (
    absence,
    archive_consent,
    content_notes,
    hosting,
    real_dice,
    roller,
    safety,
    seating,
    secrets,
    talk,
    undo,
    votes,
    words,
)
from crosscut.tables.moves.base import Place
from crosscut.tables.table import Table

FEATURES = (
    seating,
    talk,
    roller,
    secrets,
    safety,
    content_notes,
    real_dice,
    absence,
    votes,
    words,
    archive_consent,
    hosting,
)
MOVES = {move.named(): move for move in moves_in(*FEATURES, undo)}
# Undo changes with every move, so it is asked for apart from the rest.
_OWN = MoveList(moves_in(*FEATURES))


def view(table: Table, viewer: SeatId | None) -> Any:
    """The game's view, or nothing before the start."""
    if (seen := table.memo.get(("view", viewer))) is None and table.match.started:
        seen = table.memo["view", viewer] = table.game.view(table.match, viewer)
    return seen


def waiting(table: Table) -> Sequence[Waiting]:
    if table.match.over:
        return ()
    if not table.match.started:
        return (Waiting(table.state.host, "start the game"),)
    if not table.state.awaited:
        return table.game.waiting(table.match)
    rolling = real_dice.waiting(table)
    busy = {held.seat for held in table.state.awaited} | {each.seat for each in rolling}
    return rolling + [each for each in table.game.waiting(table.match) if each.seat not in busy]


def game_offers(table: Table, seat: SeatId) -> Sequence[Offer]:
    """The play offers that are this seat's, whoever takes them."""
    if not table.match.started or table.match.over:
        return ()
    return _qualified(table, seat, table.game.offers(view(table, seat)))


def _qualified(table: Table, seat: SeatId, offers: Sequence[Offer]) -> Sequence[Offer]:
    state = table.state
    if state.pause:
        offers = [replace(offer, blocked="The table is paused.") for offer in offers]
    elif state.awaited and any(held.seat == seat for held in state.awaited):
        offers = [replace(offer, blocked="Waiting for real dice.") for offer in offers]
    return offers if state.show_odds else [offer.without_odds() for offer in offers]


def _as(kind: Kind, table: Table, seat: SeatId | None, offers: Sequence[Offer]) -> Sequence[Offer]:
    """An offer that has not changed comes back as the same object, which later steps compare at a glance."""
    given, marked = table.latest.get((kind, seat), ((), ()))
    if offers != given:
        known = dict(zip(given, marked, strict=True))
        marked = [known.get(offer) or replace(offer, kind=kind) for offer in offers]
        table.latest[kind, seat] = offers, marked
    return marked  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _shared(offer: Offer) -> Offer:
    """Most of a table's own offers are the same at every table, so one copy does."""
    return replace(offer, kind="table")


class _Footing(Struct, frozen=True):
    """How the table stands towards a seat's game offers. Game moves seldom change it."""

    playing: bool
    # Whether the game's offers stand as they are.
    plain: bool
    lenders: list[SeatId]
    corrects: bool


def _footing(table: Table, seat: SeatId) -> _Footing:
    match, state, seats = table.match, table.state, table.seats
    return _Footing(
        playing=match.started and not seats[seat].away,
        plain=state.show_odds and not (state.pause or state.awaited or match.over),
        lenders=[lender.id for lender in seats.ever if lender.lent_to == seat],
        corrects=not match.over and gm_in_person(seats) in (seat, None),
    )


def _from_game(table: Table, seat: SeatId, footing: _Footing) -> list[Offer]:
    game, seen = table.game, view(table, seat)
    asides = _as("table", table, seat, game.asides(seen))
    if footing.plain:
        found = list(game.offers(seen))
    else:
        found = (
            [] if table.state.pause else [each for offers in _OWN.offers[None] for each in offers(Place(table, seat))]
        )
        found += game_offers(table, seat)
        asides = _qualified(table, seat, asides)
    for lender in footing.lenders:
        found += [replace(offer, for_seat=lender) for offer in game_offers(table, lender) if not offer.secret]
    found += asides
    if footing.corrects:
        found += _as("correction", table, None, game.corrections(seen))
    return found


def _undo(table: Table, seat: SeatId) -> list[Offer]:
    if (played := table.history.undoable.get(seat)) is None:
        return []
    last = table.latest.get(("undo", seat))
    if last is None or last[0] != (played.seq, table.history.count[seat]):
        offers = [replace(offer, kind="table") for offer in undo.Undo.asides(Place(table, seat))]
        last = table.latest["undo", seat] = (played.seq, table.history.count[seat]), offers
    return last[1]


def table_offers(table: Table, seat: SeatId) -> tuple[Offer, ...]:
    """These seldom change, so the same tuple is handed out until they do."""
    key = ("offers", seat)
    if key not in table.lasting_memo:
        offers = (offer for asides in _OWN.asides for offer in asides(Place(table, seat)))
        table.lasting_memo[key] = tuple(map(_shared, offers))
    return table.lasting_memo[key]  # type: ignore[no-any-return]


def passing_offers(table: Table, seat: SeatId) -> tuple[Offer, ...]:
    """The offers that any move may change: the game's, and undo."""
    if (found := table.memo.get(("offers", seat))) is None:
        if (footing := table.lasting_memo.get(("footing", seat))) is None:
            footing = table.lasting_memo["footing", seat] = _footing(table, seat)
        found = tuple(_from_game(table, seat, footing) + _undo(table, seat)) if footing.playing else ()
        table.memo["offers", seat] = found
    return found


def offers(table: Table, viewer: SeatId | None) -> tuple[Offer, ...]:
    if viewer is None or table.seats[viewer].gone:
        return ()
    return passing_offers(table, viewer) + table_offers(table, viewer)


def find(table: Table, seat: SeatId, offer_id: str) -> Offer | None:
    for offer in offers(table, seat):
        if offer.move in offer_id and offer.id == offer_id:
            return offer
    return None
