"""Stock prose: several ways of telling one thing, so that a chronicle need not repeat itself."""

from collections import Counter
from collections.abc import Hashable

from msgspec import Struct

from crosscut.engine.text import capitalised, filled


class Stock(Struct, frozen=True):
    # Each has {blanks} for the words. Lines that share these take turns with them.
    ways: tuple[str, ...]
    # They hold only what everyone who sees the line may know.
    words: tuple[tuple[str, str], ...]
    # For a game's chronicle that merges or passes over some kinds.
    kind: str = ""
    # The ways of telling it once people's own words have told the rest.
    bare: tuple[str, ...] = ()

    def __getitem__(self, blank: str) -> str:
        return dict(self.words)[blank]

    def put(self, way: str) -> str:
        return capitalised(filled(way, **dict(self.words))).strip()

    @property
    def text(self) -> str:
        return self.put(self.ways[0])


def stock(ways: tuple[str, ...], kind: str = "", /, *, bare: tuple[str, ...] = (), **words: str) -> Stock:
    return Stock(ways, tuple(words.items()), kind, bare)


class Variety:
    """Gives each way its turn, so that none comes again until the rest have."""

    def __init__(self) -> None:
        self._used: Counter[Hashable] = Counter()

    def count(self, what: Hashable) -> int:
        """How many times this has come up before."""
        self._used[what] += 1
        return self._used[what] - 1

    def first(self, *what: Hashable) -> bool:
        return not self.count(what)

    def pick(self, ways: tuple[str, ...]) -> str:
        return ways[self.count(ways) % len(ways)]

    def __call__(self, ways: tuple[str, ...], /, **words: str) -> str:
        return capitalised(filled(self.pick(ways), **words))
