"""Names, and what follows their dots and square brackets."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from crosscut.dice.hands import matches
from crosscut.engine.pack_shape import closest
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew.language.grammar import Node
from crosscut.games.homebrew.language.meaning import (
    BLANKS,
    IN_WORDS,
    NO_SHEET,
    Env,
    Expr,
    Look,
    Name,
    Read,
    Run,
    local_key,
)
from crosscut.games.homebrew.language.reader import Reader

DEEPEST = 120
_OF_FACES: dict[str, Any] = {
    "highest": lambda faces: max(faces, default=0),
    "lowest": lambda faces: min(faces, default=0),
    "matches": matches,
}
_ME, SHARED = Node("name", ("me",)), Node("name", ("shared",))


def likely(word: str, known: Iterable[str]) -> str:
    known = list(known)
    if close := closest(word, known):
        return f"Did you mean {close}?"
    return f"Use {shortened(listed(known[:12], 'or'), 200)}." if known else "The file has none."


def _as(name: Name, run: Run) -> Expr:
    kind = "number" if name.kind == "roll" else "text" if name.kind == "card" else name.kind
    low, high = (0, 1) if kind == "flag" else (name.low, name.high)
    return Expr(kind, run, low, high, name.options)


def _local(reader: Reader, word: str, part: str = "") -> Name:
    name = reader.scope.locals[word]
    if name.kind == "words":
        raise Invalid(f"{word} is someone’s own words, which no rule can read. For a short answer, ask for text.")
    reader.uses.locals.add(word)
    reader.uses.reads |= name.secrets
    if name.kind == "roll":
        reader.uses.looks.append(Look(word, part or "total"))
    if name.each:
        _each(reader)
    return name


def _each(reader: Reader) -> Expr:
    reader.each = True
    reader.uses.reads.add(Read("table", "players"))
    return Expr("character", lambda env: env.each)


def faces_of(reader: Reader, roll: str) -> Run:
    if reader.scope.locals[roll].each:
        return lambda env: env.locals.get(f"{local_key(roll, env.each)}.faces", ())
    key = f"{roll}.faces"
    return lambda env: env.locals.get(key, ())


def _worked_out(reader: Reader, name: Name, whose: Literal["me", "other"]) -> Run:
    assert name.equals
    expr = name.equals()
    if reader.depth + expr.uses.depth > DEEPEST:
        raise Invalid("Too many values are worked out one from another.")
    reader.uses.reads |= {read._replace(whose=whose) if read.whose == "me" else read for read in expr.uses.reads}
    reader.uses.steps += expr.uses.steps
    reader.uses.depth = max(reader.uses.depth, reader.depth + expr.uses.depth)
    return expr.run


def _shared(reader: Reader, key: str) -> Expr:
    name = reader.scope.shared[key]
    reader.uses.reads.add(Read("shared", key, name.seen_by))
    if name.equals:
        run = _worked_out(reader, name, "me")
        return _as(name, run)
    blank = BLANKS[name.kind]
    return _as(name, lambda env: env.shared.get(key, blank))


def _on_sheet(reader: Reader, who: Run | None, key: str) -> Expr:
    """With no `who`, it is mine."""
    name = reader.scope.sheet[key]
    reader.uses.reads.add(Read("other" if who else "me", key, name.seen_by))
    run = _worked_out(reader, name, "other" if who else "me") if name.equals else None
    blank = BLANKS[name.kind]
    if who is None:
        return _as(name, run or (lambda env: env.mine.get(key, blank)))
    if run is None:
        return _as(name, lambda env: env.sheets.get(who(env), NO_SHEET).get(key, blank))

    def theirs(env: Env) -> Any:
        me, other = env.me, who(env)
        value = run(env.of(other)) if other else blank
        env.of(me)
        return value

    return _as(name, theirs)


def name(reader: Reader, word: str) -> Expr:
    scope = reader.scope
    if word in scope.locals:
        known = _local(reader, word)
        blank = BLANKS[known.kind]
        if known.each:
            return _as(known, lambda env: env.locals.get(local_key(word, env.each), blank))
        return _as(known, lambda env: env.locals.get(word, blank))
    if word in scope.shared:
        return _shared(reader, word)
    if word == "me" and scope.me:
        return Expr("character", lambda env: env.me)
    if word == "each":
        return _each(reader)
    if word in ("round", "phase", "players"):
        reader.uses.reads.add(Read("table", word))
        if word == "phase":
            return Expr("text", lambda env: env.phase, options=scope.phases)
        if word == "round":
            return Expr("number", lambda env: env.round, 1)
        return Expr("number", lambda env: len(env.cast), 0, scope.most_characters)
    raise Invalid(_unknown(reader, word))


def _by_label(word: str, values: Mapping[str, Name], prefix: str = "") -> str:
    """For someone who has given a value a new name, and expects the rules to know it by that."""
    for key, value in values.items():
        if value.label.casefold().replace(" ", "_") == word.casefold() != key:
            return f"“{value.label}” is called {key} in rules. Write {prefix}{key}, or rename that too."
    return ""


def _unknown(reader: Reader, word: str) -> str:
    scope = reader.scope
    if word == "me":
        return "There is no me here, since no character is acting. Read everyone, as in any(each.harm > 0)."
    if word in scope.sheet:
        return f"{word} is on each sheet. Write {f'me.{word}' if scope.me else f'any(each.{word} …)'}."
    if word in scope.decks:
        return f"{word} is a deck. Write {word}.left, or draw from it."
    if word in ("helper", "helped"):
        return f"There is no {word} here. Give the move help = true."
    if advice := _by_label(word, scope.shared) or _by_label(word, scope.sheet, "me."):
        return advice
    known = [*scope.locals, *scope.shared, *(f"me.{key}" for key in scope.sheet if scope.me), "round", "players"]
    quotes = "" if closest(word, known) else f" If it is plain text, write '{shortened(word, 40)}'."
    return f"There is no “{shortened(word, 40)}”. {likely(word, known)}{quotes}"


def _of_roll(reader: Reader, roll: str, key: str) -> Expr:
    if key not in (*_OF_FACES, "faces"):
        raise Invalid(f"A roll has no “{shortened(key, 40)}”. {likely(key, [*_OF_FACES, 'faces'])}")
    reader.uses.steps += _local(reader, roll, key).dice
    if key != "faces":
        read, faces = _OF_FACES[key], faces_of(reader, roll)
        return Expr("number", lambda env: read(faces(env)))
    if reader.faces not in ("", roll):
        raise Invalid("Count the faces of one roll at a time.")
    reader.faces = roll
    return Expr("number", lambda env: env.face)


def _of_card(reader: Reader, card: str, key: str) -> Expr:
    if key not in ("text", "kind", "value"):
        raise Invalid(f"A card has no “{shortened(key, 40)}”. Use text, kind or value.")
    _local(reader, card)
    part, blank = f"{card}.{key}", 0 if key == "value" else ""
    return Expr("number" if key == "value" else "text", lambda env: env.locals.get(part, blank))


def owner(reader: Reader, node: Node) -> Run | None:
    """The character before a dot, or None for me."""
    expr = reader.plain(node)
    if expr.kind != "character":
        raise Invalid(f"Only a character, a roll or a card has parts, and this is {IN_WORDS[expr.kind]}.")
    return None if node == _ME else expr.run


def known(key: str, values: Mapping[str, Name], where: str) -> str:
    if key not in values:
        unknown = f"There is no “{shortened(key, 40)}” {where}. {likely(key, values)}"
        raise Invalid(_by_label(key, values) or unknown)
    return key


def part(reader: Reader, node: Node, key: str) -> Expr:
    scope, word = reader.scope, node.parts[0] if node.kind == "name" else ""
    kind = scope.locals[word].kind if word in scope.locals else None
    if kind in ("roll", "card"):
        return (_of_roll if kind == "roll" else _of_card)(reader, word, key)
    if node == SHARED:
        return _shared(reader, known(key, scope.shared, "under shared"))
    if word in scope.decks and (key == "left" or not (kind or word in scope.shared)):
        if key != "left":
            raise Invalid(f"A deck has no “{shortened(key, 40)}”. Write {word}.left.")
        reader.uses.reads.add(Read("table", "left"))
        return Expr("number", lambda env: env.left.get(word, 0), 0)
    who = owner(reader, node)
    if key == "name":
        return Expr("text", lambda env: env.name_of(who(env) if who else env.me))
    if key in scope.shared and key not in scope.sheet:
        raise Invalid(f"{key} is the table’s, and on no sheet. Write just {key}.")
    return _on_sheet(reader, who, known(key, scope.sheet, "on the sheet"))


def keys_in(reader: Reader, node: Node, inside: Node) -> tuple[Run, list[str]]:
    """The choice in square brackets, and every key that it could be."""
    key = reader.plain(inside)
    if key.kind != "text" or not key.options:
        raise Invalid('In square brackets goes a choice among keys, such as ask.stat = ["nerve", "craft"].')
    values, where = (reader.scope.shared, "under shared") if node == SHARED else (reader.scope.sheet, "on the sheet")
    return key.run, [known(option, values, where) for option in sorted(key.options)]


def chosen(reader: Reader, node: Node, inside: Node) -> Expr:
    who = None if node == SHARED else owner(reader, node)
    key, keys = keys_in(reader, node, inside)
    found = [_shared(reader, each) if node == SHARED else _on_sheet(reader, who, each) for each in keys]
    if len({each.kind for each in found}) > 1:
        raise Invalid(f"{shortened(listed(keys), 200)} must all be of one kind.")
    runs, blank = {each: expr.run for each, expr in zip(keys, found, strict=True)}, BLANKS[found[0].kind]

    def run(env: Env) -> Any:
        read = runs.get(key(env))
        return read(env) if read else blank

    return Expr(found[0].kind, run, min(each.low for each in found), max(each.high for each in found))
