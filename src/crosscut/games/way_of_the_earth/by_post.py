"""By post, the enemy's call can play itself out as far as the next dilemma."""

from collections.abc import Sequence

from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, Option
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder, way
from crosscut.games.way_of_the_earth.rules.calls import SetCall
from crosscut.games.way_of_the_earth.rules.light_and_truth import Assign
from crosscut.games.way_of_the_earth.rules.readings import reading
from crosscut.games.way_of_the_earth.rules.saves import Save
from crosscut.games.way_of_the_earth.view import View


def _save(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    offer = offers[0]
    if offer.makes is Save:
        return offer, {}
    if offer.makes is not Assign or (roll := view.roll(offer.about)).kind != "save":
        return None
    readings = [reading(roll, at) for at in (0, 1)]
    if sorted(readings) == [(False, True), (True, False)] and args["way"] == "ask":
        return None
    best = max((0, 1), key=lambda at: readings[at][:: -1 if args["way"] == "innocence" else 1])
    return offer, {"light": roll.faces[best]}


def _enemy(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    """It always has an answer on the enemy's call, or a wait would point at a hidden foe."""
    offer = offers[0]
    if view.due in ("foes", "hazard"):
        return offer, {field.name: args["way"] == "shown" for field in offer.fields if field.name == "reveal"}
    return (offer, {}) if view.due == "follow" and offer.makes is SetCall else None


_SAVES = way(
    Option("ask", "Roll it", "and ask me only if I must choose between success and innocence"),
    Option("success", "Roll it, and put success first"),
    Option("innocence", "Roll it, and put innocence first"),
)
_ENEMIES = way(
    Option("shown", "They act as suggested", "and a hidden foe shows itself as it strikes"),
    Option("hidden", "As suggested, staying hidden"),
)
PLAYERS = (StandingOrder("save", "When I must save, using no ability", _SAVES, _save),)
GM = (StandingOrder("enemy", "When the call is the enemy’s", _ENEMIES, _enemy),)
