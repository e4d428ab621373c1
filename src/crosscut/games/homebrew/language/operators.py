"""Arithmetic, comparisons and logic."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from crosscut.dice.terms import COMPARISONS, Chain, Compared, Negated, Pool, Term
from crosscut.engine.text import shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew.language import handfuls
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import IN_WORDS, Env, Expr, Run, constant, flag, held_to, spoken
from crosscut.games.homebrew.language.reader import Reader, of_kind
from crosscut.games.homebrew.pack import LARGEST, MOST_TAGS

_HUGE = LARGEST**2
_JOINS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: held_to(a * b, _HUGE),
    "/": lambda a, b: a // b if b else 0,
    "÷": lambda a, b: Fraction(a, b) if b else 0,
}


def number(reader: Reader, digits: str) -> Expr:
    if int(digits) > LARGEST:
        raise Invalid(f"That number is too large: the limit is {LARGEST:,}.")
    return constant(int(digits))


def _span(low: int, high: int, sign: str, right: Expr) -> tuple[int, int]:
    if sign in "/÷" and right.low <= 0 <= right.high:
        return -max(-low, high), max(-low, high)
    corners = [_JOINS[sign](a, b) for a in (low, high) for b in (right.low, right.high)]
    return math.floor(min(corners)), math.ceil(max(corners))


def _chain(signs: list[str], terms: list[Term]) -> Term:
    if len(signs) == 1 and signs[0] != "/":
        return Chain(terms[0], ((signs[0], terms[1]),))
    rest = zip(signs, terms[1:], strict=True)
    return Chain(terms[0], tuple([("*", 0) if step == ("/", 0) else step for step in rest]))


def arithmetic(reader: Reader, *parts: Any) -> Expr:
    exprs, signs = [reader.number(node) for node in parts[::2]], list(parts[1::2])
    for sign, node, right in zip(signs, parts[2::2], exprs[1:], strict=True):
        if sign == "/" and right.term:
            raise Invalid("It divides by dice. Give them a name of their own under dice, and divide by that.")
        if sign == "/" and node.kind == "number" and right.high == 0:
            raise Invalid("That divides by zero.")
    if any(expr.term for expr in exprs):
        return handfuls.joined(exprs, lambda terms: _chain(signs, terms))
    signs = ["÷" if sign == "/" and reader.exact else sign for sign in signs]
    reader.uses.steps += 20 * len(signs) * reader.exact
    low, high, first = exprs[0].low, exprs[0].high, exprs[0].run
    for sign, right in zip(signs, exprs[1:], strict=True):
        low, high = _span(low, high, sign, right)
    rest = [(_JOINS[sign], right.run) for sign, right in zip(signs, exprs[1:], strict=True)]

    def run(env: Env) -> Any:
        value = first(env)
        for join, each in rest:
            value = join(value, each(env))
        return value

    return Expr("number", run, low, high)


def signed(reader: Reader, sign: str, node: Node) -> Expr:
    expr = reader.number(node)
    if sign == "+":
        return expr
    if expr.term:
        return handfuls.joined([expr], lambda terms: Negated(terms[0]))
    run = expr.run
    return Expr("number", lambda env: -run(env), -expr.high, -expr.low)


def _could_match(reader: Reader, left: Expr, right: Expr) -> bool:
    if left.options is None or right.options is None or left.options & right.options:
        return True
    few, many = sorted((left.options, right.options), key=len)
    if "" in few or not few:
        return True
    options = shortened(", ".join(f"'{each}'" for each in sorted(many)[:8]), 120)
    reader.doubts.append(f"'{shortened(min(few), 40)}' is none of its options, which are {options}.")
    return False


def _compared(reader: Reader, left: Expr, sign: str, right: Expr, plain: bool) -> Expr:
    """`plain` says that the right side is a number as written."""
    holds, a, b = COMPARISONS[sign], left.run, right.run
    if left.kind in ("number", "flag") and right.kind in ("number", "flag"):
        gaps = {left.low - right.high, left.high - right.low}
        found = [holds(gap, 0) for gap in gaps | ({0} if min(gaps) <= 0 <= max(gaps) else set())]
        number = right.low
        run: Run = (lambda env: holds(a(env), number)) if plain else lambda env: holds(a(env), b(env))
        return flag(run, sure=all(found), possible=any(found))
    if left.kind != right.kind:
        fix = " Write 'rope' in me.gear." if {left.kind, right.kind} == {"text", "tags"} else ""
        raise Invalid(f"It compares {IN_WORDS[left.kind]} with {IN_WORDS[right.kind]}.{fix}")
    if sign not in ("=", "!="):
        raise Invalid(f"Only numbers are larger or smaller, and this is {IN_WORDS[left.kind]}. Use == or !=.")
    possible = left.kind != "text" or _could_match(reader, left, right) or sign == "!="
    return flag(lambda env: holds(a(env), b(env)), possible=possible)


def comparison(reader: Reader, *parts: Any) -> Expr:
    steps = reader.uses.steps
    exprs, signs = [reader.whole(node) for node in parts[::2]], [sign.replace("==", "=") for sign in parts[1::2]]
    if any(expr.term for expr in exprs):
        pool = exprs[0].example
        if parts[0].kind == "dice" and isinstance(pool, Pool) and len(pool.kept(pool.size)) > 1 and not pool.success:
            raise Invalid("That could count dice, or compare their total. Write 5d10cs>=8 or (5d10)>=8.")
        if len(signs) > 1:
            raise Invalid("Dice can be compared only once. Give them a name of their own under dice, and use that.")
        numbers = [of_kind(expr, "number") for expr in exprs]
        return handfuls.joined(numbers, lambda terms: Compared(terms[0], signs[0], terms[1]))
    if len(signs) > 1:
        # What stands between two signs is worked out twice.
        reader.uses.steps += reader.uses.steps - steps
    plain = [node.kind == "number" for node in parts[2::2]]
    return all_hold([_compared(reader, *each) for each in zip(exprs, signs, exprs[1:], plain, strict=False)])


def _until(enough: bool, runs: list[Run]) -> Run:
    """`any` or `all`, without the cost of a generator."""

    def run(env: Env) -> bool:
        for each in runs:
            if bool(each(env)) is enough:
                return enough
        return not enough

    return run


def all_hold(exprs: list[Expr]) -> Expr:
    if len(exprs) == 1:
        return exprs[0]
    runs = [expr.run for expr in exprs]
    sure, possible = all(expr.low for expr in exprs), all(expr.high for expr in exprs)
    return flag(_until(False, runs), sure=sure, possible=possible)


def both(reader: Reader, *nodes: Node) -> Expr:
    return all_hold([reader.plain(node, "flag") for node in nodes])


def either(reader: Reader, *nodes: Node) -> Expr:
    exprs = [reader.plain(node, "flag") for node in nodes]
    runs = [expr.run for expr in exprs]
    sure, possible = any(expr.low for expr in exprs), any(expr.high for expr in exprs)
    return flag(_until(True, runs), sure=sure, possible=possible)


def _not(expr: Expr) -> Expr:
    run = expr.run
    return flag(lambda env: not run(env), sure=not expr.high, possible=not expr.low)


def opposite(reader: Reader, node: Node) -> Expr:
    return _not(reader.plain(node, "flag"))


def _as_names(expr: Expr) -> Expr:
    """Characters that stand against text are their names."""
    run, kind = expr.run, expr.kind
    return Expr("text", lambda env: spoken(run(env), kind, env.name_of)) if kind in ("team", "character") else expr


def choice(reader: Reader, first: Node, condition: Node, second: Node) -> Expr:
    one, test, other = reader.any(first), reader.plain(condition, "flag").run, reader.any(second)
    if one.term or other.term:
        return handfuls.either(test, one, other)
    if "text" in (one.kind, other.kind):
        one, other = _as_names(one), _as_names(other)
    kind = "number" if {one.kind, other.kind} == {"number", "flag"} else one.kind
    a, b = of_kind(one, kind).run, of_kind(other, kind).run
    options = None if one.options is None or other.options is None else one.options | other.options
    low, high = min(one.low, other.low), max(one.high, other.high)
    return Expr(kind, lambda env: a(env) if test(env) else b(env), low, high, options)


def _gathered(exprs: list[Expr]) -> Run:
    runs = [expr.run for expr in exprs]
    return lambda env: tuple([run(env) for run in runs])


def listing(reader: Reader, *nodes: Node) -> Expr:
    exprs = [reader.plain(node) for node in nodes]
    if exprs and all(expr.kind == "character" for expr in exprs):
        return Expr("team", _gathered(exprs))
    known = [of_kind(expr, "text").options for expr in exprs]
    options = None if None in known else frozenset(text for each in known for text in each or ())
    return Expr("tags", _gathered(exprs), options=options)


def among(reader: Reader, left: Node, right: Node) -> Expr:
    item, possible = reader.plain(left), True
    if item.kind == "number" and right.kind == "list":
        many = _gathered([reader.plain(node, "number") for node in right.parts])
    elif item.kind in ("text", "character"):
        whole = reader.plain(right, "tags" if item.kind == "text" else "team")
        many, possible = whole.run, _could_match(reader, item, whole)
    else:
        raise Invalid(f"Before in goes text, a character or a number, and this is {IN_WORDS[item.kind]}.")
    reader.uses.steps += MOST_TAGS // 10
    run = item.run
    return flag(lambda env: run(env) in many(env), possible=possible)


def outside(reader: Reader, left: Node, right: Node) -> Expr:
    return _not(among(reader, left, right))
