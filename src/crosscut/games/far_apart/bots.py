"""Bots that play a couple and take their turn as GM."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.games.far_apart.rules.challenge import ADVISED_WITHIN, NamePool, pool_size
from crosscut.games.far_apart.rules.love import ChangeLove
from crosscut.games.far_apart.rules.sacrifice import Sacrifice
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, Character
from crosscut.games.far_apart.view import View

# The designer asks the GM for a very hard war, with a rare kindness in it.
PRESSURE = (-1, 2, 2, 2, 3, 3, 3)
LOVE_SOUGHT = 3


def gm_offsets(love: int) -> Sequence[int]:
    """What a sensible GM picks among."""
    return PRESSURE if love else (ADVISED_WITHIN,)


def _pool(offer: Offer, offset: int) -> Decision:
    return offer, {"dice": pool_size(NamePool.of(offer).dice, offset)}


def with_steady_gm(policy: Policy, offset: int) -> Policy:
    """The same player, whose GM always rolls the attribute plus `offset` dice."""

    def steady(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        return _pool(offers[0], offset) if offers[0].makes is NamePool else policy(view, offers, random)

    return steady


def without_sacrifices(policy: Policy) -> Policy:
    def selfish(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        offer, args = policy(view, offers, random)
        return offer, {} if offer.makes is Sacrifice else args

    return selfish


def _gift(who: Character, partner: Character, love: int) -> Args:
    """Gives from the best attribute while that does the partner's worst more good than it does harm."""
    own, theirs, given = list(who.scores), list(partner.scores), dict.fromkeys(ATTRIBUTES, 0)
    for point in range(partner.received + love):
        best, worst = own.index(max(own)), theirs.index(min(theirs))
        if point >= partner.received:
            if own[best] - theirs[worst] < 2 or own[best] <= 2:
                break
            own[best] -= 1
            given[ATTRIBUTES[best]] += 1
        theirs[worst] = min(theirs[worst] + 1, MAX_SCORE)
    return {"points": given}


def sensible(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    offer = offers[0]
    if offer.makes is NamePool:
        return _pool(offer, random.choice(gm_offsets(view.couples[NamePool.of(offer).couple].love)))
    if view.own is None or not (turn := view.couples[view.own].turn):
        return offer, {}
    couple = view.couples[view.own]
    if offer.makes is ChangeLove:
        return offer, {"change": int(couple.love < LOVE_SOUGHT)}
    return offer, _gift(*couple.pair(turn.role), couple.love) if offer.makes is Sacrifice else {}
