"""Rule 28, and where people's words land."""

import pytest

from crosscut.games.way_of_the_earth.naming import id_from
from tests.games.way_of_the_earth.evening import GAME, GM, GUILTY, ILUN, INNOCENT, SEFA, Evening
from tests.support.sitting import B, C, Sitting


def trying(purpose="martial", **more):
    table = Evening().frame(purpose, **{"others": "Guard", **more})
    table.do(B, "attempt", text="I drop the bell rope on him")
    return table


def test_an_attempt_waits_for_the_gm_and_no_keeps_the_call():
    table = trying()
    call = table.call
    assert table.waiting() == [GM]
    table.do(GM, "answer_attempt", answer="no")
    assert table.call == call and B in table.waiting()


def test_yes_is_an_action_without_a_roll_and_brings_its_gain():
    table = trying()
    table.do(GM, "answer_attempt", answer="yes")
    assert (table.call.side, table.state.foes[0].marks) == ("foes", 1)


@pytest.mark.parametrize(("light", "risk_die", "marks", "side"), [(3, [], 1, "foes"), (2, [1], 0, "foes")])
def test_the_player_still_chooses_light_and_truth_and_the_stakes_follow_the_light(light, risk_die, marks, side):
    table = trying()
    table.do(GM, "answer_attempt", faces=[3, 2], loss="lethal")
    hints = [option.hint for option in table.offer(B, "assign").field("light").options]
    assert hints[0].startswith("Guard takes a condition.") and hints[1].startswith("Risk of a lethal condition.")
    table.do(B, "assign", light=light, faces=risk_die)
    assert (table.state.foes[0].marks, table.call.side) == (marks, side)
    assert table.sheet(ILUN).conditions == (("lethal",) if risk_die else ())
    story = table.chronicle(C)
    assert "**Ilun:** I drop the bell rope on him" in story and ("It worked." if marks else "It went wrong.") in story


@pytest.mark.parametrize(
    ("purpose", "stake", "light", "holds"),
    [
        ("exploration", {"gain": "aim"}, 6, lambda s: s.now.progress == 1),
        ("martial", {"gain": "opening"}, 6, lambda s: s.now.details[0].bonus == 1),
        ("martial", {"gain": "talk"}, 6, lambda s: s.now.purpose == "social"),
        ("martial", {"loss": "hindrance"}, 1, lambda s: s.now.details[0].bonus == -1),
        ("martial", {"loss": "gear"}, 1, lambda s: not s.character(ILUN).equipped),
        ("social", {}, 1, lambda s: (s.ground, s.character(ILUN).risk, s.roll(ILUN).label) == (1, 0, "Spirit")),
        ("social", {"loss": "blows"}, 1, lambda s: s.now.purpose == "martial"),
        ("martial", {"how": "ability.2"}, 1, lambda s: s.roll(ILUN).success and s.character(ILUN).used_in_session),
    ],
)
def test_each_stake_is_one_of_the_game_s_own_effects(purpose, stake, light, holds):
    table = trying(purpose, goal=2)
    table.do(GM, "answer_attempt", faces=[light, light], **stake)
    table.do(B, "assign")
    assert holds(table.state)


def test_stakes_do_not_outlast_their_roll():
    table = trying("exploration", goal=3)
    table.do(GM, "answer_attempt", faces=[1, 1], loss="gear")
    table.do(GM, "skip")
    table.act(ILUN, 1, INNOCENT)
    assert table.sheet(ILUN).equipped


def test_the_gm_s_card_names_no_hidden_foe_and_has_no_roll_once_the_scene_is_over():
    table = trying()
    table.foe("Lurker", enter="hidden")
    assert "Lurker" not in str(table.offer(GM, "answer_attempt"))
    table.do(GM, "end_scene")
    assert [o.value for o in table.offer(GM, "answer_attempt").field("answer").options] == ["yes", "no"]
    table.do(GM, "answer_attempt")
    assert not table.state.attempts.open


def test_a_bot_gm_answers_with_a_fair_roll():
    table = trying("exploration", goal=2)
    table.do(GM, "step_away", lend_to="bot")
    table.run_bots()
    roll = table.state.roll(ILUN)
    assert (roll.label, roll.challenge, len(roll.faces)) == ("Might", 4, 2) and table.state.stakes[0].gain[0] == "aim"


def test_words_stand_under_their_character_and_stock_prose_gives_way_to_them():
    table = Evening().frame("exploration")
    table.act(SEFA, 1, GUILTY)
    for words in ("I lift the grate.", "I lift it again."):
        table.tell(B, "act", words, faces=[6, 6], how="might")
        table.do(B, "assign")
    story = table.chronicle(C)
    assert "**Ilun:** I lift the grate.\n\nIlun managed it." in story and "it again.\n\nIt was enough." in story
    assert "Sefa tried, and got nowhere." in story and "rolls" not in story
    table.act(SEFA)
    assert "How does Sefa bring it off?" in table.html(C) and "Sefa managed it." not in table.chronicle(C)
    table.do(C, "narrate", text="The hinge was rotten all along.")
    assert "Sefa managed it.\n\n> **Sefa:** The hinge" in table.chronicle(C)


def test_the_gm_narrates_or_speaks_as_someone_there():
    table = Evening().frame("social", others="Ashka", call="round-foes")
    table.do(GM, "narrate", text="The kettle sang.")
    table.tell(GM, "threaten", "Were you with him?", about=id_from("Ashka"))
    story = table.chronicle(B)
    assert "\nThe kettle sang.\n" in story and "**Ashka:** Were you with him?" in story and "pressed" not in story
    assert [voice.name for voice in table.game.voices(table.view(GM), None)] == ["", "Ashka"]


@pytest.mark.parametrize(("args", "kept"), [({}, True), ({"ready": False}, False), ({"words": "Mine."}, False)])
def test_a_ready_line_is_shown_first_to_keep_drop_or_write_over(args, kept):
    table = Sitting(GAME, 3)
    table.do(GM, "next_scene")
    table.do(B, "act", faces=[6, 6])
    table.do(B, "assign")
    for move, more, line in (("judge", {}, "Under a loose tile"), ("end_scene", {"outcome": "won"}, "the garden way")):
        assert line in table.offer(GM, move).field("ready").help
        table.do(GM, move, **args, **more)
        assert (line in table.chronicle(B)) == kept
