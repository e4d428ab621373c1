import pytest

from crosscut.engine import packs
from crosscut.errors import Refused
from crosscut.games import GAMES
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.games.team_play.squad import (
    BRUNA,
    DIAL,
    GM,
    HALLORAN,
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


@pytest.mark.parametrize(
    ("faces", "steps", "harm", "waiting"), [([4, 4], 2, 0, C), ([3, 4], 1, 2, C), ([2, 3], 1, 2, C), ([2, 2], 0, 0, GM)]
)
def test_ten_succeeds_seven_to_nine_costs_and_six_is_the_gms_move(faces, steps, harm, waiting):
    table = on_mission()
    act(table, B, OKORO, "push-on", faces)
    assert (table.state.scene.ground, who(table, OKORO).harm, table.waiting()[0]) == (steps, harm, waiting)


def test_forward_counts_on_the_next_roll_only():
    table = on_mission()
    act(table, B, YUN, "read-the-ground", [5, 5], target=WICK)
    totals = []
    for _ in range(2):
        act(table, B, WICK, "take-a-risk", [5, 5], target="aim")
        totals.append(table.state.outcomes[-1].roll.total)
    assert totals == [12, 10]


def test_armour_comes_off_damage_but_one_gets_through():
    table = on_mission()
    table.do(GM, "add_foe", kind="bailiff")
    act(table, B, STITCH, "inflict-damage", [6, 6], target=3)
    table.do(GM, "gm_move", what="fire.1", who=HALLORAN)
    assert (table.state.scene.foes[3].taken, who(table, HALLORAN).harm) == (1, 1)


def test_a_frag_takes_ammo_and_wounds_every_foe():
    table = on_mission()
    correct(table, WICK, "ammo", 1)
    act(table, B, WICK, "frag-out", [4, 4])
    assert [foe.left for foe in table.state.foes] == [1, 1, 1]
    table.do(B, "take", about=WICK)
    assert table.offer(B, "act", f"{WICK}.frag-out").blocked == "Wick needs 1 Ammo for that."


def test_a_cost_that_cannot_be_paid_is_stress_and_three_stress_is_minus_one():
    table = on_mission()
    correct(table, YUN, "ammo", 0)
    correct(table, YUN, "stress", 2)
    act(table, B, YUN, "inflict-damage", [3, 3])
    act(table, B, YUN, "inflict-damage", [3, 3])
    assert table.state.outcomes[-1].roll.total == 7


def test_six_harm_is_out_of_action_until_patched_up():
    table = on_mission()
    table.do(B, "take", about=YUN)
    table.do(GM, "deal_harm", who=YUN, harm=6)
    assert table.view(B).in_hand is None and YUN not in open_to(table, B, "take")
    act(table, B, STITCH, "patch-up", [4, 4], target=YUN)
    assert who(table, YUN).harm == 3 and YUN in open_to(table, B, "take")


def test_spent_ammo_is_still_spent_after_leaving_rejoining_and_a_restart():
    table = on_mission(staffing="own")
    for _ in range(2):
        act(table, C, BRUNA, "inflict-damage", [3, 3])
    table.do(C, "step_away")
    table.do(C, "come_back")
    assert Table.replay(log.read(table.stored())).match.character(BRUNA).ammo == who(table, BRUNA).ammo == 1


def test_a_mission_fails_when_the_clock_fills():
    table = on_mission()
    table.do(GM, "correct_clock", ticks=2)
    table.do(GM, "gm_move", what="clock")
    assert (table.state.phase, table.offer(GM, "rate").default()["rating"]) == ("debrief", 2)


def test_a_mission_fails_when_nobody_is_left_standing():
    table = on_mission(2, squad=2)
    for id in (OKORO, BRUNA):
        table.do(GM, "deal_harm", who=id, harm=6, armour=False)
    assert (table.state.phase, table.state.mission.success) == ("debrief", False)


def test_a_team_starts_with_cover_me_and_one_more():
    table = on_mission(learn="incoming")
    table.do(B, "take", about=YUN)
    assert open_to(table, B, "call") == [f"{YUN}.cover-me", f"{YUN}.incoming"]


def test_ratings_climb_the_league_and_every_four_points_buy_a_move():
    table, seen = on_mission(), []
    for rating in (3, 2):
        correct(table, YUN, "harm", 5)
        table.do(GM, "end_mission", outcome="success")
        table.do(GM, "rate", rating=rating)
        seen.append((table.state.team.place, table.state.team.picks, who(table, YUN).harm))
        table.do(*((C, "learn") if table.state.team.picks else (GM, "brief")))
    assert seen == [(4, 0, 0), (4, 1, 0)]
    assert len(table.state.team.moves) == 3 and [review.rating for review in table.state.team.reviews] == [3, 2]


def test_a_corrected_rating_buys_the_move_it_is_owed_and_never_buys_it_twice():
    table = on_mission()
    table.do(GM, "end_mission")
    table.do(GM, "rate", rating=3)
    picks = []
    for rating in (4, 3, 5):
        table.do(GM, "correct_rating", rating=rating)
        picks.append(table.state.team.picks)
    assert picks == [1, 1, 1]


def test_a_rival_at_the_top_of_the_scale_leaves_the_log_readable():
    table = on_mission(pack=packs.built_in_text(GAMES["team-play"]).replace("points = 11", "points = 999"))
    table.do(GM, "end_mission")
    table.do(GM, "rate")
    assert Table.replay(log.read(table.stored())).match == table.state


def test_a_player_still_sees_what_came_of_their_roll_after_others_have_moved():
    table = on_mission()
    act(table, B, OKORO, "push-on", [3, 3])
    act(table, C, YUN, "inflict-damage", [1, 1])
    table.do(GM, "gm_move", what="ammo")
    correct(table, YUN, "harm", 1)
    seen = [[(c.name, c.what, c.amount) for c in each.changes] for each in table.view(B).outcomes]
    assert seen == [[("", "steps", 1), ("Okoro", "harm", 2)], [("Yun", "ammo", -1)]]
    assert len(table.view(None).outcomes) == 1


def test_a_call_leaves_the_last_roll_on_its_players_screen_and_adds_nothing_to_it():
    table = on_mission()
    act(table, C, OKORO, "push-on", [6, 6])
    before = table.view(C).outcomes
    call(table, B, WICK)
    table.do(D, "answer", about=YUN, faces=[6, 6])
    assert table.view(C).outcomes == before and not table.view(D).outcomes


def test_what_a_player_tries_at_a_risk_is_in_the_story_until_they_erase_it():
    table = on_mission()
    act(table, B, DIAL, "take-a-risk", [6, 6], words="I ring the toll hut.")
    assert "**Dial:** I ring the toll hut.\n\nIt came off." in table.chronicle(C)
    table.do(B, "erase_all_words")
    assert "I ring" not in str(table.output(C))


def test_the_chronicle_has_a_chapter_for_a_mission_and_a_heading_for_a_scene():
    table = on_mission()
    act(table, B, OKORO, "push-on", [6, 6])
    story = table.chronicle(None)
    assert [line for line in story.splitlines()[1:] if line.startswith("#")] == [
        "## Lantern Company",
        "## The Drowned Exchange",
        "### The tram bridge",
    ]
    assert "at the end.\n\nOkoro went over the barrier" in story


def test_a_foe_that_the_gm_prepares_is_hidden_until_it_arrives_and_can_be_used_again():
    table = on_mission()
    before = [table.output(viewer) for viewer in (None, B)]
    table.do(GM, "own_foe", name="Brakeman", wounds=2, count=0)
    table.do(GM, "own_foe", name="Brakeman", wounds=5, count=0, replace=True)
    assert before == [table.output(viewer) for viewer in (None, B)]
    (kind,) = table.state.own_foes
    table.do(GM, "frame", name="The siding", kind=kind.id, count=2)
    assert [(foe.name, foe.wounds) for foe in table.state.foes] == [("Brakeman 1", 5), ("Brakeman 2", 5)]


def test_a_foe_that_the_gm_made_is_not_replaced_without_asking():
    table = on_mission()
    table.do(GM, "own_foe", name="Brakeman", wounds=2, count=0)
    with pytest.raises(Refused, match=r"already have a foe called “Brakeman” \(2 wounds"):
        table.do(GM, "own_foe", name="Brakeman", wounds=5)
    # The very same foe again loses nothing.
    table.do(GM, "own_foe", name="Brakeman", wounds=2)
    assert [kind.wounds for kind in table.state.own_foes] == [table.state.foes[-1].wounds] == [2]


def test_preparing_a_foe_takes_away_nobodys_undo():
    table = on_mission()
    table.do(B, "take", about=YUN)
    table.do(GM, "own_foe", name="Brakeman", count=0)
    assert table.offers(B, "undo")


def briefed_with_two_bots():
    table = Sitting("team-play", 2, lobby=True)
    for _ in range(2):
        table.do(GM, "add_bot")
    table.do(GM, "start")
    table.do(B, "learn")
    table.do(GM, "brief")
    return table


def test_a_player_opens_each_scene_and_then_bots_act_one_at_a_time():
    table = briefed_with_two_bots()
    assert table.waiting() == [B]
    act(table, B, OKORO, "push-on", [6, 6])
    assert table.waiting() == [C]
    table.do(GM, "next_scene")
    assert table.waiting() == [B]


def test_anyone_keeps_the_teams_goods_and_debts():
    table = on_mission()
    table.do(C, "add_item", kind="loan", name="Diesel, to the Widows", amount=40)
    table.do(D, "change_item", item=5, amount=15)
    table.do(D, "change_item", item=4, amount=0)
    sheet = table.output(None)["sheets"]
    assert "Diesel, to the Widows: 15" in sheet and "Auntie Bell" not in sheet


def test_between_missions_a_player_remakes_their_own_character_and_bonds():
    table = Sitting("team-play", 3, staffing="own")
    table.do(B, "retrain", who=OKORO, name="Zoë 李", archetype="marksman")
    table.do(B, "set_bond", who=OKORO, toward=BRUNA, bond=-2)
    assert (who(table, OKORO).name, who(table, OKORO).archetype.aim, who(table, OKORO).bonds[1]) == ("Zoë 李", 2, -2)
    assert BRUNA not in [option.value for option in table.offer(B, "retrain").field("who").options]
    with pytest.raises(Refused, match="someone else"):
        table.do(B, "set_bond", who=OKORO, toward=OKORO)
    with pytest.raises(Refused, match="already someone in the squad called “Bruna”"):
        table.do(B, "retrain", who=OKORO, name="Bruna")


def test_a_gm_runs_their_own_mission_and_can_erase_what_they_wrote():
    table = Sitting("team-play", 3)
    table.do(B, "learn")
    table.do(GM, "own_mission", name="The Salt Train", words="Stop it at Marl.")
    table.do(GM, "frame", name="The siding", words="Brake lamps.", steps=0)
    table.do(GM, "own_foe", name="Brakeman", wounds=2, count=2)
    for _ in range(2):
        assert GM not in table.waiting()
        act(table, B, YUN, "inflict-damage", [6, 6])
    table.do(GM, "end_mission")
    table.do(GM, "rate", words="Punctual.")
    assert all(text in table.chronicle(C) for text in ("Stop it at Marl.", "Brake lamps.", "Brakeman 2", "Punctual."))
    table.do(GM, "erase_all_words")
    assert not any(text in b"".join(table.stored()) for text in (b"at Marl", b"Brake lamps", b"Punctual"))
    assert "Punctual" not in str(table.output(C))


def test_players_learn_nothing_of_the_scenes_to_come():
    text = packs.built_in_text(GAMES["team-play"])
    tables = [on_mission(pack=text.replace("flooded arcade", name)) for name in ("flooded arcade", "ambush")]
    for table in tables:
        act(table, B, OKORO, "push-on", [6, 6])
    assert all(tables[0].output(viewer) == tables[1].output(viewer) for viewer in (None, B, C))
    assert tables[0].output(GM) != tables[1].output(GM)
    tables[0].do(GM, "next_scene")
    assert not tables[0].offers(GM, "undo")


def test_every_step_can_be_skipped():
    table, skipped = Sitting("team-play", 3), []

    def skip():
        skipped.append(table.offer(GM, "skip").about)
        table.do(GM, "skip")

    skip()
    skip()
    table.do(B, "take", about=YUN)
    skip()
    assert table.view(B).in_hand is None
    call(table, B, OKORO)
    table.do(C, "answer", about=WICK, faces=[1, 1])
    for _ in range(3):
        skip()
    table.do(GM, "correct_steps", steps=4)
    skip()
    assert table.state.scene.name == "The flooded arcade"
    table.do(GM, "end_mission")
    skip()
    assert skipped == ["pick", "briefing", "spotlight", "answers", "call", "opening", "scene", "rating"]
    assert table.state.phase == "base" and len(table.state.team.moves) == 2


def test_a_correction_is_journalled_and_kept_in_range():
    table = on_mission()
    correct(table, YUN, "ammo", 5)
    assert table.journal(B)[-1] == "Ana changes Yun’s Ammo from 3 to 5."
    with pytest.raises(Refused, match="Stress runs from 0 to 5"):
        correct(table, YUN, "stress", 6)


def test_bots_answer_a_persons_call_and_then_wait_for_them():
    table = briefed_with_two_bots()
    call(table, B, OKORO)
    table.run_bots()
    assert sorted(answer.seat for answer in table.state.call.answers) == [C, D] and table.waiting() == [B]
