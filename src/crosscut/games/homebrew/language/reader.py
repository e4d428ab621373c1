"""The reading of one expression: where it has got to, and what it has used."""

from collections.abc import Callable, Mapping
from typing import Any

from crosscut.errors import Invalid
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import IN_WORDS, Expr, Kind, Scope, Uses

_FIXES: dict[tuple[Kind, Kind], str] = {
    ("flag", "number"): " Compare it with something, as in light > 0.",
    ("flag", "text"): " Compare it with something, as in weather == 'fog'.",
    ("flag", "character"): " Compare it with someone, as in rival != nobody.",
    ("flag", "tags"): " Ask what it holds, as in 'rope' in me.gear.",
    ("number", "tags"): " For how many, write count(…).",
    ("number", "text"): " For the value that a choice names, write me[…].",
    ("number", "character"): " Name a value on their sheet, as in me.harm.",
}


def of_kind(expr: Expr, kind: Kind) -> Expr:
    """A flag will do for a number."""
    if expr.kind != kind and (expr.kind, kind) != ("flag", "number"):
        fix = _FIXES.get((kind, expr.kind), "")
        raise Invalid(f"It needs {IN_WORDS[kind]} where it has {IN_WORDS[expr.kind]}.{fix}")
    return expr


class Reader:
    def __init__(self, scope: Scope, meanings: Mapping[str, Callable[..., Expr]]) -> None:
        self.scope, self._meanings = scope, meanings
        self.uses = Uses()
        self.doubts: list[str] = []
        self.depth = 0
        # Whether `each` has been read, and whose faces, with no function yet found to go through them.
        self.each = False
        self.faces = ""
        # Inside floor and ceil.
        self.exact = False

    def apart(self) -> "Reader":
        return Reader(self.scope, self._meanings)

    def any(self, node: Node) -> Expr:
        """It may have dice in it."""
        self.depth += 1
        self.uses.steps += 1
        self.uses.depth = max(self.uses.depth, self.depth)
        parts: tuple[Any, ...] = node.parts
        expr = self._meanings[node.kind](self, *parts)
        self.depth -= 1
        return expr

    def number(self, node: Node) -> Expr:
        return of_kind(self.any(node), "number")

    def whole(self, node: Node) -> Expr:
        """Its divisions round down, even inside ceil."""
        exact, self.exact = self.exact, False
        expr = self.any(node)
        self.exact = exact
        return expr

    def plain(self, node: Node, kind: Kind | None = None) -> Expr:
        expr = self.whole(node)
        if expr.term:
            raise Invalid("Dice cannot go there. Give them a name of their own under dice, and use that.")
        return of_kind(expr, kind) if kind else expr
