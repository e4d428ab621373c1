"""Whole campaigns, under every way of sharing the characters."""

from random import Random

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.games import GAMES
from tests.games.earth_resists.war import (
    GARAGE,
    SQUAD,
    STATION,
    STREET,
    begin,
    deploy,
    end_missions,
    moves,
    opening,
    put,
    set_score,
)
from tests.support.sitting import NAMES, A, B, C, Sitting

GAME = GAMES["earth-resists"]


def played(seed, policy="sensible", seats=3, **options):
    dice = SeededDice(seed)
    state = match.begin(GAME, options, packs.built_in(GAME), NAMES[:seats], dice).state
    steps = match.play_out(GAME, state, GAME.policy(policy, {"finale_week": None}), dice, Random(seed))
    return [step.state for _, step in zip(range(3000), steps, strict=False)][-1]


def test_bots_play_to_each_of_the_three_endings():
    endings = set()
    for seed in range(60):
        endings.add(played(seed).ending)
        if len(endings) == 3:
            break
    assert endings == {"victory", "truce", "defeat"}


@pytest.mark.parametrize("seats", [2, 4, 7])
@pytest.mark.parametrize("no_repeat", [False, True])
@pytest.mark.parametrize("staffing", ["own", "several", "alternates", "spare", "shared"])
def test_every_staffing_finishes_a_campaign(staffing, no_repeat, seats):
    token = no_repeat and staffing in ("spare", "shared")
    assert played(seats, "random", seats, staffing=staffing, no_repeat=no_repeat, token=token).over


def test_a_token_with_no_pool_is_refused_at_the_start():
    assert "pool" in Sitting("earth-resists", 3, lobby=True, token=True).offer(A, "start").blocked


def test_the_token_passes_on_each_action_and_nobody_takes_a_group_with_it():
    table = deploy(begin(3, staffing="shared", token=True))
    assert table.waiting() == [B] and [field.name for field in table.offer(B, "advance").fields] == ["to"]
    table.do(B, "prepare")
    assert table.waiting() == [C] and not moves(table)


def test_with_alternates_a_player_has_one_in_play_and_the_next_steps_up_when_that_one_falls():
    table = deploy(begin(3, staffing="alternates"))
    assert [table.view(B).player(id) for id in "02"] == [B, None]
    set_score(table, "0", wound=2)
    assert table.view(B).player("2") == B


def test_the_suggested_teams_give_each_of_six_players_someone_to_play():
    table = Sitting("earth-resists", 7)
    table.do(B, "send_squad")
    table.do(B, "send_agents")
    assert {table.view(B).player(id) for id in table.state.deployed} == set(table.seats[1:])


def test_bots_leave_the_groups_decisions_to_a_person():
    table = Sitting("earth-resists", 2, lobby=True)
    table.do(A, "add_bot")
    table.do(A, "start")
    assert table.waiting() == [B]


def test_bots_wait_for_a_person_to_choose_the_way_and_follow_even_in_retreat():
    table = Sitting("earth-resists", 2, lobby=True)
    table.do(A, "add_bot")
    table.do(A, "start")
    deploy(table)
    assert table.waiting() == [B]
    table.do(B, "advance", to=GARAGE)
    table.run_bots()
    assert {each.place for each in table.state.skirmish.team} == {GARAGE}
    table.do(A, "skip")
    put(table, STREET, *SQUAD)
    table.do(B, "withdraw")
    table.run_bots()
    assert [each.fate for each in table.state.skirmish.team] == ["withdrew"] * 4


def test_no_map_is_dealt_again_while_its_stage_has_one_unplayed():
    table = deploy(begin(events=(1, 1, 1)), map="farm")
    end_missions(table)
    for region in range(6):
        table.do(A, "correct_threat", region=region, to=0)
    table.do(B, "next_week", faces=opening(1, 1, 1))
    assert {each.map for each in table.state.incidents} == {"observatory", "motorway", "school"}


def test_the_chronicle_tells_each_mission_whole_under_its_own_heading():
    table = deploy(begin(), agents=True)
    table.do(B, "advance", to=STATION)
    table.do(B, "follow", lead=0, faces=[1, 1])
    table.do(A, "cut_back")
    table.do(A, "describe", text="A rat watched them.")
    end_missions(table)
    story = table.chronicle(B)
    beats = (
        "Toronto: The Stalled Train",
        "Subway Station",
        "A rat",
        "The Missing Engineers",
        "the director",
        "\n\n*No",
    )
    assert sorted(beats, key=story.index) == list(beats)
