"""Everything that a seat may do now: the game's offers as the table qualifies them, and the table's own."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from crosscut.engine.game import Waiting
from crosscut.engine.offers import Kind, Offer
from crosscut.engine.seats import SeatId
from crosscut.tables.draft import Handler, gm_in_person
from crosscut.tables.moves import (
    absence,
    hosting,
    keeping,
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
from crosscut.tables.table import Table

FEATURES = (seating, talk, roller, secrets, safety, real_dice, absence, votes, words, keeping, hosting)
MOVES: dict[str, Handler] = {move: run for feature in (*FEATURES, undo) for move, run in feature.MOVES.items()}


def view(table: Table, viewer: SeatId | None) -> Any:
    """The game's view, or nothing before the start."""
    key = ("view", viewer)
    if key not in table.memo:
        table.memo[key] = table.game.view(table.match, viewer) if table.match.started else None
    return table.memo[key]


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


@lru_cache(maxsize=4096)
def _as(kind: Kind, offer: Offer) -> Offer:
    """Equal offers come back as one object, which is stored once and which later caches compare at a glance."""
    return replace(offer, kind=kind)


def _from_game(table: Table, seat: SeatId) -> Iterator[Offer]:
    game, seen = table.game, view(table, seat)
    if table.state.awaited and not table.state.pause:
        yield from real_dice.play_offers(table, seat)
    yield from game_offers(table, seat)
    for lender in table.seats.ever:
        if lender.lent_to == seat:
            yield from (replace(o, for_seat=lender.id) for o in game_offers(table, lender.id) if not o.secret)
    yield from _qualified(table, seat, [_as("table", offer) for offer in game.asides(seen)])
    if not table.match.over and gm_in_person(table.seats) in (seat, None):
        yield from [_as("correction", offer) for offer in game.corrections(seen)]


def table_offers(table: Table, seat: SeatId) -> tuple[Offer, ...]:
    """These seldom change, so the same tuple is handed out until they do."""
    key = ("offers", seat)
    if key not in table.lasting_memo:
        offers = (offer for feature in FEATURES for offer in feature.offers(table, seat))
        table.lasting_memo[key] = tuple(_as("table", offer) for offer in offers)
    return table.lasting_memo[key]  # type: ignore[no-any-return]


def passing_offers(table: Table, seat: SeatId) -> tuple[Offer, ...]:
    """The offers that any move may change: the game's, and undo."""
    key = ("offers", seat)
    if key not in table.memo:
        playing = table.match.started and not table.seats[seat].away
        last = undo.offer(table, seat)
        table.memo[key] = (*(_from_game(table, seat) if playing else ()), *([last] if last else ()))
    return table.memo[key]  # type: ignore[no-any-return]


def offers(table: Table, viewer: SeatId | None) -> tuple[Offer, ...]:
    if viewer is None or table.seats[viewer].gone:
        return ()
    return passing_offers(table, viewer) + table_offers(table, viewer)


def find(table: Table, seat: SeatId, offer_id: str) -> Offer | None:
    return next((offer for offer in offers(table, seat) if offer.move in offer_id and offer.id == offer_id), None)
