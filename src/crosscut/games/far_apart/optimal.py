"""The bot that plays the solver's policy."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.games.far_apart import solver
from crosscut.games.far_apart.bots import sensible
from crosscut.games.far_apart.rules.challenge import NameStake
from crosscut.games.far_apart.rules.love import ChangeLove
from crosscut.games.far_apart.rules.placing import Place
from crosscut.games.far_apart.rules.sacrifice import Sacrifice
from crosscut.games.far_apart.solver import ROW, SCORES, War
from crosscut.games.far_apart.state import ATTRIBUTES, ROLES, Attribute, Character
from crosscut.games.far_apart.view import View

# Enough to tip equal chances towards the smallest gift.
_THRIFT = 1e-12
_TOTALS = SCORES.sum(axis=1)
# Whether each sheet can become each other one by points being added.
_RISES: NDArray[np.bool_] = np.all(SCORES[:, None] <= SCORES[None], axis=2)


class _Turn(NamedTuple):
    """By row and column, as in the solver. Narrow types keep a long war's tables small."""

    chances: NDArray[np.float32]
    # Which of the attributes allowed is the best to name.
    choice: NDArray[np.uint8]


@lru_cache(maxsize=1)
def _solved(war: War) -> list[_Turn]:
    stacks = map(np.array, solver.backwards(war))
    return [_Turn(each.max(axis=0).astype(np.float32), each.argmax(axis=0).astype(np.uint8)) for each in stacks][::-1]


def _order(who: Character) -> list[Attribute]:
    return sorted(ATTRIBUTES, key=lambda attribute: (attribute != who.last_faced, who.score(attribute)))


def _row(who: Character) -> int:
    return ROW[tuple(map(who.score, _order(who)))]


def _points(who: Character, row: int) -> Args:
    """The points that take the character to this sheet, whether up or down."""
    return {"points": {a: abs(score - who.score(a)) for a, score in zip(_order(who), solver.SHEETS[row], strict=True)}}


def _placings(who: Character, points: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each number of points, which sheets the character could have on placing them."""
    row = _row(who)
    allowed: NDArray[np.bool_] = _RISES[row] & (np.minimum(points, who.room)[:, None] == _TOTALS - _TOTALS[row])
    return allowed


def _place(before: NDArray[np.float32], who: Character, partner: Character) -> Args:
    allowed = _placings(who, np.array([who.received]))[0]
    return _points(who, int(np.where(allowed, before[:, _row(partner)], -1).argmax()))


def _give(next_turn: NDArray[np.float32], who: Character, partner: Character, limit: int) -> Args:
    row = _row(who)
    left = np.flatnonzero(_RISES[:, row] & (_TOTALS[row] - limit <= _TOTALS))
    given = _TOTALS[row] - _TOTALS[left]
    chances = np.where(_placings(partner, given), next_turn[:, left].T, -1).max(axis=1)
    return _points(who, int(left[(chances - given * _THRIFT).argmax()]))


def optimal(gm_offset: int | None, sacrifices: bool) -> Policy:
    """Plays for reunion alone. Once that is lost, or in a war with no set length, it plays as `sensible` does."""

    def policy(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        offer, periods = offers[0], view.billing.periods
        if offer.makes not in (Place, NameStake, Sacrifice, ChangeLove) or periods is None or view.phase != "war":
            return sensible(view, offers, random)
        couple = view.couples[view.own or 0]
        assert couple.turn
        who, partner = couple.pair(couple.turn.role)
        if partner.lost:
            return sensible(view, offers, random)
        if offer.makes is ChangeLove:
            return offer, {"change": 1}
        turn = 2 * (view.periods_played[couple.seat] - 1) + ROLES.index(couple.turn.role)
        war = War(periods, gm_offset, sacrifices, view.billing.die, couple.love - turn)
        turns = _solved(war)
        if offer.makes is Place:
            return offer, _place(turns[turn].chances, who, partner)
        if offer.makes is NameStake:
            at = solver.choices(turn)[turns[turn].choice[_row(who), _row(partner)]]
            return offer, {"attribute": _order(who)[at]}
        if turn + 1 == len(turns):
            return offer, {}
        return offer, _give(turns[turn + 1].chances, who, partner, war.gift_limit(turn))

    return policy
