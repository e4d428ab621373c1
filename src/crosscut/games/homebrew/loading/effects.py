"""What a move or a phase does: the values that it changes, and what it says."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from crosscut.engine.text import shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew import pack
from crosscut.games.homebrew.language import names
from crosscut.games.homebrew.language.compiling import reader_in
from crosscut.games.homebrew.language.meaning import (
    IN_WORDS,
    NO_SHEET,
    Env,
    Expr,
    Held,
    Kind,
    Read,
    Run,
    Scope,
    Uses,
    all_of,
)
from crosscut.games.homebrew.loading.checker import Checker
from crosscut.games.homebrew.loading.values import Slot

# In the order in which they apply.
_WAYS = ("set", "add", "remove")
# Whose a value is, which for the table's is "", and its key.
Place = tuple[str, str]


class Values(NamedTuple):
    sheet: Mapping[str, Slot]
    shared: Mapping[str, Slot]

    def at(self, who: str, key: str) -> Slot | None:
        return (self.sheet if who else self.shared).get(key)


@dataclass(slots=True)
class Target:
    places: Callable[[Env], Sequence[Place]]
    slots: list[Slot]
    uses: Uses
    each: bool


class Write(NamedTuple):
    way: int
    target: Target
    amount: Run


@dataclass(slots=True)
class Effects:
    writes: list[Write] = field(default_factory=list)
    says: list[Expr] = field(default_factory=list)
    tells: list[Expr] = field(default_factory=list)
    reveals: list[Target] = field(default_factory=list)
    next: str = ""
    uses: Uses = field(default_factory=Uses)
    # What the writes alone take.
    writing: Uses = field(default_factory=Uses)

    def plus(self, other: "Effects") -> "Effects":
        writes = sorted(self.writes + other.writes, key=lambda write: write.way)
        told = self.says + other.says, self.tells + other.tells, self.reveals + other.reveals
        return Effects(
            writes, *told, other.next or self.next, all_of(self.uses, other.uses), all_of(self.writing, other.writing)
        )

    def changes(self, env: Env, values: Values) -> dict[Place, Held]:
        """What each value that is written to becomes."""
        found: dict[Place, Any] = {}
        for way, target, amount in self.writes:
            for place in target.places(env):
                who, key = place
                env.each = who
                now = found.get(place)
                if now is None and way:
                    now = (env.sheets.get(who, NO_SHEET) if who else env.shared).get(key, target.slots[0].start)
                found[place] = now + amount(env) if type(now) is int and way else _joined(way, now, amount(env))
        for place, value in found.items():
            found[place] = (values.sheet if place[0] else values.shared)[place[1]].fitted(value)
        return found


def _joined(way: int, now: Any, amount: Any) -> Any:
    if not way:
        return amount
    if not isinstance(now, tuple):
        return now + amount
    tags, left = [tag for tag in (amount if isinstance(amount, tuple) else (amount,)) if tag], list(now)
    for tag in tags:
        if way == 1:
            left.append(tag)
        elif tag in left:
            left.remove(tag)
    return tuple(left)


def target(checker: Checker, text: str, scope: Scope, values: Values) -> Target:
    node, reader = checker.tree(text), reader_in(scope)
    whole, *rest = node.parts or (None,)
    if node.kind == "name" and whole in values.shared:
        node, whole, rest = node._replace(kind="part"), names.SHARED, [whole]
    if node.kind not in ("part", "chosen"):
        reader.any(node)
        raise Invalid(f"“{shortened(text, 40)}” is no value of the table’s or on a sheet. Write one, such as me.harm.")
    shared = whole == names.SHARED
    owner = None if shared else names.owner(reader, whole)
    each = whole.parts == ("each",)
    if reader.each and not each:
        raise Invalid("To change everyone’s value, write each and then its key, as each.harm.")
    if node.kind == "chosen":
        key, keys = names.keys_in(reader, whole, rest[0])
    else:
        where = (scope.shared, "under shared") if shared else (scope.sheet, "on the sheet")
        key, keys = lambda env: rest[0], [names.known(rest[0], *where)]
    slots = [(values.shared if shared else values.sheet)[name] for name in keys]
    if len({slot.kind for slot in slots}) > 1:
        raise Invalid("The values that it could be must all be of one kind.")
    whose = "shared" if shared else "other" if owner else "me"
    reader.uses.reads |= {Read(whose, slot.key) for slot in slots}  # type: ignore[arg-type]

    def places(env: Env) -> Sequence[Place]:
        if (name := key(env)) not in keys:
            return ()
        if shared:
            return (("", name),)
        if each:
            return [(who, name) for who in env.cast]
        who = owner(env) if owner else env.me
        return ((who, name),) if who in env.sheets else ()

    if shared and node.kind == "part":
        only = (("", keys[0]),)
        return Target(lambda env: only, slots, reader.uses, each)
    return Target(places, slots, reader.uses, each)


def _write(checker: Checker, way: str, to: Target, given: pack.Given, scope: Scope) -> tuple[Write, Uses]:
    slot = to.slots[0]
    if worked_out := next((each for each in to.slots if each.spec.equals), None):
        raise Invalid(f"{worked_out.key} is always worked out, so it cannot be changed. Change what it reads.")
    if way != "set" and slot.kind != "tags" and (way, slot.kind) != ("add", "number"):
        fix = "Add a minus number." if slot.kind == "number" else "Use set."
        raise Invalid(f"{slot.key} is {IN_WORDS[slot.kind]}, so {way} cannot change it. {fix}")
    amount = checker.expr(given, replace(scope, each=to.each))
    also: dict[Kind, Kind] = {"number": "flag"} if way == "set" else {"number": "flag", "tags": "text"}
    if amount.kind not in (slot.kind, also.get(slot.kind)):
        raise Invalid(f"{slot.key} is {IN_WORDS[slot.kind]}, and this is {IN_WORDS[amount.kind]}.")
    uses = all_of(to.uses)
    uses.add(amount.uses, scope.most_characters if to.each else 1)
    uses.steps += slot.bulk * (scope.most_characters if to.each else 1)
    return Write(_WAYS.index(way), to, amount.run), uses


def reveals(checker: Checker, path: str, keys: Sequence[str], scope: Scope, values: Values) -> list[Target]:
    found = []
    for text in keys:
        with checker.at(f"{path}.reveal"):
            found.append(target(checker, text, scope, values))
            found[-1].uses.steps += found[-1].slots[0].bulk * (scope.most_characters if found[-1].each else 1)
    return found


def effects(checker: Checker, path: str, spec: pack.Effects, scope: Scope, values: Values) -> Effects:
    made = Effects(reveals=reveals(checker, path, spec.reveal, scope, values), next=spec.next)
    for way, changes in zip(_WAYS, (spec.set, spec.add, spec.remove), strict=True):
        for text, given in changes.items():
            with checker.at(f"{path}.{way}"):
                write, uses = _write(checker, way, target(checker, text, scope, values), given, scope)
                made.writes.append(write)
                made.uses.add(uses)
                made.writing.add(uses)
    with checker.at(f"{path}.say"):
        made.says += [checker.saying(spec.say, scope)] if spec.say else []
    with checker.at(f"{path}.tell"):
        # A phase tells each character.
        anyone = path.startswith("phases")
        made.tells += [checker.saying(spec.tell, replace(scope, me=scope.me or anyone))] if spec.tell else []
        for told in made.tells:
            made.uses.add(told.uses, scope.most_characters if anyone else 1)
    if spec.next and spec.next not in scope.phases:
        likely = names.likely(spec.next, sorted(scope.phases))
        checker.fault(f"{path}.next", f"There is no phase “{shortened(spec.next, 40)}”. {likely}")
    made.uses.add(all_of(*(each.uses for each in made.says), *(each.uses for each in made.reveals)))
    return made
