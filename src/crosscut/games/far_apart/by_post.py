"""By post, the GM's dice are all that part a turn in two."""

from collections.abc import Sequence

from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, Option
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder, way
from crosscut.games.far_apart.rules.challenge import NamePool, pool_size
from crosscut.games.far_apart.view import View


def _usual_pool(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    for offer in NamePool.among(offers):
        pool = NamePool.of(offer)
        turn = view.couples[pool.couple].turn
        # Whoever puts a second challenge to the GM wants an answer in person.
        if turn and turn.proposals < 2:
            return offer, {"dice": pool_size(pool.dice, args["way"])}
    return None


_POOLS = way(
    Option(2, "Two dice more", "than the attribute: a hard war"),
    Option(3, "Three dice more"),
    Option(1, "One die more"),
    Option(0, "Even dice"),
)
ORDERS = (StandingOrder("pool", "When I am GM and a challenge needs my dice", _POOLS, _usual_pool),)
