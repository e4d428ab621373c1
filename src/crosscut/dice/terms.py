"""A dice expression, once read."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from crosscut.errors import Invalid

# Division inside floor and ceil, which is exact. Nothing else makes a fraction, so every total is whole.
EXACTLY = "÷"
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    EXACTLY: Fraction,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


def _one_or_zero(holds: Callable[[int, int], bool]) -> Callable[[int, int], int]:
    return lambda left, right: int(holds(left, right))


OF_TWO: dict[str, Callable[[Any, Any], Any]] = {
    **ARITHMETIC,
    **{sign: _one_or_zero(holds) for sign, holds in COMPARISONS.items()},
    "min": min,
    "max": max,
}
OF_ONE: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "abs": abs, "floor": math.floor, "ceil": math.ceil}
FUNCTIONS = ("min", "max", "abs", "floor", "ceil")

Edge = Literal["", "adv", "dis"]
# Each is kh, kl, dh or dl, and how many.
Keeps: TypeAlias = tuple[tuple[str, int], ...]
# A sign and a number, which a face passes or fails.
Test: TypeAlias = tuple[str, int]


def passes(face: int, test: Test) -> bool:
    return COMPARISONS[test[0]](face, test[1])


def _places(keeps: Keeps, rolled: int) -> range:
    places = range(rolled)
    for how, n in keeps:
        cut = n if how in ("kh", "dh") else max(0, len(places) - n)
        places = places[:cut] if how in ("kh", "dl") else places[cut:]
    return places


class Reroll(NamedTuple):
    test: Test
    once: bool


class Pool(NamedTuple):
    """Dice of one kind. They are rerolled, they explode, some are kept, then those are added up or counted."""

    size: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    keeps: Keeps = ()
    success: Test | None = None
    # Rolled twice, for the better or the worse result.
    edge: Edge = ""
    # Like exploding, but the further rolls are added to the die that set them off.
    compounds: bool = False
    reroll: Reroll | None = None
    custom: tuple[int, ...] = ()

    @property
    def faces(self) -> Sequence[int]:
        return self.custom or (range(-1, 2) if self.fudge else range(1, self.sides + 1))

    @property
    def top(self) -> int:
        return max(self.custom) if self.custom else self.faces[-1]

    @property
    def bottom(self) -> int:
        return min(self.custom) if self.custom else self.faces[0]

    @property
    def open_ended(self) -> bool:
        return self.explodes or self.compounds

    def worth(self, face: int) -> int:
        return face if self.success is None else int(passes(face, self.success))

    def kept(self, rolled: int) -> range:
        """The places that count, when this many dice are lined up from highest to lowest."""
        return _places(self.keeps, rolled)


class Sized(NamedTuple):
    """A pool whose number of dice, or of sides, is worked out first."""

    number: "Term"
    sides: "Term | None"
    pool: Pool

    def of(self, number: int, sides: int | None) -> Pool:
        return self.pool._replace(size=max(0, number), sides=self.pool.sides if sides is None else sides)


class Group(NamedTuple):
    """Unlike things, some of which are kept: each member's total, or when `mixed`, all the members' dice."""

    members: tuple["Term", ...]
    keeps: Keeps
    success: Test | None
    mixed: bool

    def worth(self, face: int) -> int:
        return face if self.success is None else int(passes(face, self.success))

    def kept(self, rolled: int) -> range:
        return _places(self.keeps, rolled)


class Chain(NamedTuple):
    """Arithmetic of one precedence, from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]


class Negated(NamedTuple):
    term: "Term"


class Call(NamedTuple):
    name: str
    args: tuple["Term", ...]


class Compared(NamedTuple):
    """1 if it holds, and 0 if not."""

    left: "Term"
    sign: str
    right: "Term"


Handful: TypeAlias = Pool | Sized | Group
Sum: TypeAlias = Chain | Negated | Call | Compared
Term: TypeAlias = int | Handful | Sum


def steps(term: Sum) -> tuple[Term, tuple[tuple[str, Term], ...], str]:
    """Any arithmetic as a first term, others to join to it by `OF_TWO`, and a last step from `OF_ONE`, if any."""
    if isinstance(term, Chain):
        return term.first, term.rest, ""
    if isinstance(term, Negated):
        return term.term, (), "-"
    if isinstance(term, Compared):
        return term.left, (("=" if term.sign == "==" else term.sign, term.right),), ""
    return term.args[0], tuple((term.name, each) for each in term.args[1:]), term.name if term.name in OF_ONE else ""


def _parts(term: Term) -> tuple[Term, ...]:
    if isinstance(term, int | Pool):
        return ()
    if isinstance(term, Sized):
        return (term.number, term.pool) if term.sides is None else (term.number, term.sides, term.pool)
    if isinstance(term, Group):
        return term.members
    first, rest, _ = steps(term)
    return (first, *(each for _, each in rest))


def within(term: Term) -> Iterator[Term]:
    """The term and all its parts, in the order written."""
    yield term
    for part in _parts(term):
        yield from within(part)


def pools(term: Term) -> Iterator[Pool]:
    return (each for each in within(term) if isinstance(each, Pool))


def _remade(term: Sum, change: Callable[[Term], Term]) -> Sum:
    if isinstance(term, Chain):
        return Chain(change(term.first), tuple((sign, change(each)) for sign, each in term.rest))
    if isinstance(term, Negated):
        return Negated(change(term.term))
    if isinstance(term, Compared):
        return Compared(change(term.left), term.sign, change(term.right))
    return Call(term.name, tuple(map(change, term.args)))


def with_pool(term: Term, old: Pool, new: Pool) -> Term:
    def change(part: Term) -> Term:
        return with_pool(part, old, new)

    if isinstance(term, int | Pool):
        return new if term is old else term
    if isinstance(term, Sized):
        sides = None if term.sides is None else change(term.sides)
        return Sized(change(term.number), sides, new if term.pool is old else term.pool)
    if isinstance(term, Group):
        return term._replace(members=tuple(map(change, term.members)))
    return _remade(term, change)


def _dividing_exactly(term: Term) -> Term:
    if isinstance(term, int | Pool | Sized | Group):
        return term
    if isinstance(term, Chain):
        term = Chain(term.first, tuple((EXACTLY if sign == "/" else sign, each) for sign, each in term.rest))
    return _remade(term, _dividing_exactly)


def call(name: str, args: Sequence[Term]) -> Term:
    if name in OF_ONE and len(args) != 1:
        raise Invalid(f"{name}() takes one value, as in {name}({'d6-d6' if name == 'abs' else 'd6/2'}).")
    if name not in OF_ONE and len(args) < 2:
        keep = "kh1" if name == "max" else "kl1"
        raise Invalid(f"{name}() takes two values or more, as in {name}(d6, d8). For like dice, write 2d20{keep}.")
    return Call(name, tuple(map(_dividing_exactly, args) if name in ("floor", "ceil") else args))
