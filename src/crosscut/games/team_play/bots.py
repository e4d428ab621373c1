"""Bots that run the squad, and one that runs the mission."""

from collections.abc import Sequence
from itertools import islice, takewhile
from random import Random

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.offers import Offer
from crosscut.games.team_play.pack import BaseMove, Effect
from crosscut.games.team_play.rules import acting, answering, calling, gm_moves, hold, pool, something_else
from crosscut.games.team_play.state import Call, Character
from crosscut.games.team_play.view import View

# The share of attempts that put time at stake. With none, attempting everything would dodge the clock.
TIMED = 1 / 12
USUAL_RESPONDERS = 3
GOOD_ENOUGH = 1.5
BADLY_HURT = 4
NEEDLESS = -9
THREATS = {"fire": 4, "clock": 4, "stress": 1, "reinforce": 1, "ammo": 0.5, "story": 0}
WORTH = ("take-out", "extra-move", "forward", "strip-armour", "cancel-harm", "wound", "ignore-ammo")


def _gm(offer: Offer, random: Random) -> Decision:
    threats = [str(option.value) for option in offer.field("what").options]
    weights = [THREATS[threat.partition(".")[0]] for threat in threats]
    return offer, {"what": random.choices(threats, weights)[0]}


def _ruling(offer: Offer, random: Random) -> Decision:
    timed = any(option.value == "clock" for option in offer.field("loss").options) and random.random() < TIMED
    return offer, {"loss": "clock"} if timed else {}


def _needs(view: View) -> dict[Effect, float]:
    """How much the scene needs each kind of move. It has no use for any other."""
    needs: dict[Effect, float] = {}
    if view.scene and view.scene.ground < view.scene.steps:
        needs["ground"] = 2
    if foes := len(view.foes):
        needs |= {"damage": 1 if needs else 3, "blast": foes - 1.5}
    if any(who.harm >= BADLY_HURT for who in view.characters(view.cast.in_play)):
        needs["heal"] = 2
    return needs


def _worth(view: View, needs: dict[Effect, float], who: Character, move: BaseMove) -> float:
    """The roll's modifier, plus the need for it. Someone hurt is slower to push on under fire."""
    barred = who.ammo < move.ammo or not move.open_to(who.archetype)
    need = NEEDLESS if barred else needs.get(move.effect, NEEDLESS)
    risk = who.harm / 2 if move.effect == "ground" and "ground" in needs and "damage" in needs else 0
    return need - risk + sum(acting.modifiers(view, who, move, "nerve"))


def _take(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    needs = _needs(view)
    useful = [move for move in view.moves if move.effect in needs] or view.moves

    def promise(offer: Offer) -> float:
        who = view.character(pool.Take.of(offer).who)
        return max([_worth(view, needs, who, move) for move in useful]) + 2 * random.random()

    return max(pool.Take.among(offers), key=promise), {}


def _much_to_do(view: View) -> bool:
    """Whether the scene has work for an extra move, or for the responders' fire."""
    if view.scene and view.scene.steps:
        return view.scene.steps - view.scene.ground > 2
    return sum(foe.left for foe in view.foes) > 3


def _answer(view: View, call: Call, offers: Sequence[Offer], wanted: int | None, pays: bool) -> Decision:
    """With no number `wanted`, only those who are likely to hit will answer."""
    move = view.team_move(call.move)

    def skill(who: Character) -> float:
        support, takes = answering.best_support(view, who, move), move.pool and not (pays and who.ammo)
        return sum(answering.modifiers(view, who, call.caller, move, support, takes)) + support.damage / 2

    # The offers to answer come first, in this order.
    free = view.characters(view.free_to_answer)
    best = max(free, key=skill) if free and len(call.answers) < (wanted or USUAL_RESPONDERS) else None
    if not best or (wanted is None and call.answers and skill(best) < GOOD_ENOUGH):
        return offers[len(free)], {}
    return offers[free.index(best)], {"how": answering.usual_way(view, move, best, pays)}


def _spend(view: View, call: Call, offers: Sequence[Offer]) -> Decision:
    ranks = {
        p.id: ((*WORTH, p.effect).index(p.effect), call.bought.count(p.id)) for p in view.team_move(call.move).menu
    }
    return min(hold.Spend.among(offers), key=lambda offer: ranks[hold.Spend.of(offer).purchase]), {}


def _worth_calling(view: View) -> bool:
    """Once the foes are wary, only a long fight is worth the time that a miss may cost."""
    return _much_to_do(view) and not (view.wary and view.scene and view.scene.steps)


def _heeded(view: View, offers: Sequence[Offer]) -> Offer | None:
    """The next step in doing what someone has suggested."""
    for idea in sorted(view.suggestions, key=lambda idea: idea.who != view.in_hand):
        wanted = f"{idea.who}.{idea.move}" if idea.who == view.in_hand else idea.who
        for offer in offers:
            if offer.about == wanted and offer.makes in (pool.Take, acting.Act, calling.CallTeam):
                return offer
        if idea.who == view.in_hand:
            break
    return None


def _act(view: View, who: Character, offers: Sequence[Offer], wants_help: bool) -> Decision:
    acts = list(takewhile(lambda offer: offer.makes is acting.Act, offers))
    if wants_help and view.foes and not view.unanswered:
        for offer in islice(offers, len(acts), len(acts) + 1):
            if offer.makes is calling.CallTeam:
                return offer, {}
    needs, moves = _needs(view), {move.id: move for move in view.moves}
    return max(acts, key=lambda offer: _worth(view, needs, who, moves[acting.Act.of(offer, {}).move])), {}


def sensible(responders: int | None, pays: bool) -> Policy:
    """With `responders`, every action under fire is made with that many covering, or with 0 none is."""

    def policy(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        first, call = offers[0], view.call
        if first.makes is something_else.Ruling:
            return _ruling(first, random)
        if first.makes is gm_moves.GmMove:
            return _gm(first, random)
        if call and call.stage == "answering":
            return _answer(view, call, offers, responders, pays)
        if call and first.makes is hold.Spend:
            return _spend(view, call, offers)
        if not view.unanswered and (heeded := _heeded(view, offers)):
            return heeded, {}
        if first.makes is pool.Take:
            return _take(view, offers, random)
        if first.makes is not acting.Act or not view.in_hand:
            return first, {}
        wants_help = _worth_calling(view) if responders is None else responders > 0
        return _act(view, view.character(view.in_hand), offers, wants_help)

    return policy
