"""When the server moves for a seat: as a bot, by a standing order, or because there is nothing to choose."""

from random import SystemRandom

from crosscut.engine.fields import check_all
from crosscut.engine.offers import Offer
from crosscut.engine.seats import BOT, SeatId
from crosscut.engine.unprompted import Unprompted, unprompted
from crosscut.tables import acting, menu
from crosscut.tables.draft import Draft
from crosscut.tables.moves import real_dice
from crosscut.tables.moves.standing_orders import OrderFollowed
from crosscut.tables.table import Table


def _is_late(table: Table, id: SeatId) -> bool:
    return table.state.post is not None and id in table.state.post.late


def _its_offers(table: Table, id: SeatId) -> list[Offer]:
    seat, late = table.seats[id], _is_late(table, id)
    if seat.in_person and not late:
        return []
    offers = [offer for offer in menu.game_offers(table, id) if not offer.blocked]
    if seat.bot or seat.gone or seat.lent_to == BOT or late:
        return offers
    # A GM who has only stepped out has not asked for the plot to move on without them.
    if id == table.seats.gm and seat.lent_to is None:
        return []
    return [offer for offer in offers if offer.secret]


def _late_dice(table: Table, id: SeatId) -> Offer | None:
    if table.state.awaited and _is_late(table, id):
        return next(iter(real_dice.ServerRoll.among(menu.passing_offers(table, id))), None)
    return None


def _unprompted(table: Table, id: SeatId) -> Unprompted | None:
    post, match, held = table.state.post, table.match, table.state.awaited
    if post is None or table.state.pause or not match.started or table.seats[id].automated:
        return None
    if held and (any(each.seat == id for each in held) or all(each.seat != id for each in table.game.waiting(match))):
        return None
    return table.reuse(id, unprompted, table.game, menu.view(table, id), post.left_by(id))


def due(table: Table) -> list[SeatId]:
    """The seats that the server should move for now. With nobody there to see, bots rest."""
    if table.state.post is None:
        if len({seat.in_person for seat in table.seats.ever}) < 2:
            return []
        return [seat for seat in dict.fromkeys(w.seat for w in menu.waiting(table)) if _its_offers(table, seat)]
    if not any(seat.in_person for seat in table.seats.ever):
        return []
    waited_for = dict.fromkeys(each.seat for each in menu.waiting(table))
    return [id for id in waited_for if _unprompted(table, id) or _its_offers(table, id) or _late_dice(table, id)]


def move(draft: Draft) -> None:
    """Makes one move for the draft's seat, if one is still due."""
    table, seat, game = draft.table, draft.seat, draft.game
    if seat not in due(table):
        return
    if dice := _late_dice(table, seat):
        acting.act(draft, dice, {})
    elif made := _unprompted(table, seat):
        real_dice.play(draft, seat, seat, made.offer, made.args)
        # It heads the move's own lines. With none, it would seem to head the next move's.
        told = any(line.reaches(None) for line in table.work_out(draft.commit(None)).lines)
        if made.order and (told or made.offer.secret):
            draft.events.insert(0, OrderFollowed(seat, made.offer.secret))
    else:
        policy = game.policy("sensible", check_all(game.bot_settings, {}))
        offer, args = policy(menu.view(table, seat), _its_offers(table, seat), SystemRandom())
        real_dice.play(draft, seat, seat, offer, offer.checked(args))
