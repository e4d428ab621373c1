"""A designer's own question: some rolls, outcomes that they name, and variables to try across."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from crosscut import limits
from crosscut.dice import notation, spelling, wording
from crosscut.dice.chances import EXPLODING, term_odds
from crosscut.dice.counting import DEPTH
from crosscut.dice.effort import Budget
from crosscut.dice.hands import Hands, Reads, hands_within
from crosscut.dice.outcomes import Odds
from crosscut.dice.terms import Compared, Term, pools
from crosscut.engine.text import listed, printable, shortened
from crosscut.errors import Invalid
from crosscut.lab.conditions import WORDS, Condition, Known
from crosscut.lab.grid import MOST_CASES, Case, Grid
from crosscut.lab.settings import values_in

MOST_ROLLS = 8
MOST_OUTCOMES = 12
MOST_VARIABLES = 8
# What an outcome calls the only roll, or each roll in turn.
ROLL = "roll"
OTHERWISE = "anything else"

_NAME = r"[^\W0-9]\w{0,29}"
_NAMED = re.compile(rf"({_NAME}) *: *(.*)")
_NOTATION_WORDS = ("k", "kh", "kl", "dh", "dl", "cs", "ro", "rr", "adv", "dis", "keep", "drop", "with", "plus", "minus")
# A word where a value should stand.
_UNKNOWN = re.compile(rf"[-+*/(=<>] ?(?!(?:df?|{'|'.join((*WORDS, 'round'))})\b)([^\W0-9]{{1,30}})\b", re.IGNORECASE)


class _Roll(NamedTuple):
    # Empty unless it was given one.
    name: str
    dice: str


class _Outcome(NamedTuple):
    name: str
    when: Condition | None
    typed: str


def _lines(typed: Sequence[str], most: int, what: str) -> list[str]:
    lines = [" ".join(line.split()) for each in typed for line in each.splitlines() if line.strip()]
    if len(lines) > most:
        raise Invalid(f"A question may have at most {most} {what}.")
    if any(len(line) > limits.EXPRESSION for line in lines):
        raise Invalid(f"A line may have at most {limits.EXPRESSION} characters.")
    return lines


def _check_distinct(names: Sequence[str]) -> None:
    for at, name in enumerate(names):
        if name in names[:at]:
            raise Invalid(f"“{shortened(printable(name), 40)}” is given twice.")


def _roll(line: str) -> _Roll:
    """In "d20: stealth" the colon starts a label, as it does in the roller."""
    found = _NAMED.fullmatch(line)
    if found is None or spelling.reads_as_dice(found[1].lower()):
        return _Roll("", line)
    if found[1].lower() in WORDS:
        raise Invalid(f"“{found[1]}” has a meaning of its own. Give the roll another name.")
    return _Roll(found[1].lower(), found[2])


def _variable(line: str) -> tuple[str, list[int]]:
    found = re.fullmatch(rf"({_NAME}) *(?:[=:]| from) *(.+)", line.lower())
    if found is None:
        raise Invalid(f"Cannot read “{shortened(printable(line), 40)}”. Write a variable as stat=-1..3 or stat=0,2,4.")
    name, values = found[1], values_in(found[2], spaces=True)
    if name in (ROLL, *WORDS, *_NOTATION_WORDS) or spelling.reads_as_dice(name):
        raise Invalid(f"“{name}” has a meaning of its own. Give the variable another name.")
    if not values or not all(re.fullmatch(r"[-+]?[0-9]{1,9}", value) for value in values):
        raise Invalid(f"Give {name} whole numbers, as in {name}=1..5 or {name}=0,2,4.")
    return name, list(dict.fromkeys(map(int, values)))


def _outcomes(lines: Sequence[str], rolls: Sequence[str], variables: Sequence[str]) -> list[_Outcome]:
    made: list[_Outcome] = []
    for line in lines:
        name, colon, when = (part.strip() for part in printable(line).partition(":"))
        if not colon and re.search(r"[<>=≤≥≠]", line):
            when = name
        when = "" if when.lower() in ("else", "otherwise") else when
        if not name:
            raise Invalid("Name each outcome, as in hit: roll >= 10.")
        if made and made[-1].when is None:
            rest = shortened(made[-1].name, 40)
            raise Invalid(f"“{rest}” takes all that is left, so put it last, or write “{rest}: roll >= 7”.")
        made.append(_Outcome(shortened(name, limits.NAME), Condition(when, rolls, variables) if when else None, when))
    if made and made[-1].when:
        made.append(_Outcome(OTHERWISE, None, ""))
    _check_distinct([each.name for each in made])
    return made


def _mention(name: str) -> re.Pattern[str]:
    """A variable in a roll, which may stand straight before its dice, as in nd6."""
    return re.compile(rf"(?<!\w){re.escape(name)}(?=d(?:[0-9%{{(]|f\b)|\b)", re.IGNORECASE)


def _term(roll: _Roll, values: Mapping[str, int]) -> Term:
    dice = roll.dice
    for name, value in values.items():
        dice = _mention(name).sub(f"({value})" if value < 0 else str(value), dice)
    try:
        return notation.read(re.sub(r"((?:cs|r[ro]) ?[<>=]* ?)\((-[0-9]+)\)", r"\1\2", dice)).term
    except Invalid as problem:
        unknown = _UNKNOWN.search(dice)
        if unknown and re.search(r"d ?[0-9%f{(]", dice, re.IGNORECASE):
            raise Invalid(f"“{unknown[1]}” has no value. Make it a variable, as in {unknown[1]}=1..5.") from None
        used = [f"{name}={value}" for name, value in values.items() if _mention(name).search(roll.dice)]
        raise Invalid(f"With {listed(used)}: {problem}" if used else str(problem)) from None


class _Work:
    """One budget for the whole question. A roll that no variable changes is worked out once."""

    def __init__(self, outcomes: Sequence[_Outcome]) -> None:
        self.outcomes, self.budget = outcomes, Budget()
        self.conditions = [each.when for each in outcomes if each.when]
        self._hands: dict[tuple[Term, Reads], Hands] = {}

    def totals(self, term: Term) -> Odds:
        found = term_odds(term, self.budget)
        self.budget.spend(10 * len(found.outcomes), max(chance.denominator for chance in found.outcomes.values()))
        return found

    def _hands_of(self, name: str, term: Term, variables: Known) -> Hands:
        reads = Reads(total=False)
        for condition in self.conditions:
            reads = condition.reading(name, reads, variables)
        if (term, reads) not in self._hands:
            self._hands[term, reads] = hands_within(term, reads, self.budget)
        return self._hands[term, reads]

    def named(self, terms: Mapping[str, Term], values: Mapping[str, int]) -> Odds:
        known: dict[str, tuple[int, tuple[int, ...]]] = {name: (value, ()) for name, value in values.items()}
        hands = [self._hands_of(name, term, known) for name, term in terms.items()]
        rolls, dice = prod(sum(each.values()) for each in hands), max(len(f) for each in hands for _, f in each)
        each_hand = 2 + sum(each.steps / 3 + each.counts * (2 + dice / 4) for each in self.conditions)
        self.budget.spend(prod(map(len, hands)) * each_hand, rolls)
        ways = dict.fromkeys((outcome.name for outcome in self.outcomes), 0)
        for together in product(*(each.items() for each in hands)):
            known.update(zip(terms, (hand for hand, _ in together), strict=True))
            first = next(each for each in self.outcomes if each.when is None or each.when.holds(known))
            ways[first.name] += prod(n for _, n in together)
        depth = DEPTH if any(pool.open_ended for term in terms.values() for pool in pools(term)) else None
        asked = "; ".join(f"{name}: " * (name != ROLL) + wording.notation(term) for name, term in terms.items())
        words = (f"{name}: " * (name != ROLL) + wording.in_words(term) for name, term in terms.items())
        reading = " ".join(words) + EXPLODING * bool(depth)
        return Odds(asked, reading, {name: Fraction(n, rolls) for name, n in ways.items()}, depth=depth)


def _yes_or_no(odds: Odds) -> Odds:
    chance = odds.outcomes.get(1, Fraction())
    return replace(odds, outcomes={"yes": chance, "no": 1 - chance}, mean=None)


def _without_empty_rest(cases: list[Case]) -> list[Case]:
    if any(case.odds.outcomes.get(OTHERWISE) for case in cases):
        return cases
    kept = [{name: chance for name, chance in case.odds.outcomes.items() if name != OTHERWISE} for case in cases]
    return [Case(case.at, replace(case.odds, outcomes=each)) for case, each in zip(cases, kept, strict=True)]


def _reading(cases: Sequence[Case]) -> str:
    """Of each roll, at the variables' last values."""
    if len({case.odds.reading for case in cases}) == 1:
        return cases[0].odds.reading
    at = listed(f"{key}={value}" for key, value in cases[-1].at.items() if key != ROLL)
    readings = {case.at.get(ROLL): case.odds.reading.removesuffix(EXPLODING) for case in cases}
    words = " ".join(f"{name}: {reading}" if name else reading for name, reading in readings.items())
    return f"With {at}: " * bool(at) + words + EXPLODING * any(case.odds.depth for case in cases)


