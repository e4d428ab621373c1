"""What moves and phases have alike: cards are drawn, dice are rolled, and the first outcome that holds happens."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from crosscut import limits
from crosscut.engine.pack_checks import repeated
from crosscut.engine.text import shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew import pack
from crosscut.games.homebrew.language.meaning import Env, Expr, Name, Read, Scope, Uses, all_of, constant
from crosscut.games.homebrew.language.names import likely
from crosscut.games.homebrew.loading.checker import Checker, most_dice
from crosscut.games.homebrew.loading.effects import Effects, Values, effects
from crosscut.games.homebrew.loading.values import listed_in

NOTHING = "nothing"
# The steps that keeping and telling one character's roll takes.
_TO_KEEP = 20


class Pick(NamedTuple):
    name: str
    when: Expr
    effects: Effects
    spec: pack.Option


@dataclass(slots=True)
class Outcome:
    name: str
    when: Expr
    # The action's own effects, and this outcome's.
    effects: Effects
    options: tuple[Pick, ...] = ()
    picks: Expr | None = None
    then: tuple[str, ...] = ()
    # The character who chooses, unless it is me or the GM.
    chooser: Expr | None = None
    gm_chooses: bool = False
    # The asks, cards and rolls that its choice reads.
    choosing: frozenset[str] = frozenset()


@dataclass
class Action:
    # Each card's name, and its deck or list.
    draws: Mapping[str, str]
    rolls: Mapping[str, Expr]
    # The last always holds.
    outcomes: list[Outcome]
    locals: Mapping[str, Name]
    # What decides the outcome, and all that the action may take.
    deciding: Uses
    uses: Uses

    def outcome(self, env: Env) -> Outcome:
        for outcome in self.outcomes:
            if outcome.when.run(env):
                return outcome
        return self.outcomes[-1]

    @cached_property
    def by_faces(self) -> frozenset[str]:
        """The rolls whose faces are read, and never their total."""
        looks = self.uses.looks
        return frozenset(look.roll for look in looks) - {look.roll for look in looks if look.part == "total"}

    @property
    def has_dice(self) -> bool:
        return any(roll.term for roll in self.rolls.values())


def declare(checker: Checker, path: str, key: str, name: Name, scope: Scope, own: set[str]) -> Scope:
    """The scope with one more ask, card or roll. `own` has the keys that this action has given so far."""
    checker.key(path, key)
    earlier = scope.locals.get(key)
    if key in scope.shared or key in own or (earlier and earlier.kind != name.kind):
        what = "A shared value" if key in scope.shared else "Another ask, card or roll"
        checker.fault(f"{path}.{key}", f"{what} is called {key} already. Choose another name.")
    own.add(key)
    return replace(scope, locals={**{k: v for k, v in scope.locals.items() if k != key}, key: name})


def _card(checker: Checker, source: str) -> Name:
    decks = checker.pack.decks
    if source not in decks:
        if source not in checker.pack.lists:
            known = [*decks, *checker.pack.lists]
            raise Invalid(f"There is no deck or list “{shortened(source, 40)}”. {likely(source, known)}")
        listed_in(checker, source)
    secret = source in decks and decks[source].seen_by == "owner"
    return Name("card", secrets=frozenset([Read("card", source, "owner")] * secret))


def _rolled(roll: Expr) -> Name:
    secrets = frozenset(roll.uses.secrets)
    if roll.term:
        return Name("roll", secrets=secrets, dice=most_dice(roll), each=roll.each)
    low, high = (max(-pack.LARGEST, min(pack.LARGEST, end)) for end in (roll.low, roll.high))
    return Name(roll.kind, low, high, roll.options, secrets=secrets, each=roll.each)


def _roll(checker: Checker, given: pack.Given, scope: Scope) -> Expr:
    roll = checker.expr(given, replace(scope, dice=True, each=True))
    if roll.each:
        roll.uses.steps = (roll.uses.steps + _TO_KEEP) * scope.most_characters
        checker.within_work(roll.uses.steps)
    return roll


def _when(checker: Checker, path: str, when: pack.Condition, scope: Scope) -> Expr:
    with checker.at(f"{path}.when"):
        return checker.expr(when, scope, "flag")
    return constant(False)


def _choice(checker: Checker, path: str, spec: pack.Outcome, made: Outcome, scope: Scope, values: Values) -> Uses:
    for fault in repeated(f"{path}.choose", (option.name for option in spec.choose), "name"):
        checker.fault(*fault.split(": ", 1))
    options = [(f"{path}.choose[{number}]", option) for number, option in enumerate(spec.choose, 1)]
    made.options = tuple(
        Pick(option.name, _when(checker, at, option.when, scope), effects(checker, at, option, scope, values), option)
        for at, option in options
    )
    uses = all_of(*(all_of(option.when.uses, option.effects.uses) for option in made.options))
    with checker.at(f"{path}.picks"):
        made.picks = checker.expr(spec.picks, scope, "number")
        uses.add(made.picks.uses)
    with checker.at(f"{path}.chooser"):
        made.gm_chooses = spec.chooser == "gm"
        if spec.chooser not in ("me", "gm"):
            made.chooser = checker.expr(spec.chooser, scope, "character")
            uses.add(made.chooser.uses)
    with checker.at(f"{path}.then"):
        if spec.then and spec.choose:
            raise Invalid("An outcome has choose or then, not both. Make the options into moves.")
        for key in spec.then:
            if key not in checker.pack.moves:
                raise Invalid(f"There is no move “{shortened(key, 40)}”. {likely(key, checker.pack.moves)}")
    made.choosing = frozenset(uses.locals)
    made.then = tuple(dict.fromkeys(spec.then))
    return uses


def action(checker: Checker, path: str, spec: pack.Action, scope: Scope, values: Values, own: set[str]) -> Action:
    rolls: dict[str, Expr] = {}
    for key, source in spec.draw.items():
        name = Name("card")
        with checker.at(f"{path}.draw.{key}"):
            name = _card(checker, source)
        scope = declare(checker, f"{path}.draw", key, name, scope, own)
    for key, given in spec.dice.items():
        name = Name("roll")
        with checker.at(f"{path}.dice.{key}"):
            rolls[key] = _roll(checker, given, scope)
            name = _rolled(rolls[key])
        if key not in rolls and (re.search(r"\beach\b", str(given)) or any(roll.each for roll in rolls.values())):
            # There is no telling whether it is one roll or everyone's, so nothing that reads it can be checked.
            checker.stop_at_faults()
        scope = declare(checker, f"{path}.dice", key, name, scope, own)
    always, outcomes = effects(checker, path, spec, scope, values), list[Outcome]()
    uses = all_of(always.uses, *(roll.uses for roll in rolls.values()))
    # Only one outcome happens.
    heaviest = 0
    for number, each in enumerate(spec.outcomes, 1):
        at = f"{path}.outcomes[{number}]"
        if outcomes and outcomes[-1].when.low:
            checker.doubt(at, f"{each.name} never happens, as {outcomes[-1].name} above it always does.")
        its = effects(checker, at, each, scope, values)
        outcomes.append(Outcome(each.name, _when(checker, at, each.when, scope), always.plus(its)))
        if (each.choose or each.then) and path.startswith("phases"):
            checker.fault(at, "Nobody is acting when a phase ends. Put the choice in a move, in the next phase.")
        happening = all_of(its.uses, _choice(checker, at, each, outcomes[-1], scope, values))
        heaviest = max(heaviest, happening.steps)
        uses.add(outcomes[-1].when.uses)
        uses.add(happening, 0)
    if not spec.outcomes or spec.outcomes[-1].when is not True:
        outcomes.append(Outcome(NOTHING if outcomes else "", constant(True), always))
    uses.steps += heaviest + limits.LIST_ENTRIES * len(spec.draw)
    deciding = all_of(*(outcome.when.uses for outcome in outcomes))
    return Action(dict(spec.draw), rolls, outcomes, scope.locals, deciding, uses)
