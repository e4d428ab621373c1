"""The moments that a commit comes to. They are worked out only for an open stage, from public lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from crosscut.binder import links
from crosscut.binder.state import SeenBinder
from crosscut.engine.events import ERASED, Event
from crosscut.engine.game import AnyGame
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.seats import Ended
from crosscut.engine.staging import Moment, as_told
from crosscut.engine.text import alike_key, shortened
from crosscut.tables.table import Table
from crosscut.tables.undo_history import Played

# How many lesser lines go under one moment, and the most characters of any one passage.
NOTES = 3
PASSAGE = 700


def moments(table: Table, seq: int) -> tuple[Moment, ...]:
    """None once the move is undone. For one too old to be in the undo history, those that its lines make alone."""
    entries = map(table.journal.current, table.journal.from_commit(seq))
    lines = tuple([entry.line for entry in entries if entry.line.reaches(None) and not entry.undone])
    played = next((each for each in table.history.backwards() if each.seq == seq), None)
    # Every stage at this table asks for the same.
    return table.reuse(None, _moments, table.game, lines, played, table.state.binder.seen_by(None))


def told_publicly(state: Any, events: Iterable[Event]) -> Iterator[tuple[GameEvent, Any, list[Line]]]:
    """Each event that tells everyone something, with the state just after it and those lines."""
    for event in events:
        state = event.apply(state)
        if isinstance(event, GameEvent) and (lines := [line for line in event.lines(state) if line.reaches(None)]):
            yield event, state, lines


def picture_of(binder: SeenBinder, title: str) -> tuple[str, str] | None:
    key = alike_key(title)
    found = (card.text for card in reversed(binder.cards) if card.text.picture and alike_key(card.text.title) == key)
    return next(((text.picture, text.alt) for text in found), None)


def _moments(game: AnyGame, lines: tuple[Line, ...], played: Played | None, binder: SeenBinder) -> tuple[Moment, ...]:
    found: list[Moment] = []
    worded, at = any(line.quote for line in lines), 0
    for event, state, own in told_publicly(played.before, played.events) if played else ():
        if own[0] in lines[at:]:
            start = lines.index(own[0], at)
            found += _of_the_table(lines[at:start], binder)
            found += game.moments(event, state, [_standing(line, worded) for line in own])
            at = start + len(own)
    found += _of_the_table(lines[at:], binder)
    found = _folded(found)
    if lines and played and any(type(event) is Ended for event in played.events):
        found = _ended(found)
    return tuple([_dressed(moment, binder) for moment in found])


def _standing(line: Line, worded: bool = False) -> Line:
    """Without erased words, and with stock prose giving way to anyone's own."""
    story = line.bare if worded and line.bare is not None else line.story
    return replace(line, quote="" if line.quote == ERASED else line.quote, story=story)


def _of_the_table(lines: Sequence[Line], binder: SeenBinder) -> Iterator[Moment]:
    for line in lines:
        card = next((each.text for each in binder.cards if each.id == line.card), None) if line.card else None
        if card and line.style in ("scene", "moment"):
            picture, face = (card.picture, card.alt) if card.picture else None, links.plain(card.face)
            if line.style == "scene":
                yield Moment("cut", card.title, face if line.story else "", picture=picture)
            else:
                # Only a back that the whole table has been shown is here to read.
                yield Moment("card", card.title, face, words=links.plain(card.back), picture=picture)
        elif line.card and not (card or any(each.id == line.card for each in binder.lists)):
            continue
        elif moment := as_told(_standing(line)):
            yield replace(moment, kind="news") if line.card and moment.kind == "aside" else moment


def _folded(found: list[Moment]) -> list[Moment]:
    """A move's lesser lines go under the moment that they follow."""
    folded: list[Moment] = []
    for moment in found:
        if folded and moment == Moment("aside", text=moment.text) and len(folded[-1].notes) < NOTES:
            folded[-1] = replace(folded[-1], notes=(*folded[-1].notes, moment.text))
        else:
            folded.append(moment)
    return folded


def _ended(found: list[Moment]) -> list[Moment]:
    if any(moment.kind == "ending" for moment in found):
        return found
    if found and found[-1].kind == "great":
        return [*found[:-1], replace(found[-1], kind="ending", over=found[-1].over or "The end")]
    return [*found, Moment("ending", "The end")]


def _dressed(moment: Moment, binder: SeenBinder) -> Moment:
    title, text, over, words, *notes = (
        shortened(each, PASSAGE) for each in (moment.title, moment.text, moment.over, moment.words, *moment.notes)
    )
    picture = moment.picture or (picture_of(binder, moment.about) if moment.about else None)
    return replace(moment, title=title, text=text, over=over, words=words, notes=tuple(notes), picture=picture)
