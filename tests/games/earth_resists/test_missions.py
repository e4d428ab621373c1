import pytest

from crosscut.errors import Invalid, Refused
from crosscut.games.earth_resists.rolls import Pool, read
from tests.games.earth_resists.war import (
    GARAGE,
    PUMPS,
    SQUAD,
    STATION,
    STREET,
    TRAIN,
    TUNNEL,
    begin,
    deploy,
    end_round,
    moves,
    operative,
    put,
    set_score,
)
from tests.support.sitting import A, B


def in_the_tunnel(*ids, cover=False, aliens=0):
    table = deploy(begin())
    put(table, TUNNEL, *ids, cover=cover)
    if aliens:
        table.do(A, "correct_location", place=TUNNEL, what="aliens", to=aliens)
    return table


def known(table):
    return [n for n, spot in enumerate(table.view(B).skirmish.spots) if spot]


def test_force_succeeds_above_the_number_precision_below_and_both_on_it():
    assert [read([1, 2, 3, 6], 3, approach, Pool()).successes for approach in ("force", "precision")] == [2, 3]
    assert read([3, 3, 6], 3, "force", Pool()).insights == 2


def test_being_prepared_skilled_and_helped_each_add_a_die():
    table = deploy(begin())
    table.do(B, "prepare", about="0")
    end_round(table)
    put(table, STATION, "1")
    put(table, TRAIN, "0", "1", cover=True)
    table.do(B, "claim_skill", about="0", skill="chess")
    table.do(B, "work", about="0", faces=[6, 5, 1, 4])
    assert table.state.skirmish.progress == 3
    assert not operative(table, "0").prepared


def test_the_shaken_roll_one_die_fewer_but_never_none():
    table = begin()
    table.do(B, "rewrite", about="0", skill="Medicine")
    put(deploy(table), TRAIN, "0", "1", "2")
    assert "2 dice (Medicine)" in table.offer(B, "work", "0").hint
    for who in "01":
        set_score(table, who, morale=3)
        table.do(B, "work", about=who, faces=[6, 6])
    assert table.state.skirmish.progress == 2
    assert table.game.metrics(table.state)["shaken"] == 1


def test_a_cost_is_a_morale_check_and_a_failure_loses_cover():
    table = deploy(begin())
    put(table, TRAIN, "0", "1", cover=True)
    table.do(B, "work", about="0", faces=[6, 1, 5])
    table.do(B, "work", about="1", faces=[2, 1])
    assert [(table.state.who(id).morale, operative(table, id).cover) for id in "01"] == [(5, True), (6, False)]


@pytest.mark.parametrize(("morale", "face", "after", "fate"), [(4, 4, 4, None), (4, 3, 3, None), (2, 1, 1, "broken")])
def test_a_die_under_morale_costs_one_and_at_one_the_character_breaks(morale, face, after, fate):
    table = deploy(begin())
    set_score(table, "0", morale=morale)
    table.do(A, "call_morale", who="0", faces=[face])
    assert (table.state.who("0").morale, operative(table, "0").fate) == (after, fate)


def test_a_die_on_the_number_earns_one_honest_answer():
    table = in_the_tunnel("0")
    table.do(A, "call_roll", who="0", approach="force", faces=[3])
    table.do(B, "ask_gm", text="Is anyone alive?")
    assert table.offer(A, "answer").hint == "Is anyone alive?"
    table.do(A, "answer", text="All of them.")
    assert "All of them." in table.html(B) and not table.offers(B, "ask_gm")


def test_a_stock_question_is_answered_from_the_map():
    table = deploy(begin())
    table.do(A, "call_roll", who="0", approach="force", faces=[3])
    table.do(B, "ask", question="further")
    assert "Wrecked Train: Threat 3, Cover 4" in table.journal(B)[-1] and TRAIN in known(table)


def test_locations_are_seen_from_next_door_and_stay_known():
    table = deploy(begin())
    assert known(table) == [STREET, STATION, GARAGE]
    table.do(B, "advance", to=STATION)
    table.do(B, "advance", to=STREET)
    assert known(table) == [STREET, STATION, GARAGE, TUNNEL]
    with pytest.raises(Invalid):
        table.do(B, "advance", to=TUNNEL)


