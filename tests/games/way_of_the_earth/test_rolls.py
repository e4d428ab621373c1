from fractions import Fraction
from itertools import product

import pytest

from crosscut.games.way_of_the_earth import lab
from tests.games.way_of_the_earth.evening import GM, GUILTY, ILUN, INNOCENT, SEFA, Evening
from tests.support.sitting import B, C


@pytest.fixture
def table():
    return Evening().frame("exploration", goal=5)


def test_the_player_chooses_light_after_the_roll_and_sees_what_each_choice_means(table):
    table.do(B, "act", faces=[2, 5], how="spirit")
    assert table.waiting() == [B] and table.state.roll(ILUN).pending
    options = table.offer(B, "assign").field("light").options
    assert [(o.value, o.label) for o in options] == [(5, "Succeed, with guilt"), (2, "Fail, with innocence")]
    assert not table.offers(GM, "assign") and not table.offers(C, "assign")


def test_even_doubles_wait_for_the_player(table):
    table.do(B, "act", faces=[4, 4], how="spirit")
    assert table.state.roll(ILUN).pending


@pytest.mark.parametrize(
    ("how", "light", "success"), [("spirit", 4, 1), ("spirit", 3, 0), ("might", 3, 1), ("guile", 4, 0)]
)
def test_light_and_attribute_must_reach_the_challenge(table, how, light, success):
    table.act(ILUN, light, how=how)
    assert table.state.scene.progress == success


@pytest.mark.parametrize("truth", range(1, 7))
def test_truth_of_three_or_less_is_guilt(table, truth):
    table.act(ILUN, 6, truth)
    assert table.state.roll(ILUN).innocent == (truth > 3)


def test_a_failed_save_adds_risk_and_a_die_at_or_under_it_marks_a_condition(table):
    for risk_die, conditions in ((2, ()), (2, ("lethal",))):
        table.threaten(ILUN, harm="lethal")
        table.save(ILUN, 1, risk=risk_die)
        assert table.sheet(ILUN).conditions == conditions
    table.threaten(ILUN)
    table.save(ILUN, 6)
    assert table.sheet(ILUN).risk == 2


def test_risk_stops_at_six(table):
    table.mark(ILUN, risk=6)
    table.threaten(ILUN)
    table.save(ILUN, 1, risk=6)
    assert (table.sheet(ILUN).risk, table.sheet(ILUN).conditions) == (6, ("bashing",))


def test_a_foe_falls_at_the_number_that_the_gm_set(table):
    guard = table.foe(falls_at=3)
    table.act(ILUN, foe=guard, how="ability.0")
    assert table.state.foe(guard).standing
    table.act(SEFA, foe=guard)
    assert "Guard falls." in table.journal(B) and table.waiting() == [GM]


def test_by_hand_nothing_is_marked_until_someone_marks_it():
    table = Evening(harm="by-hand").frame("exploration")
    guard = table.foe()
    table.threaten(ILUN)
    table.save(ILUN, 1)
    table.act(ILUN, foe=guard)
    assert (table.sheet(ILUN).risk, table.state.foe(guard).marks) == (0, 0)
    table.do(B, "tally", risk=3, conditions={"chaos": 1})
    assert "Ben sets Ilun’s sheet: risk from 0 to 3 and conditions from none to 1 chaos." in table.journal(C)
    assert [offer.about for offer in table.offers(B, "tally")] == [ILUN]


def test_an_ability_that_needs_gear_goes_with_the_gear(table):
    guard = table.foe()
    assert "Gatebreaker" in table.ways(ILUN, guard)
    table.do(GM, "equip", about=ILUN, cause="disguise")
    assert "Gatebreaker" not in table.ways(ILUN, guard)


def test_a_guard_adds_to_a_save_and_is_spent(table):
    table.threaten(ILUN, attribute="spirit")
    table.save(ILUN, 2, how="ability.1")
    assert table.state.roll(ILUN).success and table.sheet(ILUN).used_in_scene == ("Stand Fast",)


@pytest.mark.parametrize(
    ("truth", "kinds"), [(GUILTY, ["reveal", "challenge", "taking"]), (INNOCENT, ["secret", "recovery", "taking"])]
)
def test_an_open_call_offers_the_gm_its_kinds_of_truth_and_does_not_wait(table, truth, kinds):
    table.act(ILUN, 6, truth)
    assert [option.value for option in table.offer(GM, "judge").field("kind").options] == kinds
    assert table.waiting() == [C]


def test_a_truth_waits_for_the_gm_until_that_character_rolls_again(table):
    table.act(SEFA, 6, GUILTY)
    table.act(ILUN, 6, INNOCENT)
    assert [offer.label for offer in table.offers(GM, "judge")] == ["Sefa’s guilt", "Ilun’s innocence"]
    table.do(GM, "judge", about=SEFA, kind="challenge")
    assert not table.offers(GM, "judge")
    table.save(SEFA)
    assert [offer.about for offer in table.offers(GM, "judge")] == [ILUN]
    table.do(B, "act", about=ILUN, faces=[3, 4])
    assert not table.offers(GM, "judge")


def test_the_gm_is_told_when_a_kind_of_truth_would_do_nothing(table):
    table.act(ILUN, 6, INNOCENT)
    assert "no risk to shed" in table.html(GM)
    table.mark(ILUN, risk=1)
    assert "risk falls by 1" in table.html(GM)


def test_each_kind_of_truth_has_its_effect(table):
    table.mark(ILUN, risk=2)
    for truth, kind in ((INNOCENT, "recovery"), (INNOCENT, "taking"), (GUILTY, "taking"), (GUILTY, "challenge")):
        table.act(ILUN, 1, truth)
        table.do(GM, "judge", kind=kind)
    assert (table.sheet(ILUN).risk, table.sheet(ILUN).equipped) == (1, False)
    assert [detail.bonus for detail in table.state.scene.details] == [1] and table.offers(B, "save")


def test_a_choice_can_be_taken_back_but_a_roll_needs_the_gm(table):
    table.act(ILUN, 5, 2)
    table.do(B, "undo")
    assert table.state.roll(ILUN).pending and table.state.scene.progress == 0
    table.do(B, "undo")
    assert table.state.roll(ILUN).pending and table.offers(GM, "vote")


def test_real_dice_are_typed_for_the_save_and_then_the_risk_die(table):
    table.do(B, "use_real_dice")
    table.threaten(ILUN)
    table.do(B, "save")
    table.do(B, "enter_faces", args={"faces": [1, 2]})
    table.do(B, "assign", light=1)
    table.do(B, "enter_faces", args={"faces": [1]})
    assert table.sheet(ILUN).conditions == ("bashing",)


def test_the_known_odds_of_the_usual_roll():
    quarter, half = Fraction(1, 4), Fraction(1, 2)
    assert lab.roll(4) == {"both": quarter, "dilemma": half, "neither": quarter, "success_only": 0, "innocence_only": 0}


@pytest.mark.parametrize(("need", "prefer"), list(product(range(1, 8), ("success", "innocence"))))
def test_the_odds_of_a_group_save_match_a_count_of_every_throw(need, prefer):
    def innocent(a, b):
        order = 1 if prefer == "success" else -1
        return max([(a >= need, b > 3), (b >= need, a > 3)], key=lambda reading: reading[::order])[1]

    truths = [innocent(a, b) for a, b in product(range(1, 7), repeat=2)]
    for savers in (1, 2, 3):
        kept = sum(2 * sum(each) > savers for each in product(truths, repeat=savers))
        assert lab.group_save(savers, need, prefer)["players"] == Fraction(kept, 36**savers)
