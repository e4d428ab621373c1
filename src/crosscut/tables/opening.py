"""A new table's first commit."""

from collections.abc import Mapping
from typing import Any

import msgspec

from crosscut import limits
from crosscut.dice.sources import Dice
from crosscut.engine import pack_joining, packs
from crosscut.engine.events import ERASED, Event
from crosscut.engine.fields import check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.match import seat_id
from crosscut.engine.seats import GmChanged, SeatId
from crosscut.engine.text import clean
from crosscut.tables.draft import Draft
from crosscut.tables.events import Commit, Opened
from crosscut.tables.moves import safety, seating
from crosscut.tables.moves.by_post import PaceSet
from crosscut.tables.moves.house_rules import HouseRulesSet
from crosscut.tables.moves.preparing import preparer
from crosscut.tables.preparation import options_following
from crosscut.tables.table import Table

HOST = seat_id(0)


def _draft(game: AnyGame, title: str, name: str, options: Mapping[str, Any], pack: Any, dice: Dice) -> Draft:
    pack = packs.built_in(game) if pack is None else pack
    every_option = check_all(game.options(pack), options)
    stored = msgspec.Raw(msgspec.json.encode(pack))
    title = clean(title, "The table’s name", limits.NAME)
    opened = Opened(game.id, title, HOST, every_option, stored, game.for_pack(pack).rulebook.content_notes)
    draft = Draft(Table(opened), HOST, dice)
    draft.emit(opened)
    seating.sit(draft, clean(name, "Your name", limits.NAME))
    return draft


def first_commit(
    game: AnyGame, title: str, name: str, options: Mapping[str, Any], pack: Any, dice: Dice, *, by_post: bool = False
) -> Commit[Event]:
    draft = _draft(game, title, name, options, pack, dice)
    if draft.game.has_gm:
        draft.emit(GmChanged(HOST))
    if by_post:
        draft.emit(PaceSet(by_post=True))
    return draft.commit(None)


def trial_commit(game: AnyGame, name: str, dice: Dice, pack: Any = None) -> Commit[Event]:
    """A game already begun, with bots in the other seats and one of them as GM."""
    draft = _draft(game, f"Trying {game.name}", name, game.trial.options, pack, dice)
    others = [seating.sit_bot(draft) for _ in range(game.trial.seats - 1)]
    if game.has_gm:
        draft.emit(GmChanged(others[-1]))
    seating.start(draft)
    return draft.commit(None)


def _carried(last: Table, asker: SeatId) -> tuple[Mapping[str, Any], Any]:
    """Whoever opens the next table can read its pack, so only the preparer takes what has not been played."""
    game, now, first = last.game, last.preparation, last.as_opened.pack
    if (made := game.open_pack(last.match)) is not None:
        return {field.name: field.default() for field in game.options(made)}, made
    if not now.authors or asker == preparer(last):
        return now.options, now.pack
    pack = pack_joining.as_played(game, first, now.pack, now.options.values()) if last.match.over else first
    options = now.options | options_following(game, now.options, now.pack, pack, started=False)
    return {field.name: options[field.name] for field in game.options(pack) if field.name in options}, pack


def next_game(last: Table, asker: SeatId, dice: Dice) -> list[Commit[Event]]:
    """A lobby with the last game's options, pack, bots, and lines and veils, hosted by whoever asked for it."""
    draft = _draft(last.game, last.state.title, last.seats.name(asker), *_carried(last, asker), dice)
    bots = {seat.id: seating.sit_bot(draft) for seat in last.seats.seated if seat.bot}
    if last.seats.gm:
        draft.emit(GmChanged(bots.get(last.seats.gm, HOST)))
    if last.state.house_rules:
        draft.emit(HouseRulesSet(HOST, last.state.house_rules))
    # A deadline is for the new table to agree.
    if last.state.post:
        draft.emit(PaceSet(by_post=True))
    # In a commit of their own, so that they stay nobody's.
    asked = tuple(safety.BoundarySet(each.kind, each.text) for each in last.state.boundaries if each.text != ERASED)
    return [draft.commit(None), Commit(1, asked)] if asked else [draft.commit(None)]
