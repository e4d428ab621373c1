"""Notes in Markdown or plain text: a card for each heading, or a list where that is all it holds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from crosscut import limits
from crosscut.binder import checks, grids, list_dice, pasted, ranges
from crosscut.binder.contents import CardText, Contents, Kind, ListText
from crosscut.errors import Invalid, TooLarge

# Under one heading. No card or list can have more.
_MOST_LINES = 2 * limits.TEXT
_MOST_FILE_LINES = 250_000
_MOST_HEADINGS = 4 * (limits.CARDS + limits.LISTS)
_FRONT = re.compile(r"\s*+---[ \t]*\n((?:(?:[\w -]++:|[ \t#-]).*\n|\n){0,500}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"^(title|kind|type|tags) *:(.*(?:\n[ \t]*+- .*)*)", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(?:={2,}|-{3,})\s*")
_FENCE = re.compile(r" {0,3}(`{3,}+(?!.*`)|~{3,})")
_LABEL = re.compile(r"[*_]{0,2}([A-Za-z ]{2,12})[*_]{0,2}::?(?:\*\*|__|[*_](?!\S))?(.*)")
_CALLOUT = re.compile(r"> ?\[!([\w-]{1,20})\][-+]?(.*)")
_COMMENT = re.compile("%%|<!--")
_ITEM = re.compile(r"\s*+(?:[-*+•] |[(*]{0,2}[0-9])")
# A rule, or the name that Obsidian gives a block.
_FURNITURE = re.compile(r"[-*_]{3,}|\^[\w-]+")
_WRAPPED = re.compile(r"\*\*([^*]+)\*\*|\[\[([^\[\]|]+)\]\]")


@dataclass
class _Section:
    line: int
    level: int
    title: str
    kind: Kind
    face: list[str] = field(default_factory=list)
    back: list[str] = field(default_factory=list)
    has_parts: bool = False


def read(title: str, text: str) -> Contents:
    if text.count("\n") > _MOST_FILE_LINES:
        raise TooLarge(f"A file of notes may have at most {_MOST_FILE_LINES:,} lines.")
    kind: Kind = "note"
    if front := _FRONT.match(text):
        said = {name.lower(): value.strip(" \t\"'") for name, value in _PROPERTY.findall(front[1])}
        title = said.get("title") or title
        words = re.findall(r"\w+", " ".join(said.get(name, "") for name in ("kind", "type", "tags")).lower())
        kind = next(filter(None, map(checks.KINDS.get, words)), kind)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    cards: list[CardText] = []
    lists: list[ListText] = []
    for section in _Reader(title, kind).sections(text):
        face, back = _trimmed(section.face), _trimmed(section.back)
        if not face and not back and (section.has_parts or not section.level):
            continue
        with checks.within(f"The section at line {section.line}" if section.level else "The note", section.title):
            if not back and (listed := _list(section)):
                lists.append(listed)
            else:
                cards.append(checks.card(CardText(section.title, face, back, section.kind)))
        checks.count(len(cards), len(lists))
    return Contents(tuple(cards), tuple(lists))


def _trimmed(lines: list[str]) -> str:
    kept = "\n".join(lines).strip()
    rest, _, last = kept.rpartition("\n")
    return rest.strip() if _FURNITURE.fullmatch(last) else kept


class _Reader:
    def __init__(self, title: str, kind: Kind) -> None:
        self.now = _Section(0, 0, title, kind)
        self.above = [self.now]
        # From a label on, the rest of the section is its back; from a heading, all under it, which has this level.
        self.turned = False
        self.back_level = 0
        self.quoting = False
        # What will close the fence or the comment that is open.
        self.fence = ""
        self.comment = ""

    def sections(self, text: str) -> Iterator[_Section]:
        lines = text.rstrip().split("\n")
        skip = headings = 0
        for at, line in enumerate(lines):
            if at + 1 - self.now.line > _MOST_LINES:
                raise TooLarge(
                    f"Line {at + 1}: a card may have at most {limits.TEXT:,} characters, "
                    f"and a list {limits.LIST_ENTRIES:,} entries. Divide the text with headings."
                )
            if at < skip or self._fenced(line):
                continue
            in_comment = bool(self.comment)
            line, hidden = self._uncommented(line)
            if found := _HEADING.fullmatch(line):
                level, title = len(found[1]), found[2]
            elif not in_comment and _is_underlined(lines, at):
                level, title, skip = 1 if "=" in lines[at + 1] else 2, line, at + 2
            else:
                self._add(line)
                self.now.back += hidden
                continue
            if (headings := headings + 1) > _MOST_HEADINGS:
                raise TooLarge(f"A file of notes may have at most {_MOST_HEADINGS:,} headings.")
            yield from self._head(at + 1, level, _bare(title))
            self.now.back += hidden
        yield self.now

    def _side(self) -> list[str]:
        return self.now.back if self.turned or self.back_level or self.quoting else self.now.face

    def _fenced(self, line: str) -> bool:
        found = None if self.comment else _FENCE.match(line)
        if not found and not self.fence:
            return False
        if found and not self.fence:
            self.fence = found[1]
        elif found and found[1].startswith(self.fence):
            self.fence = ""
        self._side().append(line)
        return True

    def _uncommented(self, line: str) -> tuple[str, list[str]]:
        """The line, and what its author hid from readers."""
        kept: list[str] = []
        hidden, at = [], 0
        while True:
            if self.comment:
                end = line.find(self.comment, at)
                hidden.append(line[at : end if end >= 0 else None].strip())
                if end < 0:
                    return "".join(kept), hidden
                at, self.comment = end + len(self.comment), ""
            if not (found := _COMMENT.search(line, at)):
                return "".join([*kept, line[at:]]), hidden
            kept.append(line[at : found.start()])
            at, self.comment = found.end(), "%%" if found[0] == "%%" else "-->"

    def _head(self, line: int, level: int, title: str) -> Iterator[_Section]:
        self.quoting = False
        if 0 < self.back_level < level:
            self.now.back.append(f"{'#' * level} {title}")
        elif grids.key(title) in checks.BACKS and (level > self.now.level > 0 or self._takes_back(level, title)):
            self.back_level = level
        else:
            self.now.has_parts = level > self.now.level
            yield self.now
            self.above = [each for each in self.above if each.level < level]
            kind = checks.KINDS.get(grids.key(title), self.above[-1].kind)
            self.now = _Section(line, level, title, kind)
            self.above.append(self.now)
            # Secrets that belong to no one card make a card with only a back.
            self.turned, self.back_level = False, level if grids.key(title) in checks.BACKS else 0

    def _takes_back(self, level: int, title: str) -> bool:
        """A note with no heading of its own takes any such heading, and a card takes "Back" at its own level."""
        if not self.now.level:
            return any(map(str.strip, self.now.face))
        return level == self.now.level and grids.key(title) == "back"

    def _add(self, line: str) -> None:
        self.quoting = self.quoting and bool(line.strip())
        if (callout := _CALLOUT.match(line)) and grids.key(callout[1].replace("-", " ")) in checks.BACKS:
            self.quoting, line = True, callout[2].strip()
        elif self.quoting:
            line = line.removeprefix(">").removeprefix(" ")
        elif label := _LABEL.match(line.strip()):
            name, rest = grids.key(label[1]), label[2].strip()
            if name in checks.BACKS:
                self.turned, line = True, rest
            elif name in ("kind", "type") and grids.key(rest) in checks.KINDS:
                self.now.kind, line = checks.KINDS[grids.key(rest)], ""
        self._side().append(line)


def _is_underlined(lines: list[str], at: int) -> bool:
    """Only a short line that stands alone is a heading: people also rule off a paragraph with dashes."""
    if at + 1 >= len(lines) or not _UNDERLINE.fullmatch(lines[at + 1]) or (at and lines[at - 1].strip()):
        return False
    line = lines[at].strip()
    plain = line[:1].isalnum() and not line.endswith(".") and "|" not in line and not _COMMENT.search(line)
    label = _LABEL.match(line)
    return plain and len(line) <= limits.NAME and not (label and grids.key(label[1]) in checks.BACKS)


def _bare(title: str) -> str:
    title = title.strip()
    if (opened := title.rstrip("#")).endswith(" "):
        title = opened.strip()
    return found[1] or found[2] if (found := _WRAPPED.fullmatch(title)) else title


def _list(section: _Section) -> ListText | None:
    lines = ["" if _FURNITURE.fullmatch(line.strip()) else line for line in section.face]
    typed = [line.strip() for line in lines if line.strip()]
    own_die = bool(typed) and list_dice.mentioned(typed[0]) == typed[0]
    body = typed[own_die:]
    if len(body) < 2:
        return None
    die = typed[0] if own_die else list_dice.mentioned(section.title)
    if all("|" in line for line in body):
        table = [grids.barred(section.line + at, line) for at, line in enumerate(body, 1)]
        spans = [found for line in table if (found := ranges.in_cell(line.cell(0)))]
        likely = any(span.low != span.high for span in spans)
        from_one = likely and spans[0].low == 1 and not spans[-1].up
        sure = bool(die) or from_one or (grids.names_odds(table[0]) and grids.has_numbers(table))
    else:
        items = sum(bool(_ITEM.match(line)) for line in body)
        one_each = bool(die) and ranges.one_each([ranges.Row("", "")] * len(body), die) is not None
        sure = bool(die) and (own_die or one_each or (bool(_ITEM.match(body[0])) and items * 2 > len(body)))
        likely = items == len(body) and any(_is_range(line.lstrip("-*+• ").partition(" ")[0]) for line in body)
    if sure:
        return pasted.read_list(checks.title(section.title), "\n".join(lines), section.line + 1)
    if likely:
        # Ranges that fit no die may be years, or ages.
        with suppress(Invalid):
            listed = pasted.read_list(checks.title(section.title), "\n".join(lines), section.line + 1)
            return listed if listed.die else None
    return None


def _is_range(cell: str) -> bool:
    found = ranges.in_cell(cell)
    return found is not None and found.low != found.high
