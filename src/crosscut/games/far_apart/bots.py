"""Bots that play a couple and take their turn as GM."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Move, Policy
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.games.far_apart.offers import ADVISED_WITHIN, LARGEST_POOL
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, OTHER, Character
from crosscut.games.far_apart.view import View

# A war should wear people down, so the GM leans a little hard.
PRESSURE = (-1, 0, 0, 1, 1, 2, 3)
LOVE_SOUGHT = 3


def pool_size(score: int, offset: int) -> int:
    return min(max(1, score + offset), LARGEST_POOL)


def gm_offsets(love: int) -> Sequence[int]:
    """What a sensible GM picks among."""
    return PRESSURE if love else (ADVISED_WITHIN,)


def _pool(offer: Offer, offset: int) -> Move:
    score = offer.fields[0].default()
    assert isinstance(score, int)
    return offer, {"dice": pool_size(score, offset)}


def with_steady_gm(policy: Policy, offset: int) -> Policy:
    """The same player, whose GM always rolls the attribute plus `offset` dice."""

    def steady(view: View, offers: Sequence[Offer], random: Random) -> Move:
        return _pool(offers[0], offset) if offers[0].move == "pool" else policy(view, offers, random)

    return steady


def without_sacrifices(policy: Policy) -> Policy:
    def selfish(view: View, offers: Sequence[Offer], random: Random) -> Move:
        offer, args = policy(view, offers, random)
        return offer, {} if offer.move == "sacrifice" else args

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


def sensible(view: View, offers: Sequence[Offer], random: Random) -> Move:
    offer = offers[0]
    if offer.move not in ("pool", "sacrifice", "love"):
        return offer, {}
    couple = view.couples[int(offer.about)]
    assert couple.turn
    if offer.move == "pool":
        return _pool(offer, random.choice(gm_offsets(couple.love)))
    if offer.move == "love":
        return offer, {"change": int(couple.love < LOVE_SOUGHT)}
    return offer, _gift(couple.character(couple.turn.role), couple.character(OTHER[couple.turn.role]), couple.love)
