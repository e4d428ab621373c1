"""One line for those who perceive a foe, and another for those who do not."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.games.way_of_the_earth.perception import audience
from crosscut.games.way_of_the_earth.state import Foe, State


def veiled(state: State, foe: Foe, line: Line, otherwise: Line | None = None) -> Iterator[Line]:
    seats = audience(state, foe)
    if seats is None:
        yield line
        return
    yield replace(line, only=seats, style="private")
    if otherwise:
        yield replace(otherwise, unless=seats)
