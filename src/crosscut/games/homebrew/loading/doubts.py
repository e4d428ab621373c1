"""What can never happen in a game that plays all the same."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from crosscut.games.homebrew.language.meaning import Env, Expr, Held
from crosscut.games.homebrew.loading.actions import Outcome
from crosscut.games.homebrew.loading.effects import Effects
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.loading.values import Slot

# For trying one condition on everything that its values could be.
_MOST_STEPS = 3000
# A move whose outcomes name more is a table of results, and too long to compare them all.
_MOST_NUMBERS = 12


def _effects(rules: Rules) -> Iterator[Effects]:
    actions = [rule.action for rule in rules.moves.values()] + [phase.action for phase in rules.phases.values()]
    for outcome in (outcome for action in actions if action for outcome in action.outcomes):
        yield outcome.effects
        yield from (option.effects for option in outcome.options)


def _changing(rules: Rules) -> set[int]:
    """The ids of the values that may be anything but their start."""
    written = {id(slot) for each in _effects(rules) for write in each.writes for slot in write.target.slots}
    keys = [key for starts in (*rules.playbooks.values(), *rules.characters) for key in starts]
    keys += rules.pack.points.among if rules.pack.points else ()
    written |= {id(rules.values.sheet[key]) for key in keys}
    return written | {id(slot) for slots in rules.values for slot in slots.values() if slot.rolled or slot.options}


def _could_be(slot: Slot, changing: set[int]) -> Sequence[Held] | None:
    if slot.equals:
        return [0]
    if slot.kind not in ("number", "flag"):
        return None
    if id(slot) not in changing:
        return [slot.start]
    return range(slot.low, slot.high + 1) if slot.kind == "number" else (False, True)


def _never(when: Expr, rules: Rules, changing: set[int]) -> bool:
    if not when.high:
        return True
    reads = list(dict.fromkeys((read.whose == "me", read.key) for read in when.uses.reads))
    if when.uses.locals or any(read.whose not in ("me", "shared") for read in when.uses.reads):
        return False
    ranges = [_could_be((rules.values.sheet if mine else rules.values.shared)[key], changing) for mine, key in reads]
    known = [each for each in ranges if each is not None]
    if not reads or len(known) < len(ranges) or prod(map(len, known)) * when.uses.steps > _MOST_STEPS:
        return False
    for values in product(*known):
        sides: tuple[dict[str, Held], dict[str, Held]] = {}, {}
        for (mine, key), value in zip(reads, values, strict=True):
            sides[mine][key] = value
        if when.run(Env(sides[False], {"me": sides[True]}, ["me"]).of("me")):
            return False
    return True


def _total_tested(when: Expr, written: object) -> str | None:
    """The roll whose total alone a condition compares with plain numbers."""
    uses = when.uses
    plain = re.fullmatch(r"[\w\s<>=!()]+", str(written)) and all(look.part == "total" for look in uses.looks)
    return next(iter(uses.locals)) if plain and len(uses.locals) == 1 and not uses.reads else None


def _about_outcomes(rule: Rule) -> Iterator[str]:
    # For each roll, the outcomes so far that test only its total.
    above: dict[str, list[Outcome]] = {}
    numbers = {int(n) for each in rule.spec.outcomes for n in re.findall(r"\b[0-9]{1,9}\b", str(each.when))}
    for at, (outcome, spec) in enumerate(zip(rule.action.outcomes, rule.spec.outcomes, strict=False), 1):
        path = f"moves.{rule.key}.outcomes[{at}].when"
        if not outcome.when.high:
            yield f"{path}: this never holds, so {outcome.name} never happens. Say when it does."
        roll = _total_tested(outcome.when, spec.when)
        name = rule.action.locals.get(roll or "")
        if roll and name and name.kind == "roll" and not name.each and len(numbers) <= _MOST_NUMBERS:
            totals = [Env({}, {}, (), locals={roll: number + by}) for number in numbers for by in (-1, 0, 1)]
            earlier = above.setdefault(roll, [])
            takers = [next((e for e in earlier if e.when.run(env)), None) for env in totals if outcome.when.run(env)]
            if takers and all(takers) and takers[0]:
                yield f"{path}: {takers[0].name} is above it, and takes these rolls first. Move {outcome.name} up."
            earlier.append(outcome)


def _about_move(rule: Rule, rules: Rules, changing: set[int]) -> Iterator[str]:
    path = f"moves.{rule.key}"
    if any(when and _never(when, rules, changing) for when in (rule.when, rule.unseen)):
        yield f"{path}.when: this never holds, so the move can never be made. Check its values’ limits and starts."
    elif rule.spec.by == "gm" and rules.pack.gm == "none":
        yield f'{path}.by: the game has no GM, so the move can never be made. Add gm = "fixed" at the top.'
    elif not rule.spec.follows:
        open_ = (phase for phase in rules.phases.values() if phase.when.high)
        if not any(rule in phase.moves or rule in phase.gm_moves for phase in open_):
            yield f"{path}: it is in no phase, so it can never be made. Add it to a phase’s moves."


def about(rules: Rules, characters: int) -> Iterator[str]:
    changing, pack = _changing(rules), rules.pack
    for rule in rules.moves.values():
        yield from _about_move(rule, rules, changing)
        yield from _about_outcomes(rule)
    for number, ending in enumerate(rules.endings, 1):
        if _never(ending.when, rules, changing):
            yield f"endings[{number}].when: this never holds, so the game cannot end so. Check its values’ limits."
    for name, count in dealt(rules, characters).items():
        if count > (entries := len(pack.lists[name])):
            yield f"lists.{name}: a full table is dealt {count} entries, and there are {entries}. Add more."


def dealt(rules: Rules, characters: int) -> Counter[str]:
    """How many entries of each list are dealt at the start."""
    counts: Counter[str] | None = rules.kept.get(("dealt", characters))
    if counts is None:
        counts = Counter()
        for slots, times in zip(rules.values, (characters, 1), strict=True):
            for slot in slots.values():
                if slot.dealt:
                    counts[slot.spec.deal] += times * (slot.spec.count or 1)
        rules.kept["dealt", characters] = counts
    return counts
