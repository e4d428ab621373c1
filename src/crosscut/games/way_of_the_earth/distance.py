"""Ranges, speeds and the gaps between spots. Each band counts as its outer edge, in feet."""

from collections.abc import Collection, Iterable

from crosscut.games.way_of_the_earth.pack import FURTHEST, MILE, Band, Space, Speed

TOUCH, NEAR, FAR = 10, 100, 1000
RADIUS: dict[str, Band] = {"small": "touch", "medium": "near", "large": "far", "very-large": "further"}
_EDGES = {"touch": TOUCH, "near": NEAR, "far": FAR}
# While acting, and while only moving.
_REACH = {"slow": (0, TOUCH), "even": (TOUCH, NEAR), "swift": (NEAR, FAR), "fleet": (FURTHEST, FURTHEST)}


def feet(band: Band, stated: int = MILE) -> int:
    return _EDGES.get(band, stated)


def in_words(distance: int) -> str:
    return next((band for band, edge in _EDGES.items() if distance <= edge), f"further ({distance:,} ft)")


def gap(space: Space, here: int, there: int) -> int:
    if here == there:
        return TOUCH
    pair = space.spots[here], space.spots[there]
    for each in reversed(space.gaps):
        if each.between in (pair, pair[::-1]):
            return feet(each.band, each.feet)
    return NEAR


def between(space: Space, here: int, there: int) -> int:
    """For finding the closest: one spot is closer to itself than to another at touch."""
    return 0 if here == there else gap(space, here, there)


def closest(space: Space, spots: Iterable[int], others: Collection[int]) -> int:
    """The spot that is nearest to any of the others."""
    return min(spots, key=lambda at: min((between(space, at, other) for other in others), default=0))


def reach(speed: Speed, *, acting: bool) -> int:
    return _REACH[speed][not acting]


def within(space: Space, here: int, distance: int) -> list[int]:
    """The spots that a move of this length could end at, starting with staying put."""
    return [here, *(spot for spot in range(len(space.spots)) if spot != here and gap(space, here, spot) <= distance)]


def approach(space: Space, here: int, target: int, span: int, stride: int) -> int | None:
    """Where to stand to have the target within `span`, after the shortest move that does it. None if none does."""
    if gap(space, here, target) <= span:
        return here
    spots = [spot for spot in within(space, here, stride) if gap(space, spot, target) <= span]
    return min(spots, key=lambda spot: (gap(space, here, spot), spot != target), default=None)
