"""The values on each sheet and on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from crosscut.engine.text import shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew.language.meaning import BLANKS, IN_WORDS, Expr, Held, Kind, Name, Scope
from crosscut.games.homebrew.language.names import likely
from crosscut.games.homebrew.loading.checker import Checker, titled
from crosscut.games.homebrew.pack import LARGEST, LONGEST_HELD, LONGEST_TEXT, MOST_TAGS, Given, Value

_MOST_NESTED = 4
_AT_THE_TABLE = "The table chooses one option, in the open. For several, or for a secret, use deal."


@dataclass(slots=True)
class Slot:
    key: str
    label: str
    kind: Kind
    spec: Value
    low: int = -LARGEST
    high: int = LARGEST
    start: Held = 0
    # In place of `start`, a number that is rolled or worked out then.
    rolled: Expr | None = None
    equals: Expr | None = None
    # What a player chooses among, and what is dealt from.
    options: tuple[int | str, ...] = ()
    dealt: tuple[str, ...] = ()
    name: Name = field(default_factory=lambda: Name("number"))

    @property
    def secret(self) -> bool:
        return self.spec.seen_by != "all"

    @property
    def written(self) -> bool:
        """Whether it is a line that its player writes. One that is off the board is the rules' own."""
        return self.kind == "text" and not (self.options or self.dealt or self.spec.equals or self.spec.show == "no")

    @property
    def bulk(self) -> int:
        """The steps that storing it counts for. Ten characters are one."""
        return {"text": LONGEST_HELD, "tags": MOST_TAGS * LONGEST_TEXT}.get(self.kind, 50) // 10

    def fitted(self, value: Held | None) -> Held:
        """Held to its limits, or back at its start if it is of another kind."""
        if self.kind == "number" and isinstance(value, int):
            return self.low if value < self.low else self.high if value > self.high else +value
        if value is None or self.kind == "number" or type(value) is not type(BLANKS[self.kind]):
            return self.start
        if isinstance(value, tuple):
            return tuple([str(tag)[:LONGEST_TEXT] for tag in value[:MOST_TAGS]])
        return value[:LONGEST_HELD] if isinstance(value, str) else value


def as_tags(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.split(","))))


def listed_in(checker: Checker, name: str) -> tuple[str, ...]:
    lists = checker.pack.lists
    if name not in lists:
        raise Invalid(f"There is no list “{shortened(name, 40)}” under lists. {likely(name, lists)}")
    if not lists[name]:
        raise Invalid(f"The list {name} is empty. Give it some entries.")
    return lists[name]


def on_offer(checker: Checker, name: str) -> tuple[str, ...]:
    values = (*checker.pack.sheet.values(), *checker.pack.shared.values())
    if any(each.deal == name and each.seen_by != "all" for each in values):
        raise Invalid(f"The list {name} is dealt in secret, so no choice may show it. Write the options out.")
    return listed_in(checker, name)


def options_of(options: Sequence[int | str]) -> tuple[Kind, tuple[int | str, ...]]:
    if not options:
        raise Invalid("There is nothing to choose from. Give some options.")
    if len({type(option) for option in options}) > 1:
        raise Invalid("The options must be all numbers, or all text in quotes.")
    if "" in options:
        raise Invalid("An option cannot be empty.")
    return "number" if isinstance(options[0], int) else "text", tuple(dict.fromkeys(options))


def _kind(spec: Value, options: tuple[int | str, ...]) -> Kind:
    if spec.kind:
        return spec.kind
    if spec.count or isinstance(spec.start, tuple):
        return "tags"
    if spec.deal or (options and isinstance(options[0], str)):
        return "text"
    return "flag" if isinstance(spec.start, bool) else "number"


def _misfit(spec: Value, kind: Kind, options: tuple[int | str, ...], *, shared: bool) -> tuple[str, str] | None:
    """A key that does not go with the rest, and why."""
    texts = bool(spec.deal or (options and isinstance(options[0], str)))
    checks = (
        ("min", spec.min is not None and spec.max is not None and spec.min > spec.max, "It is above max. Swap them."),
        ("min", kind != "number" and spec.min is not None, "Only a number has a min. Remove it."),
        ("max", kind != "number" and spec.max is not None, "Only a number has a max. Remove it."),
        ("show", kind != "number" and spec.show not in (None, "no"), "Only a number is shown so. Remove it."),
        ("show", spec.show in ("track", "clock") and not 0 < (spec.max or 0) <= 40, "That needs a max, from 1 to 40."),
        ("deal", bool(spec.deal and options), "A value is dealt or chosen, not both. Remove one."),
        ("kind", texts and kind not in ("text", "tags"), "What is chosen or dealt here is text. Remove it."),
        ("kind", bool(options) and not texts and kind != "number", "Its options are numbers. Remove it."),
        ("count", bool(spec.count) and not (texts and kind == "tags"), "It says how many tags to choose or deal."),
        ("count", bool(options) and spec.count > len(options), "There are not so many options. Lower it."),
        ("choose", shared and bool(options) and (kind == "tags" or spec.seen_by != "all"), _AT_THE_TABLE),
        ("choose", bool(options) and spec.seen_by in ("gm", "nobody"), "Its player sees what they choose. Use deal."),
        ("from_top", spec.from_top and not spec.deal, "It goes with deal. Name a list to deal from."),
        ("seen_by", shared and "owner" in spec.seen_by, "A shared value has no owner. Use all, gm or nobody."),
        ("equals", bool(spec.equals and (texts or options or spec.start is not None)), "It cannot also have a start."),
    )
    return next(((key, why) for key, wrong, why in checks if wrong), None)