def test_arrival_gives_one_free_try_for_cover_a_retry_adds_a_die_and_moving_ends_it():
    table = deploy(begin())
    table.do(B, "advance", to=GARAGE, faces=[4, 5, 1, 6, 1])
    assert [operative(table, id).cover for id in SQUAD] == [True, False, True, False]
    table.do(A, "threat")
    table.do(B, "take_cover", about="1", faces=[6, 4])
    assert operative(table, "1").cover and operative(table, "1").acted
    table.do(B, "advance", about="0", to=PUMPS, args={"with": []})
    assert not operative(table, "0").cover


def test_each_occupied_location_rolls_its_threat_and_the_gm_may_go_softer_but_not_harder():
    table = in_the_tunnel("0", "1")
    put(table, GARAGE, "2")
    end_round(table, 2)
    table.do(A, "threat", faces=[1, 4])
    assert table.state.skirmish.threat == (TUNNEL, (1, 4))
    with pytest.raises(Invalid):
        table.do(A, "threat", level=5)
    table.do(A, "threat", level=1)
    assert table.state.skirmish.round == 2


def test_a_complication_costs_cover_and_a_horror_checks_everyones_morale():
    table = in_the_tunnel("0", "1", cover=True)
    end_round(table, 3, 1)
    table.do(A, "threat", target="1")
    end_round(table, 4, 1)
    table.do(A, "threat", faces=[1, 6])
    assert [(operative(table, id).cover, table.state.who(id).morale) for id in "01"] == [(True, 5), (False, 6)]


def test_an_alien_that_takes_position_shoots_from_the_next_round_whatever_the_threat_roll():
    table = in_the_tunnel("0")
    end_round(table, 5, 1)
    table.do(A, "threat")
    assert not any("shot at" in line for line in table.journal(B))
    end_round(table, 5, 1, 1)
    assert any("shot at in the open: a miss" in line for line in table.journal(B))


@pytest.mark.parametrize(
    ("cover", "faces", "fate", "wound"),
    [(False, [5], None, 0), (False, [4, 3, 1], "wounded", 3), (True, [2], None, 0), (True, [1, 1, 1], "killed", 0)],
)
def test_a_shot_hits_on_four_in_the_open_and_one_in_cover_and_companions_check_morale(cover, faces, fate, wound):
    table = in_the_tunnel("0", "1", cover=cover)
    end_round(table, 6, 1)
    table.do(A, "threat", target="0", faces=faces)
    who = table.state.who("0")
    assert (operative(table, "0").fate, who.wound, who.dead) == (fate, wound, fate == "killed")
    assert [table.state.who(id).morale for id in "12"] == [5 if fate else 6, 6]


def test_an_alien_blocks_the_objective_until_enough_successes_bring_it_down():
    table = deploy(begin())
    put(table, TUNNEL, "0")
    put(table, TRAIN, "0", "1", "2")
    table.do(A, "correct_location", place=TRAIN, what="aliens", to=1)
    table.do(B, "fire", about="0", faces=[1, 6])
    assert "work" not in moves(table)
    table.do(B, "fire", about="1", faces=[2, 6])
    assert "work" in moves(table) and table.state.who("1").kills == 1


def test_aliens_shoot_at_whoever_leaves_and_do_not_pursue():
    table = in_the_tunnel("0", "1", cover=True, aliens=1)
    table.do(B, "advance", about="1", to=STATION, args={"with": []})
    end_round(table, 5, 1, 1)
    shots = [line for line in table.journal(B) if "shot at" in line]
    assert shots == [f"{table.state.who('1').name} is shot at in the open: a miss."]
    assert table.state.skirmish.aliens[STATION] == ()


@pytest.mark.parametrize(("map", "place", "gain"), [("harbour", 1, "intel"), ("farm", 3, "reserve")])
def test_a_safe_place_has_no_threat_roll_and_its_find_can_be_taken_once(map, place, gain):
    table = deploy(begin(), map=map)
    before = getattr(table.state, gain)
    put(table, place, "0", "1")
    table.do(B, "attend", about="0")
    assert getattr(table.state, gain) == before + 1 and "attend" not in moves(table)
    end_round(table)
    assert table.state.skirmish.round == 2


