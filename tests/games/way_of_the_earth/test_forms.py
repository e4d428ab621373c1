"""What the forms open with, what keeps them open, and the names that they take."""

import pytest

from crosscut.errors import Refused
from tests.games.way_of_the_earth.evening import GM, ILUN, SEFA, Evening
from tests.support.sitting import B


def test_setting_a_thread_s_rank_keeps_its_debt():
    table = Evening()
    faction = table.state.factions[-1].id
    table.do(GM, "set_thread", about=ILUN, faction=faction, rank=1, debts=1)
    table.do(B, "set_thread", about=ILUN, faction=faction, rank=2)
    assert [(each.rank, each.debts) for each in table.sheet(ILUN).threads if each.faction == faction] == [(2, 1)]


def test_a_distance_follows_its_two_spots_in_either_order():
    table = Evening().frame()
    table.gap(1, 2, "further", feet=2000)
    offer = table.offer(GM, "set_gap")
    assert offer.current({"between": [2, 1]}) == {"band": "further", "feet": 2000}
    assert offer.current({"between": [0, 2]})["band"] == "near"


def test_the_gm_s_additions_leave_a_player_s_forms_standing():
    table = Evening()
    opened = [table.offer(B, move).id for move in ("make_character", "rewrite", "edit_ability")]
    table.do(GM, "name_attributes", another="Luck")
    table.do(GM, "make_ability", about=ILUN, name="Whistle")
    assert set(opened) <= {offer.id for offer in table.offers(B)}


def test_a_player_s_action_in_an_open_call_leaves_a_foe_s_form_standing():
    table = Evening().frame(call="open")
    foe = table.foe()
    opened = table.offer(GM, "foe_acts", foe).id
    table.do(B, "act_plainly")
    assert table.offer(GM, "foe_acts", foe).id == opened


@pytest.mark.parametrize(
    ("move", "about"),
    [("make_character", None), ("make_ability", ILUN), ("make_foe", None), ("make_space", None), ("add_spot", None)],
)
def test_a_name_that_looks_like_another_of_its_kind_is_refused(move, about):
    table = Evening().frame()
    table.do(GM, move, about=about, name="Moth")
    with pytest.raises(Refused, match="called “Moth”, and “moth” looks too like it"):
        table.do(GM, move, about=about, name="moth")


def test_a_ready_character_whose_name_was_taken_is_told_apart():
    table = Evening()
    hero, name, _ = table.view(GM).spare[0]
    table.do(GM, "rewrite", about=SEFA, name=name.lower())
    table.do(GM, "recruit", hero=hero)
    assert table.state.characters[-1].name == f"{name} 2"
