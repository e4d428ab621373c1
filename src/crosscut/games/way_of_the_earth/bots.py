"""Bots that play a character or take the GM's chair."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth.rules.actions import Act, OnlyMove
from crosscut.games.way_of_the_earth.rules.breaks import SetOut
from crosscut.games.way_of_the_earth.rules.framing import FrameScene
from crosscut.games.way_of_the_earth.rules.helps import BY_SIGN, BY_WANT
from crosscut.games.way_of_the_earth.rules.judging import Judge
from crosscut.games.way_of_the_earth.rules.light_and_truth import Assign
from crosscut.games.way_of_the_earth.rules.readings import reading
from crosscut.games.way_of_the_earth.rules.saves import Save
from crosscut.games.way_of_the_earth.state import CONFLICTS
from crosscut.games.way_of_the_earth.view import Chair, View

RISK_WORTH_TAKING = 1


def _assign(view: View, offer: Offer, prefer: str) -> Args:
    roll = view.roll(offer.about)
    if prefer == "sensible":
        # While risk is low, a failed save costs less than losing the call.
        safe = view.character(roll.character).risk < RISK_WORTH_TAKING and roll.harm in ("bashing", "none")
        prefer = "innocence" if roll.kind == "save" and view.call.kind == "round" and safe else "success"
    light = max((0, 1), key=lambda at: reading(roll, at)[:: -1 if prefer == "innocence" else 1])
    return {"light": roll.faces[light]}


def _best_detail(view: View, offer: Offer) -> Args:
    if offer.makes not in (Act, Save):
        return {}
    helps = [
        option.value for field in offer.fields if field.name == "detail" for option in offer.field("detail").options
    ]
    found = [each.number for each in view.now.details if each.bonus > 0 and not each.used and each.by is None]
    foe = next((each for each in view.foes if each.id == dict(offer.subject).get("foe")), None)
    # A promise is worth its ground while there is ground to spare, and more than one success to win.
    promising = foe and foe.falls_at - foe.marks > 1 and view.ground + 2 < view.most_ground
    wanted = [*[BY_WANT] * bool(promising), *found, *[BY_SIGN] * (offer.makes is Act)]
    return next(({"detail": each} for each in wanted if each in helps), {})


def _player(view: View, offers: Sequence[Offer], prefer: str) -> Decision:
    offer = offers[0]
    if offer.makes is Assign:
        return offer, _assign(view, offer, prefer)
    if offer.makes is SetOut:
        hurt = any(view.character(id).conditions for id in view.party)
        return offer, {"pace": "casual" if hurt else "hard"}
    if offer.makes is Save:
        return offer, {"how": offer.field("how").options[-1].value} | _best_detail(view, offer)
    aimless = offer.makes is Act and "foe" not in dict(offer.subject) and not view.now.goal
    if aimless and any(foe.standing for foe in view.foes):
        # No foe is in reach, so close with one.
        for closing in OnlyMove.among(offers):
            if closing.subject == offer.subject:
                return closing, {}
    return offer, _best_detail(view, offer)


def _judge(view: View, chair: Chair, offer: Offer, random: Random) -> Args:
    who, script, told = view.character(offer.about), chair.script, view.now.judged
    if offer.field("kind").options[0].value == "secret":
        if script and told.count("secret") < len(script.secrets):
            return {"kind": "secret"}
        return {"kind": "recovery" if who.risk else "taking"}
    if script and told.count("reveal") < len(script.reveals):
        return {"kind": "reveal"}
    return {"kind": "taking" if who.equipped and random.random() < 0.2 else "challenge"}


def _improvise(view: View, chair: Chair, random: Random) -> Args:
    purpose = ("exploration", "martial", "trial")[(view.scene.number if view.scene else 0) % 3]
    args: Args = {"purpose": purpose}
    if chair.atlas:
        args["space"] = random.choice(chair.atlas).id
    if purpose in CONFLICTS and chair.bestiary:
        return args | {"foes": [each.id for each in random.sample(chair.bestiary, min(2, len(chair.bestiary)))]}
    return args | {"aim": "Find the way on", "goal": min(len(view.party) + 1, 8)}


def _gm(view: View, chair: Chair, offers: Sequence[Offer], random: Random) -> Decision:
    offer = offers[0]
    if offer.makes is Judge:
        return offer, _judge(view, chair, offer, random)
    return offer, _improvise(view, chair, random) if offer.makes is FrameScene else {}


def preferring(prefer: str) -> Policy:
    """In a dilemma it takes "success", "innocence", or whichever is "sensible"."""

    def policy(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        return _gm(view, view.chair, offers, random) if view.chair else _player(view, offers, prefer)

    return policy
