"""Alien finds, kinds of case, cells that act apart, and preparing more in mid-war."""

import pytest
from msgspec.structs import replace

from crosscut.games.earth_resists.pack import KINDS
from crosscut.games.earth_resists.state import NOBODY
from tests.games.earth_resists.test_campaign import strike, to_debrief, to_finale
from tests.games.earth_resists.war import (
    SQUAD,
    TRAIN,
    TUNNEL,
    begin,
    calm,
    deploy,
    end_missions,
    end_round,
    moves,
    opening,
    operative,
    put,
    set_score,
)
from tests.support.sitting import A, B, C


def holding(device, place=TUNNEL):
    table = begin()
    table.do(B, "attempt", who="5", text="I raid the evidence room.")
    face = 1 + [each.id for each in table.state.pack.devices].index(device)
    table.do(A, "answer_attempt", answer="yes", gain="find", faces=[face])
    put(deploy(table), place, *SQUAD)
    return table


def test_collecting_technology_and_recovering_an_objective_each_bring_a_new_find():
    table = deploy(begin(), map="harbour")
    put(table, 1, "0")
    table.do(B, "attend", about="0", faces=[2])
    table.do(A, "end_mission", won=True, faces=[2])
    assert [each.id for each in table.state.devices] == ["dusk", "fork"]
    assert "Tuning fork" in table.html(B) and "folded door" not in str(table.output(B)).lower()


def test_the_needle_fells_an_alien_with_no_roll_once_a_skirmish():
    table = holding("needle")
    table.do(A, "correct_location", place=TUNNEL, what="aliens", to=2)
    assert moves(table)[0] == "use_device"
    table.do(B, "use_device", about="0")
    assert table.state.skirmish.aliens[TUNNEL] == (2,) and operative(table, "0").acted
    assert "use_device" not in moves(table)
    end_missions(table)
    table.do(B, "next_week")
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief")
    assert [each.id for each in table.view(B).skirmish.devices] == ["needle"]


def test_the_dusk_gives_cover_to_everyone_there():
    table = holding("dusk")
    put(table, TRAIN, "3")
    table.do(B, "use_device", about="0")
    assert [operative(table, id).cover for id in SQUAD] == [True, True, True, False]


def test_the_fork_stops_one_rounds_threat():
    table = holding("fork")
    table.do(B, "use_device")
    end_round(table)
    assert table.state.skirmish.round == 2
    end_round(table)
    assert table.state.skirmish.threat


def test_the_door_carries_those_who_have_yet_to_act_two_locations_on():
    table = holding("door", place=0)
    table.do(B, "prepare", about="3")
    table.do(B, "use_device")
    assert [operative(table, id).place for id in SQUAD] == [TUNNEL] * 3 + [0]


def test_the_moth_turns_aside_the_first_hit_and_no_more():
    table = holding("moth")
    for faces, wound in (([1], 0), ([1, 3, 6, 6, 6], 3)):
        table.do(A, "correct_location", place=TUNNEL, what="aliens", to=0)
        end_round(table, 6, 1)
        table.do(A, "threat", target="0", faces=faces)
        assert table.state.who("0").wound == wound


@pytest.mark.parametrize(
    ("kind", "after"),
    list(zip(KINDS, [(0, 1, 0, 1), (1, 2, 0, 1), (1, 1, 1, 1), (1, 1, 0, 2)], strict=True)),
)
def test_the_agents_choose_any_kind_of_case_and_each_has_its_own_reward(kind, after):
    table = begin()
    table.do(B, "send_squad", event=NOBODY)
    table.do(B, "send_agents", event=1, kind=kind)
    assert len(table.offer(A, "brief").field("case").options) == len(table.state.pack.cases)
    table.do(A, "brief")
    assert table.state.shadow.case.kind == kind
    end_missions(table)
    state = table.state
    assert (state.threats[1], state.intel, len(state.devices), state.reserve) == after


def broken(seats=2, reserve=False, **options):
    """Unfunded, with events in North America, South America and Europe."""
    table = begin(seats, **options)
    to_debrief(table)
    calm(table)
    if not reserve:
        table.do(A, "correct_stores", reserve=0)
    table.do(B, "next_week", faces=opening(1, 1, 1))
    return table


