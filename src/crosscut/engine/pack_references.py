"""What a pack's types do not say, learnt from the built-in pack: which texts name other entries, and examples."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec.structs import replace

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_forms import Blank, Section, Trail, content_of, every, found_at, name_of, sections, whole
from crosscut.engine.text import BLANK, listed, shortened

MOST_SUGGESTED = 200


def _texts(content: Any, trail: Trail) -> set[str]:
    return {each for each in found_at(content, trail) if each and isinstance(each, str)}


@cache
def _built_in(game: AnyGame) -> Any:
    return content_of(game, packs.built_in(game))


def _lists_named(game: AnyGame, blank: Blank) -> tuple[Trail, ...]:
    """The lists whose ids this text holds."""
    content, key = _built_in(game), blank.trail[-1]
    lists = [each.trail for each in every(whole(game)) if each.lists_entries and each.parts[0].has_id]
    if blank.refers:
        # A list may be named by its last keys alone, and then the nearest is meant.
        lists.sort(key=lambda trail: (trail[0] != blank.trail[0], len(trail)))
        named = ([trail for trail in lists if f".{'.'.join(trail)}".endswith(f".{each}")] for each in blank.refers)
        return tuple(found[0] for found in named if found)
    ids, used = {trail: _texts(content, (*trail, "id")) for trail in lists}, _texts(content, blank.trail)
    alike = [trail for trail in lists if trail[-1] in (key, f"{key}s") and used <= ids[trail]]
    if alike or not used or key in ("name", "title"):
        return tuple(alike[:1])
    if covering := [trail for trail in lists if used <= ids[trail]]:
        return (min(covering, key=lambda trail: len(ids[trail])),)
    sharing = tuple(trail for trail in lists if used & ids[trail])
    return sharing if used <= {id for trail in sharing for id in ids[trail]} else ()


def _names(game: AnyGame) -> Iterator[Trail]:
    """Where things that have no id are named."""
    for each in every(whole(game)):
        if each.lists_entries and not each.parts[0].has_id:
            yield (*each.trail, "name")
        elif each.kind == "list" and each.parts[0].kind == "text" and (each.parts[0].max or limits.TEXT) <= limits.NAME:
            yield each.trail


def _named_within(game: AnyGame, section: Section, blank: Blank) -> Trail | None:
    """The names, in the same entry, that this text is always one of."""
    depth, entries = len(section.trail), section.entries(_built_in(game))
    used = [_texts(entry, blank.trail[depth:]) for entry in entries]
    for trail in _names(game) if section.listed and any(used) and blank.key not in ("name", "title") else ():
        inside = trail[:depth] == section.trail and trail[depth:] != ("name",) and trail != blank.trail
        if inside and all(own <= _texts(entry, trail[depth:]) for own, entry in zip(used, entries, strict=True)):
            return trail[depth:]
    return None


def _told(game: AnyGame, section: Section, blank: Blank, content: Any) -> Blank:
    depth, base = len(section.trail), _built_in(game)
    if lists := _lists_named(game, blank):
        if section.listed and len(lists[0]) > depth and lists[0][:depth] == section.trail:
            return replace(blank, among=((*lists[0][depth:], "id"), lists[0][depth:]))
        entries = (entry for trail in lists for entry in found_at(content, trail))
        options = (*((entry["id"], name_of(entry)) for entry in entries), *blank.options)
        homes = ((each.key, each.title) for each in sections(whole(game)) if each.trail == lists[0] != section.trail)
        return replace(blank, kind="choice", options=options, written_in=next(homes, None))
    if trail := _named_within(game, section, blank):
        return replace(blank, among=(trail,))
    used = [each for each in found_at(base, blank.trail) if each and isinstance(each, str)]
    sharing = [trail for trail in _names(game) if trail != blank.trail and _texts(base, trail) & set(used)]
    if used and set(used) <= {name for trail in sharing for name in _texts(base, trail)}:
        names = sorted({name for trail in sharing for name in _texts(content, trail)})
        blank = replace(blank, suggestions=tuple(names[:MOST_SUGGESTED]))
    if not blank.help and (blanks := sorted({f"{{{name}}}" for text in used for name in BLANK.findall(text)})):
        blank = replace(blank, help=f"The game fills in {listed(blanks)}.")
    return replace(blank, example=shortened(used[0], 120) if used else "")


def form_of(game: AnyGame, section: Section, content: Any) -> Blank:
    """The section's form, with today's entries to pick from."""

    def told(blank: Blank) -> Blank:
        if blank.kind == "text":
            known = _told(game, section, blank, content)
            # A reference that is blank by default may be left so.
            return replace(known, options=(("", "None"), *known.options)) if _may_be_none(known) else known
        return replace(blank, parts=tuple(map(told, blank.parts)))

    return told(section.form)


def _may_be_none(blank: Blank) -> bool:
    return (blank.kind == "choice" or bool(blank.among)) and blank.default == ""
