"""Sensible bots take whatever is likeliest to raise the file's `aim`, one move ahead."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, islice, product
from math import inf, prod
from random import Random
from typing import Any

from crosscut.engine.bots import Decision, at_random
from crosscut.engine.fields import AnyField, Args, Number, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.games.homebrew import buttons, foresight
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.rules.endings import LONG_ENOUGH, Done, Finish
from crosscut.games.homebrew.rules.moving import AnswerHelp, Choose, Make, Pass
from crosscut.games.homebrew.view import View

# For one decision.
STEPS = 150_000
MOST_TRIED = 48
MOST_FREE_MOVES = 3
_ALIKE = 1e-9

# The most that a move is expected to raise the aim by, and each way of making it that does.
Best = tuple[float, list[Args]]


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


def _weighed(view: View, offer: Offer, me: str, steps: int) -> Best:
    rule, ways, env = view.rules.moves[offer.move], _ways(offer.fields), view.env()
    seer = foresight.Seer(view.rules, env, me, view.drawn)
    found = [seer.expected(rule, buttons.env_for(view, rule, offer, args, env), steps // len(ways)) for args in ways]
    most = max(found)
    return most, [args for args, gain in zip(ways, found, strict=True) if gain >= most - _ALIKE]


def _situation(view: View, rule: Rule, who: str) -> Hashable:
    """All that weighing this move could depend on, where that is little enough to come up again."""
    if "read" not in rule.kept:
        plan, _, uses, _ = foresight.outlook(view.rules, rule)
        reads = uses.reads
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
    if offer.makes is not Make or not (rules := view.rules).aim:
        return None
    rule, who = rules.moves[offer.move], str(offer.subject[0][1])
    situation = None if view.pending else _situation(view, rule, who)
    if situation is None:
        return _weighed(view, offer, _own(view, who), steps)
    kept: dict[Hashable, Best] = rules.kept.setdefault("weighed", {})
    if (found := kept.get(key := (rule.key, steps, situation))) is None:
        if len(kept) >= foresight.MOST_KEPT:
            kept.clear()
        found = kept[key] = _weighed(view, offer, who, steps)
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
    gains = foresight.Seer(view.rules, env, _own(view, making.who), view.drawn).options(outcome, env)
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
