"""Harm is told by its cause, the fallen can be helped, and foes grow wary."""

from random import Random
from statistics import fmean

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import packs
from crosscut.engine.match import begin, play_out
from crosscut.games import GAMES
from tests.games.team_play.squad import BRUNA, DIAL, GM, OKORO, WICK, YUN, act, call, correct, on_mission, who
from tests.promises.keep_release import RELEASES
from tests.support.sitting import B, C


def test_a_foe_hurts_in_its_own_ways_and_takes_them_in_turn():
    table = on_mission()
    table.do(GM, "next_scene")
    for id in (YUN, DIAL):
        table.do(GM, "gm_move", what="fire.1", who=id)
    assert "One of the divers took Yun by the ankles, and under. A spear came up" in table.chronicle(B)


def test_a_foe_with_no_lines_is_named_and_is_given_no_gun():
    table = on_mission()
    table.do(GM, "own_foe", name="Eel", damage=1)
    for _ in range(6):
        table.do(GM, "gm_move", what="fire.3", who=YUN)
    told = table.chronicle(B).partition("Eel joined the fight.")[2]
    assert told.count("Eel") == 6 and "Eel put Yun out of action." in told and "shot" not in told


def test_the_cause_of_harm_is_in_the_story_and_on_the_sheet_until_it_is_healed():
    table = on_mission()
    table.do(GM, "deal_harm", who=YUN, harm=1, cause="the fall")
    table.do(GM, "gm_move", what="fire.1", who=YUN)
    table.do(B, "take", about=WICK)
    assert "Yun was hurt by the fall." in table.chronicle(B)
    assert table.offer(B, "act", f"{WICK}.patch-up").fields[-1].options[0].hint == "3 Harm from the fall and Tollman 2"
    act(table, B, WICK, "patch-up", [6, 6])
    assert not table.state.injuries


def test_a_fallen_alternate_can_be_patched_up_and_come_on_again():
    table = on_mission(3, staffing="alternates")
    correct(table, OKORO, "harm", 6)
    table.do(B, "bring_on")
    second = table.view(B).in_hand
    act(table, C, BRUNA, "patch-up", [6, 6], target=OKORO)
    correct(table, second, "harm", 6)
    table.do(B, "bring_on", who=OKORO)
    assert (table.view(B).in_hand, who(table, OKORO).harm) == (OKORO, 3)


def test_reserves_are_shown_under_their_owners():
    board = on_mission(3, staffing="alternates").areas(B)["board"]
    assert board.index("Your reserves") < board.index("Cy’s reserves") and "In reserve" not in board


def may_cost_time(table):
    call(table, B, OKORO)
    table.do(C, "answer", about=WICK, faces=[1, 1])
    table.do(B, "close")
    table.do(B, "finish")
    threats = [option.value for option in table.offer(GM, "gm_move").field("what").options]
    table.do(GM, "gm_move", what="story")
    return "clock" in threats


def test_after_a_scenes_first_team_move_the_teams_misses_can_cost_time():
    table = on_mission()
    call(table, B, OKORO)
    table.do(B, "close")
    found = [may_cost_time(table), may_cost_time(table)]
    table.do(B, "take", about=OKORO)
    assert "Foes are wary" in table.html(B)
    table.do(GM, "next_scene")
    assert [*found, may_cost_time(table)] == [False, True, False]


def test_with_a_pack_from_before_that_rule_foes_never_grow_wary():
    table = on_mission(pack=(RELEASES / "0.1.0" / "team-play.toml").read_text(encoding="utf-8"))
    assert [may_cost_time(table), may_cost_time(table), table.state.mission.clock] == [False, False, 4]


def success(responders):
    game, shares = GAMES["team-play"], []
    policy = game.policy("sensible", {"responders": responders, "pay_ammo": True})
    for seed in range(60):
        dice = SeededDice(seed)
        *_, last = play_out(game, begin(game, {}, packs.built_in(game), "abcd", dice).state, policy, dice, Random(seed))
        shares.append(game.metrics(last.state)["success"])
    return fmean(shares)


def test_sensible_bots_can_lose_and_do_worse_if_they_always_call_for_cover():
    judged = success(None)
    assert judged == pytest.approx(0.7, abs=0.1) and success(2) < judged - 0.15
