"""Where faces come from."""

from collections import deque
from collections.abc import Iterable
from random import Random, SystemRandom
from typing import Protocol

from crosscut.errors import Invalid


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """Faces from 1 to `sides`, in the order rolled."""


class SystemDice:
    """The operating system's randomness, for tables."""

    def __init__(self) -> None:
        self._random = SystemRandom()

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self._random.randint(1, sides) for _ in range(count))


class SeededDice:
    """The same faces for the same seed, for the lab."""

    def __init__(self, seed: int | str) -> None:
        self._next = Random(seed).random

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        draw = self._next
        return tuple([int(draw() * sides) + 1 for _ in range(count)])


class ScriptedDice:
    """Faces given beforehand, used in order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = deque(faces)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if count > len(self.left):
            raise Invalid(f"Too few faces: the roll needs at least {count - len(self.left)} more.")
        faces = tuple(self.left.popleft() for _ in range(count))
        for face in faces:
            if not 1 <= face <= sides:
                raise Invalid(f"A d{sides} cannot show {face}.")
        return faces
