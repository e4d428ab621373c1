"""The squad's map, laid out from left to right in type that can be read across a room."""

from textwrap import wrap

from msgspec import Struct

from crosscut.games.earth_resists.chart import ranked
from crosscut.games.earth_resists.view import Spot, View

# One unit is a pixel at 1080p, so type of 30 units is the stage's least.
WIDTH, HEIGHT = 1780, 600
_WIDEST_ROOM, _ROOM_HEIGHT = 320, 170


class Room(Struct, frozen=True):
    x: int
    y: int
    spot: Spot | None
    lines: tuple[str, ...]
    objective: bool
    # The portrait of each who is there, and whether they are in cover.
    squad: tuple[tuple[int, bool], ...]


class Plot(Struct, frozen=True):
    width: int
    height: int
    # Of the type.
    size: int
    rooms: tuple[Room, ...]
    # Pairs of rooms, and whether someone is on their way between them.
    links: tuple[tuple[int, int, bool], ...]


def plotted(view: View) -> Plot:
    field = view.field
    ranks, files, breadth = ranked(field.links)
    column, row = WIDTH // (max(ranks) + 1), HEIGHT // breadth
    width, height = min(_WIDEST_ROOM, column * 5 // 6), min(_ROOM_HEIGHT, row * 3 // 4)
    size, rooms = 38 if width > 220 and height > 150 else 30, []
    for n, spot in enumerate(field.spots):
        name = spot.name if spot else ""
        lines = wrap(name, max(3, (width - 10) * 2 // size), max_lines=1 + (height > 120), placeholder="…")
        squad = tuple((view.life(op.id).face, op.cover) for op in field.at(n))
        x, y = column * ranks[n] + column // 2, row * files[n] // 2
        rooms.append(Room(x, y, spot, tuple(lines), n == len(field.spots) - 1, squad))
    moving = [{op.place, op.heading} for op in field.active]
    links = tuple((a, b, {a, b} in moving) for a, near in enumerate(field.links) for b in near if a < b)
    return Plot(width, height, size, tuple(rooms), links)
