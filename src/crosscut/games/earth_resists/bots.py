"""Bots for the players and for the GM."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.offers import Offer
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.rules.approaches import Prepare
from crosscut.games.earth_resists.rules.big_swing import Finale
from crosscut.games.earth_resists.rules.cases import Follow
from crosscut.games.earth_resists.rules.cut import CutBack
from crosscut.games.earth_resists.rules.firefights import Fire
from crosscut.games.earth_resists.rules.moving import Advance
from crosscut.games.earth_resists.rules.objective import Work
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.questions import Ask
from crosscut.games.earth_resists.rules.replacements import Reinforce
from crosscut.games.earth_resists.rules.teams import Send
from crosscut.games.earth_resists.rules.threat import HORROR, POSITION, MakeThreat
from crosscut.games.earth_resists.rules.weeks import NextWeek
from crosscut.games.earth_resists.state import NOBODY
from crosscut.games.earth_resists.view import View

POLICIES = ("sensible", "random", "reckless", "ignoring")
# Enough intel to be worth more than another week's casualties.
INTEL_SOUGHT = 6


def _as_gm(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    offer = offers[0]
    if offer.makes is CutBack:
        # Scenes are two leads long, but one that ends a slip from exposure is left hanging.
        hanging = view.inquiry.exposure == view.world.numbers.exposure - 1
        return offers[view.inquiry.scene < 2 and not hanging], {}
    assert view.field.threat
    place, faces = view.field.threat
    spot, level = view.field.spots[place], max(faces)
    # A hard fight, but one that can be won: a 6 can bring a second alien, and nothing brings a third.
    if spot and level >= POSITION and len(spot.aliens) > level - POSITION:
        level = HORROR
    return offer, {"level": level, "target": random.choice(offer.field("target").options).value}


def sensible(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    first, world = offers[0], view.world
    if first.makes in (MakeThreat, CutBack):
        return _as_gm(view, offers, random)
    if first.makes is NextWeek and (world.intel >= INTEL_SOUGHT or not (world.funded or world.reserve)):
        return offers[-1], {}
    if first.makes not in (Fire, Work, Follow):
        return first, {}
    on_case, op = first.makes is Follow, view.acting[0]
    free: list[type[Order]] = [Ask, *[Prepare] * on_case]
    return next((offer for order in free for offer in order.listed(op, view)), first), {}


def reckless(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    """Takes on the worst events and the first lead, and never stops to take cover, prepare or ask."""
    if offers[0].makes in (MakeThreat, CutBack):
        return _as_gm(view, offers, random)
    bold = [offer for offer in offers if offer.makes in (Fire, Work, Follow, Reinforce)]
    offer = (bold or Advance.among(offers) or offers)[0]
    if issubclass(offer.makes, Send):
        return offer, {"event": max(view.open_reports, key=lambda n: view.reports[n].stage)}
    if offer.makes is Advance:
        left = distances(view.field.links, len(view.field.links) - 1)
        return offer, {"to": min((option.value for option in offer.field("to").options), key=left.__getitem__)}
    return offer, {"lead": offer.field("lead").options[0].value} if offer.makes is Follow else {}


def ignoring(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    """Ignores every event, takes the big swing as soon as it can, and plays that sensibly."""
    if issubclass(offers[0].makes, Send) and not view.world.finale:
        return offers[0], {"event": NOBODY}
    return (offers[-1], {}) if offers[-1].makes is Finale else sensible(view, offers, random)


def striking_after(policy: Policy, week: int) -> Policy:
    """The same bot, which takes the big swing after this week, or as near to it as the rules allow."""

    def timed(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        if view.awaited == "debrief":
            return offers[-1 if view.world.week >= week else 0], {}
        return policy(view, offers, random)

    return timed
