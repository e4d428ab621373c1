"""A seat's offers, sorted once so that each region can pick out its own."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer


class Tray:
    def __init__(self, offers: Iterable[Offer]) -> None:
        self._offers: dict[tuple[type, Hashable], list[Offer]] = defaultdict(list)
        for offer in offers:
            self._offers[offer.makes, None].append(offer)
            if offer.subject:
                self._offers[offer.makes, whose(offer)].append(offer)

    def __call__(self, *moves: type[Move], about: Hashable = None) -> tuple[Offer, ...]:
        """In the order of these moves. `about` is a character or a foe."""
        return tuple([offer for move in moves for offer in self._offers.get((move, about), ())])


def whose(offer: Offer) -> str:
    return str(offer.subject[0][1])
