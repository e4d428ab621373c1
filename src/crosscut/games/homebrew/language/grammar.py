"""An expression's text, as a tree."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from crosscut import limits
from crosscut.dice import spelling
from crosscut.engine.text import shortened
from crosscut.errors import Invalid

DEEPEST = 60
KEYWORDS = ("and", "or", "not", "if", "else", "in", "true", "false", "nobody")

_TEXT = r"""'[^']*'|"[^"]*"|‘[^‘]*’|“[^”]*”"""
_GRAMMAR = rf"""
    ?start: either | either "if" either "else" start -> choice
    ?either: both ("or" both)*
    ?both: negation ("and" negation)*
    ?negation: comparison | "not" negation -> opposite
    ?comparison: sum (COMPARE sum)* | sum "in" sum -> among | sum "not" "in" sum -> outside
    ?sum: product (ADD product)*
    ?product: signed (MULTIPLY signed)*
    ?signed: reach | ADD signed
    ?reach: atom | reach "." NAME -> part | reach "[" start "]" -> chosen
    ?atom: number | bracketed | NAME -> name | TEXT -> text
        | "true" -> true | "false" -> false | "nobody" -> nobody
        | NAME "(" start ("," start)* ")" -> call
        | "[" (start ("," start)*)? "]" -> list
        | [number | bracketed] DIE -> dice
        | [number | bracketed] DIE bracketed -> keeping
        | [number | bracketed] _DIE_OPEN start ")" [MODIFIERS] -> sided
        | "{{" start ("," start)* "}}" [MODIFIERS] -> group
    number: NUMBER
    bracketed: "(" start ")"

    NUMBER: /[0-9]+/
    NAME: /[^\W0-9]\w*/
    TEXT: /{_TEXT}/
    ADD: /[-+]/
    MULTIPLY: /[*\/]/
    COMPARE: /[<>!=]=|[<>=]/
    DIE.2: /{spelling.DIE}/
    _DIE_OPEN.2: /{spelling.DIE_OPEN}/
    MODIFIERS.2: /{spelling.MODIFIERS}/
    %ignore /\s+/
"""
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_QUOTED = re.compile(f"({_TEXT})")
# The roller takes these with a space before them.
_LOOSE = re.compile(r"(?<=[0-9%!]) +(?=(?:adv|dis|k[hl][0-9]*|d[hl][0-9]*)\b|cs[<>=])")
_ADVICE = {
    r"&": "Write and.",
    r"\|": "Write or.",
    r"!": "Write not.",
    r"(?<==)[<>]": "Write >= or <=.",
    r"[?:]|if\b|then\b": "Write a choice as A if C else B.",
    r"(?<=[0-9]\.)[0-9]": "Numbers are whole. For a half, write / 2.",
    r"['\"‘’“”]": "Close the quotes. Text that holds an apostrophe goes in double quotes.",
    r"is\b": "Write ==.",
    r"%": "There is no remainder. Write a - a / b * b.",
    r"[#\[]": "An expression has no labels or tags.",
    r"[,)\]}]": "Check the brackets.",
    r"\w": "Join the parts with a sign, and or or. Plain text needs quotes of its own, as in \"'deep fog'\".",
}


class Node(NamedTuple):
    """`kind` is the grammar's name for it. Its parts are nodes, words and signs, or None for one left out."""

    kind: str
    parts: tuple[Any, ...]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _node(tree: Tree[Token], depth: int) -> Node:
    if depth > DEEPEST:
        raise Invalid(f"It is nested more than {DEEPEST} deep. Name a part of it under dice.")
    parts = (_node(part, depth + 1) if isinstance(part, Tree) else part and str(part) for part in tree.children)
    return Node(str(tree.data), tuple(parts))


def _unreadable(text: str, error: UnexpectedInput) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        fix = "Add else, and what it is otherwise." if "ELSE" in error.expected and " if " in text else ""
        return f"“{shortened(text)}” stops short. {fix or 'Finish it, and close any brackets.'}"
    at = error.pos_in_stream or 0
    fix = next((fix for start, fix in _ADVICE.items() if re.compile(start).match(text, at)), "Remove it.")
    return f"“{shortened(text)}” cannot be read from “{shortened(text[at:], 20)}”. {fix}"


@lru_cache(maxsize=4096)
def parsed(typed: str) -> Node:
    if len(typed) > limits.EXPRESSION:
        raise Invalid(f"An expression may have at most {limits.EXPRESSION} characters, and this has {len(typed):,}.")
    pieces = _QUOTED.split(typed)
    pieces[::2] = [_LOOSE.sub("", piece.lower().translate(_SIGNS)) for piece in pieces[::2]]
    text = "".join(pieces).strip()
    if not text:
        raise Invalid("This is empty. Write an expression, or leave the key out.")
    if max(accumulate(((c in "([{") - (c in ")]}") for c in "".join(pieces[::2])), initial=0)) > limits.BRACKETS:
        raise Invalid(f"Brackets may be at most {limits.BRACKETS} deep.")
    try:
        return _node(_parser().parse(text), 1)
    except UnexpectedInput as error:
        raise Invalid(_unreadable(text, error)) from None
