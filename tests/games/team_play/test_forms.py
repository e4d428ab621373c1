"""What Team Play's forms open with, and the names that they take."""

import pytest

from crosscut.errors import Refused
from tests.games.team_play.squad import BRUNA, GM, OKORO, on_mission, who
from tests.support.sitting import B, C, Sitting


def test_a_form_for_the_stash_shows_what_another_seat_has_just_set():
    table = Sitting("team-play", 4)
    table.do(B, "add_item", kind="stash", name="Gold", amount=40)
    gold, opened = {"item": table.state.team.items[-1][0]}, table.offer(C, "change_item")
    table.do(B, "change_item", args=gold, amount=25)
    now = table.offer(C, "change_item")
    assert (now.id, opened.current(gold), now.current(gold)) == (opened.id, {"amount": 40}, {"amount": 25})


def test_correcting_a_sheet_follows_the_character_and_the_track():
    table = on_mission()
    table.do(GM, "correct_sheet", who=BRUNA, track="stress", value=2)
    table.do(GM, "correct_sheet", who=BRUNA, track="stress")
    table.do(GM, "correct_sheet", who=BRUNA, track="ammo")
    assert (who(table, BRUNA).stress, who(table, BRUNA).ammo) == (2, 3)


@pytest.mark.parametrize(("name", "cause"), [("bruna", "looks too like"), ("Bruna\u200b", "like"), ("\u200b", "seen")])
def test_a_name_that_could_be_taken_for_another_is_refused(name, cause):
    with pytest.raises(Refused, match=cause):
        Sitting("team-play", 4).do(GM, "retrain", who=OKORO, name=name)


def test_items_of_one_name_are_told_apart():
    table = Sitting("team-play", 4)
    for name in ("Rope", "rope"):
        table.do(B, "add_item", name=name)
    assert [each.label for each in table.offer(B, "change_item").field("item").options[-2:]] == ["Rope", "rope 2"]
