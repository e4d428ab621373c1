"""The writing box, attempts, agents' own ideas, and stock prose that gives way."""

import pytest

from crosscut.games.earth_resists.state import NOBODY
from crosscut.tables.bots import due
from tests.games.earth_resists.war import (
    STATION,
    TRAIN,
    TUNNEL,
    begin,
    deploy,
    end_missions,
    end_round,
    moves,
    operative,
    put,
    set_score,
)
from tests.support.sitting import A, B, C


def section(table, heading):
    return table.chronicle(B).partition(heading)[2].partition("\n##")[0]


def on_the_case(**options):
    return deploy(begin(**options), squad=False, agents=True)


def attempt(table, who, faces=(), **ruling):
    table.do(B, "attempt", who=who, text="Something rash")
    table.do(A, "answer_attempt", faces=faces, **ruling)


def test_words_are_the_acting_characters_and_are_filed_with_their_own_mission():
    table = deploy(begin(), agents=True)
    table.tell(B, "prepare", "Checking my boots.", about="2")
    table.do(B, "narrate", text="Meanwhile, tea.", voice=table.state.who("5").name)
    table.do(B, "advance", to=STATION)
    table.do(A, "narrate", text="The director was sweating.")
    table.do(B, "narrate", text="I know nothing.", voice="The director")
    end_missions(table)
    table.do(B, "narrate", text="Home at last.")
    squad, case = section(table, "The Stalled Train"), section(table, "The Missing Engineers")
    assert f"**{table.state.who('2').name}:** Checking my boots." in squad
    assert all(words in case for words in ("Meanwhile, tea.", "was sweating", "**The director:** I know nothing."))
    assert "Home at last." in section(table, "Afterwards")


@pytest.mark.parametrize(
    ("faces", "progress", "exposure"), [([6, 5], 2, 0), ([6, 1, 6], 1, 1), ([1, 1, 6], 0, 2)], ids=str
)
def test_an_agents_own_idea_counts_as_a_lead(faces, progress, exposure):
    table = on_the_case()
    table.tell(B, "follow_idea", "I ask the canteen who stopped eating.", about="4", approach="force", faces=faces)
    case = table.state.shadow
    assert (case.progress, case.exposure, case.opened, case.followed) == (progress, exposure, 2 + bool(progress), set())
    assert table.view(B).able == ("5",) and table.view(A).shadow.cue in table.html(A)
    assert table.state.who("4").name in table.view(A).shadow.cue
    assert f"**{table.state.who('4').name}:** I ask the canteen" in section(table, "The Missing Engineers")


def test_with_dealt_cases_there_are_only_the_written_leads_and_kinds():
    table = begin(open_cases=False)
    table.do(B, "send_squad", event=NOBODY)
    assert [field.name for field in table.offer(B, "send_agents").fields] == ["event", "team"]
    table.do(B, "send_agents")
    table.do(A, "brief")
    assert "follow" in moves(table) and "follow_idea" not in moves(table)


def test_an_attempt_waits_for_the_gm_and_takes_the_action_unless_the_answer_is_no():
    table = deploy(begin(3))
    table.do(B, "attempt", who="0", text="I hotwire a bus.")
    assert table.waiting() == [A, C]
    table.do(A, "answer_attempt", answer="no")
    assert "0" in table.view(B).able
    attempt(table, "0", answer="yes", gain="scout")
    assert "0" not in table.view(B).able and all(table.view(B).skirmish.spots)


@pytest.mark.parametrize(("faces", "progress", "threat"), [([6, 6], 2, 3), ([6, 1], 1, 4), ([1, 1], 0, 4)], ids=str)
def test_two_successes_bring_the_gain_one_brings_both_and_none_brings_the_loss(faces, progress, threat):
    table = deploy(begin())
    put(table, TRAIN, "0")
    attempt(table, "0", faces, skill=True, loss="alarm")
    assert (table.state.skirmish.progress, table.state.skirmish.map.places[TRAIN].threat) == (progress, threat)


@pytest.mark.parametrize(
    ("ruling", "faces", "came_about"),
    [
        ({"gain": "hit"}, [6, 6], lambda s: not s.skirmish.aliens[TUNNEL] and s.who("0").kills == 1),
        ({"gain": "ready"}, [6, 6], lambda s: [op.prepared for op in s.skirmish.team] == [True, True, False, False]),
        ({"gain": "cover"}, [6, 6], lambda s: s.operative("0").cover),
        ({"gain": "calm"}, [6, 6], lambda s: s.skirmish.map.places[TUNNEL].threat == 1),
        ({"gain": "find"}, [6, 6, 1], lambda s: [each.id for each in s.devices] == ["needle"]),
        ({"loss": "morale"}, [1, 1, 1], lambda s: s.who("0").morale == 5),
        ({"loss": "alien"}, [1, 1], lambda s: len(s.skirmish.aliens[TUNNEL]) == 2),
        ({"loss": "shot"}, [1, 1, 1, 4, 6], lambda s: s.who("0").wound == 4),
    ],
)
def test_what_an_attempt_can_bring_about_on_the_map(ruling, faces, came_about):
    table = deploy(begin())
    put(table, TUNNEL, "0", "1")
    table.do(A, "correct_location", place=TUNNEL, what="aliens", to=1)
    assert not came_about(table.state)
    attempt(table, "0", faces, approach="force", skill=True, **ruling)
    assert came_about(table.state)


