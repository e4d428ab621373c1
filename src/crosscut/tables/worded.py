"""A move with its maker's own words."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import Text
from crosscut.engine.moves import moves_in
from crosscut.engine.offers import Offer
from crosscut.tables import acting
from crosscut.tables.draft import Draft
from crosscut.tables.moves import commands, safety
from crosscut.tables.moves.base import TableMove
from crosscut.tables.moves.speech import VOICE, Spoke, spoken, voices
from crosscut.tables.moves.talk import talk

_WORDS = Text("words", "Your words", optional=True, long=True)
_SAFETY = moves_in(safety)


def act(draft: Draft, offer: Offer, given: Mapping[str, Any], words: str, voice: str) -> None:
    # Words would give away who made a safety move, and nothing about them may stop one.
    if not words or offer.makes in _SAFETY or not (words := _WORDS.check(words)):
        acting.act(draft, offer, given)
        return
    voice = VOICE.check(voice)
    # A secret move's own blank may be a note to someone else.
    if not (voice or offer.secret) and _has_room(offer, given, words):
        acting.act(draft, offer, {**given, "words": words})
        return
    own = voices(draft, offer.for_seat or draft.seat, None if issubclass(offer.makes, TableMove) else offer)
    said = partial(spoken, draft, own, voice)
    acting.act(draft, offer, given)
    if draft.rewording or draft.deletes:
        return
    lines = draft.table.work_out(draft.commit(None)).lines
    public = [line for line in lines if line.reaches(None)]
    # A play move is there for all to see unless it says otherwise. Any other must show that it is.
    hidden = offer.secret or not (public or (offer.kind == "play" and not lines))

    def told(text: str) -> Spoke:
        return replace(said(text), private=hidden)

    made = len(draft.events)
    talk(draft, words, voice, told)
    # Words come before the dice, but after a heading.
    if not (public and public[0].style in ("heading", "scene")):
        draft.events = draft.events[made:] + draft.events[:made]


def _has_room(offer: Offer, given: Mapping[str, Any], words: str) -> bool:
    """Whether the move has an empty blank of its own for these words."""
    blank = next((field for field in offer.fields if field.name == "words"), None)
    fits = isinstance(blank, Text) and blank.long and len(words) <= blank.limit
    return fits and given.get("words", "") == "" and commands.command(words) == (None, words)