def test_a_cell_sends_only_its_own_people_and_fills_up_with_local_recruits():
    table = broken(reserve=True)
    assert table.state.apart and "the cell of the Americas: June Harlow and Inés Quispe" in table.html(B)
    table.do(B, "send_squad", event=0)
    table.do(B, "send_agents", event=1)
    state = table.state
    assert (state.squad.team, state.agents.team) == (("0", "1", "6"), ("7", "8"))
    assert [state.who(id).region for id in "678"] == [0, 1, 1]
    table.do(A, "brief")
    set_score(table, "0", wound=2)
    assert not table.offers(B, "reinforce") and "advance" in moves(table)


def test_in_cells_no_player_sits_the_week_out():
    table = broken(4)
    table.do(B, "send_squad", event=0)
    assert {table.view(B).player(id) for id in table.state.squad.team} == set(table.seats[1:])


@pytest.mark.parametrize(("success", "threat"), [(True, 1), (False, 2)])
def test_someone_left_in_a_cell_meets_its_event_alone(success, threat):
    table = broken()
    table.do(B, "send_squad", event=0)
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief")
    map = next(m for m in table.state.pack.maps if m.id == table.state.incidents[2].map)
    face = 6 if (map.approach == "force") == success else 1
    table.do(A, "end_mission", faces=[face, *[6] * (not success), 1])
    assert table.state.threats[2] == threat
    assert f"Rickard Holm went to {table.state.incidents[2].city} alone" in table.chronicle(B)
    assert bool(table.state.life("2").deeds) == success


@pytest.mark.parametrize("apart", [False, True])
def test_no_button_that_sends_the_squad_promises_funding(apart):
    table = broken(cells_apart=apart)
    buttons = [each.partition("</button>")[0] for each in table.html(B).split('<button class="report')[1:]]
    assert len(buttons) == 3 and not [each for each in buttons if "funding" in each]
    assert ("Send the agents instead" in table.html(B)) != apart
    table.do(B, "send_squad", event=NOBODY)
    assert "can restore funding" in table.html(B)


def test_the_big_button_spends_intel_in_the_finale_and_the_agents_leave_the_squad_two():
    table = begin()
    to_finale(table, intel=3)
    strike(table)
    table.do(B, "advance")
    table.do(B, "follow", faces=[3, 3, 3])
    table.do(A, "stay")
    table.do(B, "follow", faces=[3, 3])
    assert table.state.intel == 2
    table.do(A, "end_mission", mission="shadow")
    while table.state.skirmish.threat:
        table.do(A, "skip")
    put(table, len(table.state.skirmish.links) - 1, "0", "1")
    assert "(intel)" in table.offer(B, "work", "0").hint
    table.do(B, "work", about="0", faces=[3, 3])
    table.do(B, "work", about="1", intel=False, faces=[3, 6])
    assert table.state.intel == 1


def test_more_preparation_changes_no_mission_under_way_and_can_be_played_next():
    table = deploy(begin(3), agents=True)
    game, state, old = table.game, table.state, table.state.pack
    maps = (
        *(replace(each, id=f"new-{each.id}", goal="Rewritten") for each in old.maps),
        replace(old.maps[0], id="mine"),
    )
    pack = replace(old, maps=maps, numbers=replace(old.numbers, rounds=4))
    table.table.match = game.with_pack(state, pack)
    assert game.view(table.state, C) == game.view(state, C)
    end_missions(table)
    assert table.state.pack == pack and len(table.view(B).reports) == 3
    table.do(B, "next_week")
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief", map=len(old.maps))
    assert table.state.skirmish.map.id == "mine"


def test_a_table_from_before_these_rules_plays_without_them():
    table = begin()
    stored = {key: value for key, value in table.table.options.items() if key not in ("open_cases", "cells_apart")}
    old = table.game.initial(stored, table.state.pack)
    assert (old.open_cases, old.cells_apart, table.state.open_cases, table.state.cells_apart) == (
        False,
        False,
        True,
        True,
    )