def test_an_attempt_on_a_case_is_by_default_a_lead_and_takes_the_agents_turn():
    table = on_the_case()
    attempt(table, "4", [6, 1, 6])
    case = table.state.shadow
    assert (case.progress, case.exposure, case.opened, table.view(B).able) == (1, 1, 3, ("5",))
    attempt(table, "5", answer="yes", gain="unseen")
    assert table.state.shadow.exposure == 0


def test_between_missions_only_a_characters_first_try_each_week_changes_anything():
    table = begin()
    set_score(table, "0", morale=4)
    for _ in range(2):
        attempt(table, "0", answer="yes")
    assert table.state.who("0").morale == 5
    attempt(table, "1", [1], loss="home")
    assert table.state.threats[1] == 3


def test_a_bot_gm_answers_with_a_roll_and_real_dice_are_the_players_own():
    table = deploy(begin())
    table.do(A, "step_away", lend_to="bot")
    table.do(B, "use_real_dice")
    table.do(B, "attempt", who="0", text="I climb the gantry.")
    table.run_bots()
    table.do(B, "enter_faces", args={"faces": [6]})
    table.do(B, "enter_faces", args={"faces": [6]})
    assert operative(table, "1").prepared and not table.state.attempts.open


def test_an_attempt_outlives_its_character_and_can_be_skipped():
    table = deploy(begin())
    table.do(B, "attempt", who="0", text="I run.")
    table.do(A, "rule_death", who="0")
    assert [each.value for each in table.offer(A, "answer_attempt").field("answer").options] == ["yes", "no"]
    table.do(A, "skip")
    assert not table.state.attempts.open and table.state.skirmish.gaps == ("0",)


@pytest.mark.parametrize(
    ("choice", "draw"), [({}, 0), ({"line": 1}, 1), ({"line": -1}, None), ({"words": "Rats."}, None)]
)
def test_the_gm_sees_a_threats_stock_line_first_and_keeps_redraws_drops_or_replaces_it(choice, draw):
    table = deploy(begin())
    put(table, TUNNEL, "0")
    end_round(table, 2, 1)
    lines = [each[1] for each in table.view(A).screen.lines]
    assert len(set(lines)) == 2 and all(line in table.html(A) and line not in table.html(B) for line in lines)
    table.do(A, "threat", **choice)
    for told in (table.html(B), table.chronicle(B)):
        assert [line for line in lines if line in told] == ([] if draw is None else [lines[draw]])
        assert ("Rats." in told) == ("words" in choice)


@pytest.mark.parametrize("writer", [None, A, B])
def test_a_stock_setback_gives_way_to_the_players_words_or_the_gms(writer):
    table = on_the_case()
    table.tell(B, "follow", "I lean on the desk." * (writer == B), about="4", lead=0, faces=[1, 1, 6])
    if writer == A:
        table.do(A, "narrate", text="He pressed a bell.")
    assert any(line in table.chronicle(B) for line in table.state.pack.prompts.setback) == (writer is None)


def test_an_improvised_case_has_only_the_agents_ideas_and_bots_can_finish_it():
    table = begin()
    table.do(B, "send_squad", event=NOBODY)
    table.do(B, "send_agents", kind="research")
    table.do(A, "brief", own_case="The Empty Hives", briefing="The bees had left.")
    assert table.state.shadow.case.kind == "research" and set(moves(table)) == {"follow_idea", "prepare"}
    assert table.game.view(table.game.as_known_to(table.state, B), B) == table.view(B)
    table.do(B, "step_away", lend_to="bot")
    while table.state.running("shadow"):
        table.move_bot(due(table.table)[0])
    assert "The bees had left." in section(table, "The Empty Hives")


def test_an_improvised_case_with_no_name_goes_by_its_kind():
    table = begin()
    table.do(B, "send_squad", event=NOBODY)
    table.do(B, "send_agents", kind="espionage")
    table.do(A, "brief", briefing="The bees had left.")
    assert (table.view(B).shadow.name, table.view(B).shadow.leads) == ("Espionage", ())
