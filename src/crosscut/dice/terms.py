"""A dice expression, once read."""

import operator
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeAlias

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}

Edge = Literal["", "adv", "dis"]


class Pool(NamedTuple):
    """Dice of one kind. They explode, then some are kept, then those are added up or counted."""

    size: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    # Each is kh, kl, dh or dl, and how many.
    keeps: tuple[tuple[str, int], ...] = ()
    success: tuple[str, int] | None = None
    # Rolled twice, for the better or the worse result.
    edge: Edge = ""

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    def worth(self, face: int) -> int:
        return face if self.success is None else int(COMPARISONS[self.success[0]](face, self.success[1]))

    def kept(self, rolled: int) -> range:
        """The places that count, when this many dice are lined up from highest to lowest."""
        places = range(rolled)
        for how, n in self.keeps:
            cut = n if how in ("kh", "dh") else max(0, len(places) - n)
            places = places[:cut] if how in ("kh", "dl") else places[cut:]
        return places


class Chain(NamedTuple):
    """Arithmetic of one precedence, from left to right."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]


class Negated(NamedTuple):
    term: "Term"


Term: TypeAlias = int | Pool | Chain | Negated


def pools(term: Term) -> Iterator[Pool]:
    """In the order written."""
    match term:
        case Pool():
            yield term
        case Negated(inner):
            yield from pools(inner)
        case Chain(first, rest):
            for each in (first, *(each for _, each in rest)):
                yield from pools(each)


def with_pool(term: Term, old: Pool, new: Pool) -> Term:
    match term:
        case Negated(inner):
            return Negated(with_pool(inner, old, new))
        case Chain(first, rest):
            return Chain(with_pool(first, old, new), tuple((sign, with_pool(each, old, new)) for sign, each in rest))
    return new if term is old else term
