"""What decides a designer's named outcome: `roll >= 10`, `count(roll.faces = 6) >= 2`, `attack > defence`."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import reduce
from itertools import accumulate
from typing import Any, TypeAlias

from lark import Lark, Token, Tree, UnexpectedInput

from crosscut import limits
from crosscut.dice import spelling
from crosscut.dice.hands import Reads, matches
from crosscut.dice.terms import OF_TWO
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid

_GRAMMAR = r"""
    ?either: both ("or" both)*
    ?both: negation ("and" negation)*
    ?negation: test | "not" negation -> untrue
    ?test: sum (COMPARE sum)?
    ?sum: product (ADD product)*
    ?product: signed (MULTIPLY signed)*
    ?signed: atom | ADD atom
    ?atom: NUMBER -> number
        | NAME -> name
        | NAME "." NAME -> part
        | "count" "(" NAME "." NAME COMPARE sum ")" -> count
        | "abs" "(" either ")" -> size
        | "min" "(" either ("," either)+ ")" -> min
        | "max" "(" either ("," either)+ ")" -> max
        | "(" either ")"

    NUMBER: /[0-9]+/
    NAME: /[^\W0-9]\w*/
    ADD: /[-+]/
    MULTIPLY: /[*\/]/
    COMPARE: /[<>!]=|[<>]|==?/
    %ignore /\s+/
"""
WORDS = ("and", "or", "not", "count", "abs", "min", "max", "floor", "ceil")
_PARTS: dict[str, Callable[[tuple[int, ...]], int]] = {
    "highest": lambda faces: faces[0] if faces else 0,
    "lowest": lambda faces: faces[-1] if faces else 0,
    "matches": matches,
}
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_EXAMPLES = "Write something like roll >= 10, roll.matches >= 2 or count(roll.faces = 6) >= 2."

# Each roll's total and kept faces, and each variable's value with no faces.
Known: TypeAlias = Mapping[str, tuple[int, tuple[int, ...]]]
_Value: TypeAlias = Callable[[Known], int]


_PARSER = Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic")


def _sign(token: Any) -> str:
    return str(token).replace("==", "=")


def _joined(left: _Value, sign: str, right: _Value) -> _Value:
    join = OF_TWO[sign]
    return lambda known: join(left(known), right(known))


def _value(node: Tree[Token]) -> _Value:
    kind, parts = node.data, list[Any](node.children)
    inner = [_value(part) for part in parts if isinstance(part, Tree)]
    if kind == "number":
        number = int(parts[0])
        return lambda known: number
    name = str(parts[0]) if isinstance(parts[0], Token) else ""
    if kind == "name":
        return lambda known: known[name][0]
    if kind == "part":
        read = _PARTS[parts[1]]
        return lambda known: read(known[name][1])
    if kind == "count":
        holds = OF_TWO[_sign(parts[2])]
        return lambda known: sum(map(holds, known[name][1], [inner[0](known)] * len(known[name][1])))
    if kind in ("either", "both"):
        enough = any if kind == "either" else all
        return lambda known: enough(each(known) for each in inner)
    if kind == "untrue":
        return lambda known: not inner[0](known)
    if kind == "size":
        return lambda known: abs(inner[0](known))
    if kind == "signed":
        return _joined(lambda known: 0, name, inner[0])
    signs = [kind] * len(inner[1:]) if kind in ("min", "max") else map(_sign, parts[1::2])
    return reduce(lambda left, step: _joined(left, *step), zip(signs, inner[1:], strict=True), inner[0])


def _uses(tree: Tree[Token]) -> Iterator[tuple[str, Tree[Token]]]:
    return ((str(node.children[0]), node) for node in tree.iter_subtrees() if node.data in ("name", "part", "count"))


class Condition:
    def __init__(self, typed: str, rolls: Collection[str], variables: Collection[str]) -> None:
        text = typed.lower().translate(_SIGNS)
        if max(accumulate((c == "(") - (c == ")") for c in text), default=0) > limits.BRACKETS:
            raise Invalid(f"Brackets may be at most {limits.BRACKETS} deep.")
        if text.count("not") > limits.BRACKETS:
            raise Invalid(f"An outcome may say “not” at most {limits.BRACKETS} times.")
        try:
            self._tree = _PARSER.parse(text)
        except UnexpectedInput:
            raise Invalid(f"Cannot read “{shortened(typed, 60)}”. {_EXAMPLES}") from None
        for name, node in _uses(self._tree):
            _check_use(name, node, rolls, variables)
        if not {"test", "either", "both", "untrue"} & {self._tree.data}:
            raise Invalid(f"“{shortened(typed, 60)}” is a number, and not a comparison. {_EXAMPLES}")
        self.names = {name for name, _ in _uses(self._tree)}
        self.holds = _value(self._tree)
        # For judging the work: its steps, and how many of them go through every die.
        self.steps = len(list(self._tree.iter_subtrees()))
        self.counts = sum(node.data != "name" for _, node in _uses(self._tree))

    def reading(self, roll: str, reads: Reads, variables: Known) -> Reads:
        """`reads`, with whatever this reads of that roll."""
        for node in (node for name, node in _uses(self._tree) if name == roll):
            parts = list[Any](node.children)
            if node.data != "count":
                read: dict[str, Any] = {"total" if node.data == "name" else str(parts[1]): True}
                reads = reads._replace(**read)
            elif all(name in variables for name, _ in _uses(parts[3])):
                test = _sign(parts[2]), _value(parts[3])(variables)
                reads = reads._replace(counts=tuple(dict.fromkeys((*reads.counts, test))))
            else:
                reads = reads._replace(faces=True)
        return reads


def _check_use(name: str, node: Tree[Token], rolls: Collection[str], variables: Collection[str]) -> None:
    short = shortened(name, 30)
    if spelling.reads_as_dice(name):
        raise Invalid(f"An outcome cannot roll dice. Add a roll such as “other: {short}”, and use its name.")
    if name not in rolls and name not in variables:
        known = listed([*rolls, *variables], "or")
        raise Invalid(f"Nothing is called “{short}”. Use {known}, or give it values, as in {short}=1..5.")
    if node.data != "name" and name not in rolls:
        raise Invalid(f"“{short}” is a variable, and has no dice to read.")
    if node.data == "count" and node.children[1] != "faces":
        raise Invalid(f"Count a roll’s faces, as in count({short}.faces >= 5).")
    if node.data == "part" and node.children[1] not in _PARTS:
        parts = listed((f"{short}.{part}" for part in _PARTS), "or")
        raise Invalid(f"Read {parts}, or count dice as in count({short}.faces >= 5).")
