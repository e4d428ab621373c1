"""Bots that reason from breaches and votes, lie low at times, and show what suits them."""

from collections.abc import Sequence
from math import prod
from random import Random

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.haggling import bound_choice, doubts, owed
from crosscut.games.conspiracy.promises import Promise
from crosscut.games.conspiracy.rules.day import Search, Show
from crosscut.games.conspiracy.rules.dusk import Ballot, Propose
from crosscut.games.conspiracy.rules.night import KeepWatch
from crosscut.games.conspiracy.rules.stakes import decisive
from crosscut.games.conspiracy.state import EVERYONE, Watch
from crosscut.games.conspiracy.view import Post, View

# Percentages: how often a plotter passes up a strike or votes like the loyal, and how many showings are to everyone.
LIE_LOW = 35
OPENNESS = 15
# How often a plotter who has promised to guard does so, on a night that cannot settle the stake.
WORD_OF_A_PLOTTER = 0.6
# How good a watch must be, beside the best that the voter could name, after each rejection.
STANDARDS = (0.6, 0.45, 0.3)


def _show(view: View, own: Dossier, random: Random, openness: float) -> Args:
    """A fact that can push others its own way at least as much as the other, to someone who may not know it."""
    if (promised := bound_choice(view, own)) and promised.to is not None:
        return {"fact": promised.pick, "to": view.people[promised.to].seat}
    aims = {(aim.stake, aim.wants) for aim in own.aims}
    common = {each.clue.id for each in view.shown_to_all if each.clue}
    useful = [
        clue.id
        for clue in own.clues
        if clue.id not in common and 0 < len(clue.leanings) <= 2 * len(aims.intersection(clue.leanings))
    ]
    if not useful:
        return {}
    fact = random.choice(useful)
    knows = {at for each in own.lessons if each.clue and each.clue.id == fact for at in (each.by, each.to)}
    others = [person.seat for at, person in enumerate(view.people) if at != own.player and at not in knows]
    return {"fact": fact, "to": random.choice(others) if others and random.random() >= openness else EVERYONE}


def _watchers(view: View, own: Dossier, post: Post, random: Random) -> list[str]:
    """Itself, whoever it has promised, and the least suspected, which serves a plotter as well as anyone."""
    chances = doubts(view, own, post.stake)
    doubt = [chance + random.random() * 0.05 + (at in own.allies) for at, chance in enumerate(chances)]
    for promise, whom in owed(view, own):
        if promise == Promise("back", post.stake):
            doubt[whom] = -0.5
    doubt[own.player] = -1
    return [view.people[at].seat for at in sorted(range(len(doubt)), key=doubt.__getitem__)[: view.watch_size]]


def _appeal(view: View, own: Dossier, watch: Watch, posing: bool) -> float:
    """Above 0, this watch is a reason to vote for the plan."""
    plotting = own.wants(watch.stake) == "strike" and not posing
    if plotting and any(at == own.player or at in own.allies for at in watch.players):
        return 0.5
    chances = doubts(view, own, watch.stake)
    clean = prod([1 - chances[at] for at in watch.players])
    if plotting:
        return -0.5 if view.billing.mode == "teams" else 0.3 - clean
    best = prod([1 - chance for chance in sorted(chances)[: len(watch.players)]])
    return clean / max(best, 1e-9) - STANDARDS[min(view.rejections, len(STANDARDS) - 1)]


def _approves(view: View, own: Dossier, random: Random, lie_low: float) -> bool:
    plan, posing = view.plans[-1], random.random() < lie_low
    appeal = random.uniform(-0.1, 0.1)
    for watch in plan.watches:
        settles = decisive(view.post(watch.stake))
        appeal += _appeal(view, own, watch, posing and not settles) * (2 if settles else 1)
    return plan.leader == own.player or appeal > 0 or bound_choice(view, own) is not None


def _strikes(view: View, own: Dossier, watch: Watch, random: Random, lie_low: float) -> bool:
    # Two strikes would give two away, so killers who know each other leave it to the first of them.
    if own.wants(watch.stake) == "protect" or any(at in own.allies and at < own.player for at in watch.players):
        return False
    promised = {promise.deed for promise, _ in owed(view, own) if promise.stake == watch.stake}
    if "strike" in promised or decisive(view.post(watch.stake)):
        return True
    return random.random() >= (max(lie_low, WORD_OF_A_PLOTTER) if "guard" in promised else lie_low)


def sensible(lie_low: float, openness: float) -> Policy:
    def policy(view: View, offers: Sequence[Offer], random: Random) -> Decision:
        offer, own = offers[0], view.dossier
        assert own
        if offer.makes is Search:
            tried = {lesson.place for lesson in own.lessons}
            places = [at for at, place in enumerate(view.billing.places) if mid_sentence(place) not in tried]
            return offer, {"place": random.choice(places or range(len(view.billing.places)))}
        if offer.makes is Show:
            return offer, _show(view, own, random, openness)
        if offer.makes is Propose:
            return offer, {post.stake: _watchers(view, own, post, random) for post in view.posts if not post.fate}
        if offer.makes is Ballot:
            return offer, {"answer": "yes" if _approves(view, own, random, lie_low) else "no"}
        if offer.makes is KeepWatch:
            stake = KeepWatch.of(offer).stake
            watch = next(watch for watch in view.plans[-1].watches if watch.stake == stake)
            return offer, {"act": "strike" if _strikes(view, own, watch, random, lie_low) else "guard"}
        return offer, {}

    return policy
