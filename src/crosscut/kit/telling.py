"""A small game's journal lines, which are its chronicle too."""

from collections.abc import Iterable, Iterator
from typing import Literal

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Hand, Line


def line(
    text: str,
    style: Literal["plain", "heading", "moment"] = "plain",
    *,
    words: str = "",
    dice: Iterable[int] = (),
    sides: int = 6,
    only: Iterable[str] | None = None,
) -> Line:
    """`words` are someone's own, and `only` the seats that alone may see the line."""
    hands = (Hand(faces, sides),) if (faces := tuple(dice)) else ()
    story = "" if style == "heading" else text
    if only is None:
        return Line(text, style, words, hands, story=story)
    return Line(text, "private", words, hands, story=story, only=frozenset(only))


class Told(GameEvent, frozen=True, tag="kit.told.1"):
    """Tells everyone something, and changes nothing."""

    text: str

    def lines(self, state: object) -> Iterator[Line]:
        yield line(self.text, "moment")
