"""A file's moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from crosscut.engine.fields import AnyField, Choice, Option
from crosscut.engine.text import listed
from crosscut.errors import Invalid
from crosscut.games.homebrew import pack
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import Env, Expr, Name, Read, Scope, Uses, all_of, constant
from crosscut.games.homebrew.language.operators import all_hold
from crosscut.games.homebrew.loading import asks
from crosscut.games.homebrew.loading.actions import Action, action, declare
from crosscut.games.homebrew.loading.asks import Asked
from crosscut.games.homebrew.loading.checker import Checker, titled
from crosscut.games.homebrew.loading.effects import Values

NOBODY = Option("", "Nobody")


@dataclass(eq=False)
class Rule:
    """One move."""

    key: str
    label: str
    spec: pack.Move
    # The part of its `when` that its maker can see, and any part that they cannot.
    when: Expr
    unseen: Expr | None
    asks: list[Asked]
    action: Action
    # What it takes to say whether it is on offer.
    offering: Uses
    # The asks, cards and rolls that it has from the moves that lead to it.
    inherited: Mapping[str, Name]
    playbooks: frozenset[str]
    decks: list[str]
    # Its fields, if they are always the same.
    fields: tuple[AnyField, ...] | None
    # Whatever has been worked out about it, and is worth keeping.
    kept: dict[Any, Any] = field(default_factory=dict)

    @cached_property
    def whom(self) -> str:
        """The ask that names whom it is done to."""
        return next((ask.key for ask in self.asks if ask.name.kind == "character" and ask.key != "helper"), "")

    @cached_property
    def reads_secrets(self) -> tuple[bool, bool]:
        """In being offered, and in being made."""
        return bool(self.offering.secrets), bool(self.action.uses.secrets)

    def form(self, env: Env) -> tuple[AnyField, ...] | None:
        """Its fields, or None if it cannot be made."""
        if (self.playbooks and env.mine.get("playbook") not in self.playbooks) or not self.when.run(env):
            return None
        if self.decks and any(env.left.get(deck, 0) < self.decks.count(deck) for deck in self.decks):
            return None
        if self.fields is not None:
            return self.fields
        fields = [(ask, ask.field(env)) for ask in self.asks]
        if any(field is None and ask.key != "helper" for ask, field in fields):
            return None
        return tuple([field for _, field in fields if field])


def _parts(node: Node) -> list[Node]:
    if node.kind in ("both", "bracketed"):
        return [part for each in node.parts for part in _parts(each)]
    return [node]


def _when(checker: Checker, path: str, spec: pack.Move, scope: Scope) -> tuple[Expr, Expr | None]:
    parts = [constant(spec.when is not False)]
    with checker.at(f"{path}.when"):
        if isinstance(spec.when, str):
            try:
                parts = [checker.of_tree(node, scope, "flag") for node in _parts(checker.tree(spec.when))]
            except Invalid as mistake:
                early = any(f"There is no “{key}”" in str(mistake) for key in (*spec.ask, *spec.dice, *spec.draw))
                fix = "It is read before any ask or roll. Put that in the ask’s own when, or in an outcome’s."
                raise Invalid(fix if early else str(mistake)) from None
    unseen = [part for part in parts if part.uses.hidden_from(gm=spec.by == "gm")]
    seen = [part for part in parts if not any(part is each for each in unseen)] or [constant(True)]
    if unseen and not spec.follows:
        doubt = "It reads what its maker cannot see, so the move is offered anyway, and may come to nothing."
        checker.doubt(f"{path}.when", doubt)
    return _all(seen), _all(unseen) if unseen else None


def _all(parts: list[Expr]) -> Expr:
    return replace(all_hold(parts), uses=all_of(*(part.uses for part in parts)))


def _helper(checker: Checker, when: pack.Condition, scope: Scope) -> Asked:
    helper = asks.asked(checker, "helper", pack.Ask(name="Ask for help from", kind="other", when=when), scope, {})
    among = helper.field

    def field(env: Env) -> Choice | None:
        choice = among(env)
        return Choice(choice.name, choice.label, (NOBODY, *choice.options)) if isinstance(choice, Choice) else None

    return replace(helper, field=field)


def _shown(asked: Asked, spec: pack.Move) -> Asked:
    if hidden := sorted(read.key for read in asked.uses.hidden_from(gm=spec.by == "gm")):
        raise Invalid(f"Its options would give away {listed(hidden)}. Offer them all, and decide in an outcome.")
    return asked


def _rule(checker: Checker, key: str, scope: Scope, values: Values) -> Rule:
    path, spec, inherited = f"moves.{key}", checker.pack.moves[key], scope.locals
    scope = replace(scope, me=spec.by == "player")
    when, unseen = _when(checker, path, spec, scope)
    labels = {slot.key: slot.label for slots in values for slot in slots.values()}
    asked, own, inner = list[Asked](), set[str](), scope
    for name, given in spec.ask.items():
        with checker.at(f"{path}.ask.{name}"):
            asked.append(_shown(asks.asked(checker, name, asks.as_ask(given), scope, labels), spec))
            inner = declare(checker, f"{path}.ask", name, asked[-1].name, inner, own)
            if sum(each.name.kind == "words" for each in asked) > 1:
                raise Invalid('A move asks for words once. For a short answer, ask for "text".')
    with checker.at(f"{path}.help"):
        if spec.help is not False:
            inner = replace(inner, locals={**inner.locals, "helper": Name("character"), "helped": Name("flag")})
            if spec.by == "gm" or spec.secret:
                raise Invalid("Only a player’s open move can be helped. Remove it.")
            asked.append(_shown(_helper(checker, spec.help, scope), spec))
    # Without its asks, all that reads them would be a mistake too.
    sound = len(own) == len(spec.ask)
    made = action(checker, path, spec if sound else pack.Action(), inner, values, own)
    books = frozenset(name for name, book in checker.pack.playbooks.items() if key in book.moves)
    decks = [deck for deck in spec.draw.values() if deck in checker.pack.decks and not checker.pack.decks[deck].again]
    offering = all_of(when.uses, *(each.uses for each in asked), Uses(steps=5), *([unseen.uses] if unseen else []))
    offering.reads |= {Read("me", "playbook")} if books else set()
    with checker.at(path):
        checker.within_work(offering.steps + made.uses.steps)
    fixed = tuple(each.fixed for each in asked if each.fixed)
    fields = fixed if len(fixed) == len(asked) else None
    label = titled(key, spec.name)
    return Rule(key, label, spec, when, unseen, asked, made, offering, inherited, books, decks, fields)


def _in_common(leaders: list[Rule]) -> dict[str, Name]:
    found = {}
    for key, first in leaders[0].action.locals.items() if leaders else ():
        names = [leader.action.locals.get(key, Name("words")) for leader in leaders]
        if all(name.kind == first.kind != "words" and name.each == first.each for name in names):
            known = [name.options for name in names]
            options = None if None in known else frozenset(text for each in known for text in each or ())
            secrets = frozenset(read for name in names for read in name.secrets)
            dice = max(name.dice for name in names)
            found[key] = Name(first.kind, options=options, secrets=secrets, dice=dice, each=first.each)
    return found


def rules(checker: Checker, scope: Scope, values: Values) -> dict[str, Rule]:
    """In the file's order. A move that follows is read after those that lead to it."""
    specs, made = checker.pack.moves, dict[str, Rule]()
    leads: dict[str, set[str]] = {key: set() for key in specs}
    for key, spec in specs.items():
        checker.key("moves", key, read=False)
        for later in {later for outcome in spec.outcomes for later in outcome.then if later in specs}:
            if specs[later].follows and later != key:
                leads[later].add(key)
    while waiting := [key for key in specs if key not in made]:
        key = min(waiting, key=lambda key: (not leads[key] <= made.keys(), leads[key].isdisjoint(made)))
        leaders = [made[each] for each in sorted(leads[key]) if each in made]
        made[key] = _rule(checker, key, replace(scope, locals=_in_common(leaders)), values)
    for key, rule in made.items():
        _check_leaders(checker, rule, [made[each] for each in sorted(leads[key])])
    return {key: made[key] for key in specs}


def _check_leaders(checker: Checker, rule: Rule, leaders: list[Rule]) -> None:
    """Moves may lead round in a ring, and then one is read before all that lead to it are."""
    path, used = f"moves.{rule.key}", rule.offering.locals | rule.action.uses.locals
    if rule.spec.follows and not leaders:
        checker.doubt(path, f'It can never be made. Lead to it with then = ["{rule.key}"], or remove follows.')
    for leader in leaders:
        for key, name in rule.inherited.items():
            theirs = leader.action.locals.get(key)
            alike = theirs and (theirs.kind, theirs.each) == (name.kind, name.each) and theirs.secrets <= name.secrets
            if key in used and not alike:
                checker.fault(path, f"It reads {key}, but {leader.key} leads to it with no {key} of that kind.")
