"""2d6 and what is added to it."""

from fractions import Fraction
from functools import cache
from typing import Literal

from msgspec import Struct

from crosscut.engine.lines import Hand
from crosscut.engine.text import percent, signed

Result = Literal["success", "cost", "miss"]

RESULTS: dict[Result, str] = {"success": "success", "cost": "success at a cost", "miss": "miss"}
HOLD: dict[Result, int] = {"success": 2, "cost": 1, "miss": 0}


class Modifier(Struct, frozen=True):
    label: str
    amount: int


class Roll(Struct, frozen=True):
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    result: Result

    @property
    def total(self) -> int:
        return sum(self.faces) + sum(modifier.amount for modifier in self.modifiers)

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand(self.faces, 6),)

    @property
    def working(self) -> str:
        return ", ".join([f"rolled {sum(self.faces)}", *(f"{m.label} {signed(m.amount)}" for m in self.modifiers)])


def result_of(total: int) -> Result:
    return "success" if total >= 10 else "cost" if total >= 7 else "miss"


def rolled(faces: tuple[int, ...], amounts: tuple[int, ...], stat: str, *more: str) -> Roll:
    """`amounts` are a character's own modifiers, and then those that `more` names. Only the stat is kept at 0."""
    others = zip(("knack", "Forward", "shaken", *more), amounts[1:], strict=True)
    modifiers = Modifier(stat, amounts[0]), *[Modifier(label, amount) for label, amount in others if amount]
    return Roll(faces, modifiers, result_of(sum(faces) + sum(amounts)))


def chances(modifier: int) -> dict[Result, Fraction]:
    found = dict.fromkeys(RESULTS, Fraction(0))
    for total in range(2, 13):
        found[result_of(total + modifier)] += Fraction(6 - abs(total - 7), 36)
    return found


@cache
def hit_chance(modifier: int) -> str:
    return f"{percent(1 - chances(modifier)['miss'])} to hit"
