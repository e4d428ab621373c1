"""By post, a call or a miss need not stop the squad."""

from collections.abc import Sequence

from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, Option
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder, way
from crosscut.games.team_play.rules.answering import AnswerCall, Decline, usual_way
from crosscut.games.team_play.rules.gm_moves import GmMove
from crosscut.games.team_play.rules.missions import EndMission
from crosscut.games.team_play.rules.scenes import NextScene
from crosscut.games.team_play.view import View


def _answer(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    if not (view.call and view.you in view.unheard and offers[0].makes is AnswerCall):
        return None
    if args["way"] == "decline":
        return Decline.among(offers)[0], {}
    who, move = view.character(offers[0].about), view.team_move(view.call.move)
    return offers[0], {"how": usual_way(view, move, who, pays=args["way"] == "pay")}


def _gm_move(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    if not (view.opening and offers[0].makes is GmMove):
        return None
    threats = {
        str(option.value).partition(".")[0]: option.value for option in reversed(offers[0].field("what").options)
    }
    wanted = ["fire", "clock"] if args["way"] == "fire" or view.opening.number % 2 else ["clock", "fire"]
    # The last of the clock fails the mission, which is for the GM to do in person.
    if view.mission and view.mission.ticks + 1 >= view.mission.clock:
        if wanted[0] == "clock" and "clock" in threats:
            return None
        wanted.remove("clock")
    return offers[0], {"what": next((threats[each] for each in wanted if each in threats), "stress")}


def _next_scene(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    """It answers after the last scene too, or a wait would tell the players that there are no more."""
    return (offers[0], {}) if offers[0].makes in (NextScene, EndMission) and view.scene and view.scene.won else None


_ANSWERS = way(
    Option("pay", "Answer, and pay Ammo", "as your own character, or the best who is free"),
    Option("take", "Answer, and take the −1"),
    Option("decline", "Stay out"),
)
_THREATS = way(
    Option("mixed", "A foe strikes, or time slips", "by turns; you are asked before time runs out"),
    Option("fire", "A foe strikes", "whenever one can"),
)
_ONWARD = way(Option("next", "Open the next", "or after the last, end the mission as done"))
PLAYERS = (StandingOrder("answer", "When someone calls a team move", _ANSWERS, _answer),)
GM = (
    StandingOrder("gm_move", "When someone misses", _THREATS, _gm_move),
    StandingOrder("next_scene", "When a scene is won", _ONWARD, _next_scene),
)
