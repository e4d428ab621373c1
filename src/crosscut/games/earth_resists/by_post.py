"""By post, the squad can walk and the GM can keep time without being asked. Fights and leads still wait."""

from collections.abc import Sequence

from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, Option
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder, way
from crosscut.games.earth_resists.rules.approaches import Prepare
from crosscut.games.earth_resists.rules.briefing import Brief
from crosscut.games.earth_resists.rules.cut import CutBack, Stay
from crosscut.games.earth_resists.rules.moving import Advance
from crosscut.games.earth_resists.rules.rounds import Hold
from crosscut.games.earth_resists.rules.threat import HORROR, POSITION, MakeThreat
from crosscut.games.earth_resists.view import View


def _stance(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    """The soundest order comes first, so a find, a roll to make or a retreat is left to the player."""
    if view.awaited != "orders" or any(spot and spot.aliens for spot in view.field.spots):
        return None
    return (offers[0], {}) if offers[0].makes in (Advance, Hold, Prepare) else None


def _threat(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    if offers[0].makes is not MakeThreat or not view.field.threat:
        return None
    place, faces = view.field.threat
    spot, level = view.field.spots[place], max(faces)
    if level >= POSITION and args["way"] == "ask":
        return None
    crowded = spot and level >= POSITION and len(spot.aliens) > level - POSITION
    return offers[0], {"level": HORROR if crowded and args["way"] == "fair" else level}


def _cut(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    if view.awaited != "scene":
        return None
    return (Stay if view.inquiry.scene < args["way"] else CutBack).among(offers)[0], {}


def _brief(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    return (offers[0], {}) if offers[0].makes is Brief else None


_STANCES = way(Option("press", "Press on together", "by the safest short way, stopping for finds and the objective"))
_THREATS = way(
    Option("fair", "Hard but fair", "what the dice allow, up to two aliens in a place"),
    Option("hard", "All that the dice allow"),
    Option("ask", "Ask me on a 5 or a 6", "when an alien could appear"),
)
_CUTS = way(Option(2, "Cut back after two leads"), Option(1, "After one"), Option(3, "After three"))
PLAYERS = (StandingOrder("stance", "When my soldiers see no alien", _STANCES, _stance),)
GM = (
    StandingOrder("threat", "When Threat is rolled", _THREATS, _threat),
    StandingOrder("cut", "When play is with the agents", _CUTS, _cut),
    StandingOrder("brief", "When the teams are picked", way(Option("dealt", "Begin the missions as dealt")), _brief),
)
