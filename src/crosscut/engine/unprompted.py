"""The move that a person who plays by post need not be asked for. Tables and the lab both decide it here."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from crosscut.engine.attempts import Ruling
from crosscut.engine.fields import Args, check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder
from crosscut.errors import Invalid


class Unprompted(Struct, frozen=True):
    offer: Offer
    args: Args
    # With none, there was nothing to choose.
    order: StandingOrder | None = None


def unprompted(game: AnyGame, view: Any, left: Mapping[str, Args]) -> Unprompted | None:
    """For a seat that is waited for, given the orders that it has left."""
    offers = game.open_offers(view)
    if formality := game.formality(view, offers):
        return Unprompted(formality[0], formality[0].checked(formality[1]))
    # No order takes the scene on past someone's question to the GM.
    if not left or Ruling.among(offers):
        return None
    for order in game.standing_orders(view):
        if order.key in left:
            try:
                if decision := order.answer(view, offers, check_all(order.fields, left[order.key])):
                    return Unprompted(decision[0], decision[0].checked(decision[1]), order)
            except Invalid:
                # What it asks for cannot be chosen this time.
                continue
    return None
