import pytest

from crosscut.errors import Gone, Refused
from tests.games.team_play.squad import (
    BRUNA,
    DIAL,
    GM,
    HALLORAN,
    MAGPIE,
    OKORO,
    STITCH,
    WICK,
    YUN,
    act,
    call,
    correct,
    on_mission,
    open_to,
    who,
)
from tests.support.sitting import B, C, D, Sitting

CLEAN = [6, 6]


def look(table, seat, id):
    act(table, seat, id, "take-a-risk", CLEAN)


def test_with_one_each_the_rest_sit_the_mission_out():
    table = on_mission(staffing="own")
    assert [table.view(seat).in_hand for seat in (B, C, D)] == table.state.able == [OKORO, BRUNA, STITCH]
    assert not table.offers(B, "take")


def test_with_several_each_a_player_turns_among_their_own_and_nobody_elses():
    table = on_mission(staffing="several")
    assert (table.view(B).in_hand, open_to(table, B, "take")) == (OKORO, [WICK, YUN])
    look(table, B, YUN)
    assert table.state.outcomes[-1].who == "Yun"


def test_an_alternate_comes_on_between_missions_or_for_the_fallen_and_at_no_other_time():
    table = Sitting("team-play", 4, staffing="alternates")
    table.do(B, "bring_on", who=WICK)
    table.do(B, "learn")
    table.do(GM, "brief")
    assert table.view(B).in_hand == WICK and not table.offers(B, "take", "bring_on")
    correct(table, WICK, "harm", 6)
    assert B in table.waiting()
    table.do(B, "bring_on", who=YUN)
    assert table.state.able == [BRUNA, STITCH, YUN]


def test_with_a_spare_pool_each_keeps_a_primary_and_borrows_the_rest():
    table = on_mission(staffing="spare")
    assert open_to(table, B, "take") == open_to(table, C, "take") == [WICK, MAGPIE, HALLORAN, YUN, DIAL]
    look(table, B, WICK)
    assert table.view(B).in_hand == OKORO and WICK in open_to(table, C, "take")


def test_with_a_shared_pool_nobody_owns_anyone():
    table = on_mission()
    assert all(len(open_to(table, seat, "take")) == 8 and not table.view(seat).in_hand for seat in (B, C, D))
    assert not table.offers(GM, "take")


def test_the_first_claim_wins_the_loser_is_told_and_the_sheet_goes_back_after_the_move():
    table = on_mission()
    drawn_earlier = table.offer(C, "take", OKORO).id
    table.do(B, "take", about=OKORO)
    with pytest.raises(Gone, match="Ben picked up that sheet first"):
        table.take(C, drawn_earlier, {})
    look(table, B, OKORO)
    table.take(C, drawn_earlier, {})
    assert table.view(C).in_hand == OKORO


def test_picking_up_a_second_sheet_puts_the_first_back():
    table = on_mission()
    table.do(B, "take", about=OKORO)
    table.do(B, "take", about=YUN)
    assert [sheet.character for sheet in table.state.cast.sheets if sheet.holder] == [YUN]


def test_nobody_acts_twice_running_but_they_may_answer():
    table = on_mission(no_repeat=True)
    look(table, B, OKORO)
    assert not open_to(table, B, "take")
    call(table, C, YUN)
    assert OKORO in open_to(table, B, "answer")


def test_the_no_repeat_rule_lapses_for_a_lone_player():
    table = on_mission(2, no_repeat=True)
    look(table, B, OKORO)
    assert len(open_to(table, B, "take")) == 8


def test_the_token_guards_the_pool_passes_left_may_go_unused_and_skips_the_absent():
    table = on_mission(token=True)
    assert table.waiting() == [B] and not open_to(table, C, "take")
    look(table, B, OKORO)
    table.do(D, "step_away")
    table.do(C, "pass_token")
    assert table.state.cast.token == B
    call(table, B, YUN)
    assert OKORO in open_to(table, C, "answer")


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"staffing": "several", "squad": 5}, "needs 6 characters"), ({"staffing": "own", "token": True}, "needs a pool")],
)
def test_a_staffing_that_cannot_work_is_refused_at_the_start(options, reason):
    with pytest.raises((Refused, Gone), match=reason):
        Sitting("team-play", 4, **options)


def test_a_latecomer_is_dealt_in_and_an_absent_players_character_joins_the_pool():
    table = on_mission(staffing="own")
    assert table.view(table.join("Eli")).in_hand == WICK
    table.do(C, "step_away")
    act(table, B, BRUNA, "inflict-damage", [3, 3])
    assert who(table, BRUNA).ammo == 2


def test_the_table_looks_to_whoever_has_not_acted_so_bots_leave_room_for_people():
    table = on_mission()
    look(table, B, OKORO)
    look(table, D, OKORO)
    assert table.waiting() == [C] and open_to(table, B, "take")
    look(table, C, OKORO)
    assert table.waiting() == [B, C, D]
