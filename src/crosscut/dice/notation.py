"""Reading dice as people type and paste them."""

import re
import unicodedata
from itertools import accumulate
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from crosscut import limits
from crosscut.dice import advice, bounds, labels, spelling, wording
from crosscut.dice.terms import (
    FUNCTIONS,
    Chain,
    Compared,
    Edge,
    Group,
    Negated,
    Pool,
    Sized,
    Term,
    call,
    pools,
    with_pool,
    within,
)
from crosscut.errors import Invalid

_GRAMMAR = rf"""
    start: test [LAST_EDGE]
    ?test: sum | sum (COMPARE | COMPARE_BRACKETS) sum -> compared
    ?sum: product (ADD product)* -> chain
    ?product: signed (MULTIPLY signed)* -> chain
    ?signed: atom | ADD atom -> signed
    ?atom: count
        | [count] SIDES modifiers -> pool
        | [count] _SIDES_OPEN test ")" modifiers -> pool_of
        | "{{" tests "}}" modifiers -> group
        | FUNCTION "(" tests ")" -> call
    ?count: NUMBER -> number | "(" test ")"
    tests: test ("," test)*
    modifiers: (REROLL | EXPLODE | KEEP | SUCCESS | EDGE)*

    NUMBER: /[0-9]+/
    ADD: /[-+]/
    MULTIPLY: /[*\/]/
    COMPARE: /[<>]=?|==?/
    COMPARE_BRACKETS.2: /(?<=\)) ?([<>]=?|==?)/
    FUNCTION: /{"|".join(FUNCTIONS)}/
    SIDES: /d ?([0-9]+|%|f|{spelling.CUSTOM})/
    _SIDES_OPEN: /d ?\(/
    REROLL: /r[ro] ?([<>]=?|==?)? ?-?[0-9]+/
    EXPLODE: "!"
    KEEP: /((keep|drop) (the )?(highest|lowest)|k[hl]?|d[hl])( ?[0-9]+)?/
    SUCCESS: /cs ?([<>]=?|==?)? ?-?[0-9]+/
    EDGE.2: /(with )?(adv|disadv|dis)(antage)?/
    LAST_EDGE.3: /(?<= )(with )?(adv|disadv|dis)(antage)?$/
    %ignore " "
"""

# One character for one, so that a place in the plain text is the same place in what was typed.
_SIGNS = str.maketrans("−–—‐‑‒﹣➖﹢➕×·⋅∗✕✖÷∕➗", "--------++******///")
_SMALL = str.maketrans(ascii_uppercase, ascii_lowercase)
_COMMAND = re.compile(r"^([/!]?roll|[/!]r)(?![a-ce-z]) ?", re.IGNORECASE)
_TAG = re.compile(r"\[([^\[\]]*)\]")
_KEEP_WORDS = r"(?:keep|drop) (?:the )?(?:highest|lowest)"
_WORD = rf"(?:d ?f|{_KEEP_WORDS}|k[hl]?|d[hl]|cs|(?:with )?(?:adv|disadv|dis)(?:antage)?)"
# A label starts at # or a colon, or at the first word after a space that is no part of the notation:
# "2d6 keep watch", "d20 disarm" and "d20 (stealth)" have labels.
_NOTATION = rf"d ?[0-9%]|{_WORD}+(?![^\W0-9]|['’])|x ?[0-9]|r[ro]?[<>=]*[0-9]"
_BETWEEN_PHRASES = r"(?<!keep)(?<!drop)(?<! the)"
_LABEL = re.compile(rf"[#:]|, (?![0-9]*d[0-9])|{_BETWEEN_PHRASES} (?!\(?(?:{_NOTATION}))(?=\(?[^-+*/()<>≤≥=!%0-9., ])")
# In "1d20+5 d4", the 5 may be a bonus or a count. Someone who writes "1 d8 + 2 d6" has shown which.
_LOOSE_COUNT = re.compile(r"(?<![0-9] )d(?:[0-9]|%|f).*?[-+*/] ?([0-9]+) (d ?(?:[0-9]+|%|f))")
# These start a label only where a value cannot stand: "d20 {fire}" has one, and "d20 + {d4, d6}kh1" has not.
_A_VALUE = re.compile(rf"\(*(?:(?:{'|'.join(FUNCTIONS)}) ?\(|\{{|d ?[{{(])")


