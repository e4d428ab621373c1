"""When a bot moves at a table, and for whom."""

from random import SystemRandom

from crosscut.engine.fields import check_all
from crosscut.engine.offers import Offer
from crosscut.engine.seats import BOT, SeatId
from crosscut.tables import menu
from crosscut.tables.draft import Draft
from crosscut.tables.moves import real_dice
from crosscut.tables.table import Table


def _its_offers(table: Table, id: SeatId) -> list[Offer]:
    seat = table.seats[id]
    if seat.in_person:
        return []
    offers = [offer for offer in menu.game_offers(table, id) if not offer.blocked]
    if seat.bot or seat.gone or seat.lent_to == BOT:
        return offers
    # A GM who has only stepped out has not asked for the plot to move on without them.
    if id == table.seats.gm and seat.lent_to is None:
        return []
    return [offer for offer in offers if offer.secret]


def due(table: Table) -> list[SeatId]:
    """The seats that a bot should move for now. With nobody there to see, bots rest."""
    if len({seat.in_person for seat in table.seats.ever}) < 2:
        return []
    return [seat for seat in dict.fromkeys(w.seat for w in menu.waiting(table)) if _its_offers(table, seat)]


def move(draft: Draft) -> None:
    """Makes one move for the draft's seat, if one is still due."""
    table, seat, game = draft.table, draft.seat, draft.game
    if seat in due(table):
        policy = game.policy("sensible", check_all(game.bot_settings, {}))
        offer, args = policy(menu.view(table, seat), _its_offers(table, seat), SystemRandom())
        real_dice.play(draft, seat, seat, offer, offer.checked(args))
