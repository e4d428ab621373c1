"""What the workers do for preparation. A pack comes in as JSON, which the server can write in a moment."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from crosscut.engine import pack_edits, pack_entries, pack_joining, pack_mistakes, packs
from crosscut.engine.fields import Args
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_edits import Edit, Path
from crosscut.engine.pack_entries import Change, Opened, Overtaken
from crosscut.engine.pack_forms import content_of
from crosscut.engine.pack_mistakes import Mistake, Mistakes
from crosscut.errors import Invalid
from crosscut.games import GAMES
from crosscut.tables.preparation import options_following


class Basis(Struct, frozen=True):
    """A table, as far as its preparation depends on it."""

    game: str
    pack: bytes
    options: Args
    started: bool


class Made(Struct, frozen=True):
    edits: tuple[Edit, ...]
    options: Args
    # The entry's place.
    at: int = 0


class Placed(Struct, frozen=True):
    text: str
    # Within the entry. A mistake elsewhere has none, and its text says where it is.
    path: Path | None


class Refusal(Struct, frozen=True):
    detail: str
    mistakes: tuple[Placed, ...] = ()
    # When the entry has changed meanwhile: how it stands now.
    overtaken: bool = False
    opened: Opened | None = None
    now: Any = None


def _opened(basis: Basis) -> tuple[AnyGame, Any]:
    game = GAMES[basis.game]
    return game, msgspec.json.decode(basis.pack, type=game.pack_type)


def _made(basis: Basis, old: Any, new: Any, at: int = 0) -> Made:
    options = options_following(GAMES[basis.game], basis.options, old, new, started=basis.started)
    return Made(tuple(pack_edits.between(old, new)), options, at)


def _placed(mistake: Mistake, entry: Path | None) -> Placed:
    inside = entry is not None and mistake.path[: len(entry)] == entry
    return Placed(mistake.text, mistake.path[len(entry or ()) :]) if inside else Placed(str(mistake), None)


def change_entry(basis: Basis, sent: bytes) -> Iterator[Made | Refusal]:
    game, pack = _opened(basis)
    try:
        change = msgspec.json.decode(sent, type=Change)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Invalid(f"The form did not arrive whole: {error}.") from None
    was, section = content_of(game, pack), pack_entries.section_named(game, change.section)
    try:
        content, at = pack_entries.changed(game, was, change, started=basis.started)
        yield _made(basis, pack, pack_mistakes.checked(game, content, was), at)
    except Overtaken as problem:
        yield Refusal(str(problem), overtaken=True, opened=problem.opened, now=problem.value)
    except Mistakes as problem:
        entry: Path = (*section.trail, at) if section.listed else section.trail
        placed = (_placed(each, entry if change.does == "write" else None) for each in problem.found)
        yield Refusal(str(problem), tuple(placed))


def load_file(basis: Basis, saved: bytes, existing: pack_joining.Existing) -> Iterator[Made | Refusal]:
    game, pack = _opened(basis)
    loaded = packs.read(saved, {game.id: game})[1]
    try:
        yield _made(basis, pack, pack_joining.with_file(game, pack, loaded, existing, started=basis.started))
    except pack_joining.WouldReplace as problem:
        yield Refusal(str(problem), overtaken=True)


def write_file(basis: Basis, first: bytes, drafted: str | None) -> Iterator[bytes]:
    game, pack = _opened(basis)
    yield pack_joining.saved(game, msgspec.json.decode(first, type=game.pack_type), pack, drafted).encode()


def notes(basis: Basis) -> Iterator[str]:
    game, pack = _opened(basis)
    known = set(map(str, pack_mistakes.notes(game, packs.built_in(game))))
    yield from (note for note in map(str, pack_mistakes.notes(game, pack)) if note not in known)
