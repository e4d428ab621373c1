"""The game as a story, as one seat knows it and as the table has edited it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

from msgspec import Struct
from msgspec.structs import astuple, replace

from crosscut.binder import links
from crosscut.binder.state import SeenBinder
from crosscut.engine.chronicle import Chapter, Keyed, by_headings, key_of
from crosscut.engine.events import ERASED
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed
from crosscut.tables import menu, pictures
from crosscut.tables.chronicle_layout import Block, Chronicle, Insert, Leaf, laid_out, trimmed
from crosscut.tables.chronicle_markdown import markdown as markdown
from crosscut.tables.edition import OWN, Edition
from crosscut.tables.journal import Entry, Journal
from crosscut.tables.table import Table

SHORT_LINES = 2000
SHORT_CHARACTERS = 150_000
# The key of the whole story's title.
TITLE = "title"


class Reading(Struct, frozen=True):
    """Whose telling, and how much of it."""

    viewer: SeatId | None = None
    dice: bool = False
    # With what is left out still in its place, and marked.
    editing: bool = False


def is_story(line: Line) -> bool:
    if line.style in ("talk", "note") or (line.style == "private" and not line.story):
        return False
    return bool(line.story or line.quote or line.style in ("heading", "scene"))


def _keyed(journal: Journal, viewer: SeatId | None) -> Iterator[Entry]:
    """What this seat knows to have happened: nothing undone, and no erased words.

    A line's key is its number among public lines. That tells nothing of hidden ones, and an archive that leaves those
    out still has the same keys.
    """
    public, own = 0, count()
    for at, entry in enumerate(journal.entries):
        if entry.replaces is not None:
            continue
        line = entry.line
        public += (known_to_all := line.reaches(None))
        if line.reaches(viewer) and not (journal.current(at).undone or (line.card and line.text.endswith(ERASED))):
            keyed = Keyed(*astuple(line), key=str(public) if known_to_all else f"{OWN}{public}-{next(own)}")
            yield replace(entry, line=replace(keyed, quote="") if line.quote == ERASED else keyed)


def _as_told(line: Line, faces: dict[str, str]) -> Line:
    if line.style == "voice":
        # In the story the character speaks, not the player.
        return replace(line, text=line.detail or "", detail=None)
    if line.style == "scene":
        # Its title is someone's own words, and every game's chronicle keeps those.
        return replace(line, text="", quote=line.text, story=links.plain(faces.pop(line.card, "")))
    return line


def _own_words_first(entries: Iterable[Entry]) -> Iterator[Line]:
    """Stock prose gives way to what its mover wrote: with that move, or since their last."""
    spoke: set[SeatId | None] = set()
    for (_, author), commit in groupby(entries, lambda entry: (entry.seq, entry.author)):
        lines = [entry.line for entry in commit]
        if any(line.quote and line.style not in ("talk", "note", "private") for line in lines):
            spoke.add(author)
        for line in lines:
            yield replace(line, story=line.bare) if author in spoke and line.bare is not None else line
        if any(line.story for line in lines):
            spoke.discard(author)


def _cards(binder: SeenBinder, lines: Sequence[Line]) -> Iterator[Insert]:
    """Each where it was first shown, as it now stands. A scene's words are told already, so it adds only a picture."""
    untold = {card.id: card.text for card in binder.cards if card.shown_to or not card.own}
    scenes = {line.card for line in lines if line.style == "scene"}
    for line in lines:
        if line.card in untold and (line.style == "scene") == (line.card in scenes):
            text, after = untold.pop(line.card), key_of(line, "h")
            # It goes in an address as it stands, and an archive may hold anything.
            picture = text.picture if pictures.ID.fullmatch(text.picture) else ""
            block = Block("", "card", keys=(f"card-{line.card}",), picture=picture, alt=text.alt or text.title)
            yield after, block if line.card in scenes else replace(block, text=text.face, title=text.title)


def _rolls(lines: Iterable[Line]) -> Iterator[Insert]:
    for line in lines:
        if line.hands and line.style != "talk":
            yield key_of(line), Block(line.text, "roll", hands=line.hands)


def _added(edition: Edition) -> Iterator[Insert]:
    """Newest first, as each was put straight after its passage."""
    for each in reversed(edition.added):
        yield each.after, Block("" if each.text == ERASED else each.text, "told", keys=(each.key,), added_by=each.seat)


def _finished(leaf: Leaf, titles: dict[str, str], dice: bool) -> Leaf:
    blocks = (
        replace(block, text=titles.get(block.keys[0], block.text)) if block.style == "heading" else block
        for block in leaf.passages
        if dice or block.style != "numbers"
    )
    return replace(leaf, title=titles.get(leaf.key, leaf.title), passages=tuple(blocks))


def told(table: Table, reading: Reading) -> Chronicle:
    game, viewer, edition = table.game, reading.viewer, table.state.edition
    binder = table.state.binder.seen_by(viewer)
    standing = [
        line
        for line in _own_words_first(_keyed(table.journal, viewer))
        if is_story(line) or line.detail is not None or line.card or (line.hands and reading.dice)
    ]
    faces = {card.id: card.text.face for card in binder.cards}
    lines = [_as_told(line, faces) for line in standing if is_story(line) or line.detail is not None]
    chapters = game.chronicle(menu.view(table, viewer), lines) if table.match.started else by_headings(lines)
    if reading.dice:
        chapters = [replace(each, figure=each.chart or each.figure) for each in chapters]
    inserts = [*_added(edition), *_cards(binder, standing)]
    if inserts and not chapters:
        chapters = [Chapter("Prologue", (), key="prologue")]
    rolls = list(_rolls(standing)) if reading.dice else []
    leaves: Iterable[Leaf] = laid_out(chapters, inserts, rolls, edition.left_out) if chapters else ()
    leaves = (_finished(leaf, edition.titles, reading.dice) for leaf in leaves)
    byline = f"A game of {game.name}, played by {listed(seat.name for seat in table.seats.ever)}."
    title = edition.titles.get(TITLE, table.state.title)
    return Chronicle(title, byline, tuple(leaves if reading.editing else trimmed(leaves)))


def chronicle(table: Table, viewer: SeatId | None) -> Chronicle:
    return told(table, Reading(viewer))


def is_short(table: Table) -> bool:
    """Whether telling it takes only moments, whoever it is told to."""
    entries = table.journal.entries
    if len(entries) > SHORT_LINES:
        return False
    lines = [entry.line for entry in entries]
    size = sum(len(line.text) + len(line.story) + len(line.quote) for line in lines)
    size += sum(len(each.text) for each in table.state.edition.added)
    # A card's Markdown takes far longer to draw than plain words do.
    cards = table.state.binder.cards
    size += 20 * sum(len(cards[id].text.face) for id in {line.card for line in lines} if id in cards)
    return size <= SHORT_CHARACTERS
