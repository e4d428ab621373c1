from fractions import Fraction

import pytest

from crosscut.games.earth_resists.state import NOBODY
from tests.games.earth_resists.war import (
    AGENTS,
    SQUAD,
    begin,
    calm,
    deploy,
    end_missions,
    moves,
    opening,
    pass_week,
    set_score,
)
from tests.support.sitting import A, B, Sitting


def to_debrief(table):
    while table.state.phase != "debrief":
        table.do(A, "skip")


def to_finale(table, intel=0):
    for _ in range(2):
        pass_week(table)
    to_debrief(table)
    calm(table)
    table.do(A, "correct_threat", region=3, to=3)
    table.do(A, "correct_stores", intel=intel, reserve=0, funded=True)
    table.do(B, "finale")


def strike(table):
    table.do(B, "send_squad", team=SQUAD)
    table.do(B, "send_agents", team=AGENTS)
    table.do(A, "brief")


def test_two_regions_gain_threat_and_then_three_suffer_a_die_plus_their_threat():
    state = begin(events=(1, 5, 3)).state
    assert state.threats == (2, 2, 1, 1, 1, 1)
    assert [(each.region, each.row, each.stage) for each in state.incidents] == [(0, 3, 1), (1, 7, 3), (2, 4, 2)]


def test_a_success_lowers_threat_and_earns_intel_and_a_failure_raises_threat():
    table = deploy(begin(), agents=True)
    end_missions(table, skirmish=True, shadow=False)
    assert (table.state.threats[:2], table.state.intel) == ((1, 3), 1)


def test_the_two_teams_cannot_answer_the_same_event():
    table = begin()
    table.do(B, "send_squad", event=1)
    assert [option.value for option in table.offer(B, "send_agents").field("event").options] == [0, 2, NOBODY]


def test_an_ignored_event_raises_threat_on_three_or_more_and_ignoring_all_ends_funding():
    table = begin()
    table.do(B, "send_squad", event=NOBODY)
    table.do(B, "send_agents", event=NOBODY, faces=[2, 3, 6])
    assert (table.state.threats[:3], table.state.funded) == ((2, 3, 2), False)


def test_event_twelve_occupies_a_region_which_gives_no_recruits_and_forces_the_finale():
    table = begin()
    to_debrief(table)
    calm(table)
    table.do(A, "correct_threat", region=0, to=6)
    table.do(B, "next_week", faces=opening(6, 1, 1))
    assert table.state.occupied == {0}
    assert 0 not in [option.value for option in table.offer(B, "recruit").field("region").options]
    to_debrief(table)
    assert moves(table) == ["finale"]


def test_a_funded_week_adds_one_to_the_reserve():
    table = deploy(begin())
    before = table.state.reserve
    end_missions(table)
    table.do(B, "next_week")
    assert table.state.reserve == before + 1


def negotiate(table, won):
    table.do(B, "send_squad", event=NOBODY)
    table.do(B, "send_agents", event=next(r.number for r in table.view(B).reports if r.kind == "diplomacy"))
    table.do(A, "brief")
    end_missions(table, shadow=won)


def test_failed_diplomacy_ends_funding_until_the_mission_on_offer_restores_it():
    table = begin()
    pass_week(table)
    table.do(A, "correct_stores", funded=True)
    reserve = table.state.reserve
    negotiate(table, won=False)
    pass_week(table)
    assert (table.state.funded, table.state.reserve) == (False, reserve)
    negotiate(table, won=True)
    assert table.state.funded


@pytest.mark.parametrize("cause", ["no reserve or funding", "two regions at six"])
def test_cells_answer_one_event_until_the_cause_is_gone(cause):
    table = begin(cells_apart=False)
    to_debrief(table)
    calm(table)
    if cause == "two regions at six":
        for region in (0, 1):
            table.do(A, "correct_threat", region=region, to=5)
    else:
        table.do(A, "correct_stores", reserve=0)
    table.do(B, "next_week", faces=opening(1, 1, 1))
    table.do(B, "send_squad", event=0)
    assert (table.state.cells, table.state.phase, table.state.agents) == (True, "brief", None)
    table.do(A, "brief")
    end_missions(table)
    table.do(A, "correct_stores", reserve=5)
    pass_week(table)
    assert not table.state.cells


def test_the_finale_may_come_after_week_three_and_must_after_week_six():
    table, found = begin(), []
    for _ in range(6):
        to_debrief(table)
        found.append(moves(table))
        if "next_week" in found[-1]:
            pass_week(table)
    assert found == [["next_week"]] * 2 + [["next_week", "finale"]] * 3 + [["finale"]]


