"""Keeps a file's mistakes and doubts, each under its key, while its expressions are compiled."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from crosscut import limits
from crosscut.dice import bounds
from crosscut.dice.spelling import reads_as_dice
from crosscut.dice.terms import Pool, Sized, pools, within
from crosscut.dice.throwing import MOST_REROLLS
from crosscut.engine.pack_shape import plain_key
from crosscut.engine.text import capitalised, shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew.language.compiling import compiled
from crosscut.games.homebrew.language.grammar import KEYWORDS, Node, parsed
from crosscut.games.homebrew.language.handfuls import MOST_DICE
from crosscut.games.homebrew.language.meaning import Env, Expr, Kind, Scope, all_of, constant, spoken
from crosscut.games.homebrew.language.reader import of_kind
from crosscut.games.homebrew.pack import LONGEST_HELD, MOST_TAGS, Given, Pack

MOST_CHARACTERS = 150_000
MOST_STEPS = 300_000
MOST_FAULTS = 50
MOST_BLANKS = 30

_KEY = re.compile(r"[^\W0-9]\w{0,39}")
_TAKEN = (*KEYWORDS, "me", "each", "shared", "helper", "helped")
_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


class Abandoned(Exception):
    """There is no use in reading on."""


def usable(key: str) -> bool:
    return bool(_KEY.fullmatch(key)) and key == key.lower() and not reads_as_dice(key) and key not in _TAKEN


def titled(key: str, name: str = "") -> str:
    return name or capitalised(key.replace("_", " "))


def _throws(pool: Pool) -> int:
    rerolls = 1 if not pool.reroll else 2 if pool.reroll.once else MOST_REROLLS
    return rerolls * (3 if pool.open_ended else 1) * (2 if pool.edge else 1)


def most_dice(expr: Expr) -> int:
    """Counting a few more for each that may be rolled again."""
    sized = sum(MOST_DICE for each in within(expr.example) if isinstance(each, Sized))
    return sized + sum(pool.size * _throws(pool) for pool in pools(expr.example))


class Checker:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.faults: list[str] = []
        self.doubts: list[str] = []
        self._path = ""
        self._characters = 0

    @contextmanager
    def at(self, path: str) -> Iterator[None]:
        """A mistake inside is noted under this key, and reading goes on after the block."""
        outer, self._path = self._path, path
        try:
            yield
        except Invalid as mistake:
            self.fault(path, str(mistake))
        finally:
            self._path = outer

    def fault(self, path: str, text: str) -> None:
        self.faults.append(_under(path, text))
        if len(self.faults) >= MOST_FAULTS:
            raise Abandoned

    def doubt(self, path: str, text: str) -> None:
        self.doubts.append(_under(path, text))

    def stop_at_faults(self) -> None:
        """What comes next would only repeat them."""
        if self.faults:
            raise Abandoned

    def key(self, path: str, key: str, *, read: bool = True) -> None:
        """With `read`, expressions use it as a name."""
        if not _KEY.fullmatch(key) or key != key.lower():
            fix = f" Write {plain}." if _KEY.fullmatch(plain := plain_key(key)) else ""
            self.fault(path, f"The key “{shortened(key, 40)}” must be up to 40 small letters, digits and _.{fix}")
        elif reads_as_dice(key):
            self.fault(f"{path}.{key}", f"{key} reads as dice. Choose another name, such as {key}_roll.")
        elif read and key in _TAKEN:
            self.fault(f"{path}.{key}", f"{key} means something already. Choose another name.")

    def tree(self, text: str) -> Node:
        self._characters += min(len(text), limits.EXPRESSION)
        if self._characters > MOST_CHARACTERS:
            self.fault(self._path, f"A file’s expressions may have at most {MOST_CHARACTERS:,} characters in all.")
            raise Abandoned
        return parsed(text)

    def expr(self, given: Given, scope: Scope, kind: Kind | None = None) -> Expr:
        """Text is an expression, and anything else stands for itself."""
        if not isinstance(given, str):
            return of_kind(constant(given), kind) if kind else constant(given)
        return self.of_tree(self.tree(given), scope, kind)

    def of_tree(self, node: Node, scope: Scope, kind: Kind | None = None) -> Expr:
        expr, doubts = compiled(node, scope, kind)
        self.doubts += [_under(self._path, doubt) for doubt in doubts]
        if expr.term:
            bounds.check(expr.example)
            expr.parts = expr.uses.steps
            expr.uses.steps += 10 * most_dice(expr)
        self.within_work(expr.uses.steps)
        return expr

    def within_work(self, steps: int) -> None:
        if steps > MOST_STEPS:
            raise Invalid(
                f"This is too much work: {steps:,} steps with every seat taken, where the limit is {MOST_STEPS:,}. "
                "Have fewer seats, dice or moves, or less that goes through every character."
            )

    def saying(self, text: str, scope: Scope) -> Expr:
        """Text with expressions in braces."""
        parts: list[Expr] = []
        at = 0
        for blank in _BLANK.finditer(text):
            if len(blank[0]) == 1:
                raise Invalid(f"A brace has no partner. For a plain one, write it twice, as {blank[0] * 2}.")
            parts.append(constant(text[at : blank.start()]))
            parts.append(constant(blank[0][0]) if blank[1] is None else self.expr(blank[1], scope))
            at = blank.end()
            if len(parts) > 2 * MOST_BLANKS:
                raise Invalid(f"It may have at most {MOST_BLANKS} pairs of braces.")
        runs = [(part.run, part.kind) for part in (*parts, constant(text[at:]))]

        def run(env: Env) -> str:
            return "".join([spoken(part(env), kind, env.name_of) for part, kind in runs])[:longest]

        uses = all_of(*(part.uses for part in parts))
        longest = len(text) + LONGEST_HELD * bool(parts)
        uses.steps += longest // 10 + MOST_TAGS * sum(part.kind in ("tags", "team") for part in parts)
        return Expr("text", run if parts else lambda env: text, uses=uses)


def _under(path: str, text: str) -> str:
    return f"{path}: {text[:1].lower()}{text[1:]}"
