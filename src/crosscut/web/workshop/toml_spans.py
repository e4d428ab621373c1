"""Where each thing is written in a file of valid TOML, and which comments go with it."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Literal

# Keys, and places in lists, counted from 0.
Path = tuple[str | int, ...]
Span = tuple[int, int]

_TEXT = r""""{3}(?:[^"\\]+|\\.|"(?!""))*+"{3,5}|'{3}(?:[^']+|'(?!''))*+'{3,5}|"(?:[^"\\]+|\\.)*+"|'[^']*\'"""
_KEY = re.compile(rf"[ \t]*({_TEXT}|[A-Za-z0-9_-]+)[ \t]*(\.?)")
_SIMPLE = re.compile(rf"{_TEXT}|[^,\]}}#\n]*[^\s,\]}}#]", re.DOTALL)
_BETWEEN = re.compile(r"(?:[\s,]+|#[^\n]*)*+")
_REST_OF_LINE = re.compile(r"(?:[ \t]*,)?([ \t]*(?:#[^\n]*)?)\n")


@dataclass
class Item:
    """A heading with the keys under it, a key with its value, or an entry of a list in brackets."""

    kind: Literal["heading", "pair", "entry"]
    path: Path
    # The path of the heading, the braces or the brackets that it is written in.
    holder: Path
    # Each part of its key, by that part's place in the path.
    keys: dict[int, Span]
    start: int
    end: int = 0
    value: Span = (0, 0)
    # If it has lines to itself: those, with the comments just above them.
    lines: Span | None = None
    # And then any comment at the end of them.
    remark: Span = (0, 0)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.items: list[Item] = []
        self._done = 0

    def skip(self) -> str:
        """Goes to the next thing, and gives its first character."""
        self._done = self.at
        self.at = self._match(_BETWEEN).end()
        return self.text[self.at : self.at + 1]

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self.text, self.at)
        assert found, "the text must be valid TOML"
        return found

    def _key(self) -> list[tuple[str, Span]]:
        parts, more = [], "."
        while more:
            found = self._match(_KEY)
            self.at, typed, more = found.end(), found[1], found[2]
            parts.append((tomllib.loads(f"k = {typed}")["k"] if typed[0] in "\"'" else typed, found.span(1)))
        return parts

    def _top(self) -> int | None:
        """Where the lines of what starts here begin, if nothing else is on its first."""
        # Only as far back as the last thing, or a long line would be searched again for each entry in it.
        gap = ("\n" if self._done == 0 else "") + self.text[self._done : self.at]
        _, *whole, indent = gap.split("\n") if "\n" in gap else ("", "x")
        if indent.strip():
            return None
        top = self.at - len(indent)
        # A comment at the very top is about the whole file.
        while self._done and whole and whole[-1].lstrip().startswith("#"):
            top -= len(whole.pop()) + 1
        return top

    def _close(self, item: Item, top: int | None) -> None:
        item.end = self.at
        if top is not None and (rest := _REST_OF_LINE.match(self.text, self.at)):
            item.lines, item.remark = (top, rest.end()), rest.span(1)

    def heading(self, counts: Counter[Path]) -> Item:
        top, start, brackets = self._top(), self.at, 1 + self.text.startswith("[[", self.at)
        self.at += brackets
        parts, path, keys = self._key(), Path(), {}
        for number, (name, span) in enumerate(parts, 1):
            keys[len(path)] = span
            path += (name,)
            if brackets == 2 and number == len(parts):
                counts[path] += 1
            if path in counts:
                path += (counts[path] - 1,)
        self.at += brackets
        self.items.append(item := Item("heading", path, (), keys, start))
        self._close(item, top)
        return item

    def pair(self, holder: Path) -> Item:
        top, start, parts = self._top(), self.at, self._key()
        keys = {place: span for place, (_, span) in enumerate(parts, len(holder))}
        self.at += 1
        self.skip()
        return self._valued(Item("pair", (*holder, *(name for name, _ in parts)), holder, keys, start), top)

    def _valued(self, item: Item, top: int | None) -> Item:
        self.items.append(item)
        start, opening = self.at, self.text[self.at]
        if opening in "[{":
            self.at, place = self.at + 1, 0
            while self.skip() not in "]}":
                if opening == "{":
                    self.pair(item.path)
                else:
                    self._valued(Item("entry", (*item.path, place), item.path, {}, self.at), self._top())
                place += 1
            self.at += 1
        else:
            self.at = self._match(_SIMPLE).end()
        item.value = start, self.at
        self._close(item, top)
        return item


def items_in(text: str) -> list[Item]:
    """In the order that they start in. The text must end with a line break."""
    scanner, counts = _Scanner(text), Counter[Path]()
    under: Item | None = None
    while first := scanner.skip():
        if first == "[":
            under = scanner.heading(counts)
        elif (lines := scanner.pair(under.path if under else ()).lines) and under and under.lines:
            under.lines = under.lines[0], lines[1]
    return scanner.items