class Expression(NamedTuple):
    term: Term
    label: str


def _edge(word: str) -> Edge:
    return "dis" if "dis" in word else "adv"


def _with_edge(pool: Pool, word: str) -> Pool:
    if pool.edge:
        raise Invalid("Give adv or dis once.")
    return pool._replace(edge=_edge(word))


def _tight(modifier: Token) -> str:
    text = modifier.replace(" ", "")
    if modifier.type == "KEEP":
        how = text.rstrip("0123456789")
        return f"{how[0]}{'l' if 'l' in how else 'h'}{text[len(how) :] or 1}"
    return _edge(text) if modifier.type == "EDGE" else text


class _Ambiguous(Exception):
    """A comparison straight after several dice, and where it stands."""


class _Terms(Transformer[Token, Term]):
    def start(self, parts: list[Any]) -> Term:
        term: Term = parts[0]
        if parts[1] is None:
            return term
        # In "d20+d4 adv", it is the d20 that has the advantage.
        lucky = min(pools(term), key=lambda pool: pool.sides != 20, default=None)
        if lucky is None:
            raise Invalid("There are no dice to roll twice. Try d20 adv.")
        return with_pool(term, lucky, _with_edge(lucky, parts[1]))

    def chain(self, parts: list[Any]) -> Any:
        return Chain(parts[0], tuple(zip(map(str, parts[1::2]), parts[2::2], strict=True))) if parts[1:] else parts[0]

    def signed(self, parts: list[Any]) -> Any:
        return Negated(parts[1]) if parts[0] == "-" else parts[1]

    def number(self, parts: list[Token]) -> int:
        return int(parts[0])

    def compared(self, parts: list[Any]) -> Term:
        left, sign, right = parts
        if sign.type == "COMPARE" and wording.is_several(left):
            raise _Ambiguous(sign.start_pos)
        return Compared(left, sign.strip().replace("==", "="), right)

    def tests(self, parts: list[Term]) -> list[Term]:
        return parts

    def modifiers(self, parts: list[Token]) -> str:
        return "".join(map(_tight, parts))

    def pool(self, parts: list[Any]) -> Term:
        count, die, modifiers = parts
        return _own(spelling.handful(1 if count is None else count, die.replace(" ", "") + modifiers))

    def pool_of(self, parts: list[Any]) -> Term:
        return _own(spelling.handful_of(1 if parts[0] is None else parts[0], parts[1], parts[2]))

    def group(self, parts: list[Any]) -> Term:
        return spelling.group(*parts)

    def call(self, parts: list[Any]) -> Term:
        return call(str(parts[0]), parts[1])


def _own(term: Term) -> Term:
    """A pool that is no other, so that a last adv can go to the first of two that are alike."""
    return term._replace() if isinstance(term, Pool) else term


_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Terms())


