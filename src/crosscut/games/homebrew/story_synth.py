"""A Story Synth "Shuffled" sheet, saved as CSV, as the file of a homebrew game."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from crosscut import limits
from crosscut.binder import sheets
from crosscut.binder.grids import Line
from crosscut.engine import pack_writing
from crosscut.engine.text import shortened
from crosscut.errors import Invalid, TooLarge
from crosscut.games.homebrew.pack import LONGEST_TEXT

MOST_DECKS = 50

_KINDS = r"(?:([0-9]{1,9})(?:[.,]0+)?|option|extension)"
_KIND = re.compile(_KINDS, re.IGNORECASE)
_ROW = re.compile(rf'^[ \t,;"]*+{_KINDS}[ "]*+[,;\t]', re.IGNORECASE | re.MULTILINE)
_TOML = re.compile(r"^[ \t]*+(?:format|game)[ \t]*+=", re.IGNORECASE | re.MULTILINE)
# Cells may hold HTML. This is the one tag that is commonly typed, and the rest stay as text.
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# It heads the board while the card before is still being answered.
_LAST = "One card to go"
_LOOKS = {"cyberpunk": "neon", "vaporwave": "rose", "fantasy": "ember"}


def as_toml(text: str) -> str | None:
    """With None, the text is not such a sheet."""
    if _TOML.search(text) or not _ROW.search(text):
        return None
    # Story Synth passes over a row with nothing in column A, so people keep notes there.
    lines = [line for line in sheets.rows(text, ",")[0] if line.cell(0)]
    known = [at for at, line in enumerate(lines) if _KIND.fullmatch(line.cell(0))]
    if not known or len(known) * 2 < len(lines) - known[0]:
        return None
    # A title may come before the headings. A row after them is meant as a card, however it is mistyped.
    start = next((at + 1 for at, line in enumerate(lines[: known[0]]) if len(line.cells) > 2), known[0])
    headings = {tuple(line.cells) for line in lines[:start]}
    decks, options = _sorted([line for line in lines[start:] if tuple(line.cells) not in headings])
    return pack_writing.written("homebrew", _told(options) | _played(decks, options))


def _sorted(lines: Sequence[Line]) -> tuple[dict[int, list[Line]], dict[str, Line]]:
    decks: dict[int, list[Line]] = {}
    options = {}
    for line in lines:
        if not (kind := _KIND.fullmatch(line.cell(0))):
            raise Invalid(
                f"Line {line.number}: column A must be a deck’s number, option or extension, "
                f"not “{shortened(line.cell(0), 40)}”. Leave it empty to pass over the row."
            )
        if kind[1] and any(line.cells[1:3]):
            decks.setdefault(int(kind[1]), []).append(line)
        elif kind[0].lower() == "option" and line.cell(2):
            options[line.cell(1).lower()] = line
    if not decks:
        raise Invalid("The sheet has no cards. Give each its deck’s number in column A, and its text in B or C.")
    if len(decks) > MOST_DECKS or sum(map(len, decks.values())) > limits.LIST_ENTRIES:
        raise TooLarge(f"A sheet may have at most {MOST_DECKS} decks, and {limits.LIST_ENTRIES:,} cards in all.")
    return dict(sorted(decks.items())), options


def _option(options: Mapping[str, Line], key: str) -> str:
    return _BREAK.sub("\n", options[key].cell(2)) if key in options else ""


def _told(options: Mapping[str, Line]) -> dict[str, Any]:
    title, blurb = (" ".join(_option(options, key).split()) for key in ("gametitle", "gameblurb"))
    told = {
        "name": shortened(title, limits.NAME) or "A deck of prompts",
        "pitch": shortened(blurb, LONGEST_TEXT),
        "about": _option(options, "gameblurb") if len(blurb) > LONGEST_TEXT else "",
        "credit": shortened(_option(options, "byline"), 2000),
        "look": _LOOKS.get(_option(options, "styletemplate").lower(), ""),
    }
    return {key: value for key, value in told.items() if value}


def _card(line: Line, backs: bool) -> str | dict[str, str]:
    name = " ".join(line.cell(1).split())
    text = _BREAK.sub("\n", "\n\n".join(filter(None, line.cells[2 : 3 + backs])))
    if len(name) > LONGEST_TEXT:
        raise Invalid(f"Line {line.number}: a heading may have at most {LONGEST_TEXT} characters. Move it to column C.")
    return {"name": name, "text": text} if name else text


def _counts(options: Mapping[str, Line]) -> dict[int, int]:
    """How many cards are drawn from deck 1, deck 2 and so on."""
    if not (line := options.get("cardsdrawnperdeck")):
        return {}
    counts = line.cell(2).split(",")
    if not all(re.fullmatch(r" *[0-9]{1,4} *", each) for each in counts):
        raise Invalid(f"Line {line.number}: cardsDrawnPerDeck must be numbers with commas between, such as 4,4,1.")
    return dict(enumerate(map(int, counts), 1))


def _played(decks: Mapping[int, Sequence[Line]], options: Mapping[str, Line]) -> dict[str, Any]:
    """Each deck is a phase. One more follows, so that the last card can be answered before the game ends."""
    counts, backs = _counts(options), "reversablecards" in options
    names = [f"Deck {number}" if number else "Instructions" for number in decks]
    if len(decks) > 1 and len(decks[max(decks)]) == 1:
        names[-1] = _LAST
    moves: dict[str, dict[str, Any]] = {}
    piles, phases = {}, []
    for (number, lines), name, after in zip(decks.items(), names, [*names[1:], "The end"], strict=True):
        key, draw, skip = f"deck_{number}", f"draw_{number}", f"skip_{number}"
        # With one name, the decks share one place on the board.
        pile: dict[str, Any] = {"name": "Cards"} | ({} if number else {"shuffled": False})
        if 0 < counts.get(number, 0) < len(lines):
            pile["count"] = counts[number]
        piles[key] = pile | {"cards": [_card(line, backs) for line in lines]}
        moves[draw] = {"name": "Draw a card" if number else "Read the next card", "draw": {"card": key}}
        if len(lines) > 1:
            moves[skip] = {
                "name": f"Skip to {'the last card' if after == _LAST else after.lower()}",
                "free": True,
                "next": after,
            }
        offered = [each for each in (draw, skip) if each in moves]
        phases.append({"name": name, "moves": offered, "until": f"{key}.left == 0"})
    moves["close"] = {"name": "Close the story", "text": "Once everyone has answered.", "set": {"closed": True}}
    return {
        "seats": {"min": 1, "max": 12},
        "shared": {"closed": {"kind": "flag", "show": "no"}},
        "decks": piles,
        "moves": moves,
        "phases": [*phases, {"name": "The end", "turns": "free", "moves": ["close"], "until": "closed"}],
        "endings": [{"name": "told", "when": "closed"}],
    }
