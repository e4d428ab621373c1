"""From an expression's tree to a closure, with its names and kinds checked and its work counted."""

from collections.abc import Callable

from crosscut.errors import Invalid
from crosscut.games.homebrew.language import functions, handfuls, names, operators
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import Expr, Kind, Scope, constant
from crosscut.games.homebrew.language.reader import Reader, of_kind

_MEANINGS: dict[str, Callable[..., Expr]] = {
    "number": operators.number,
    "text": lambda reader, quoted: constant(quoted[1:-1]),
    "true": lambda reader: constant(True),
    "false": lambda reader: constant(False),
    "nobody": lambda reader: Expr("character", lambda env: ""),
    "bracketed": lambda reader, node: reader.any(node),
    "list": operators.listing,
    "name": names.name,
    "part": names.part,
    "chosen": names.chosen,
    "call": functions.call,
    "dice": handfuls.dice,
    "keeping": handfuls.keeping,
    "sided": handfuls.sided,
    "group": handfuls.group,
    "signed": operators.signed,
    "product": operators.arithmetic,
    "sum": operators.arithmetic,
    "comparison": operators.comparison,
    "among": operators.among,
    "outside": operators.outside,
    "opposite": operators.opposite,
    "both": operators.both,
    "either": operators.either,
    "choice": operators.choice,
}


def reader_in(scope: Scope) -> Reader:
    return Reader(scope, _MEANINGS)


def compiled(node: Node, scope: Scope, kind: Kind | None = None) -> tuple[Expr, list[str]]:
    """And whatever in it is allowed, but probably a slip."""
    reader = reader_in(scope)
    expr = reader.any(node)
    if reader.each and not scope.each:
        if roll := min((key for key in reader.uses.locals if scope.locals[key].each), default=""):
            raise Invalid(
                f"The roll {roll} is made for each character, since it reads each. "
                f"Like each, it goes inside any, all, count, sum, min or max, as in max({roll})."
            )
        raise Invalid("each goes inside any, all, count or sum, as in any(each.harm > 0).")
    if reader.faces:
        raise Invalid(f"Faces are counted, as in count({reader.faces}.faces >= 5).")
    expr.uses, expr.each = reader.uses, reader.each
    return of_kind(expr, kind) if kind else expr, reader.doubts