def _tidied(typed: str) -> str:
    if not isinstance(typed, str):
        raise Invalid("Give the dice as text, such as 2d6+1.")
    if len(typed) > limits.EXPRESSION:
        raise Invalid(
            f"A roll may have at most {limits.EXPRESSION} characters, with brackets {limits.BRACKETS} deep at most."
        )
    # Joiners stay, as emoji and some scripts need them in a label.
    shown = (c for c in " ".join(typed.split()) if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    text = " ".join("".join(shown).strip("` ").split())
    if text.startswith("[[") and text.endswith("]]"):
        text = text[2:-2].strip()
    return _COMMAND.sub("", text)


def _narrow(text: str) -> str:
    return "".join(chr(ord(c) - 0xFEE0) if "！" <= c <= "～" else c for c in text).translate(_SIGNS)


def _plain(text: str) -> str:
    return _narrow(text).translate(_SMALL)


class _Parts(NamedTuple):
    dice: str
    # Roll20's, as in 2d6[fire]+d4[cold].
    tags: list[str]
    label: str
    # The start of the label that nothing marks as one.
    unmarked: str


def _depths(text: str) -> list[int]:
    return list(accumulate(((c in "({") - (c in ")}") for c in text), initial=0))


def _label_start(text: str) -> re.Match[str] | None:
    depths = _depths(text)
    for found in _LABEL.finditer(text):
        inside, after = depths[found.start()] > 0, text[found.end() :]
        if inside and (found[0] == ", " or (found[0] == " " and after.startswith("}"))):
            continue
        if found[0] != " " or text[found.start() - 1] not in "-+*/({,<>=≤≥" or not _A_VALUE.match(after):
            return found
    return None


def _split(text: str) -> _Parts:
    tags = []
    while True:
        text = " ".join(text.split())
        start, tag = _label_start(_plain(text)), _TAG.search(text)
        if tag and not (start and start.end() < tag.start()):
            tags.append(tag[1].strip())
            text = f"{text[: tag.start()]} {text[tag.end() :]}"
            continue
        if start is None:
            return _Parts(text, tags, "", "")
        dice, label = text[: start.start()], text[start.end() :].strip()
        words, mark, marked = ("", "", "") if start[0] in ("#", ":") or label.startswith(":") else label.partition("#")
        words = words.rstrip(". ")
        if obeyed := labels.as_notation(_plain(dice), _plain(words)):
            text = f"{dice} {obeyed[0]}{words[obeyed[1] :]} {mark}{marked}"
        elif obeyed := labels.last_edge(_plain(dice), _plain(words)):
            text = f"{dice} {obeyed[0]} {words[: obeyed[1]]} {mark}{marked}"
        else:
            return _Parts(dice, tags, label.removeprefix("#").strip(), _narrow(words))


def _parsed(text: str, unmarked: str) -> Term:
    if not text:
        raise Invalid("Give some dice, such as 2d6+1.")
    if max(_depths(text)) > limits.BRACKETS:
        raise Invalid(f"Brackets may be at most {limits.BRACKETS} deep.")
    try:
        term: Any = _PARSER.parse(text)
    except _Ambiguous as error:
        raise Invalid(advice.ambiguous(text, error.args[0])) from None
    except UnexpectedInput as error:
        ran_out = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        cause = advice.not_offered(f"{text} {_plain(unmarked)}".strip())
        raise Invalid(cause or advice.unreadable(text, None if ran_out else error.pos_in_stream, unmarked)) from None
    if loose := _LOOSE_COUNT.search(text):
        raise Invalid(advice.loose_count(*loose.groups()))
    return cast(Term, term)


def _check_kept(term: Term) -> None:
    """Dropping every die that was asked for by number is a slip. A worked-out count may well come to that."""
    patterns = {id(each.pool) for each in within(term) if isinstance(each, Sized)}
    for each in within(term):
        if isinstance(each, Pool | Group) and id(each) not in patterns:
            size = each.size if isinstance(each, Pool) else 0 if each.mixed else len(each.members)
            if size and not each.kept(size):
                raise Invalid("That keeps none of the dice.")


def _as_pool(group: Group) -> Pool:
    """Near enough to judge a label by."""
    dice = list(pools(group))
    size, sides = sum(pool.size for pool in dice), max((pool.top for pool in dice), default=1)
    return Pool(size, sides, keeps=group.keeps, success=group.success)


def read(typed: str) -> Expression:
    """The expression, which is then sure to roll, or `Invalid`."""
    dice, tags, label, unmarked = _split(_tidied(typed))
    term = _parsed(_plain(dice).replace("≥", ">=").replace("≤", "<=").strip(), unmarked)
    label = ", ".join(filter(None, (*tags, label)))
    if label and not any(pools(term)):
        raise Invalid(advice.not_offered(_plain(f"{dice} {unmarked}")) or advice.no_dice(dice))
    bounds.check(term)
    _check_kept(term)
    if unmarked:
        labels.check(unmarked, [*pools(term), *(_as_pool(each) for each in within(term) if isinstance(each, Group))])
    return Expression(term, label)