def _parts(dice: Sequence[_Roll], used: set[str]) -> tuple[list[_Roll], list[_Roll]]:
    """The rolls that outcomes name, and the others, each of which takes its turn as `roll`."""
    fixed, turns = [each for each in dice if each.name in used], [each for each in dice if each.name not in used]
    names = [each.name for each in fixed]
    if fixed and turns and (ROLL not in used or ROLL in names):
        unread = shortened(printable(turns[0].name or turns[0].dice), 40)
        raise Invalid(f"No outcome reads “{unread}”. Name it and use it, or take it out.")
    if ROLL in used and not turns and ROLL not in names:
        raise Invalid(f"Every roll here has a name, so use {listed(names, 'or')} in place of “roll”.")
    return fixed, turns


def answer(rolls: Sequence[str], outcomes: Sequence[str] = (), variables: Sequence[str] = ()) -> Grid:
    """Outcomes that speak of `roll` judge each roll in turn. Those that use the rolls' names set them together."""
    dice = [_roll(line) for line in _lines(rolls, MOST_ROLLS, "rolls")] or [_Roll("", "")]
    ranges = [_variable(line) for line in _lines(variables, MOST_VARIABLES, "variables")]
    _check_distinct([*(each.name or each.dice for each in dice), *(name for name, _ in ranges)])
    values, names = dict(ranges), [each.name for each in dice if each.name]
    work = _Work(_outcomes(_lines(outcomes, MOST_OUTCOMES, "outcomes"), [*dict.fromkeys([ROLL, *names])], [*values]))
    used = {name for condition in work.conditions for name in condition.names}
    for name in values:
        if name not in used and not any(_mention(name).search(each.dice) for each in dice):
            raise Invalid(f"Nothing uses {name}. Put it in a roll, as in 2d6+{name} or ({name})d6, or in an outcome.")
    fixed, turns = _parts(dice, used)
    axes = [ROLL] * (len(turns) > 1) + [name for name, each in values.items() if len(each) > 1]
    if len(axes) > 2:
        raise Invalid("Vary at most two things at once. Several rolls to compare count as one.")
    if max(1, len(turns)) * prod(map(len, values.values())) > MOST_CASES:
        raise Invalid(f"That is more than {MOST_CASES} cases. Try fewer values.")
    cases, tests = [], []
    for turn, each in product(list[_Roll | None](turns) or [None], product(*values.values())):
        now = dict(zip(values, each, strict=True))
        work.budget.spend(sum(300 + 20 * len(roll.dice) for roll in dice))
        terms = {roll.name: _term(roll, now) for roll in fixed} | ({ROLL: _term(turn, now)} if turn else {})
        tests.append(isinstance(terms.get(ROLL), Compared))
        try:
            odds = work.named(terms, now) if work.outcomes else work.totals(terms[ROLL])
        except ZeroDivisionError:
            raise Invalid("An outcome divides by zero.") from None
        at = {ROLL: turn and printable(turn.name or turn.dice), **now}
        cases.append(Case({key: at[key] for key in axes}, odds))
    if work.outcomes:
        cases = _without_empty_rest(cases)
    elif axes and all(tests):
        cases = [Case(case.at, _yes_or_no(case.odds)) for case in cases]
    return Grid(tuple(axes), cases, _reading(cases))
