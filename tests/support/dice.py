from collections import deque

from crosscut.dice.sources import SeededDice


class LoadedDice:
    """Faces that a test has queued, and seeded ones when there are none."""

    def __init__(self, seed=0):
        self.queued = deque()
        self._fair = SeededDice(seed)

    def load(self, *faces):
        self.queued.extend(faces)

    def roll(self, count, sides):
        faces = tuple(self.queued.popleft() if self.queued else self._fair.roll(1, sides)[0] for _ in range(count))
        assert all(1 <= face <= sides for face in faces), f"a d{sides} cannot show {faces}"
        return faces
