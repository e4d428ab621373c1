"""Rolling an expression, with the server's dice or with faces from real ones."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from crosscut.dice import notation, wording
from crosscut.dice.bounds import MOST_EXPLOSIONS
from crosscut.dice.sources import Dice, SeededDice, SystemDice
from crosscut.dice.terms import ARITHMETIC, Negated, Pool, Term
from crosscut.errors import Invalid

_FUDGE_MARKS = {"+": "1", "-": "-1"}


@dataclass(frozen=True)
class Die:
    # A Fudge die has 3 sides, and shows -1, 0 or 1.
    sides: int
    face: int
    kept: bool = True
    fudge: bool = False


@dataclass(frozen=True)
class Roll:
    total: int
    # The dice in tidy notation, and in words.
    expression: str
    reading: str
    label: str
    # In the order rolled.
    dice: tuple[Die, ...]
    # The arithmetic with the faces filled in. A die that does not count is in round brackets.
    working: str


class _RealDice:
    """Faces as they were read off the table, used in order."""

    def __init__(self, faces: str | Iterable[int]) -> None:
        typed = faces.replace(",", " ").replace("−", "-").split() if isinstance(faces, str) else map(str, faces)
        self.left = deque(_FUDGE_MARKS.get(face, face) for face in typed)
        self.given = len(self.left)

    def face(self, pool: Pool) -> int:
        if not self.left:
            raise Invalid(f"Too few faces: this roll needs more than {self.given}.")
        typed = self.left.popleft()
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", typed):
            raise Invalid("Give the faces as whole numbers, such as 3, 4.")
        # Ten-sided dice print 0 for ten, and a pair of them 00 for a hundred.
        face = pool.sides if int(typed) == 0 and pool.sides in (10, 100) else int(typed)
        if face not in pool.faces:
            raise Invalid("A Fudge die shows -1, 0 or 1." if pool.fudge else f"A d{pool.sides} cannot show {face}.")
        return face


class _Roller:
    def __init__(self, source: Dice | _RealDice) -> None:
        self.source = source
        self.dice: list[Die] = []
        self.shown: deque[str] = deque()

    def total(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if isinstance(term, Pool):
            return self._pool(term)
        if isinstance(term, Negated):
            return -self.total(term.term)
        total = self.total(term.first)
        for sign, each in term.rest:
            total = ARITHMETIC[sign](total, self.total(each))
        return total

    def _faces(self, pool: Pool, count: int) -> list[int]:
        if isinstance(self.source, _RealDice):
            return [self.source.face(pool) for _ in range(count)]
        return [pool.faces[face - 1] for face in self.source.roll(count, pool.sides)]

    def _handful(self, pool: Pool) -> list[tuple[int, bool]]:
        """Each face, and whether it is kept. Explosions come after the dice that set them off, as on a table."""
        faces = latest = self._faces(pool, pool.size)
        for _ in range(MOST_EXPLOSIONS if pool.explodes else 0):
            if pool.sides not in latest:
                break
            latest = self._faces(pool, latest.count(pool.sides))
            faces = faces + latest
        lined_up = sorted(range(len(faces)), key=lambda at: -faces[at])
        kept = {lined_up[place] for place in pool.kept(len(faces))}
        return [(face, at in kept) for at, face in enumerate(faces)]

    def _pool(self, pool: Pool) -> int:
        handfuls = [self._handful(pool) for _ in range(2 if pool.edge else 1)]
        totals = [sum(pool.worth(face) for face, kept in handful if kept) for handful in handfuls]
        total = min(totals) if pool.edge == "dis" else max(totals)
        dice = [
            Die(pool.sides, face, kept and at == totals.index(total), pool.fudge)
            for at, handful in enumerate(handfuls)
            for face, kept in handful
        ]
        self.dice += dice
        faces = ", ".join(str(die.face) if die.kept else f"({die.face})" for die in dice)
        self.shown.append(f"[{faces}: {total} success{'es' * (total != 1)}]" if pool.success else f"[{faces}]")
        return total


def rolled(expression: str, dice: Dice, faces: str | Iterable[int] | None = None) -> Roll:
    term, label = notation.read(expression)
    real = None if faces is None else _RealDice(faces)
    roller = _Roller(real or dice)
    total = roller.total(term)
    if real and real.left:
        raise Invalid(f"Too many faces: this roll needs {len(roller.dice)}, not {real.given}.")
    working = wording.spelt(term, lambda pool: roller.shown.popleft())
    return Roll(total, wording.notation(term), wording.in_words(term), label, tuple(roller.dice), working)


def roll(expression: str, /, *, faces: str | Iterable[int] | None = None, seed: int | str | None = None) -> Roll:
    """Rolls dice such as `2d6+1`. `faces` supplies the dice in order; `seed` makes the roll repeatable."""
    if faces is not None and seed is not None:
        raise Invalid("Give faces or a seed, not both.")
    return rolled(expression, SystemDice() if seed is None else SeededDice(str(seed)), faces)
