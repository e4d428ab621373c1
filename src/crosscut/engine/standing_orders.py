"""Standing orders: how a seat that plays by post has a small choice made without being waited for.

Everyone can see whether a seat is waited for. So whether an order has an answer may depend on nothing secret, though
what the answer is may.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from crosscut.engine.bots import Decision
from crosscut.engine.fields import AnyField, Args, Choice, Faces, Option, Text
from crosscut.engine.offers import Offer

# Given the seat's view, its unblocked play offers and the order's arguments. With None, the person is asked.
Answer = Callable[[Any, Sequence[Offer], Args], Decision | None]


class StandingOrder(Struct, frozen=True):
    # Tables store it, with the arguments, so both are promises.
    key: str
    # When it applies, such as "When someone calls for help".
    label: str
    fields: tuple[AnyField, ...]
    answer: Answer
    # Whether it is one choice made early, and not a habit. Its key must then never come round again.
    once: bool = False
    # Whether it is for a small choice. The lab counts hand-offs with these left.
    suggested: bool = True
    # As for an offer: the field that names whom it is done to.
    whom: str = ""


def way(*options: Option) -> tuple[AnyField, ...]:
    """The fields of an order that is one of several ways. The first is suggested, and the lab plays it."""
    return (Choice("way", "", options),)


def _repeat(offer: Offer, view: object, offers: Sequence[Offer], args: Args) -> Decision:
    return offer, args


def for_each(offers: Sequence[Offer]) -> Iterator[StandingOrder]:
    """For each open offer that needs no writing: to take it the same way whenever it comes round."""
    for offer in offers:
        unwritten = [field for field in offer.fields if isinstance(field, Text) and not field.optional]
        if not (offer.secret or offer.confirm or unwritten):
            fields = tuple([field for field in offer.fields if not isinstance(field, Text | Faces)])
            key = f"{offer.move}.{offer.about}"
            yield StandingOrder(key, offer.label, fields, partial(_repeat, offer), suggested=False, whom=offer.whom)