@pytest.mark.parametrize(
    ("skirmish", "shadow", "ending", "title"),
    [
        (True, True, "victory", "Earth is free"),
        (True, False, "truce", "A bitter truce"),
        (False, True, "truce", "A bitter truce"),
        (False, False, "defeat", "Earth falls"),
    ],
)
def test_the_two_missions_of_the_finale_decide_the_war(skirmish, shadow, ending, title):
    table = begin()
    to_finale(table)
    strike(table)
    state, numbers = table.state, table.state.pack.numbers
    assert (state.skirmish.needed, state.shadow.needed) == (numbers.finale_objective + 3, numbers.finale_clock + 3)
    assert state.skirmish.toughness == numbers.alien[-1]
    end_missions(table, skirmish, shadow)
    assert (table.state.over, table.state.ending) == (True, ending)
    assert f"## {title}" in table.chronicle(B)


def test_in_the_finale_intel_buys_one_die_a_roll_and_a_veteran_adds_one():
    table = deploy(begin(), squad=False, agents=True)
    table.do(B, "follow", about="4", lead=0, faces=[6, 6])
    assert "spend_intel" not in moves(table)
    end_missions(table)
    to_finale(table, intel=2)
    strike(table)
    table.do(A, "end_mission", mission="skirmish", won=True)
    table.do(B, "spend_intel", about="4")
    assert table.state.intel == 1 and "spend_intel" not in moves(table, about="4")
    table.do(B, "follow", about="4")
    assert table.state.shadow.feed[1].roll.pool.edges == ("helped", "veteran", "intel")


def test_a_finale_that_nobody_is_fit_to_take_is_lost():
    table = begin(healing="weeks")
    for _ in range(2):
        pass_week(table)
    to_debrief(table)
    for who in SQUAD + AGENTS:
        set_score(table, who, wound=6)
    table.do(A, "correct_stores", reserve=0)
    table.do(B, "finale")
    assert table.state.ending == "defeat"


def test_a_recruit_takes_one_tap_and_loses_morale_for_each_one_on_their_homes_threat():
    table = begin()
    table.do(A, "correct_threat", region=4, to=3)
    before = table.state.reserve
    table.do(B, "recruit", region=4, faces=[1, 4, 1, 2, 1, 5, 1])
    who = table.state.characters[-1]
    assert (who.region, who.number, who.skills, who.morale) == (4, 5, ("gunnery", "science"), 4)
    assert table.state.reserve == before - 1


def test_a_week_at_base_restores_one_morale_to_at_least_two_and_a_week_out_does_not():
    table = begin()
    for who, morale in (("0", 4), ("4", 4), ("5", 0)):
        set_score(table, who, morale=morale)
    end_missions(deploy(table))
    table.do(B, "next_week")
    assert [table.state.who(id).morale for id in "045"] == [4, 5, 2]


def test_a_wound_heals_when_a_weekly_die_plus_the_weeks_passed_beats_it():
    table = begin()
    set_score(table, "0", wound=4)
    assert "check_wounds" not in moves(table)
    pass_week(table)
    table.do(B, "check_wounds", faces=[3])
    assert table.state.who("0").wound and "check_wounds" not in moves(table)
    pass_week(table)
    table.do(B, "check_wounds", faces=[3])
    assert table.state.who("0").fit


def test_a_wound_can_be_counted_down_instead():
    table, fit = begin(healing="weeks"), []
    set_score(table, "0", wound=2)
    for _ in range(2):
        pass_week(table)
        fit.append(table.state.who("0").fit)
    assert fit == [False, True]


def test_the_lab_gives_the_known_values():
    def odds(question, **values):
        return {q.name: q for q in begin().game.questions}[question].answer(**values)

    assert odds("entry", threat=2, cover=3)["out"] == Fraction(55, 432)
    assert odds("event", threat=3) == {str(row): Fraction(1, 6) for row in range(4, 10)}
    assert odds("morale", threat=3)["6"] == Fraction(125, 216)
    assert odds("roll", number=2, approach="force", dice=2)["2"] == Fraction(25, 36)


@pytest.mark.parametrize(("seats", "more"), [(4, 0), (5, 1)])
def test_the_big_swing_needs_one_more_of_each_from_four_players(seats, more):
    table = Sitting("earth-resists", seats)
    to_finale(table)
    for _ in range(2):
        table.do(B, next(move for move in moves(table) if move.startswith("send")))
    table.do(A, "brief")
    assert (table.state.skirmish.needed, table.state.shadow.needed) == (9 + 3 + more, 15 + 3 + more)
