"""What is bought, spent or played stays so, and stays its player's."""

import pytest

from crosscut.games.way_of_the_earth.pack import MOST_ABILITIES
from tests.games.way_of_the_earth.evening import GM, ILUN, SEFA, Evening
from tests.support.sitting import B, C


def played_by(table, seat):
    return [table.sheet(s.character).name for s in table.state.cast.sheets if s.owner == seat and not s.benched]


def threads(table):
    return [option.value for offer in table.offers(B, "weave") for option in offer.field("faction").options]


def test_insight_spent_on_an_ability_brings_one_while_the_sheet_has_room():
    table = Evening()
    table.mark(ILUN, insight=9)
    table.do(B, "improve", what="ability.new", name="Bar the Way")
    table.do(B, "improve", what="ability.new")
    assert [(a.name, a.bonus) for a in table.sheet(ILUN).abilities[3:]] == [("Bar the Way", 1), ("New ability", 1)]
    for number in range(MOST_ABILITIES - 5):
        table.do(B, "make_ability", name=f"Knack {number}")
    assert "ability.new" not in [option.value for option in table.offer(B, "improve").field("what").options]


def test_a_spent_ability_stays_spent_under_a_new_name():
    table = Evening().frame("exploration")
    table.act(ILUN, how="ability.2")
    table.do(B, "edit_ability", about=f"{ILUN}.2", name="Heave")
    assert "Heave" not in table.ways(ILUN)
    table.do(GM, "ease_ability")
    assert "Heave" in table.ways(ILUN)


def woven():
    table = Evening().frame()
    table.cut("long")
    table.do(B, "weave", faction="salters", faces=[6, 6])
    table.do(B, "assign")
    return table


def test_a_session_that_ends_in_a_long_break_refreshes_a_thread_for_the_next_break_only():
    table = woven()
    table.do(GM, "end_session")
    table.do(GM, "begin_session")
    assert threads(table) == ["ferrymen"]
    table.frame().cut("long")
    assert threads(table) == ["salters", "ferrymen"]


def test_cutting_a_woven_thread_and_tying_it_again_does_not_refresh_it():
    table = woven()
    table.frame().cut("long")
    for rank in (0, 2):
        table.do(B, "set_thread", faction="salters", rank=rank)
    assert threads(table) == ["ferrymen"]


@pytest.mark.parametrize("staffing", ["own", "spare", "several", "alternates"])
def test_nobody_is_dealt_another_player_s_character(staffing):
    table = Evening(staffing=staffing)
    for name in ("Wren", "Moth", "Reed"):
        table.do(C, "make_character", name=name)
    theirs = {"Wren", "Moth", "Reed", "Sefa"}
    for _ in range(3):
        table.do(GM, "retire", about=next(s.character for s in table.state.cast.sheets if s.owner == B))
        assert played_by(table, B) and not theirs & set(played_by(table, B))
    assert not theirs & set(played_by(table, table.join("Dee")))


def test_a_player_whose_character_retires_goes_back_to_their_own_old_one():
    table = Evening()
    table.do(C, "make_character", name="Wren")
    table.do(B, "make_character", name="Moth")
    table.do(GM, "retire", about="c3")
    assert played_by(table, C) == [table.sheet(SEFA).name]


def test_a_foe_that_struck_unseen_is_not_named_in_the_old_save_once_it_is_perceived():
    table = Evening().frame(call="round-foes")
    lurker = table.foe("Lurker", enter="hidden")
    table.threaten(ILUN, foe=lurker, reveal=False)
    table.save(ILUN)
    table.do(GM, "reveal_foe")
    view = table.view(B)
    assert [foe.name for foe in view.foes] == ["Lurker"] and (view.roll(ILUN).foes, view.call.last) == ((), ())
