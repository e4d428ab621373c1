import pytest

from crosscut.errors import Gone
from tests.games.way_of_the_earth.evening import GM, GUILTY, ILUN, INNOCENT, SEFA, TAMSIT, Evening
from tests.support.sitting import B, C, D


@pytest.fixture
def table():
    table = Evening(3).frame()
    table.guard = table.foe(falls_at=9)
    return table


def test_conflicts_open_as_a_round_and_other_scenes_as_an_open_call():
    for purpose in ("martial", "social", "stealth", "battle", "chase", "exploration", "trial"):
        assert Evening().frame(purpose).call.kind == ("open" if purpose in ("exploration", "trial") else "round")


def test_the_purpose_can_change_and_takes_its_usual_call(table):
    table.do(GM, "set_purpose", purpose="trial")
    assert (table.state.strip[-1].purpose, table.call.kind) == ("trial", "open")


def test_in_an_open_call_anyone_acts_and_the_table_looks_to_whoever_has_acted_least():
    table = Evening(3).frame("exploration")
    table.act(ILUN, 6, GUILTY)
    assert table.may_act() == [B, C, D] and table.waiting() == [C, D]
    assert "Acted least: Sefa and Tamsit" in table.html(B)


def test_two_can_roll_at_once_in_an_open_call():
    table = Evening().frame("exploration", goal=4)
    late = table.offer(C, "act").id
    table.do(B, "act", faces=[6, 6])
    table.dice.load(6, 6)
    table.take(C, late, {})
    for seat in (C, B):
        table.do(seat, "assign")
    assert table.state.scene.progress == 2


def test_in_a_round_the_first_to_act_takes_the_call(table):
    late = table.offer(C, "act").id
    table.do(B, "act", faces=[6, 6])
    with pytest.raises(Gone, match="Ilun"):
        table.take(C, late, {})


def test_innocence_keeps_the_call_for_an_ally_even_on_a_failure(table):
    table.act(ILUN, 1, INNOCENT)
    assert table.may_act() == [C, D]


def test_guilt_gives_the_call_to_the_enemy_even_on_a_success(table):
    table.act(ILUN, 6, GUILTY)
    assert table.waiting() == [GM] and table.may_act() == []


@pytest.mark.parametrize(("truth", "side"), [(INNOCENT, "players"), (GUILTY, "foes")])
def test_a_saves_truth_is_read_from_the_players_side(table, truth, side):
    table.act(ILUN, 6, GUILTY)
    table.threaten(SEFA, foe=table.guard)
    table.save(SEFA, 6, truth)
    assert table.call.side == side


def test_the_call_goes_to_someone_nearby_or_with_nobody_nearby_to_anyone(table):
    table.gap(0, 2, "far")
    table.do(D, "move", spot=2)
    table.act(ILUN)
    assert table.may_act() == [C]
    table.do(B, "move", spot=2)
    assert table.may_act() == [C]
    table.act(SEFA)
    assert table.may_act() == [B, D]


def test_guilt_calls_a_nearby_opponent(table):
    table.gap(0, 2, "far")
    table.foe("Archer", spot=2, range="far")
    table.act(ILUN, 6, GUILTY)
    assert [offer.label for offer in table.offers(GM, "threaten")] == ["Guard", "The place itself"]


def test_someone_alone_acts_again():
    table = Evening(1).frame()
    table.act(ILUN)
    assert table.may_act() == [B]


@pytest.mark.parametrize(
    ("truths", "side"), [((6, 1), "foes"), ((6, 6), "players"), ((6, 1, 6), "players"), ((1, 1, 6), "foes")]
)
def test_the_majority_of_truths_decides_and_a_tie_is_guilt(table, truths, side):
    table.act(ILUN, 6, GUILTY)
    savers = (ILUN, SEFA, TAMSIT)[: len(truths)]
    table.threaten(*savers, foe=table.guard)
    for who, truth in zip(savers, truths, strict=True):
        assert table.call.side == "foes" and GM not in table.waiting()
        table.save(who, 6, truth)
    assert table.call.side == side


def test_with_no_roll_the_first_call_passes(table):
    table.do(B, "act_plainly")
    assert table.call.side == "foes"


