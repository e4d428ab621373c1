"""Sensible bots take whatever is likeliest to raise the file's `aim`, one move ahead."""

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from itertools import combinations, islice, product
from math import inf, prod
from random import Random
from typing import Any

from crosscut.engine.bots import Decision, at_random
from crosscut.engine.fields import AnyField, Args, Number, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.games.homebrew import buttons, chance, odds
from crosscut.games.homebrew.language.meaning import Env, Expr, Held, Uses, all_of
from crosscut.games.homebrew.loading.actions import Outcome
from crosscut.games.homebrew.loading.effects import Place
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.rules.endings import LONG_ENOUGH, Done, Finish
from crosscut.games.homebrew.rules.moving import AnswerHelp, Choose, Make, Pass
from crosscut.games.homebrew.view import View

# For one decision.
STEPS = 150_000
MOST_TRIED = 48
MOST_KEPT = 5000
MOST_FREE_MOVES = 3
_GUESSES = 12
_ALIKE = 1e-9

# The most that a move is expected to raise the aim by, and each way of making it that does.
Best = tuple[float, list[Args]]


def _after(env: Env, changes: dict[Place, Held]) -> Env:
    after = copy(env)
    shared, sheets = dict(env.shared), dict(env.sheets)
    for (who, key), value in changes.items():
        if who:
            sheets[who] = {**sheets[who], key: value}
        else:
            shared[key] = value
    after.shared, after.sheets = shared, sheets
    return after


def _worth(view: View, aim: Expr, env: Env, me: str) -> float:
    return float(aim.run(copy(env).of(me)))


def _options_worth(view: View, aim: Expr, outcome: Outcome, env: Env, me: str) -> dict[str, float]:
    now, values = _worth(view, aim, env, me), view.rules.values
    open_ = (option for option in outcome.options if option.when.run(env))
    return {o.name: _worth(view, aim, _after(env, o.effects.changes(env, values)).of(env.me), me) - now for o in open_}


def _outcome_worth(view: View, aim: Expr, rule: Rule, env: Env, me: str) -> float:
    outcome = rule.action.outcome(env)
    after = _after(env, outcome.effects.changes(env, view.rules.values)).of(env.me)
    worth = _worth(view, aim, after, me)
    if outcome.options and outcome.picks:
        gains = sorted(_options_worth(view, aim, outcome, after, me).values(), reverse=True)
        worth += sum(gains[: max(0, int(outcome.picks.run(after)))])
    return worth