def test_a_witness_reveals_the_whole_map():
    table = deploy(begin())
    put(table, STATION, "0")
    table.do(B, "attend")
    assert known(table) == list(range(6))


def test_a_replacement_enters_at_the_entry_while_personnel_lasts():
    table = deploy(begin(), agents=True)
    set_score(table, "0", wound=2)
    table.do(B, "reinforce")
    assert (operative(table, "6").place, table.state.reserve) == (STREET, 0)
    set_score(table, "1", wound=2)
    assert not table.offers(B, "reinforce") and "advance" in moves(table)
    assert table.game.metrics(table.state)["short_handed"]


def test_the_mission_fails_after_seven_rounds_or_on_withdrawal():
    late, retreating = deploy(begin()), deploy(begin())
    for _ in range(7):
        assert late.state.running("skirmish")
        end_round(late)
    retreating.do(B, "withdraw")
    assert late.state.skirmish.won is retreating.state.skirmish.won is False


def test_agents_take_turns_successes_open_leads_and_a_full_clock_wins():
    table = deploy(begin(events=(3, 1, 3)), squad=False, agents=True)
    table.do(B, "follow", about="4", lead=0, faces=[6, 6])
    assert "follow" not in moves(table, about="4")
    assert [lead[0] for lead in table.view(B).shadow.leads] == [1, 2]
    table.do(B, "follow", about="5", lead=1, faces=[1, 1])
    table.do(B, "follow", about="4", lead=2, faces=[1, 1])
    assert table.state.shadow.won


def test_a_cost_exposes_one_a_failure_two_and_three_loses_the_case():
    table = deploy(begin(), squad=False, agents=True)
    table.do(B, "follow", about="4", lead=0, faces=[6, 1, 6])
    assert (table.state.shadow.progress, table.state.shadow.exposure) == (1, 1)
    table.do(B, "follow", about="5", lead=1, faces=[6, 6, 6])
    assert table.state.shadow.won is False


def test_a_move_freezes_the_skirmish_and_the_squad_arrives_when_the_gm_cuts_back():
    table = deploy(begin(), agents=True)
    table.do(B, "advance", to=STATION)
    assert (table.state.spotlight, operative(table, "0").place, TUNNEL in known(table)) == ("shadow", STREET, False)
    table.do(B, "follow", lead=0, faces=[6, 6])
    table.do(A, "stay")
    table.do(B, "follow", lead=1, faces=[1, 1])
    table.do(A, "cut_back")
    assert (table.state.spotlight, operative(table, "0").place) == ("skirmish", STATION)


def test_a_round_has_one_cut_at_most_and_the_gm_may_waive_it():
    table = deploy(begin(), agents=True)
    end_round(table)
    assert table.state.spotlight == "skirmish"
    table.do(B, "advance", about="0", to=STATION, args={"with": []})
    assert table.state.spotlight == "skirmish"
    table.do(B, "advance", about="1", to=STATION)
    table.do(A, "waive_cut")
    assert table.state.skirmish.round == 3


@pytest.mark.parametrize(("first", "resumes"), [("shadow", "advance"), ("skirmish", "follow")])
def test_when_one_mission_ends_the_other_plays_on_with_no_cuts(first, resumes):
    table = deploy(begin(), agents=True)
    table.do(B, "advance", to=STATION)
    table.do(A, "end_mission", mission=first)
    table.do(B, resumes, **({"to": STREET} if first == "shadow" else {"lead": 0, "faces": [6, 6]}))
    assert resumes in moves(table)


def test_a_correction_out_of_range_is_refused():
    table = deploy(begin())
    with pytest.raises(Refused, match="2 to 5"):
        set_score(table, "0", number=6)
    with pytest.raises(Refused, match="1 to 7"):
        table.do(A, "correct_clock", clock="skirmish.round", to=8)


def test_an_order_can_be_undone_after_another_players_but_not_once_it_has_shown_something():
    table = deploy(begin(3))
    table.do(B, "advance", to=STATION)
    table.do("s3", "prepare")
    table.do(B, "undo")
    assert operative(table, "0").heading is None
    table.do("s3", "hold")
    table.do(B, "advance", to=STATION)
    assert not table.offers(B, "undo")
