"""Bots that run the squad, and one that runs the mission."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Move, Policy
from crosscut.engine.offers import Offer, offered
from crosscut.engine.records import by_id
from crosscut.games.team_play import actions, calls
from crosscut.games.team_play.offers.team_moves import usual_way
from crosscut.games.team_play.pack import BaseMove
from crosscut.games.team_play.rolls import net
from crosscut.games.team_play.state import Call, Character
from crosscut.games.team_play.view import View

CALLS = 0.5
USUAL_RESPONDERS = 3
GOOD_ENOUGH = 1.5
BADLY_HURT = 4
THREATS = {"fire": 4, "clock": 4, "stress": 1, "reinforce": 1, "ammo": 0.5, "story": 0}
WORTH = ("take-out", "extra-move", "forward", "strip-armour", "cancel-harm", "wound", "ignore-ammo")


def _gm(offer: Offer, random: Random) -> Move:
    threats = [str(option.value) for option in offer.field("what").options]
    weights = [THREATS[threat.partition(".")[0]] for threat in threats]
    return offer, {"what": random.choices(threats, weights)[0]}


def _worth(view: View, who: Character, move: BaseMove) -> float:
    """The roll's modifier, plus how much the scene needs that move."""
    foes, worst = len(view.foes), max(each.harm for each in view.in_play)
    unfinished = view.scene and view.scene.ground < view.scene.steps
    need = {
        "ground": 2 - who.harm / 2 * bool(foes) if unfinished else -9,
        "damage": (1 if unfinished else 3) if foes else -9,
        "blast": foes - 1.5 if foes and who.ammo >= move.ammo else -9,
        "heal": 2 if worst >= BADLY_HURT else -9,
    }.get(move.effect, -9)
    return need + net(actions.modifiers(who, move, view.scene, "nerve", None))


def _promise(view: View, who: Character) -> float:
    return max(_worth(view, who, move) for move in view.moves)


def _much_to_do(view: View) -> bool:
    """Whether the scene has work for an extra move, or for the responders' fire."""
    if view.scene and view.scene.steps:
        return view.scene.steps - view.scene.ground > 2
    return sum(foe.left for foe in view.foes) > 3


def _answer(view: View, call: Call, offers: Sequence[Offer], wanted: int | None, pays: bool) -> Move:
    """With no number `wanted`, only those who are likely to hit will answer."""
    move = view.team_move(call.move)

    def skill(offer: Offer) -> float:
        who = view.character(offer.about)
        support, takes = calls.best_support(who, move), move.pool and not (pays and who.ammo)
        return net(calls.modifiers(who, call.caller, move, support, takes, view.bonds)) + support.damage / 2

    best = max(offered(offers, "answer"), key=skill, default=None)
    doubtful = best and wanted is None and call.answers and skill(best) < GOOD_ENOUGH
    if not best or doubtful or len(call.answers) >= (wanted or USUAL_RESPONDERS):
        return offered(offers, "close", "decline")[0], {}
    return best, {"how": usual_way(view, call, view.character(best.about), pays)}


def sensible(responders: int | None, pays: bool) -> Policy:
    """With `responders`, every action under fire is made with that many covering, or with 0 none is."""

    def policy(view: View, offers: Sequence[Offer], random: Random) -> Move:
        first, call = offers[0], view.call
        if first.move == "gm_move":
            return _gm(first, random)
        if call and call.stage == "answering":
            return _answer(view, call, offers, responders, pays)
        if call and first.move != "spend_usual" and (spends := offered(offers, "spend")):
            ranks = {p.id: (*WORTH, p.effect).index(p.effect) for p in view.team_move(call.move).menu}
            return min(spends, key=lambda offer: (ranks[offer.about], call.bought.count(offer.about))), {}
        if first.move == "take":
            sheets = offered(offers, "take")
            return max(sheets, key=lambda o: _promise(view, view.character(o.about)) + 2 * random.random()), {}
        acts, team_moves = offered(offers, "act"), offered(offers, "call")
        if first.move != "act" or not view.in_hand:
            return first, {}
        wants_help = _much_to_do(view) and random.random() < CALLS if responders is None else responders > 0
        if team_moves and view.foes and wants_help and not view.unanswered:
            return team_moves[0], {}
        who = view.character(view.in_hand)
        return max(acts, key=lambda o: _worth(view, who, by_id(view.moves, o.about.partition(".")[2]))), {}

    return policy
