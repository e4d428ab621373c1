"""What the workers do for the workshop. A draft is a stranger's, so the server itself never so much as parses one."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from statistics import fmean
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from crosscut import limits
from crosscut.engine import pack_source, packs, saved_text
from crosscut.engine.game import AnyGame
from crosscut.engine.text import capitalised
from crosscut.errors import Invalid, Problem, TooLarge
from crosscut.games import GAMES
from crosscut.lab.comparison import Measure
from crosscut.lab.comparison_words import strip
from crosscut.web.rendering import Renderer
from crosscut.web.starters import GAME
from crosscut.web.workshop import move_odds, renaming
from crosscut.web.workshop.edits import Edit, edited
from crosscut.web.workshop.findings import findings, move_name
from crosscut.web.workshop.playtest import Playtest
from crosscut.web.workshop.preview import Chosen, Play, preview

_SLICE_SECONDS = 1.5
_renderer = cache(Renderer)
logger = logging.getLogger("crosscut")


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    edits: Annotated[tuple[Edit, ...], Meta(max_length=50)] = ()
    play: Play = Play()
    # For each move, what its odds are being tried with.
    trying: dict[str, dict[str, list[str]]] = {}
    # For a playtest.
    seats: int | None = None


class Note(Struct, frozen=True):
    text: str
    # Whether the game cannot be played until it is mended.
    grave: bool
    path: tuple[str | int, ...] = ()
    line: int | None = None


class Checked(Struct):
    text: str
    # What the forms show. Text that is not TOML has none.
    content: Any = None
    # Why an edit was not made.
    refusal: str = ""
    notes: list[Note] = []
    # The rest is only for a game that can be played.
    board: str = ""
    made: int = 0
    move_refusal: str = ""
    bots: list[Chosen] = []
    odds: str = ""
    seats: tuple[int, ...] = ()
    has_gm: bool = False


@contextmanager
def _as_refusal() -> Iterator[None]:
    """A fault of ours that a draft comes upon must not end the worker, which others are waiting for."""
    try:
        yield
    except (Problem, MemoryError):
        raise
    except Exception:
        logger.exception("A draft in the workshop could not be run")
        raise Invalid(
            "Crosscut failed on this game, through a fault of its own. Try undoing the last change."
        ) from None


def _draft(sent: bytes) -> Draft:
    try:
        draft = msgspec.json.decode(sent, type=Draft)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Invalid(f"The draft did not arrive whole: {error}.") from None
    if len(draft.text.encode()) > limits.PACK_BYTES:
        raise TooLarge("A game’s file may be at most 1 MB.")
    return draft


def _read(text: str) -> tuple[AnyGame, Any, list[packs.Note]]:
    game, pack, notes = packs.noted(text, {GAME: GAMES[GAME]})
    return game.for_pack(pack), pack, notes


def _note(note: packs.Note, grave: bool) -> Note:
    """The page says where it is in its own way."""
    text = note.text.partition(": ")[2] if note.path else ""
    line = re.search(r"\b[Ll]ine (\d+)", note.text) if note.line is None else None
    text = re.sub(r"\AThe pack is not valid TOML at line \d+[^:]*: | The line reads: .*", "", text or note.text)
    return Note(capitalised(text), grave, note.path, int(line[1]) if line else note.line)


def make_edits(found: Checked, edits: Iterable[Edit]) -> None:
    text = pack_source.tidied(saved_text.decode(found.text, "file"))
    found.content = content = pack_source.parsed(text)
    for edit in edits:
        try:
            # A rename and all that follows from it stand or fall together.
            new = renaming.followed(*edited(text, content, edit), edit)
        except Invalid as problem:
            found.refusal = str(problem)
        else:
            found.text, found.content = text, content = new


def _checked(draft: Draft, renderer: Renderer) -> Checked:
    found = Checked(draft.text)
    try:
        with _as_refusal():
            make_edits(found, draft.edits)
            game, pack, notes = _read(found.text)
            shown = preview(renderer, game, pack, draft.play)
            found.odds = str(renderer.macro("workshop/parts.html", "odds", move_odds.cards(game, pack, draft.trying)))
    except Problem as problem:
        faults = problem.notes if isinstance(problem, packs.Faults) else ()
        found.notes = [_note(note, True) for note in faults or [packs.Note(str(problem))]]
        return found
    found.board, found.made, found.move_refusal = shown.html, shown.made, shown.refusal
    found.notes, found.bots = [_note(note, False) for note in notes], shown.bots
    found.seats, found.has_gm = (game.min_seats, game.trial.seats, game.max_seats), game.has_gm
    return found


def check(sent: bytes, root: str) -> Iterator[bytes]:
    yield msgspec.json.encode(_checked(_draft(sent), _renderer(root)))


@lru_cache(maxsize=8)
def _playtest(text: str, seats: int | None) -> Playtest:
    """Asking again goes on with the same one."""
    game, pack, _ = _read(text)
    return Playtest(game, pack, game.trial.seats if seats is None else seats)


def play_it(sent: bytes, root: str) -> Iterator[bytes]:
    draft = _draft(sent)
    try:
        with _as_refusal():
            found = _playtest(draft.text, draft.seats)
            more = found.play_on(_SLICE_SECONDS)
    except Problem:
        # Bots that have failed cannot go on from there.
        _playtest.cache_clear()
        raise
    moves = tuple(sorted(found.sensible.moves))
    length = Measure("moves", "Moves", "number", moves[0], fmean(moves), 1, moves) if moves else None
    told = found, findings(found), length, length and strip(length), move_name
    html = _renderer(root).macro("workshop/playtest.html", "results", *told, more)
    yield msgspec.json.encode({"html": str(html), "more": more, "games": found.sensible.games})


def read_file(saved: bytes, root: str) -> Iterator[bytes]:
    """Its text, mistakes and all."""
    text = saved_text.decode(saved, "file")
    yield msgspec.json.encode({"text": GAMES[GAME].pack_from(text) or text})
