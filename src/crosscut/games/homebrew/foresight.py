"""What a move is expected to do for the file's `aim`."""

from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from random import Random
from typing import NamedTuple

from crosscut.games.homebrew import chance, odds
from crosscut.games.homebrew.language.meaning import Env, Expr, Held, Uses, all_of, local_key
from crosscut.games.homebrew.loading.actions import Outcome
from crosscut.games.homebrew.loading.effects import Place
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rules import Rules

MOST_KEPT = 5000
_GUESSES = 12

# An outcome's place, and the rolls and cards that its effects read.
Fall = tuple[int, tuple[Held, ...]]


class Outlook(NamedTuple):
    """How one move is looked into."""

    # Of what bears on which way it falls.
    plan: odds.Plan
    # The cards and rolls that a fall holds, each with the part of it.
    fallen: tuple[tuple[str, str], ...]
    # All that its worth depends on, and the steps that weighing one fall takes.
    uses: Uses
    steps: int


def outlook(rules: Rules, rule: Rule) -> Outlook:
    if "outlook" not in rule.kept:
        assert rules.aim
        action, options = rule.action, [option for each in rule.action.outcomes for option in each.options]
        parts = [each.effects.writing for each in action.outcomes] + [e.picks.uses for e in action.outcomes if e.picks]
        acting = all_of(*parts, *(all_of(each.when.uses, each.effects.writing) for each in options))
        read = acting.locals & {*action.rolls, *action.draws}
        counting = acting.reads if any(look.against for look in acting.looks) else set()
        plan = odds.plan(
            action, all_of(action.deciding, Uses(counting, acting.locals if counting else read, acting.looks))
        )
        # A bot must not read ahead in a deck that is in order.
        decks = (rules.decks.get(action.draws[key]) for key in plan.draws)
        plan = plan._replace(draws=[]) if any(deck and not deck.spec.shuffled for deck in decks) else plan
        fallen = [(key, part) for key in sorted(read) for part in _parts(rule, key, acting)]
        most = max(len(each.options) for each in action.outcomes)
        steps = (1 + most) * (20 + rules.aim.uses.steps // 3) + acting.steps // (10 * len(action.outcomes))
        rule.kept["outlook"] = Outlook(plan, tuple(fallen), all_of(plan.uses, acting, rules.aim.uses), steps)
    found: Outlook = rule.kept["outlook"]
    return found


def _parts(rule: Rule, key: str, acting: Uses) -> Sequence[str]:
    if key in rule.action.draws:
        return "", ".text", ".kind", ".value"
    return ("", ".faces") if any(look.roll == key and look.part != "total" for look in acting.looks) else ("",)


def _fallen(rule: Rule, parts: Sequence[tuple[str, str]], env: Env) -> list[str]:
    """Their keys among the locals."""
    names = rule.action.locals
    return [local_key(key, who) + part for key, part in parts for who in (env.cast if names[key].each else ("",))]


def _given(plan: odds.Plan, env: Env) -> Hashable:
    """All that this plan reads, as it now stands."""
    found: list[Hashable] = [(k, value) for k, value in env.locals.items() if k.partition(".")[0] in plan.uses.locals]
    for whose, key, _ in plan.uses.reads:
        if whose in ("me", "shared"):
            found.append((env.mine if whose == "me" else env.shared).get(key))
        elif whose == "other":
            found += [env.me, *[sheet.get(key) for sheet in env.sheets.values()]]
        else:
            found += [
                env.me,
                tuple(env.cast),
                *([env.round, env.phase, *env.left.values()] if key != "players" else ()),
            ]
    return tuple(found)


class Seer:
    """For one decision, by one character."""

    def __init__(self, rules: Rules, env: Env, me: str, drawn: Mapping[str, Sequence[int]]) -> None:
        assert rules.aim
        self.rules, self.me, self.drawn = rules, me, drawn
        self._aim: Expr = rules.aim
        self._now = self._worth(env)
        self._gains: dict[Hashable, float] = {}

    def _worth(self, env: Env) -> float:
        me = env.me
        worth = float(self._aim.run(env.of(self.me)))
        env.of(me)
        return worth

    def options(self, outcome: Outcome, env: Env) -> dict[str, float]:
        """What each that is on offer would add."""
        now, values = self._worth(env), self.rules.values
        open_ = (option for option in outcome.options if option.when.run(env))
        return {each.name: self._worth(_after(env, each.effects.changes(env, values))) - now for each in open_}

    def _gain(self, outcome: Outcome, env: Env) -> float:
        changes = outcome.effects.changes(env, self.rules.values)
        if (gain := self._gains.get(key := tuple(changes.items()))) is None:
            gain = self._gains[key] = self._worth(_after(env, changes)) - self._now
        if outcome.options and outcome.picks:
            read = outcome.choosing
            choice = key, id(outcome), *[value for name, value in env.locals.items() if name.partition(".")[0] in read]
            if choice not in self._gains:
                after = _after(env, changes)
                gains = sorted(self.options(outcome, after).values(), reverse=True)
                self._gains[choice] = sum(gains[: max(0, int(outcome.picks.run(after)))])
            gain += self._gains[choice]
        return gain

    def _falls(self, rule: Rule, env: Env, steps: int) -> dict[Fall, float]:
        action, (plan, parts, _, _) = rule.action, outlook(self.rules, rule)
        fallen = _fallen(rule, parts, env)
        places = {id(outcome): at for at, outcome in enumerate(action.outcomes)}

        def fall(env: Env) -> Fall:
            return places[id(action.outcome(env))], tuple([env.locals.get(key) for key in fallen])  # type: ignore[misc]

        known, found = dict(env.locals), dict[Fall, float]()
        try:
            exact = odds.Reckoner(self.rules, steps, self.drawn).spread(action, plan, env, fall)
            found = {each: float(share) for each, share in exact.items()}
        except odds.TooMuch:
            # Its own dice, and the same each time.
            random, tries = (
                Random(0),
                min(_GUESSES, steps // (20 + sum(e.uses.steps + 8 * e.parts for e in action.rolls.values()))),
            )

            def roll(count: int, sides: int) -> list[int]:
                return [random.randint(1, sides) for _ in range(count)]

            for _ in range(tries):
                env.locals = dict(known)
                for key, who in chance.in_order(action.rolls, action.rolls, env):
                    chance.rolled(key, action.rolls[key], env, roll, who)
                found[fall(env)] = found.get(fall(env), 0) + 1 / tries
        env.locals = known
        return found

    def expected(self, rule: Rule, env: Env, steps: int) -> float:
        """Exact unless that would take too long. Its asks are among the locals."""
        plan, parts, _, cost = outlook(self.rules, rule)
        kept: dict[Hashable, dict[Fall, float]] = self.rules.kept.setdefault("falls", {})
        key = None if plan.draws else (rule.key, steps, _given(plan, env))
        if (falls := kept.get(key)) is None:
            falls = self._falls(rule, env, steps)
            # The likeliest stand for the rest, if there are too many to weigh.
            likeliest = sorted(falls, key=falls.__getitem__, reverse=True)[: steps // cost]
            whole = sum(map(falls.__getitem__, likeliest))
            falls = {each: falls[each] / whole for each in likeliest}
            if len(kept) >= MOST_KEPT:
                kept.clear()
            if key and len(falls) <= 100:
                kept[key] = falls
        total, known, fallen = 0.0, env.locals, _fallen(rule, parts, env)
        for (place, values), share in falls.items():
            env.locals = known | {key: value for key, value in zip(fallen, values, strict=True) if value is not None}
            total += share * self._gain(rule.action.outcomes[place], env)
        return total


def _after(env: Env, changes: dict[Place, Held]) -> Env:
    after = copy(env)
    shared, sheets = dict(env.shared), dict(env.sheets)
    for (who, key), value in changes.items():
        if who:
            sheets[who] = {**sheets[who], key: value}
        else:
            shared[key] = value
    after.shared, after.sheets = shared, sheets
    return after.of(env.me)
