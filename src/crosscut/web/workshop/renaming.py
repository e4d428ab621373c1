"""When something is renamed in a form, whatever named it follows."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from crosscut.engine.pack_shape import plain_key
from crosscut.errors import Invalid
from crosscut.web.workshop import shapes
from crosscut.web.workshop.edits import Edit
from crosscut.web.workshop.form_words import CHANGES
from crosscut.web.workshop.shapes import Shape
from crosscut.web.workshop.toml_edits import respelled
from crosscut.web.workshop.toml_spans import Path

# A name with whatever follows its dots. Quoted text is matched whole, so that no name is found inside it.
_NAME = re.compile(r"""'[^']*'|"[^"]*"|((?:\w+|(?<=[\])]))(?:\.\w+)+|\w+)""")
_LOCALS = ("ask", "dice", "draw")


@dataclass(frozen=True)
class _Renaming:
    # The table that it is a key of: one at the top of the file, or a move's asks, cards or rolls.
    table: str
    old: str
    new: str
    # The table's keys. A choice among nothing but these is a choice of values, as for me[stat].
    keys: frozenset[str]
    # Decks, cards and rolls. What follows their dot, as in omens.left, is no value of a sheet.
    things: frozenset[str]

    def in_rule(self, rule: str) -> str:
        name = re.escape(self.old)
        if self.table == "playbooks":
            return re.sub(rf"(?<=['\"]){name}(?=['\"])", lambda _: self.new, rule) if "playbook" in rule else rule
        if self.table not in ("sheet", "shared", "decks", "lists", *_LOCALS):
            return rule
        return _NAME.sub(lambda found: self._in_name(found[1]) if found[1] else found[0], rule)

    def _in_name(self, name: str) -> str:
        first, *rest = name.split(".")
        if self.table != "sheet":
            return ".".join([self.new if first == self.old else first, *rest])
        return ".".join(
            [first, *(self.new if part == self.old and first not in self.things else part for part in rest)]
        )

    def in_text(self, shape: Shape, text: str, among: tuple[str, ...]) -> str:
        if shape.kind == "prose":
            return re.sub(r"\{[^{}]*\}", lambda blank: self.in_rule(blank[0]), text)
        if text == self.old and self.table in (*shape.among, *among):
            return self.new
        return self.in_rule(text) if shape.kind == "rule" else text

    def edits(self, shape: Shape, value: Any, path: Path, among: tuple[str, ...] = ()) -> Iterator[Edit]:
        if shape.kind == "either":
            for side in shape.parts:
                yield from self.edits(side, value, path, among)
        elif shape.kind == "group" and isinstance(value, dict):
            parts = {part.key: part for part in shape.parts}
            for key, each in value.items():
                if part := parts.get(plain_key(key)):
                    yield from self.edits(part, each, (*path, key))
        elif shape.kind == "named" and isinstance(value, dict):
            for key, each in value.items():
                yield from self.edits(shape.parts[0], each, (*path, key))
                new = self.in_rule(key) if shape.key in CHANGES else self.in_text(Shape("text"), key, shape.among)
                if new != key:
                    yield Edit("rename", (*path, key), new)
        elif shape.kind == "list" and isinstance(value, list):
            of_values = self.table in ("sheet", "shared") and {"ask", "choose"} & set(path[-2:])
            among = (self.table,) if of_values and self.keys.issuperset(map(str, value)) else shape.among
            for at, each in enumerate(value):
                yield from self.edits(shape.parts[0], each, (*path, at), among)
        elif shape.kind in ("text", "prose", "rule") and isinstance(value, str):
            # Where it is a name or a roll, it reads as a rule. A text value's start is only text.
            reads = path[-1] == "choose" or (path[-1] == "start" and re.search(r"\bme\.|[-+*/(]|\dd", value))
            if (new := self.in_text(Shape("rule") if reads else shape, value, among)) != value:
                yield Edit("set", path, new)


def _table(holder: Any, key: str) -> dict[Any, Any]:
    held = holder.get(key) if isinstance(holder, dict) else None
    return dict(enumerate(held)) if isinstance(held, list) else held if isinstance(held, dict) else {}


def _things(content: dict[str, Any]) -> frozenset[str]:
    actions = [*_table(content, "moves").values(), *_table(content, "phases").values()]
    return frozenset(_table(content, "decks")).union(
        *(_table(each, key) for each in actions for key in ("dice", "draw"))
    )


def _following(content: dict[str, Any], edit: Edit) -> list[Edit]:
    *within, table, old = ("", *edit.path)
    inside = edit.path[:2] if len(within) == 3 and table in _LOCALS else ()
    if edit.does != "rename" or old == edit.value or not (len(within) == 1 or inside):
        return []
    holder: Any = content
    for step in edit.path[:-1]:
        holder = holder[step]
    renaming = _Renaming(str(table), str(old), edit.value, frozenset({*holder, str(old)}), _things(content))
    found = renaming.edits(shapes.whole(), content, ())
    return [each for each in found if each.path[: len(inside)] == inside or _follows(content, inside, each.path)]


def _follows(content: dict[str, Any], origin: Path, path: Path) -> bool:
    """Whether the path is in a move that this one leads to, and so reads its asks and rolls."""
    if path[0] != "moves" or origin[0] != "moves":
        return False
    move, led = content["moves"][origin[1]], content["moves"][path[1]]
    outcomes = move.get("outcomes")
    thens = [each.get("then") for each in outcomes if isinstance(each, dict)] if isinstance(outcomes, list) else []
    return led.get("follows") is True and any(isinstance(then, list) and path[1] in then for then in thens)


def followed(text: str, content: dict[str, Any], edit: Edit) -> tuple[str, dict[str, Any]]:
    """Given the file just after an edit. If that was a rename, whatever used the old name takes the new."""
    if not (more := _following(content, edit)):
        return text, content
    keys, texts = ({each.path: each.value for each in more if each.does == does} for does in ("rename", "set"))
    text = respelled(text, keys, texts)
    try:
        return text, tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise Invalid("A rule already uses that name for something else. Choose another.") from None
