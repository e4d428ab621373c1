"""Two packs made one: a file with a table's pack, and a table's pack with what its game has drafted."""

import tomllib
from collections.abc import Iterable
from typing import Any, Literal

from crosscut.engine import pack_mistakes, packs
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_entries import known_by
from crosscut.engine.pack_forms import Section, content_of, sections, whole
from crosscut.engine.pack_writing import written
from crosscut.engine.text import listed
from crosscut.errors import Gone, Invalid, Refused

# What becomes of something made for this table, when a file has another version of it.
Existing = Literal["ask", "replace", "keep"]

_MOST_NAMED = 12


class WouldReplace(Gone):
    def __init__(self, names: list[str]) -> None:
        more = len(names) - _MOST_NAMED
        named = listed(names[:_MOST_NAMED] + [f"{more:,} more"] * (more > 0))
        super().__init__(f"That would replace what was made for this table: {named}.")


def _by_name(section: Section, content: Any) -> dict[Any, Any]:
    """A list's entries, with namesakes numbered apart, or else a table's keys."""
    entries = section.entries(content)
    if not section.listed:
        return dict(entries[0])
    found: dict[Any, Any] = {}
    seen: dict[str, int] = {}
    for entry in entries:
        name = known_by(section, entry)
        seen[name] = seen.get(name, 0) + 1
        found[name, seen[name]] = entry
    return found


def _joined(game: AnyGame, base: Any, ours: Any, theirs: Any, *, keep: bool, in_place: bool) -> tuple[Any, list[str]]:
    """Ours, with whatever theirs has changed since `base`, and the names of what both have changed.

    With `in_place`, nothing of ours goes or moves.
    """
    content, clashes = ours, list[str]()
    for section in sections(whole(game)):
        was, own, new = (_by_name(section, each) for each in (base, ours, theirs))
        joined = {}
        for name in own | new if in_place or list(was) == list(new) else new | own:
            before, mine, other = was.get(name), own.get(name), new.get(name)
            if other in (before, mine) or (other is None and section.listed and (in_place or mine != before)):
                chosen = mine
            elif mine == before or (mine is None and section.listed):
                chosen = other
            else:
                chosen = mine if keep else other
                clashes.append(f"{section.title} › {section.name(mine)}" if section.listed else section.title)
            if chosen is not None:
                joined[name] = chosen
        content = section.with_entries(content, list(joined.values()) if section.listed else [joined])
    return content, list(dict.fromkeys(clashes))


def with_file(game: AnyGame, pack: Any, loaded: Any, existing: Existing, *, started: bool) -> Any:
    """In a lobby, a built-in entry that the file leaves out goes, as it would had the table been opened with it."""
    base, ours, theirs = (content_of(game, each) for each in (packs.built_in(game), pack, loaded))
    if not started and ours == base:
        return loaded

    def joined(*, in_place: bool) -> Any:
        content, clashes = _joined(game, base, ours, theirs, keep=existing == "keep", in_place=in_place)
        if clashes and existing == "ask":
            raise WouldReplace(clashes)
        return pack_mistakes.checked(game, content, ours)

    try:
        try:
            return joined(in_place=started)
        except pack_mistakes.Mistakes:
            # What was made here may need a built-in entry that the file does without.
            return joined(in_place=True)
    except pack_mistakes.Mistakes as mistakes:
        raise Refused(f"The pack is sound, but does not fit with what this table has. {mistakes}") from None


def as_played(game: AnyGame, first: Any, pack: Any, options: Iterable[Any]) -> Any:
    """The pack that a table was opened with, and the entries that its options name as they are now."""
    content, now, chosen = content_of(game, first), content_of(game, pack), list(options)
    for section in (each for each in sections(whole(game)) if each.listed and each.form.has_id):
        played = [entry for entry in section.entries(now) if entry["id"] in chosen]
        content = section.with_entries(content, packs.merged(section.entries(content), played))
    try:
        return packs.from_content(game, content)
    except Invalid:
        # They need more of what was prepared.
        return first


def saved(game: AnyGame, first: Any, pack: Any, drafted: str | None) -> str:
    """All that a table has, as a file. `first` is the pack that it was opened with."""
    if drafted is None:
        return written(game.id, pack)
    if pack == packs.built_in(game):
        return drafted
    ours, draft = content_of(game, pack), tomllib.loads(drafted)
    extends = draft.get("extends")
    draft = {key: value for key, value in draft.items() if key not in ("format", "game", "extends")}
    try:
        if extends:
            return written(game.id, pack_mistakes.checked(game, packs.merged(ours, draft), ours))
        theirs = content_of(game, packs.from_content(game, ours | draft))
        content, _ = _joined(game, content_of(game, first), ours, theirs, keep=False, in_place=False)
        return written(game.id, pack_mistakes.checked(game, content, ours))
    except Invalid as problem:
        raise Refused(f"What was prepared does not fit with what was made in play. {problem}") from None
