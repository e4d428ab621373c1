"""Rolling an expression, with the server's dice or with faces from real ones."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from crosscut.dice import notation, wording
from crosscut.dice.sources import Dice, SeededDice, SystemDice
from crosscut.dice.terms import Pool
from crosscut.dice.throwing import Die, Numbered, Throw
from crosscut.errors import Invalid

__all__ = ["Die", "Roll", "roll", "rolled"]

_FUDGE_MARKS = {"+": "1", "-": "-1"}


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

    def _face(self, pool: Pool) -> int:
        if not self.left:
            raise Invalid(f"Too few faces: this roll needs more than {self.given}.")
        typed = self.left.popleft()
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", typed):
            raise Invalid("Give the faces as whole numbers, such as 3, 4.")
        # Ten-sided dice print 0 for ten, and a pair of them 00 for a hundred.
        face = pool.sides if int(typed) == 0 and pool.sides in (10, 100) and not pool.custom else int(typed)
        if face not in pool.faces:
            wrong = f"A d{wording.die_name(pool)} cannot show {face}."
            raise Invalid("A Fudge die shows -1, 0 or 1." if pool.fudge else wrong)
        return face

    def faces(self, pool: Pool, count: int) -> list[int]:
        return [self._face(pool) for _ in range(count)]

    def staying(self, pool: Pool, count: int) -> list[int]:
        return self.faces(pool, count)


def rolled(expression: str, dice: Dice, faces: str | Iterable[int] | None = None) -> Roll:
    term, label = notation.read(expression)
    real = None if faces is None else _RealDice(faces)
    throw = Throw(term, real or Numbered(dice.roll))
    if real and real.left:
        raise Invalid(f"Too many faces: this roll needs {len(throw.dice)}, not {real.given}.")
    return Roll(throw.total, wording.notation(term), wording.in_words(term), label, throw.dice, throw.working)


def roll(expression: str, /, *, faces: str | Iterable[int] | None = None, seed: int | str | None = None) -> Roll:
    """Rolls dice such as `2d6+1`. `faces` supplies the dice in order; `seed` makes the roll repeatable."""
    if faces is not None and seed is not None:
        raise Invalid("Give faces or a seed, not both.")
    return rolled(expression, SystemDice() if seed is None else SeededDice(str(seed)), faces)
