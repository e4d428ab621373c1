"""A bot is a function of its own seat's view, so it cannot cheat."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random
from typing import Any

from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer

Decision = tuple[Offer, Args]

# Given a view and its unblocked play offers, of which there is at least one. Arguments left out take defaults.
Policy = Callable[[Any, Sequence[Offer], Random], Decision]


class OpenOffers(Sequence[Offer]):
    """The unblocked offers, worked out only as far as a bot reads. Most take the first."""

    __slots__ = ("_known", "_rest")

    def __init__(self, offers: Iterator[Offer]) -> None:
        self._known: list[Offer] = []
        self._rest = offers

    def _reach(self, at: float) -> list[Offer]:
        known = self._known
        if len(known) <= at:
            for offer in self._rest:
                if not offer.blocked:
                    known.append(offer)
                    if len(known) > at:
                        break
        return known

    def __getitem__(self, at: Any) -> Any:
        return self._reach(at if type(at) is int and at >= 0 else inf)[at]

    def __len__(self) -> int:
        return len(self._reach(inf))


def at_random(view: object, offers: Sequence[Offer], random: Random) -> Decision:
    count = len(offers)
    offer = offers[random.randrange(count) if count > 1 else 0]
    return offer, {field.name: field.sample(random) for field in offer.fields}
