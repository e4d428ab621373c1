"""Preparing in the middle of each game."""

from random import Random

import msgspec
import pytest

from crosscut.engine import pack_joining, packs
from crosscut.engine.fields import check_all
from crosscut.engine.pack_entries import Change
from crosscut.engine.pack_forms import content_of, sections, whole
from crosscut.games import GAMES
from crosscut.tables import loading, menu
from crosscut.tables.draft import Draft
from crosscut.tables.events import Prepared
from crosscut.tables.moves import preparing
from crosscut.web import prepare_jobs
from tests.support.sitting import Sitting

MARK = "Quince"


def play(table, moves, random):
    game = table.game
    policy = game.policy("sensible", check_all(game.bot_settings, {}))
    for _ in range(moves):
        if not table.state.over:
            seat = table.waiting()[0]
            offer, args = policy(
                table.view(seat), [o for o in menu.game_offers(table.table, seat) if not o.blocked], random
            )
            table.take(seat, offer.id, args)


def save(table, change):
    """Whether the pack's checks let it through."""
    own, seat = table.table, preparing.preparer(table.table)
    basis = prepare_jobs.Basis(own.game.id, msgspec.json.encode(own.pack), own.options, own.match.started)
    (made,) = prepare_jobs.change_entry(basis, msgspec.json.encode(change))
    if isinstance(made, prepare_jobs.Made):
        draft = Draft(own, seat, table.dice)
        preparing.prepare(draft, Prepared(seat, made.edits, made.options))
        table.commit(draft)
    return isinstance(made, prepare_jobs.Made)


def copies(table):
    """Adds a copy of an entry to each list that will take one, and returns those lists."""
    content, taken = content_of(table.game, table.table.pack), []
    for section in sections(whole(table.game)):
        for entry in section.entries(content)[:1] if section.listed else ():
            named = {key: f"{MARK} {len(taken)}" for key in ("name", "title") if key in entry}
            if named and save(table, Change(section.key, value=entry | named)):
                taken.append(section)
    return taken


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_game_plays_on_loads_the_same_and_saves_all_that_was_prepared(game):
    table, random = Sitting(game.id, game.trial.seats, lobby=True, **game.trial.options), Random(1)
    if game.has_gm:
        table.do("s1", "start")
        play(table, 12, random)
    taken = copies(table)
    assert taken or game.pack_is_rules
    if not game.has_gm:
        table.do("s1", "start")
    play(table, 40, random)
    own = table.table
    again = loading.replay(table.stored())
    assert (again.match, again.pack, again.options) == (own.match, own.pack, own.options)
    saved = pack_joining.saved(game, own.as_opened.pack, own.pack, game.drafted_pack(own.match))
    content = content_of(game, packs.read(saved, GAMES)[1])
    for section in taken:
        assert any(section.name(entry).startswith(MARK) for entry in section.entries(content)), section.key


@pytest.mark.parametrize("game", [each for each in GAMES.values() if each.has_gm], ids=lambda game: game.id)
def test_a_save_in_mid_game_takes_no_undo_away_and_its_prose_reaches_no_player(game):
    table = Sitting(game.id, game.trial.seats, **game.trial.options)
    play(table, 12, Random(1))
    others = [None, *(seat for seat in table.seats if seat != table.state.seats.gm)]
    undoable, journals = dict(table.table.history.undoable), [table.journal(seat) for seat in others]
    content = content_of(game, table.table.pack)
    story = max(
        (each for each in sections(whole(game)) if each.listed), key=lambda each: len(str(each.entries(content)[:1]))
    )
    entry = story.entries(content)[0]
    assert save(table, Change(story.key, value=entry | {key: MARK for key in ("name", "title") if key in entry}))
    assert table.table.history.undoable == undoable and [table.journal(seat) for seat in others] == journals
    assert not [seat for seat in others if MARK in str(table.output(seat))]