def test_with_no_roll_the_players_keep_a_call_that_came_from_the_enemy(table):
    table.act(ILUN, 6, GUILTY)
    table.threaten(ILUN, foe=table.guard)
    table.save(ILUN, 6, INNOCENT)
    table.do(B, "act_plainly")
    assert table.call.side == "players"
    table.do(C, "act_plainly")
    assert table.call.side == "foes"


def test_with_no_roll_the_players_lose_a_call_that_they_had_kept(table):
    table.act(ILUN, 6, INNOCENT)
    table.do(C, "act_plainly")
    assert table.call.side == "foes"


def test_with_no_roll_the_enemy_keeps_a_call_that_came_from_the_players_once(table):
    table.act(ILUN, 6, GUILTY)
    table.do(GM, "foe_acts", about=table.guard)
    assert table.call.side == "foes"
    table.do(GM, "foe_acts", about=table.guard)
    assert table.call.side == "players"


@pytest.mark.parametrize(("last", "opens"), [(INNOCENT, "round-players"), (GUILTY, "round-foes")])
def test_truth_does_not_turn_a_strong_call_but_the_last_suggests_who_opens_the_round(table, last, opens):
    table.do(GM, "set_call", call="strong-players", actions=3)
    table.act(ILUN, 6, GUILTY)
    assert table.may_act() == [C, D]
    table.act(SEFA, 6, GUILTY)
    assert table.may_act() == [B, D]
    table.act(ILUN, 6, last)
    assert table.waiting() == [GM] and table.may_act() == []
    assert table.offer(GM, "set_call").default()["call"] == opens
    table.do(GM, "set_call", call="open")
    assert table.may_act() == [B, C, D]


def test_no_foe_acts_twice_running_in_a_strong_call(table):
    table.foe("Hound")
    table.do(GM, "set_call", call="strong-foes", actions=2)
    table.threaten(ILUN, foe=table.guard)
    table.save(ILUN, 6, INNOCENT)
    assert [offer.label for offer in table.offers(GM, "threaten")] == ["Hound", "The place itself"]


def test_a_strong_call_is_the_previous_call_of_the_round_after_it(table):
    table.do(GM, "set_call", call="strong-foes")
    table.do(GM, "foe_acts", about=table.guard)
    table.do(GM, "set_call", call="round-players")
    table.do(B, "act_plainly")
    assert table.call.side == "players"


def test_the_previous_call_is_remembered_when_the_gm_gives_this_one_to_the_other_side(table):
    table.act(ILUN, 6, INNOCENT)
    table.do(GM, "set_call", call="round-foes")
    table.do(GM, "foe_acts", about=table.guard)
    assert table.call.side == "foes"


def test_an_action_with_no_roll_says_first_where_the_call_will_go(table):
    assert table.offer(B, "act_plainly").hint == "The next call goes to the enemy, since this is the first."
    table.act(ILUN, 6, GUILTY)
    table.threaten(ILUN, foe=table.guard)
    table.save(ILUN, 6, INNOCENT)
    assert "goes to the players, since the one before this was with the enemy" in table.offer(B, "act_plainly").hint


def test_a_lone_character_gets_one_action_of_a_strong_call():
    table = Evening(1).frame()
    table.do(GM, "set_call", call="strong-players", actions=3)
    assert table.call.left == 1


def test_a_roll_that_the_gm_overtakes_does_not_move_the_new_call(table):
    table.do(B, "act", faces=[6, 1])
    table.do(GM, "set_call", call="strong-players", actions=2)
    table.do(B, "assign", light=6)
    assert table.call.left == 2


def test_skipping_drops_a_roll_without_choosing_for_the_player(table):
    table.act(ILUN, 6, GUILTY)
    table.threaten(ILUN, SEFA, foe=table.guard)
    table.save(ILUN, 6, INNOCENT)
    table.do(C, "save", faces=[1, 2])
    table.do(GM, "skip")
    assert (table.sheet(SEFA).risk, table.call.side) == (0, "players")
    table.do(GM, "skip")
    assert table.call.side == "foes"


def test_nobody_acts_past_a_scene_s_length_while_another_s_roll_waits():
    table = Evening().frame("exploration")
    table.do(C, "act", faces=[1, 2])
    for _ in range(table.state.now.length - 1):
        table.do(B, "act_plainly")
    assert table.may_act() == [] and table.waiting() == [C]
