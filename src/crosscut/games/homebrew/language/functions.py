"""Functions: of numbers, and of something about each character or each face."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from crosscut.dice import terms
from crosscut.engine.text import shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew.language import handfuls
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import BLANKS, Env, Expr, Look, Run, flag
from crosscut.games.homebrew.language.names import faces_of, likely
from crosscut.games.homebrew.language.reader import Reader, of_kind
from crosscut.games.homebrew.pack import LARGEST

_OVER_MANY = ("any", "all", "count", "sum", "min", "max", "most", "who", "names")


def _of_numbers(reader: Reader, name: str, nodes: tuple[Node, ...]) -> Expr:
    exact, reader.exact = reader.exact, reader.exact or name in ("floor", "ceil")
    exprs = [reader.number(node) for node in nodes]
    reader.exact = exact
    terms.call(name, [1] * len(exprs))
    if any(expr.term for expr in exprs):
        return handfuls.joined(exprs, lambda parts: terms.call(name, parts))
    runs, lows, highs = zip(*((expr.run, expr.low, expr.high) for expr in exprs), strict=True)
    if name in ("min", "max"):
        pick = min if name == "min" else max
        return Expr("number", lambda env: pick([run(env) for run in runs]), pick(lows), pick(highs))
    last, run = terms.OF_ONE[name], runs[0]
    low, high = (0, max(-lows[0], highs[0])) if name == "abs" else (lows[0], highs[0])
    return Expr("number", lambda env: last(run(env)), low, high)


def _for_each(run: Run) -> Callable[[Env], list[Any]]:
    def values(env: Env) -> list[Any]:
        outer, found = env.each, []
        for who in env.cast:
            env.each = who
            found.append(run(env))
        env.each = outer
        return found

    return values


def _for_any(run: Run, enough: bool) -> Run:
    """`any` or `all` over the characters, which stops at the first that settles it."""

    def holds(env: Env) -> bool:
        outer = env.each
        for who in env.cast:
            env.each = who
            if bool(run(env)) is enough:
                env.each = outer
                return enough
        env.each = outer
        return not enough

    return holds


def _for_faces(run: Run, faces: Run) -> Callable[[Env], list[Any]]:
    def values(env: Env) -> list[Any]:
        outer, found = env.face, []
        for face in faces(env):
            env.face = face
            found.append(run(env))
        env.face = outer
        return found

    return values


def _as_count(reader: Reader, node: Node, roll: str) -> Look | None:
    """Where faces are only held against a number that is known before the roll, odds need not tell them apart."""
    faces = Node("part", (Node("name", (roll,)), "faces"))
    if node.kind != "comparison" or len(node.parts) != 3 or node.parts[0] != faces:
        return None
    # Reading a call twice would double the work at each level of nesting.
    if "'call'" in repr(node):
        return None
    trial = reader.apart()
    against = trial.plain(node.parts[2])
    order = list(reader.scope.locals)
    if trial.each or trial.faces or not trial.uses.locals <= set(order[: order.index(roll)]):
        return None
    return Look(roll, "count", node.parts[1].replace("==", "="), against.run)


def _commonest(values: list[Any], blank: Any) -> Any:
    top = Counter(filter(None, values)).most_common(2)
    return top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else blank


def _gathered(name: str, expr: Expr, values: Callable[[Env], list[Any]], most: int) -> Expr:
    if name == "most":
        blank = BLANKS[expr.kind]
        return Expr(expr.kind, lambda env: _commonest(values(env), blank), min(expr.low, 0), max(expr.high, 0))
    if name in ("sum", "min", "max"):
        low, high = min(of_kind(expr, "number").low, 0), max(expr.high, 0)
        if name == "sum":
            return Expr("number", lambda env: sum(values(env)), low * most, high * most)
        pick = min if name == "min" else max
        return Expr("number", lambda env: pick(values(env), default=0), low, high)
    of_kind(expr, "flag")
    if name == "count":
        return Expr("number", lambda env: sum(values(env)), 0, most * expr.high)
    if name == "any":
        return flag(lambda env: any(values(env)), possible=bool(expr.high))
    if name == "all":
        return flag(lambda env: all(values(env)), sure=bool(expr.low), possible=bool(expr.high))

    def team(env: Env) -> tuple[str, ...]:
        return tuple([who for who, holds in zip(env.cast, values(env), strict=True) if holds])

    return Expr("team", team) if name == "names" else Expr("character", lambda env: next(iter(team(env)), ""))


def _over_many(reader: Reader, name: str, node: Node) -> Expr:
    outer, steps, looks = (reader.each, reader.faces), reader.uses.steps, len(reader.uses.looks)
    reader.each, reader.faces = False, ""
    expr = reader.plain(node)
    each, roll, run = reader.each, reader.faces, expr.run
    if name == "count" and expr.kind in ("tags", "team"):
        reader.each, reader.faces = outer[0] or each, outer[1] or roll
        return Expr("number", lambda env: len(run(env)), 0, LARGEST)
    if not (each or roll) or (roll and name in ("who", "names")):
        raise Invalid(f"{name}() goes through each character, or a roll’s faces, as in {_example(name)}.")
    reader.each, reader.faces = outer[0] or (each and bool(roll)), outer[1]
    most = reader.scope.locals[roll].dice if roll else reader.scope.most_characters
    reader.uses.steps += (reader.uses.steps - steps + 1) * most
    if name == "count" and node.kind in ("name", "part") and (node.parts[-1] == "faces" or node.parts == ("each",)):
        expr = flag(lambda env: True)
    if roll and (look := _as_count(reader, node, roll)):
        reader.uses.looks[looks] = look
    made = _gathered(name, expr, _for_faces(expr.run, faces_of(reader, roll)) if roll else _for_each(expr.run), most)
    if name in ("any", "all") and not roll:
        made.run = _for_any(expr.run, name == "any")
    return made


def _example(name: str) -> str:
    return f"{name}(each.harm{'' if name in ('sum', 'min', 'max', 'most') else ' > 0'})"


def call(reader: Reader, name: str, *nodes: Node) -> Expr:
    if name in _OVER_MANY and len(nodes) == 1:
        return _over_many(reader, name, nodes[0])
    if name in terms.FUNCTIONS:
        return _of_numbers(reader, name, nodes)
    if name in _OVER_MANY:
        raise Invalid(f"{name}() takes one thing, as in {_example(name)}.")
    known = dict.fromkeys((*_OVER_MANY, *terms.FUNCTIONS))
    raise Invalid(f"There is no function “{shortened(name, 40)}”. {likely(name, known)}")
