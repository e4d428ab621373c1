"""Exact chances, from the same closures that play a move."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from crosscut.dice.hands import Hands, Reads, hand_ways
from crosscut.dice.terms import Term
from crosscut.errors import Invalid
from crosscut.games.homebrew import chance
from crosscut.games.homebrew.language.meaning import Env, Look, Uses, all_of, held_to, local_key
from crosscut.games.homebrew.loading.actions import Action
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.pack import Card

K = TypeVar("K", bound=Hashable)
# Each is a level of recursion, and only rolls that are made for each character come to so many.
_MOST_ROLLS = 100


class TooMuch(Invalid):
    def __init__(
        self, message: str = "Those odds would take too long to work out exactly. Playtest it instead."
    ) -> None:
        super().__init__(message)


class Plan(NamedTuple):
    """The cards and rolls that something depends on, in order, and all that working it out takes."""

    draws: list[str]
    rolls: list[tuple[str, list[Look]]]
    uses: Uses


def plan(action: Action, wanted: Uses) -> Plan:
    uses, rolls = all_of(wanted), list[tuple[str, list[Look]]]()
    for key in reversed(list(action.rolls)):
        if key in uses.locals:
            rolls.insert(0, (key, list(dict.fromkeys(look for look in uses.looks if look.roll == key))))
            uses.add(action.rolls[key].uses, 0 if action.rolls[key].term else 1)
    # A card that is not read still bears on the next from its deck.
    sources = {source for key, source in action.draws.items() if key in uses.locals}
    return Plan([key for key, source in action.draws.items() if source in sources], rolls, uses)


def deciding(rule: Rule) -> Plan:
    if "deciding" not in rule.kept:
        rule.kept["deciding"] = plan(rule.action, rule.action.deciding)
    found: Plan = rule.kept["deciding"]
    return found


@lru_cache(maxsize=512)
def _hands(term: Term, reads: Reads, most: int) -> Hands | None:
    try:
        return hand_ways(term, reads, most)
    except Invalid:
        return None


def _reads(looks: Sequence[Look], env: Env) -> Reads:
    parts = {look.part for look in looks}
    counts = tuple(dict.fromkeys((look.sign, int(look.against(env))) for look in looks if look.against))
    return Reads("total" in parts, "highest" in parts, "lowest" in parts, "matches" in parts, counts, "faces" in parts)


class Reckoner:
    """Goes through every way that cards and dice could fall. A step is about a microsecond."""

    def __init__(self, rules: Rules, steps: int, drawn: Mapping[str, Sequence[int]]) -> None:
        self.rules, self.drawn, self.left = rules, drawn, steps
        # Few sizes, so that what is worked out under one is found again.
        self._for_dice = 1 << max(0, steps.bit_length() - 1)
        self._thrown: set[tuple[Term, Reads]] = set()

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuch

    def _cards(self, source: str, drawn: Mapping[str, Sequence[int]]) -> list[tuple[int, Card]]:
        if deck := self.rules.decks.get(source):
            self.spend(len(deck.cards) // 10)
            return [(at, deck.cards[at]) for at in chance.could_come(deck, drawn.get(source, ()))] or [(0, Card())]
        return [(at, Card(text=text)) for at, text in enumerate(self.rules.pack.lists[source])]

    def _ways(self, term: Term, reads: Reads) -> Hands:
        if (term, reads) not in self._thrown:
            self._thrown.add((term, reads))
            # Charged whether or not it is known already, so that the answer never depends on what was asked before.
            self.spend(self._for_dice // 32)
        if (hands := _hands(term, reads, self._for_dice)) is None:
            raise TooMuch
        return hands

    def spread(self, action: Action, plan: Plan, env: Env, result: Callable[[Env], K]) -> dict[K, Fraction]:
        cost = 4 + plan.uses.steps // 5
        looks = dict(plan.rolls)
        order = chance.in_order(action.rolls, looks, env)
        if len(order) > _MOST_ROLLS:
            raise TooMuch
        rolls = [(local_key(key, who), who, action.rolls[key], looks[key]) for key, who in order]
        last_thrown = max((at for at, (key, _) in enumerate(order) if action.rolls[key].term), default=0)

        def mixed(parts: list[tuple[int, Mapping[K, Fraction]]]) -> dict[K, Fraction]:
            found: dict[K, Fraction] = {}
            for ways, part in parts:
                self.spend(3 * len(part))
                for key, share in part.items():
                    found[key] = found.get(key, 0) + ways * share
            whole = sum(ways for ways, _ in parts)
            return {key: share / whole for key, share in found.items()}

        def drawing(at: int, drawn: Mapping[str, Sequence[int]]) -> dict[K, Fraction]:
            if at == len(plan.draws):
                return rolling(0)
            key, parts = plan.draws[at], list[tuple[int, Mapping[K, Fraction]]]()
            source = action.draws[key]
            deck, gone = self.rules.decks.get(source), drawn.get(source, ())
            gone = () if deck and deck.spec.again and len(gone) >= deck.size else gone
            for place, card in self._cards(source, drawn):
                self.spend(cost + len(gone) // 50)
                env.locals |= chance.card_as(key, card)
                parts.append((1, drawing(at + 1, {**drawn, source: (*gone, place)})))
            return mixed(parts)

        def rolling(at: int) -> dict[K, Fraction]:
            if at == len(rolls):
                return {result(env): Fraction(1)}
            (key, env.each, expr, read), outer = rolls[at], env.locals
            env.locals, faces = dict(outer), f"{key}.faces"
            if expr.term is None:
                env.locals[key] = chance.worked_out(expr, env)
                found = rolling(at + 1)
            else:
                self.spend(8 * expr.parts)
                hands = self._ways(expr.term(env), _reads(read, env))
                self.spend(len(hands) * cost)
                counts, parts = Counter[K](), list[tuple[int, Mapping[K, Fraction]]]()
                later = rolls[at + 1 :]
                for (total, env.locals[faces]), ways in hands.items():
                    env.locals[key] = held_to(total)
                    # With no more dice to come, whole numbers will do.
                    if at == last_thrown:
                        for name, env.each, each, _ in later:
                            env.locals[name] = chance.worked_out(each, env)
                        counts[result(env)] += ways
                    else:
                        parts.append((ways, rolling(at + 1)))
                whole = counts.total()
                found = mixed(parts) if parts else {each: Fraction(ways, whole) for each, ways in counts.items()}
            env.locals = outer
            return found

        self.spend(cost)
        return drawing(0, self.drawn)

    def outcomes(self, rule: Rule, env: Env) -> dict[str, Fraction]:
        """Every outcome that the file names, in its order, and "nothing" if that can happen."""
        action = rule.action
        found = self.spread(action, deciding(rule), env, lambda env: action.outcome(env).name)
        return dict.fromkeys((each.name for each in rule.spec.outcomes), Fraction(0)) | found