def _answers(field: AnyField) -> Sequence[Any]:
    if isinstance(field, Picks):
        picks = combinations([option.value for option in field.options], field.min)
        return [list(each) for each in islice(picks, MOST_TRIED)]
    if isinstance(field, Number) and not buttons.values_of(field):
        return sorted({field.min + (field.max - field.min) * tenth // 10 for tenth in range(11)})
    return buttons.values_of(field) or [field.default()]


def _ways(fields: Sequence[AnyField]) -> list[Args]:
    answers, names = [_answers(field) for field in fields], [field.name for field in fields]
    ways: Iterable[Sequence[Any]] = product(*answers)
    if prod(map(len, answers)) > MOST_TRIED:
        random = Random(0)
        ways = ([random.choice(each) for each in answers] for _ in range(MOST_TRIED))
    return [dict(zip(names, way, strict=True)) for way in ways]


def _plan(view: View, aim: Expr, rule: Rule) -> odds.Plan:
    if "whole" not in rule.kept:
        options = max(len(outcome.options) for outcome in rule.action.outcomes)
        wanted = all_of(rule.action.uses, Uses(steps=40 * (1 + options)))
        wanted.add(aim.uses, 1 + options)
        rule.kept["whole"] = odds.plan(rule.action, wanted)
    plan: odds.Plan = rule.kept["whole"]
    return plan


def _guessed(view: View, aim: Expr, rule: Rule, env: Env, me: str, tries: int) -> float:
    """Where exact odds would take too long. Its dice are its own, and the same each time."""
    random, total, known = Random(0), 0.0, env.locals
    for _ in range(tries):
        env.locals = dict(known)
        for key, expr in rule.action.rolls.items():
            chance.rolled(key, expr, env, lambda count, sides: [random.randint(1, sides) for _ in range(count)])
        total += _outcome_worth(view, aim, rule, env, me)
    return total / tries


def _weighed(view: View, aim: Expr, offer: Offer, me: str, steps: int) -> Best:
    rule, ways, found = view.rules.moves[offer.move], _ways(offer.fields), []
    plan, now = _plan(view, aim, rule), _worth(view, aim, view.env(), me)
    share, cost = steps // len(ways), 1 + plan.uses.steps // 4
    for args in ways:
        env = buttons.env_for(view, rule, offer, args)
        # A bot must not read ahead in a deck that is in order.
        ordered = any(
            not deck.spec.shuffled for key in plan.draws if (deck := view.rules.decks.get(rule.action.draws[key]))
        )
        try:
            reckoner = odds.Reckoner(view.rules, share, view.drawn)
            blind = plan._replace(draws=[]) if ordered else plan
            spread = reckoner.spread(rule.action, blind, env, lambda env: _outcome_worth(view, aim, rule, env, me))
            found.append(sum(worth * float(part) for worth, part in spread.items()) - now)
        except odds.TooMuch:
            env, tries = buttons.env_for(view, rule, offer, args), min(_GUESSES, share // cost)
            found.append(_guessed(view, aim, rule, env, me, tries) - now if tries else 0.0)
    most = max(found)
    return most, [args for args, gain in zip(ways, found, strict=True) if gain >= most - _ALIKE]


def _situation(view: View, rule: Rule, aim: Expr, who: str) -> Hashable:
    """All that weighing this move could depend on, where that is little enough to come up again."""
    if "read" not in rule.kept:
        reads = (plan := _plan(view, aim, rule)).uses.reads
        simple = rule.fields is not None and not (plan.draws or rule.spec.follows)
        simple = simple and all(read.whose in ("me", "shared") for read in reads)
        keys = [sorted({read.key for read in reads if read.whose == whose}) for whose in ("shared", "me")]
        rule.kept["read"] = keys if simple else None
    if (keys := rule.kept["read"]) is None:
        return None
    return *map(view.shared.get, keys[0]), *map(view.sheets.get(who, {}).get, keys[1])


def _own(view: View, who: str) -> str:
    """Whose aim it is. Someone who answers another's move looks to their own character."""
    hand = view.roster.hands[view.you or ""]
    return who if who in hand else next(iter(hand), "")


def best(view: View, offer: Offer, steps: int = STEPS) -> Best | None:
    if offer.makes is not Make or not (aim := (rules := view.rules).aim):
        return None
    rule, who = rules.moves[offer.move], str(offer.subject[0][1])
    situation = None if view.pending else _situation(view, rule, aim, who)
    if situation is None:
        return _weighed(view, aim, offer, _own(view, who), steps)
    kept: dict[Hashable, Best] = rules.kept.setdefault("weighed", {})
    if (found := kept.get(key := (rule.key, steps, situation))) is None:
        if len(kept) >= MOST_KEPT:
            kept.clear()
        found = kept[key] = _weighed(view, aim, offer, who, steps)
    return found


def gain(view: View, offer: Offer) -> float | None:
    """The most that one of the file's moves is expected to raise the aim by."""
    found = best(view, offer)
    return found[0] if found else None


def _chosen(view: View, offer: Offer, random: Random) -> Decision:
    field, pending, aim = offer.fields[0], view.pending, view.rules.aim
    if not (aim and pending):
        return at_random(view, [offer], random)
    making, env = pending.making, view.env().of(pending.making.who)
    env.locals = making.locals
    outcome = view.rules.moves[making.move].action.outcomes[pending.outcome]
    gains = _options_worth(view, aim, outcome, env, _own(view, making.who))
    names = sorted(
        (str(o.value) for o in offer.field(field.name).options), key=lambda n: (-gains.get(n, 0), random.random())
    )
    return offer, {field.name: names[: field.min] if isinstance(field, Picks) else names[0]}


def _has_dawdled(view: View) -> bool:
    lately = view.recent[-MOST_FREE_MOVES:]
    return len(lately) == MOST_FREE_MOVES and all(each.seat == view.you and each.acted is None for each in lately)


def _move(view: View, moves: list[Offer], random: Random) -> tuple[float, Decision] | None:
    most = -inf
    ties: list[tuple[Offer, list[Args]]] = []
    for offer in moves:
        found, free = (
            best(view, offer, STEPS // len(moves)),
            view.rules.moves[offer.move].spec.free and not view.pending,
        )
        gain, ways = found or (0.0, [])
        if free and ((found and gain <= _ALIKE) or _has_dawdled(view)):
            continue
        # A free move that helps costs no turn, so it comes first.
        gain = inf if free and found else gain
        if gain > most + _ALIKE:
            most, ties = gain, []
        if gain >= most - _ALIKE:
            ties.append((offer, ways))
    if not ties:
        return None
    offer, ways = ties[0] if len(ties) == 1 else random.choice(ties)
    if not ways:
        return most, (offer, {f.name: f.sample(random) for f in offer.fields if not isinstance(f, Text)})
    return most, (offer, ways[0] if len(ways) == 1 else random.choice(ways))


def sensible(view: View, offers: Sequence[Offer], random: Random) -> Decision:
    moves: list[Offer] = []
    others: dict[type, Offer] = {}
    for offer in offers:
        if offer.makes is Make:
            moves.append(offer)
        else:
            others[offer.makes] = offer
    if Done in others and view.moves >= LONG_ENOUGH:
        return others[Done], {}
    if Choose in others:
        return _chosen(view, others[Choose], random)
    if AnswerHelp in others:
        return others[AnswerHelp], {}
    found = _move(view, moves, random)
    # Never passing would give a bot away, and always passing would never end.
    if found and not (Pass in others and found[0] < 0 and random.random() < 0.5):
        return found[1]
    offer = (None if found else others.get(Finish)) or others.get(Pass) or next(iter(others.values()), offers[0])
    return offer, {field.name: field.sample(random) for field in offer.fields if not isinstance(field, Text)}
