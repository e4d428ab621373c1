"""A campaign saved as a pack opens another table."""

from random import Random

import pytest

from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.games.way_of_the_earth.naming import id_from
from tests.games.way_of_the_earth.evening import GAME, GM, ILUN, Evening
from tests.support.playing import meddle, ready, wander
from tests.support.sitting import B

ODD = 'Zoë "李" \\ 🎲 <b>'


def saved(table):
    return table.game.drafted_pack(table.state)


def test_the_next_table_has_the_shelves_and_the_sheets_but_not_the_wounds():
    table = Evening()
    table.do(GM, "make_foe", name=ODD, falls_at=5)
    table.do(GM, "make_space", name="Gorge", spots="Rim, Floor", apart="far")
    table.do(GM, "make_faction", name="The Weavers")
    table.do(GM, "name_attributes", another="Luck")
    table.do(GM, "set_thread", about=ILUN, faction=id_from("The Weavers"), rank=3)
    table.do(B, "make_ability", name="Cinder", text="Two\nlines")
    table.mark(ILUN, risk=2, lethal=1)
    was, now = table.state, Evening(pack=saved(table)).state
    for shelf in ("attributes", "factions", "bestiary", "atlas"):
        assert getattr(now, shelf) == getattr(was, shelf)
    for key in ("name", "scores", "abilities", "threads"):
        assert [getattr(who, key) for who in now.characters] == [getattr(who, key) for who in was.characters]
    assert (now.character(ILUN).risk, now.character(ILUN).conditions) == (0, ())


def test_ready_characters_that_nobody_took_are_kept_from_table_to_table():
    first = Evening(3)
    third = Evening(1, pack=saved(Evening(1, pack=saved(first), party="blank")))
    assert [hero.name for hero in third.state.pack.party] == [hero.name for hero in first.state.pack.party]


def test_the_adventure_can_be_played_whatever_was_discarded_or_changed():
    table = Evening()
    for shelf, move in ((table.state.bestiary[::2], "discard_foe"), (table.state.atlas[::2], "discard_space")):
        for each in shelf:
            table.do(GM, move, about=each.id)
    for space in table.state.atlas:
        table.do(GM, "edit_space", about=space.id, spots="Nowhere")
    again = ready(GAME, pack=saved(table))
    assert again.state.bestiary == table.state.bestiary
    for _ in wander(again, Random(0), meddling=0):
        pass
    assert len(again.state.strip) == len(table.state.pack.adventure.scenes)


@pytest.mark.parametrize("seed", range(4))
def test_any_campaign_is_a_pack_that_reads_back(seed):
    table, random = Evening(seed=seed, party=("ready", "blank")[seed % 2]), Random(seed)
    for _ in range(300):
        meddle(table, random, ODD)
    assert packs.read(saved(table), GAMES)[1].foes == table.state.bestiary
