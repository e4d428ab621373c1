"""Changes to a TOML file that leave every other character of it alone.

tomlkit writes the values, but does not place them: it counts the comment above a heading as part of the table before,
so removing one move would take the next one's comment with it.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit

from crosscut.errors import Invalid
from crosscut.web.workshop.toml_spans import Item, Path, Span, items_in

_WIDE = 100
_COMMA = re.compile(r"[ \t]*,[ \t]*")
NOT_BY_FORM = "The forms cannot make that change to a file that is laid out like this one. Make it in the text."


def _key(path: Path) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in path if isinstance(part, str))


def _written(value: Any, own_line: bool = False) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key((k,))} = {_written(v)}' for k, v in value.items())} }}" if value else "{}"
    if isinstance(value, list):
        entries = [_written(each) for each in value]
        if own_line and (sum(map(len, entries)) > _WIDE or any(isinstance(each, dict) for each in value)):
            return "[\n" + "".join(f"  {entry},\n" for entry in entries) + "]"
        return f"[{', '.join(entries)}]"
    return str(tomlkit.item(value).as_string())


def _block(path: Path, table: dict[str, Any]) -> str:
    heading = f"[[{_key(path)}]]" if isinstance(path[-1], int) else f"[{_key(path)}]"
    return f"\n{heading}\n" + "".join(f"{_key((key,))} = {_written(value, True)}\n" for key, value in table.items())


def _spliced(text: str, changes: Iterable[tuple[Span, str]]) -> str:
    pieces, done = [], 0
    for (start, end), new in sorted(changes):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _under(items: list[Item], path: Path) -> list[Item]:
    return [item for item in items if item.path[: len(path)] == path]


def _outermost(items: list[Item], path: Path) -> list[Item]:
    return [item for item in _under(items, path) if item.kind == "heading" or len(item.holder) < len(path)]


def _end_of(items: Iterable[Item]) -> int:
    return max(item.lines[1] for item in items if item.lines)


def _into_brackets(text: str, holder: Item, items: list[Item], new: str) -> str:
    last = next((item for item in reversed(items) if item.holder == holder.path and item.kind != "heading"), None)
    if last is None:
        opening = text[holder.value[0]]
        whole = (
            f"{{ {new} }}" if opening == "{" else f"[\n  {new},\n]" if holder.lines and new[0] == "{" else f"[{new}]"
        )
        return _spliced(text, [(holder.value, whole)])
    if not last.lines:
        return _spliced(text, [((last.end, last.end), f", {new}")])
    indent, comma = text[text.rfind("\n", 0, last.start) + 1 : last.start], "" if _COMMA.match(text, last.end) else ","
    return _spliced(text, [((last.end, last.end), comma), ((last.lines[1], last.lines[1]), f"{indent}{new},\n")])


def _added(text: str, items: list[Item], path: Path, value: Any) -> str:
    # Whatever is missing on the way to it comes with it.
    while len(path) > 1 and not _under(items, path[:-1]):
        path, value = path[:-1], [value] if isinstance(path[-1], int) else {path[-1]: value}
    family = _under(items, path[:-1])
    holders = [item for item in items if item.path == path[: len(item.path)]]
    holder = max(holders, key=lambda item: len(item.path), default=None)
    if holder and holder.kind != "heading":
        key = _key(path[len(holder.path) :])
        return _into_brackets(text, holder, items, f"{key} = {_written(value)}" if key else _written(value))
    within = holder.path if holder else ()
    beside = [item for item in family if item.kind == "pair" and item.holder == within]
    headed = isinstance(path[-1], int) or len(path) == 1 or not (beside or within == path[:-1])
    if headed and isinstance(value, dict) and (len(path) > 1 or value):
        tables = len(path) == 1 and all(isinstance(each, dict) and len(each) > 1 for each in value.values())
        blocks = [((*path, key), each) for key, each in value.items()] if tables else [(path, value)]
        at, new = _end_of(family) if family else len(text), "".join(_block(*each) for each in blocks)
    elif len(path) == 1 and isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        at, new = len(text), "".join(_block((*path, n), each) for n, each in enumerate(value))
    elif beside or within == path[:-1]:
        at = _end_of(beside) if beside else _end_of([holder]) if holder else 0
        new = f"{_key(path[len(within) :])} = {_written(value, True)}\n"
    else:
        at, new = _end_of(family), _block(path[:-1], {str(path[-1]): value})
    return _spliced(text, [((at, at), new)])


def _with_list(text: str, path: Path, old: list[Any], new: list[Any]) -> str:
    """Entry by entry, so that each keeps its comment."""
    while len(old) > len(new):
        at = next((n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), len(new))
        text, old = removed(text, (*path, at)), old[:at] + old[at + 1 :]
    for at, entry in enumerate(new):
        if old[at : at + 1] != [entry]:
            text = with_value(text, (*path, at), entry)
    return text


def with_value(text: str, path: Path, value: Any) -> str:
    items = items_in(text)
    found = _outermost(items, path)
    if not found:
        return _added(text, items, path, value)
    if found[0].kind == "heading" or found[0].path != path:
        if isinstance(path[-1], int):
            raise Invalid(NOT_BY_FORM)
        return with_value(removed(text, path), path, value)
    was = text[slice(*found[0].value)]
    if isinstance(value, list) and was.startswith("[") and re.search(r"(?m)(^|,)\s*#", was):
        return _with_list(text, path, tomllib.loads(f"k = {was}")["k"], value)
    return _spliced(text, [(found[0].value, _written(value, found[0].kind == "pair" and bool(found[0].lines)))])


def _cut(text: str, item: Item) -> Span:
    if item.lines:
        start, end = item.lines
        # A blank line on both sides would leave two.
        return start - (text[max(0, start - 2) : start] == "\n\n" and text[end : end + 1] in "\n"), end
    if comma := _COMMA.match(text, item.end):
        return item.start, comma.end()
    before = text[: item.start].rstrip(" \t")
    return len(before) - 1 if before.endswith(",") else item.start, item.end


def removed(text: str, path: Path) -> str:
    # One at a time, as two in the same braces share a comma.
    while found := _outermost(items_in(text), path):
        whole_lines = [item for item in found if item.lines]
        text = _spliced(text, [(_cut(text, item), "") for item in whole_lines or found[-1:]])
        if isinstance(path[-1], int):
            break
    return text


def respelled(text: str, keys: Mapping[Path, str], texts: Mapping[Path, str]) -> str:
    """All at once: a new name for the last key of each path in `keys`, and a new text at each in `texts`."""
    changes = []
    for item in items_in(text):
        named = ((span, keys.get(item.path[: place + 1])) for place, span in item.keys.items())
        changes += [(span, _key((name,))) for span, name in named if name is not None]
        if item.path in texts:
            changes.append((item.value, _written(texts[item.path])))
    return _spliced(text, changes)


def _parts(text: str, found: list[Item]) -> list[Span]:
    """What moves when it does."""
    first, last = found[0], found[-1]
    if first.kind == "entry" and first.lines:
        return [(first.lines[0], text.rfind("\n", 0, first.start) + 1), first.value, first.remark]
    return [(first.lines[0], last.lines[1]) if first.lines and last.lines else (first.start, last.end)]


def swapped(text: str, one: Path, other: Path) -> str:
    items = items_in(text)
    found = _outermost(items, one), _outermost(items, other)
    if not all(found):
        raise Invalid(NOT_BY_FORM)
    ours, theirs = (_parts(text, each) for each in found)
    if len(ours) != len(theirs):
        ours, theirs = ([each[0].value] for each in found)
    pairs = [*zip(ours, theirs, strict=True), *zip(theirs, ours, strict=True)]
    return _spliced(text, [(place, text[slice(*new)]) for place, new in pairs])
