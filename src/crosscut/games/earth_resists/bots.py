"""Bots for the players and for the GM."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Move, Policy
from crosscut.engine.offers import Offer, offered
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.skirmish import HORROR, POSITION
from crosscut.games.earth_resists.state import NOBODY
from crosscut.games.earth_resists.view import View

POLICIES = ("sensible", "random", "reckless", "ignoring")
# Enough intel to be worth more than another week's casualties.
INTEL_SOUGHT = 6


def _as_gm(view: View, offers: Sequence[Offer], random: Random) -> Move:
    offer = offers[0]
    if offer.move == "threat" and view.skirmish and view.skirmish.threat:
        place, faces = view.skirmish.threat
        spot, level = view.skirmish.spots[place], max(faces)
        # A hard fight, but one that can be won: a 6 can bring a second alien, and nothing brings a third.
        if spot and level >= POSITION and len(spot.aliens) > level - POSITION:
            level = HORROR
        return offer, {"level": level, "target": random.choice(offer.field("target").options).value}
    if offer.move == "cut_back" and view.shadow:
        # Scenes are two leads long, but one that ends a slip from exposure is left hanging.
        hanging = view.shadow.exposure == view.world.numbers.exposure - 1
        return offers[view.shadow.scene < 2 and not hanging], {}
    return offer, {}


def _ready(view: View) -> bool:
    return view.world.intel >= INTEL_SOUGHT or (not view.world.funded and not view.world.reserve)


def sensible(view: View, offers: Sequence[Offer], random: Random) -> Move:
    first = offers[0]
    if first.move in ("brief", "threat", "cut_back"):
        return _as_gm(view, offers, random)
    if first.move == "next_week":
        return offers[-1] if _ready(view) else first, {}
    own = {offer.move: offer for offer in offered(offers, about=first.about)}
    if first.move in ("fire", "work", "follow"):
        if "ask" in own:
            return own["ask"], {}
        if first.move == "follow" and "prepare" in own:
            return own["prepare"], {}
        if "spend_intel" in own and _worth_intel(view, first):
            return own["spend_intel"], {}
    return first, {}


def _worth_intel(view: View, offer: Offer) -> bool:
    """The case is played first, and would otherwise leave none for the squad."""
    return offer.move != "follow" or view.world.intel > 2 or not view.skirmish or view.skirmish.won is not None


def reckless(view: View, offers: Sequence[Offer], random: Random) -> Move:
    """Takes on the worst events and the first lead, and never stops to take cover, prepare or ask."""
    first = offers[0]
    if first.move in ("brief", "threat", "cut_back"):
        return _as_gm(view, offers, random)
    offer = next(iter(offered(offers, "fire", "work", "follow", "reinforce") or offered(offers, "advance")), first)
    if offer.move in ("send_squad", "send_agents"):
        return offer, {"event": max(view.open_reports, key=lambda n: view.reports[n].stage)}
    if offer.move == "advance" and view.skirmish:
        left = distances(view.skirmish.links, len(view.skirmish.links) - 1)
        return offer, {"to": min((option.value for option in offer.field("to").options), key=left.__getitem__)}
    return offer, {"lead": offer.field("lead").options[0].value} if offer.move == "follow" else {}


def ignoring(view: View, offers: Sequence[Offer], random: Random) -> Move:
    """Ignores every event, takes the big swing as soon as it can, and plays that sensibly."""
    if offers[0].move in ("send_squad", "send_agents") and not view.world.finale:
        return offers[0], {"event": NOBODY}
    return (offers[-1], {}) if offers[-1].move == "finale" else sensible(view, offers, random)


def striking_after(policy: Policy, week: int) -> Policy:
    """The same bot, which takes the big swing after this week, or as near to it as the rules allow."""

    def timed(view: View, offers: Sequence[Offer], random: Random) -> Move:
        if view.awaited == "debrief":
            return offers[-1 if view.world.week >= week else 0], {}
        return policy(view, offers, random)

    return timed
