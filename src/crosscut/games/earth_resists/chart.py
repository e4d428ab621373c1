"""Lays a map out for drawing, from its links alone: a column for each move from the entry."""

from functools import lru_cache
from textwrap import wrap

from msgspec import Struct

from crosscut.games.earth_resists.pack import Links, distances
from crosscut.games.earth_resists.view import Spot

COLUMN, ROW = 98, 88


class Token(Struct, frozen=True):
    initials: str
    name: str
    cover: bool
    moving: bool


class Node(Struct, frozen=True):
    x: int
    y: int
    spot: Spot | None
    lines: tuple[str, ...]
    role: str
    tokens: tuple[Token, ...]
    neighbours: tuple[int, ...]


class Chart(Struct, frozen=True):
    width: int
    height: int
    nodes: tuple[Node, ...]
    # Each link's path, and whether someone is on their way along it.
    paths: tuple[tuple[str, bool], ...]


@lru_cache(maxsize=64)
def _positions(links: Links) -> tuple[tuple[int, int], ...]:
    reach = distances(links, 0)
    depths = [reach.get(n, max(reach.values()) + 1) for n in range(len(links))]
    tallest, ys = max(map(depths.count, depths)), dict[int, int]()
    for depth in range(max(depths) + 1):
        # Near the places that lead to it, so that fewer links cross.
        pull = {n: [ys[m] for m in links[n] if m in ys] or [0] for n in range(len(links)) if depths[n] == depth}
        for row, n in enumerate(sorted(pull, key=lambda n: sum(pull[n]) / len(pull[n]))):
            ys[n] = (2 * row + 1 + tallest - len(pull)) * ROW // 2
    return tuple((depths[n] * COLUMN + COLUMN // 2, ys[n]) for n in range(len(links)))


def _path(start: tuple[int, int], end: tuple[int, int]) -> str:
    (x1, y1), (x2, y2) = start, end
    # Within a column, a link bows out round any place between its ends.
    bow = COLUMN if x1 == x2 and abs(y1 - y2) > ROW else 0
    return f"M{x1} {y1}Q{(x1 + x2) // 2 + bow} {(y1 + y2) // 2} {x2} {y2}"


def chart(
    links: Links,
    spots: tuple[Spot | None, ...],
    tokens: tuple[tuple[int, Token], ...] = (),
    moves: frozenset[frozenset[int]] = frozenset(),
) -> Chart:
    at, nodes = _positions(links), []
    for n, spot in enumerate(spots):
        lines = tuple(wrap(spot.name, 12, max_lines=2, placeholder="…")) if spot else ()
        role = "Entry" if n == 0 else "Objective" if n == len(spots) - 1 else ""
        nodes.append(Node(*at[n], spot, lines, role, tuple(t for place, t in tokens if place == n), links[n]))
    paths = tuple((_path(at[a], at[b]), {a, b} in moves) for a in range(len(links)) for b in links[a] if a < b)
    width, height = max(x for x, _ in at) + COLUMN // 2, max(y for _, y in at) + ROW // 2
    return Chart(max(width, 4 * COLUMN), height + 2, tuple(nodes), paths)
