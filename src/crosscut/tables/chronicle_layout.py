"""A game's chapters, with the table's cards, dice and edits in their places.

Each of those goes after a key. If that key is no longer told, as after an undo, it goes after the nearest earlier line.
"""

import re
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.chronicle import Chapter, Part
from crosscut.engine.lines import Hand
from crosscut.engine.seats import SeatId
from crosscut.tables.edition import KEY

_LINE = re.compile(r"(?:own-)?([0-9]{1,12})")


class Block(Struct, frozen=True):
    """A passage as it stands on the page."""

    text: str
    # The text of a "card" is Markdown.
    style: Literal["prose", "told", "heading", "aside", "numbers", "card", "roll"]
    by: str = ""
    keys: tuple[str, ...] = ()
    title: str = ""
    picture: str = ""
    alt: str = ""
    hands: tuple[Hand, ...] = ()
    added_by: SeatId | None = None
    left_out: bool = False


class Leaf(Struct, frozen=True):
    """A chapter as it stands on the page."""

    title: str
    passages: tuple[Block, ...]
    subtitle: str
    figure: Region | None
    key: str


class Chronicle(Struct, frozen=True):
    title: str
    byline: str
    chapters: tuple[Leaf, ...]


# A block, and the key that it follows.
Insert = tuple[str, Block]
# One sentence of a paragraph, or a whole block. Those with the same number run together.
_Piece = tuple[int, Block]


def _fit(key: str) -> str:
    """A game may have made it from an id in a pack, which can be any text."""
    return key if KEY.fullmatch(key) else f"x{zlib.crc32(key.encode(errors='replace')):x}"


def _pieces(chapter: Chapter, key: str) -> list[_Piece]:
    found, last, since = [], key, 0
    for number, passage in enumerate(chapter.passages):
        for part in passage.parts or (Part(passage.key, passage.text),):
            last, since = (part.key, 0) if part.key else (last, since + 1)
            found.append((number, Block(part.text, passage.style, passage.by, (_fit(part.key or f"{last}.{since}"),))))
    return found


class _Places:
    """Where each key is first told."""

    def __init__(self, keys: Sequence[str], start: str, more: Iterable[str]) -> None:
        self._known, self._start, self._end = {*keys, *more}, start, keys[-1]
        last = {int(line[1]): key for key in dict.fromkeys(keys) if (line := _LINE.match(key))}
        self._numbers, self._last = sorted(last), last

    def nearest(self, key: str) -> str:
        if key in self._known:
            return key
        if not (line := _LINE.match(key)):
            return self._end
        at = bisect_right(self._numbers, int(line[1]))
        return self._last[self._numbers[at - 1]] if at else self._start


def _following(key: str, after: dict[str, list[Block]]) -> Iterator[Block]:
    """With whatever follows each in its turn. Each is given out once."""
    stack = after.pop(key, [])[::-1]
    while stack:
        yield (block := stack.pop())
        stack += after.pop(block.keys[0], [])[::-1]


def _run_together(pieces: Iterable[_Piece], left_out: Container[str], rolls: dict[str, list[Block]]) -> Iterator[Block]:
    for (_, out), group in groupby(pieces, lambda piece: (piece[0], piece[1].keys[0] in left_out)):
        blocks = [block for _, block in group]
        keys = tuple(dict.fromkeys(block.keys[0] for block in blocks))
        yield replace(blocks[0], text=" ".join(block.text for block in blocks), keys=keys, left_out=out)
        yield from (roll for key in keys for roll in rolls.pop(key, ()) if not out)


def laid_out(
    chapters: Sequence[Chapter], inserts: Sequence[Insert], rolls: Sequence[Insert], left_out: Container[str]
) -> Iterator[Leaf]:
    """An insert may split a paragraph, and a roll waits for its end. Of those after one key, the first comes first."""
    keys = [_fit(chapter.key or f"part-{number}") for number, chapter in enumerate(chapters, 1)]
    told = [_pieces(chapter, key) for chapter, key in zip(chapters, keys, strict=True)]
    order = [each for key, pieces in zip(keys, told, strict=True) for each in (key, *(b.keys[0] for _, b in pieces))]
    # What came before any line of the story follows its opening.
    start = told[0][0][1].keys[0] if told[0] and not _LINE.match(told[0][0][1].keys[0]) else keys[0]
    places = _Places(order, start, (block.keys[0] for _, block in inserts))
    after: dict[str, list[Block]] = defaultdict(list)
    dice: dict[str, list[Block]] = defaultdict(list)
    for placed, each in ((after, inserts), (dice, rolls)):
        for key, block in each:
            placed[places.nearest(key)].append(block)

    def with_inserts(key: str, pieces: list[_Piece]) -> Iterator[_Piece]:
        for number, block in [(0, None), *pieces]:
            if block:
                yield number, block
            following = _following(block.keys[0] if block else key, after)
            yield from ((-at, each) for at, each in enumerate(following, 1) if each.text or each.title or each.picture)

    for chapter, key, pieces in zip(chapters, keys, told, strict=True):
        blocks = (*dice.pop(key, ()), *_run_together(with_inserts(key, pieces), left_out, dice))
        yield Leaf(chapter.title, blocks, chapter.subtitle, chapter.figure, key)


def trimmed(leaves: Iterable[Leaf]) -> Iterator[Leaf]:
    """Without what is left out, or any heading or chapter that has lost all that was under it."""
    for leaf in leaves:
        kept: list[Block] = []
        for block, after in zip(leaf.passages, [*leaf.passages[1:], None], strict=False):
            kept += [block] * (not block.left_out)
            if block.left_out and (after is None or after.style == "heading") and kept and kept[-1].style == "heading":
                kept.pop()
        if kept or not leaf.passages:
            yield replace(leaf, passages=tuple(kept))
