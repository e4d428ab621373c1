"""What the choice of Light and Truth says would happen must be what then happens."""

import pytest

from tests.games.way_of_the_earth.evening import GM, GUILTY, ILUN, INNOCENT, SEFA, TAMSIT, Evening
from tests.support.sitting import B, C


def meanings(table, seat=B):
    return [option.hint for option in table.offer(seat, "assign").field("light").options]


def test_a_strike_says_whether_the_foe_would_fall_and_who_gets_the_call():
    table = Evening().frame()
    guard = table.foe(falls_at=1)
    table.do(B, "act", about=f"{ILUN}.{guard}", how="spirit", faces=[2, 5])
    assert meanings(table) == [
        "Guard falls. The enemy gets the next call.",
        "Nothing is gained. Your side gets the next call.",
    ]
    table.do(B, "assign", light=5)
    assert table.call.side == "foes" and "Guard is down." in table.html(B)


def test_an_action_in_an_open_call_says_how_far_the_aim_would_get():
    table = Evening().frame("exploration", goal=3)
    table.do(B, "act", how="spirit", faces=[2, 5])
    assert meanings(table)[0] == "Step 1 of 3 toward the aim. Bad news, danger or a loss may follow."


def test_a_failed_save_says_what_it_risks_and_then_what_it_cost():
    table = Evening().frame("exploration")
    table.mark(ILUN, risk=2)
    table.threaten(ILUN, attribute="spirit", harm="scar")
    table.do(B, "save", faces=[2, 5])
    assert meanings(table)[1] == "Risk 3, and a die at or under that marks a scar. Truth turns no call here."
    table.do(B, "assign", light=2, faces=[3])
    assert "The risk die shows 3: a scar." in table.html(B)


@pytest.mark.parametrize(
    ("before", "with_guilt", "with_innocence"),
    [
        ((), "needs 2 more innocences from 2 saves", "needs 1 more innocence from 2 saves"),
        ((GUILTY,), "The enemy gets", "needs 1 more innocence from 1 save"),
        ((GUILTY, INNOCENT), "The enemy gets", "Your side gets"),
        ((INNOCENT, INNOCENT), "Your side gets", "Your side gets"),
    ],
)
def test_a_group_save_counts_the_truths_that_are_already_in(before, with_guilt, with_innocence):
    table = Evening(3).frame(call="round-foes")
    table.threaten(ILUN, SEFA, TAMSIT, attribute="spirit")
    for who, truth in zip((SEFA, TAMSIT), before, strict=False):
        table.save(who, 6, truth)
    table.do(B, "save", faces=[2, 5])
    guilty, innocent = meanings(table)
    assert with_guilt in guilty and with_innocence in innocent


def test_a_roll_that_the_gm_has_overtaken_promises_no_call():
    table = Evening().frame()
    table.do(B, "act", faces=[2, 5])
    table.do(GM, "set_call", call="round-foes")
    assert all(each.endswith("Truth turns no call here.") for each in meanings(table))


def test_a_player_keeps_the_setting_and_their_own_result_while_others_act():
    table = Evening(adventure="ready")
    table.do(GM, "next_scene")
    table.act(ILUN)
    assert 'class="setting words">The door hung' in table.html(C).split("r-tug")[0]
    table.act(SEFA)
    assert "Ilun found two sets of sandal prints" in table.html(B).split("r-acting")[0]