def as_start(slot: Slot, given: Given) -> Held:
    if slot.spec.equals or slot.kind == "character":
        raise Invalid(f"{slot.key} cannot be given a start.")
    if type(given) is not type(BLANKS[slot.kind]):
        raise Invalid(f"{slot.key} is {IN_WORDS[slot.kind]}, and must start as that.")
    if slot.fitted(given) != given:
        if slot.kind != "number":
            raise Invalid(f"Text may have at most {LONGEST_HELD:,} characters, and a tag {LONGEST_TEXT}. Shorten it.")
        raise Invalid(f"{given} is outside its limits. Change it, or the min or max.")
    return given


def _slot(checker: Checker, path: str, key: str, spec: Value) -> Slot:
    options: tuple[int | str, ...] = ()
    dealt: tuple[str, ...] = ()
    with checker.at(f"{path}.choose"):
        if spec.choose is not None:
            options = options_of(on_offer(checker, spec.choose) if isinstance(spec.choose, str) else spec.choose)[1]
    with checker.at(f"{path}.deal"):
        dealt = listed_in(checker, spec.deal) if spec.deal else ()
        if any(len(entry) > (most := LONGEST_TEXT if spec.count else LONGEST_HELD) for entry in dealt):
            raise Invalid(f"An entry that is dealt here may have at most {most:,} characters. Shorten it.")
    kind = _kind(spec, options)
    slot = Slot(key, titled(key, spec.name), kind, spec, start=BLANKS[kind], options=options, dealt=dealt)
    if misfit := _misfit(spec, kind, options, shared=path.startswith("shared")):
        checker.fault(f"{path}.{misfit[0]}", misfit[1])
        return slot
    slot.low, slot.high = -LARGEST if spec.min is None else spec.min, LARGEST if spec.max is None else spec.max
    slot.start = slot.fitted(options[0] if options and kind != "tags" else slot.start)
    with checker.at(f"{path}.start"):
        if spec.start is not None and not (kind == "number" and isinstance(spec.start, str)):
            slot.start = as_start(slot, spec.start)
    texts = frozenset(map(str, (*options, *dealt))) if kind == "text" and (options or dealt) else None
    slot.name = Name(kind, slot.low, slot.high, texts, spec.seen_by, label=slot.label)
    return slot


def slots(checker: Checker, where: str, specs: dict[str, Value]) -> dict[str, Slot]:
    for key in specs:
        checker.key(where, key)
        if where == "sheet" and key == "points" and checker.pack.points:
            checker.fault("sheet.points", "The file has points to share out already. Call it something else.")
        if where == "sheet" and key in ("name", "playbook"):
            checker.fault(f"sheet.{key}", f"Every character has a {key} already. Remove it, or call it something else.")
    return {key: _slot(checker, f"{where}.{key}", key, spec) for key, spec in specs.items()}


def work_out(checker: Checker, scope: Scope, sheet: dict[str, Slot], shared: dict[str, Slot]) -> None:
    """Compiles each `equals`, and each start that is an expression."""
    open_: list[Slot] = []

    def equals(slot: Slot, *, me: bool) -> Expr:
        if slot.equals is None:
            if any(each is slot for each in open_):
                raise Invalid(f"{slot.key} is worked out from itself.")
            if len(open_) > _MOST_NESTED:
                raise Invalid(f"Move {slot.key} above the values that are worked out from it.")
            open_.append(slot)
            try:
                expr = checker.expr(slot.spec.equals, replace(scope, me=me))
            finally:
                open_.pop()
            if not slot.spec.kind and expr.kind != "team" and (slot.low, slot.high) == (-LARGEST, LARGEST):
                slot.kind = slot.name.kind = expr.kind
                slot.start = BLANKS[expr.kind]
            if expr.kind != slot.kind and (expr.kind, slot.kind) != ("flag", "number"):
                raise Invalid(f"{slot.key} is {IN_WORDS[slot.kind]}, and this works out as {IN_WORDS[expr.kind]}.")
            run = expr.run
            slot.equals = replace(expr, run=lambda env: slot.fitted(run(env)))
        return slot.equals

    every = [("shared", slot) for slot in shared.values()] + [("sheet", slot) for slot in sheet.values()]
    for where, slot in every:
        slot.name.equals = partial(equals, slot, me=where == "sheet") if slot.spec.equals else None
    for where, slot in every:
        with checker.at(f"{where}.{slot.key}.equals"):
            if slot.name.equals:
                slot.name.equals()
    checker.stop_at_faults()
    for where, slot in every:
        if slot.kind == "number" and isinstance(slot.spec.start, str):
            slot.rolled = rolled_start(checker, f"{where}.{slot.key}.start", slot.spec.start, scope, where == "sheet")


def rolled_start(checker: Checker, path: str, text: str, scope: Scope, me: bool) -> Expr | None:
    with checker.at(path):
        try:
            return checker.expr(text, replace(scope, me=me, dice=True), "number")
        except Invalid as mistake:
            fix = ' If it is a line of text, give it kind = "text".' if text[:1].isalpha() and " " in text else ""
            raise Invalid(f"{mistake}{fix}") from None
    return None
