"""Dice in an expression. They become a term of the dice notation, once every name is known."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from crosscut.dice import spelling
from crosscut.dice.terms import Call, Chain, Term
from crosscut.errors import Invalid
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import Env, Expr, Run, constant
from crosscut.games.homebrew.language.reader import Reader, of_kind

# Where they are worked out.
MOST_DICE = 100
MOST_SIDES = 1000


def _thrown_only(env: Env) -> Any:
    raise RuntimeError("dice are thrown, not run")


def as_term(expr: Expr) -> Callable[[Env], Term]:
    run = expr.run

    def term(env: Env) -> Term:
        value = run(env)
        if type(value) is int:
            return value
        # Only inside floor and ceil, which divide exactly.
        return Chain(value.numerator, (("/", value.denominator),)) if type(value) is Fraction else int(value)

    return expr.term or term


def joined(parts: Sequence[Expr], make: Callable[[list[Term]], Term]) -> Expr:
    terms = [as_term(part) for part in parts]
    example = make([part.example for part in parts])
    if len(terms) == 2:
        first, second = terms
        return Expr("number", _thrown_only, term=lambda env: make([first(env), second(env)]), example=example)
    return Expr("number", _thrown_only, term=lambda env: make([term(env) for term in terms]), example=example)


def either(test: Run, one: Expr, other: Expr) -> Expr:
    first, second = as_term(of_kind(one, "number")), as_term(of_kind(other, "number"))
    example = Call("max", (one.example, other.example))
    return Expr("number", _thrown_only, term=lambda env: first(env) if test(env) else second(env), example=example)


def _count(reader: Reader, node: Node | None) -> Expr:
    if not reader.scope.dice:
        raise Invalid('Dice cannot go here. Name a roll, as dice.harm = "d6", and use its name.')
    if node is None:
        return constant(1)
    count = of_kind(reader.whole(node), "number")
    if count.term:
        return joined([count], lambda terms: Call("min", (terms[0], MOST_DICE)))
    if node.kind == "number":
        return count
    run = count.run
    return Expr("number", lambda env: min(run(env), MOST_DICE), example=max(1, min(count.high, MOST_DICE)))


def dice(reader: Reader, count: Node | None, die: str) -> Expr:
    number = _count(reader, count)
    if count is None or count.kind == "number":
        term = spelling.handful(number.example, die)
        return Expr("number", _thrown_only, term=lambda env: term, example=term)
    return joined([number], lambda terms: spelling.handful(terms[0], die))


def keeping(reader: Reader, count: Node | None, die: str, kept: Node) -> Expr:
    """With how many are kept or dropped worked out, as in 5d10kh(me.ring)."""
    if not die.endswith(("k", "kh", "kl", "dh", "dl")):
        raise Invalid(f"Put a sign between {die} and the bracket. Only kh, kl, dh and dl take one, as kh(me.level).")
    number, run = _count(reader, count), reader.plain(kept, "number").run
    keep = Expr("number", lambda env: max(0, min(run(env), MOST_DICE)))
    return joined([number, keep], lambda terms: spelling.handful(terms[0], f"{die}{terms[1]}"))


def sided(reader: Reader, count: Node | None, sides: Node, modifiers: str | None) -> Expr:
    number, size = _count(reader, count), reader.plain(sides, "number")
    example = spelling.handful_of(number.example, max(1, min(size.high, MOST_SIDES)), modifiers or "")
    how_many, how_large = as_term(number), size.run

    def term(env: Env) -> Term:
        faces = int(min(how_large(env), MOST_SIDES))
        if faces < 1:
            return spelling.handful(0, "d6")
        try:
            return spelling.handful_of(how_many(env), faces, modifiers or "")
        except Invalid:
            # So small a die would be rerolled, or would explode, for ever.
            return spelling.handful_of(how_many(env), faces, "")

    return Expr("number", _thrown_only, term=term, example=example)


def group(reader: Reader, *parts: Any) -> Expr:
    _count(reader, None)
    *members, modifiers = parts
    exprs = [of_kind(reader.whole(member), "number") for member in members]
    return joined(exprs, lambda terms: spelling.group(terms, modifiers or ""))
