"""Bots that run the squad, and one that runs the mission."""

from collections.abc import Sequence
from random import Random

from crosscut.engine.bots import Move, Policy
from crosscut.engine.offers import Offer, offered
from crosscut.games.team_play import actions, calls
from crosscut.games.team_play.pack import BaseMove, by_id
from crosscut.games.team_play.rolls import net
from crosscut.games.team_play.state import Call, Character
from crosscut.games.team_play.view import View

CALLS = 0.35
USUAL_RESPONDERS = 3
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


def _answer(view: View, call: Call, offers: Sequence[Offer], wanted: int, pays: bool) -> Move:
    move, answers = view.team_move(call.move), offered(offers, "answer")
    if not answers or len(call.answers) >= wanted:
        return offered(offers, "close", "decline")[0], {}

    def skill(offer: Offer) -> int:
        return net(calls.modifiers(view.character(offer.about), call.caller, move, move.support[0], False, view.bonds))

    best = max(answers, key=skill)
    return best, {"how": "0.pay"} if move.pool and pays and view.character(best.about).ammo else {}


def sensible(responders: int | None, pays: bool) -> Policy:
    """With `responders`, every action is made under the team's first move with that many, or with 0 none is."""

    def policy(view: View, offers: Sequence[Offer], random: Random) -> Move:
        first, call = offers[0], view.call
        if first.move == "gm_move":
            return _gm(first, random)
        if call and call.stage == "answering":
            return _answer(view, call, offers, responders or USUAL_RESPONDERS, pays)
        if call and (spends := offered(offers, "spend")):
            ranks = {p.id: (*WORTH, p.effect).index(p.effect) for p in view.team_move(call.move).menu}
            return min(spends, key=lambda offer: (ranks[offer.about], call.bought.count(offer.about))), {}
        if first.move == "take":
            sheets = offered(offers, "take")
            return max(sheets, key=lambda o: _promise(view, view.character(o.about)) + 2 * random.random()), {}
        acts, team_moves = offered(offers, "act"), offered(offers, "call")
        if first.move != "act" or not view.in_hand:
            return first, {}
        wants_help = bool(view.foes) and random.random() < CALLS if responders is None else responders > 0
        if team_moves and wants_help and not view.unanswered:
            return team_moves[0], {}
        who = view.character(view.in_hand)
        return max(acts, key=lambda o: _worth(view, who, by_id(view.moves, o.about.partition(".")[2]))), {}

    return policy


def _promise(view: View, who: Character) -> float:
    return max(_worth(view, who, move) for move in view.moves)
