"""A bot is a function of its own seat's view, so it cannot cheat."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer

Move = tuple[Offer, Args]

# Given a view and its unblocked play offers, of which there is at least one. Arguments left out take defaults.
Policy = Callable[[Any, Sequence[Offer], Random], Move]


def at_random(view: object, offers: Sequence[Offer], random: Random) -> Move:
    offer = offers[0] if len(offers) == 1 else random.choice(offers)
    return offer, {field.name: field.sample(random) for field in offer.fields}
