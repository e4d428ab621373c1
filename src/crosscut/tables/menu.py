"""Everything that a seat may do now: the game's offers as the table qualifies them, and the table's own."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from crosscut.engine.game import Waiting
from crosscut.engine.moves import MoveList, moves_in
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GameState, SeatId
from crosscut.tables.draft import gm_in_person
from crosscut.tables.moves import (
    absence,
    archive_consent,
    by_post,
    cards,
    chronicle_edits,
    chronicle_sharing,
    clocks,
    content_notes,
    handing,
    hosting,
    house_rules,
    lists,
    open_boards,
    preparing,
    real_dice,
    roller,
    safety,
    scenes,
    seating,
    secrets,
    speech,
    standing_orders,
    talk,
    undo,
    votes,
    webhooks,
    words,
)
from crosscut.tables.moves.base import Place
from crosscut.tables.state import TableState
from crosscut.tables.table import Setting, Table

FEATURES = (
    seating,
    talk,
    speech,
    roller,
    secrets,
    safety,
    content_notes,
    house_rules,
    real_dice,
    absence,
    votes,
    words,
    archive_consent,
    open_boards,
    hosting,
    preparing,
    cards,
    clocks,
    lists,
    scenes,
    handing,
    by_post,
    standing_orders,
    webhooks,
    chronicle_edits,
    chronicle_sharing,
)
MOVES = {move.named(): move for move in moves_in(*FEATURES, undo)}
# Undo changes with every move, so it is asked for apart from the rest.
_OWN = MoveList(moves_in(*FEATURES))


def view(table: Table, viewer: SeatId | None) -> Any:
    """The game's view, or nothing before the start."""
    return table.reuse(viewer, table.game.view, table.match, viewer) if table.match.started else None


def waiting(table: Table) -> Sequence[Waiting]:
    return table.reuse(None, waiting_in, table.setting, table.match)


def waiting_in(table: Setting, match: GameState) -> Sequence[Waiting]:
    if match.over:
        return ()
    if not match.started:
        return (Waiting(table.state.host, "start the game"),)
    if not table.state.awaited:
        return table.game.waiting(match)
    rolling = real_dice.waiting(table)
    busy = {held.seat for held in table.state.awaited} | {each.seat for each in rolling}
    return rolling + [each for each in table.game.waiting(match) if each.seat not in busy]


def game_offers(table: Table, seat: SeatId) -> Sequence[Offer]:
    """The play offers that are this seat's, whoever takes them."""
    if not table.match.started or table.match.over:
        return ()
    return _qualified(table.state, seat, table.game.offers(view(table, seat)))


def _qualified(state: TableState, seat: SeatId, offers: Sequence[Offer]) -> Sequence[Offer]:
    if state.pause:
        offers = [replace(offer, blocked="The table is paused.") for offer in offers]
    elif state.awaited and any(held.seat == seat for held in state.awaited):
        offers = [replace(offer, blocked="Waiting for real dice.") for offer in offers]
    return offers if state.show_odds else [offer.without_odds() for offer in offers]


def _from_game(table: Setting, seat: SeatId, seen: Any, lent: list[Offer]) -> tuple[Offer, ...]:
    game, state, over = table.game, table.state, table.match.over
    found: list[Offer] = []
    if state.awaited and not state.pause:
        found += [each for offers in _OWN.offers[None] for each in offers(Place(table, seat))]
    if not over:
        found += _qualified(state, seat, game.offers(seen))
    found += lent
    found += _qualified(state, seat, [replace(offer, kind="table") for offer in game.asides(seen)])
    if not over and gm_in_person(table.seats) in (seat, None):
        found += [replace(offer, kind="correction") for offer in game.corrections(seen)]
    return tuple(found)


def _own(table: Setting, seat: SeatId) -> tuple[Offer, ...]:
    at = Place(table, seat)
    return tuple([replace(offer, kind="table") for asides in _OWN.asides for offer in asides(at)])


def table_offers(table: Table, seat: SeatId) -> tuple[Offer, ...]:
    """These seldom change, but for the GM's chair, which may go round and round."""
    return table.reuse((seat, table.seats.gm), _own, table.setting, seat)


def passing_offers(table: Table, seat: SeatId) -> tuple[Offer, ...]:
    """The offers that any move may change: the game's, and undo."""
    if not table.match.started or table.seats[seat].away:
        return ()
    lenders = [each.id for each in table.seats.ever if each.lent_to == seat]
    lent = [replace(o, for_seat=lender) for lender in lenders for o in game_offers(table, lender) if not o.secret]
    found = table.reuse(seat, _from_game, table.setting, seat, view(table, seat), lent)
    if (post := table.state.post) and not table.match.over:
        found += table.reuse(seat, standing_orders.offers, table.game, view(table, seat), post.orders.get(seat, ()))
    if played := table.history.undoable.get(seat):
        return (*found, table.reuse(seat, undo.Undo.for_move, table.journal, played, table.history.count[seat]))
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
