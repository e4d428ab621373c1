"""A bot is a function of its own seat's view, so it cannot cheat."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from random import Random
from typing import Any

from crosscut.engine.fields import Args
from crosscut.engine.moves import Offering
from crosscut.engine.offers import Offer

Decision = tuple[Offer, Args]
Move = Decision

# Given a view and its unblocked play offers, of which there is at least one. Arguments left out take defaults.
Policy = Callable[[Any, Sequence[Offer], Random], Decision]


class OpenOffers(Sequence[Offer]):
    """The unblocked offers, worked out only as far as a bot reads. Most take the first."""

    __slots__ = ("_known", "_unasked", "_view")

    def __init__(self, moves: Iterable[Offering], view: Any) -> None:
        self._known: list[Offer] = []
        self._unasked, self._view = iter(moves), view

    def _reach(self, at: float) -> list[Offer]:
        known = self._known
        while len(known) <= at and (offers := next(self._unasked, None)):
            for offer in offers(self._view):
                if not offer.blocked:
                    known.append(offer)
        return known

    def __getitem__(self, at: Any) -> Any:
        return self._reach(at if type(at) is int and at >= 0 else inf)[at]

    def __len__(self) -> int:
        return len(self._reach(inf))


def at_random(view: object, offers: Sequence[Offer], random: Random) -> Decision:
    count = len(offers)
    offer = offers[random.randrange(count) if count > 1 else 0]
    return offer, {field.name: field.sample(random) for field in offer.fields}
