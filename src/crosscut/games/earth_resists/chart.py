"""Lays a map out for drawing, from its links alone: a rank for each move from the entry."""

from textwrap import wrap

from msgspec import Struct

from crosscut.games.earth_resists.pack import Links, distances
from crosscut.games.earth_resists.view import Spot

COLUMN, ROW = 98, 86
# From the middle of a location to its side, and to its top.
HALF_WIDTH, HALF_HEIGHT = 37, 28
# Locations side by side on a phone: as many as are drawn at full size, and as many as can still be read.
ACROSS, MOST_ACROSS = 4, 5

Point = tuple[int, int]


class Token(Struct, frozen=True):
    initials: str
    name: str
    cover: bool


class Node(Struct, frozen=True):
    x: int
    y: int
    spot: Spot | None
    lines: tuple[str, ...]
    role: str
    tokens: tuple[Token, ...]
    neighbours: tuple[int, ...]


class Path(Struct, frozen=True):
    curve: str
    # Whether someone is on their way along it, and whether it leads into the fog.
    used: bool
    fogged: bool


class Chart(Struct, frozen=True):
    width: int
    height: int
    nodes: tuple[Node, ...]
    paths: tuple[Path, ...]


def ranked(links: Links) -> tuple[list[int], dict[int, int], int]:
    """Each location's rank and its file, and the most in any rank. Files are counted in halves."""
    reach = distances(links, 0)
    ranks = [reach.get(n, max(reach.values()) + 1) for n in range(len(links))]
    broadest, files = max(map(ranks.count, ranks)), dict[int, int]()
    for rank in range(max(ranks) + 1):
        # Near the places that lead to it, so that fewer links cross.
        pull = {n: [files[m] for m in links[n] if m in files] or [0] for n in range(len(links)) if ranks[n] == rank}
        for file, n in enumerate(sorted(pull, key=lambda n: sum(pull[n]) / len(pull[n]))):
            files[n] = 2 * file + 1 + broadest - len(pull)
    return ranks, files, broadest


def _layout(links: Links) -> tuple[tuple[Point, ...], bool]:
    """Where each location goes, and whether the map is so long that it runs down the page."""
    ranks, files, broadest = ranked(links)
    downward = max(ranks) >= MOST_ACROSS and broadest <= ACROSS
    inset = ACROSS - broadest if downward else 0
    margin = 0 if downward else max(0, ACROSS - 1 - max(ranks))
    halves = [(2 * rank + 1 + margin, files[n] + inset)[:: -1 if downward else 1] for n, rank in enumerate(ranks)]
    return tuple((x * COLUMN // 2, y * ROW // 2) for x, y in halves), downward


def _curve(start: Point, end: Point, downward: bool) -> str:
    """From wall to wall between ranks. Within one, it bows out round any location between its ends."""
    if downward:
        (y1, x1), (y2, x2) = sorted((start[::-1], end[::-1]))
        if y1 == y2:
            return f"M{x1} {y1}Q{(x1 + x2) // 2} {y1 + ROW * (x2 - x1 > COLUMN)} {x2} {y2}"
        middle = (y1 + y2) // 2
        return f"M{x1} {y1}V{y1 + HALF_HEIGHT}C{x1} {middle} {x2} {middle} {x2} {y2 - HALF_HEIGHT}V{y2}"
    (x1, y1), (x2, y2) = sorted((start, end))
    if x1 == x2:
        return f"M{x1} {y1}Q{x1 + COLUMN * (y2 - y1 > ROW)} {(y1 + y2) // 2} {x2} {y2}"
    middle = (x1 + x2) // 2
    return f"M{x1} {y1}H{x1 + HALF_WIDTH}C{middle} {y1} {middle} {y2} {x2 - HALF_WIDTH} {y2}H{x2}"


def chart(
    links: Links,
    spots: tuple[Spot | None, ...],
    tokens: tuple[tuple[int, Token], ...] = (),
    moves: frozenset[frozenset[int]] = frozenset(),
) -> Chart:
    (at, downward), nodes = _layout(links), []
    for n, spot in enumerate(spots):
        lines = tuple(wrap(spot.name, 12, max_lines=2, placeholder="…")) if spot else ()
        role = "Entry" if n == 0 else "Objective" if n == len(spots) - 1 else ""
        nodes.append(Node(*at[n], spot, lines, role, tuple(t for place, t in tokens if place == n), links[n]))
    paths = tuple(
        Path(_curve(at[a], at[b], downward), {a, b} in moves, not (spots[a] and spots[b]))
        for a in range(len(links))
        for b in links[a]
        if a < b
    )
    width, height = max(x for x, _ in at) + COLUMN // 2, max(y for _, y in at) + ROW // 2
    return Chart(max(width, ACROSS * COLUMN), height, tuple(nodes), paths)
