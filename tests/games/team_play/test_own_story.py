"""People's own words, attempts and suggestions, and how stock lines give way to them."""

from random import Random

import pytest

from crosscut.errors import Gone, Refused
from tests.games.team_play.squad import BRUNA, DIAL, GM, OKORO, STITCH, WICK, YUN, act, call, correct, on_mission, who
from tests.support.sitting import B, C, D, Sitting


def names(table, seat):
    return [voice.name for voice in table.game.voices(table.view(seat), None)]


def test_words_go_with_a_move_in_its_characters_voice_and_take_the_place_of_the_beats():
    table = on_mission()
    table.do(B, "take", about=YUN)
    table.tell(B, "act", "I walk out with my hands up.", about=f"{YUN}.push-on", faces=[6, 6])
    story = table.chronicle(C)
    assert "**Yun:** I walk out with my hands up.\n\nYun gained ground." in story
    assert "over the barrier" not in story + "".join(table.journal(C)) + table.html(C)
    assert "I walk out with my hands up." in table.areas(C)["board"]


def test_an_answers_words_are_the_responders():
    table = on_mission()
    call(table, B, OKORO)
    table.tell(C, "answer", "Heads down!", about=DIAL, faces=[6, 6])
    table.do(C, "narrate", text="Now!")
    assert "**Dial:** Heads down!\n\n> **Dial:** Now!" in table.chronicle(D)


def test_only_the_tokens_holder_has_the_voice_of_a_pool_character():
    table = on_mission(staffing="spare", token=True, squad=4)
    assert (names(table, B), names(table, C), names(table, GM)) == (["Okoro", "Wick"], ["Bruna"], [])


def test_a_player_goes_on_speaking_as_whoever_they_have_just_put_back():
    table = on_mission()
    act(table, B, DIAL, "push-on", [6, 6])
    assert names(table, B)[0] == "Dial"


def test_the_gms_words_are_narration_and_tell_the_harm():
    table = on_mission()
    act(table, B, YUN, "push-on", [1, 1])
    table.tell(GM, "gm_move", "A brick sails out of the hut.", what="fire.1")
    assert table.chronicle(C).endswith("\n\nA brick sails out of the hut.\n") and who(table, YUN).harm == 2


@pytest.mark.parametrize(
    ("args", "told"),
    [({"text": "Okoro swam."}, "Okoro swam.\n\nBruna"), ({"drop": True}, "Okoro gained ground. Where")],
)
def test_an_offered_line_can_be_changed_or_dropped_by_its_mover_after_others_have_moved(args, told):
    table = on_mission()
    act(table, B, OKORO, "push-on", [6, 6])
    act(table, C, BRUNA, "push-on", [6, 6])
    assert "over the barrier" in table.offer(B, "retell").default()["text"] and not table.offers(D, "retell")
    table.do(B, "retell", args=args)
    story = table.chronicle(D).replace("Where the deck had fallen away, Bruna", "Where" if "drop" in args else "Bruna")
    assert told in story and "over the barrier" not in story and not table.offers(B, "retell")


def test_retelling_a_line_leaves_an_earlier_scenes_alone():
    table = on_mission()
    act(table, B, OKORO, "push-on", [6, 6])
    table.do(GM, "next_scene")
    act(table, B, OKORO, "push-on", [6, 6])
    table.do(B, "retell", drop=True)
    assert "over the barrier" in table.chronicle(C) and "litter" not in table.chronicle(C)


def test_the_gms_own_ending_takes_the_place_of_the_missions():
    table = on_mission()
    table.tell(GM, "end_mission", "Calloway stays with the Tollmen.", outcome="failure")
    for seen in (table.chronicle(B), table.areas(B)["board"]):
        assert "Calloway stays with the Tollmen." in seen and "met no pumps" not in seen


def tried(**options):
    table = on_mission(**options)
    table.do(B, "attempt", text="I release the tram's brake.", who=WICK)
    return table


@pytest.mark.parametrize(("faces", "steps", "ticks"), [([4, 4], 2, 0), ([3, 4], 2, 1), ([2, 3], 2, 1), ([2, 2], 0, 1)])
def test_an_attempt_brings_the_gain_on_ten_both_on_seven_and_only_the_loss_on_six(faces, steps, ticks):
    table = tried()
    assert table.waiting() == [GM]
    table.do(GM, "answer_attempt", stat="craft", gain="steps", loss="clock", faces=faces)
    assert (table.state.scene.ground, table.state.mission.ticks) == (steps, ticks)
    assert table.waiting() == [C, D] and not table.state.cast.held_by(B)
    story = table.chronicle(C)
    assert "**Wick:** I release the tram's brake." in story and "over the barrier" not in story


@pytest.mark.parametrize(("answer", "token", "foes"), [("yes", C, 2), ("no", B, 3)])
def test_an_attempt_is_an_action_unless_the_answer_is_no(answer, token, foes):
    table = tried(token=True)
    table.do(GM, "answer_attempt", answer=answer, gain="fell.2")
    assert (table.state.cast.token, len(table.state.foes)) == (token, foes)
    assert ("Sniper is down" in table.areas(B)["board"]) == (answer == "yes")


def test_every_gain_and_loss_on_the_card_changes_the_game():
    def ready():
        table = on_mission()
        correct(table, STITCH, "harm", 3)
        table.do(GM, "correct_clock", ticks=1)
        table.do(B, "attempt", text="Anything.", who=WICK)
        return table

    card, found = ready().offer(GM, "answer_attempt"), []
    for field, faces in (("gain", [6, 6]), ("loss", [1, 1])):
        for option in card.field(field).options[: None if field == "gain" else -1]:
            table = ready()
            table.do(GM, "answer_attempt", args={field: option.value}, faces=faces)
            found.append((table.state.squad, table.state.scene, table.state.mission))
    assert len(set(found)) == len(found) == 15


def test_an_attempts_odds_count_forward_and_the_roll_uses_it_up():
    table = tried()
    correct(table, WICK, "forward", 2)
    odds = {option.label: option.odds for option in table.offer(GM, "answer_attempt").field("stat").options}
    table.do(GM, "answer_attempt", stat="wits", faces=[3, 3])
    assert (odds["Wits +1"], table.state.outcomes[-1].roll.total, who(table, WICK).forward) == ("72% to hit", 7, 0)


def test_whoever_tries_it_rolls_their_own_real_dice():
    table = tried()
    table.do(B, "use_real_dice")
    table.do(GM, "answer_attempt")
    table.do(B, "enter_faces", args={"faces": [6, 5]})
    assert (table.state.outcomes[-1].roll.faces, table.state.scene.ground) == ((6, 5), 1)


def test_the_team_can_cover_its_callers_attempt_and_any_other_waits():
    table = tried()
    call(table, C, OKORO)
    table.do(D, "answer", about=YUN, faces=[6, 6])
    with pytest.raises(Gone, match="Nothing interrupts"):
        table.do(GM, "answer_attempt")
    table.do(C, "close")
    table.do(C, "spend", about="forward")
    table.do(C, "attempt", text="I run for it.")
    table.do(GM, "answer_attempt", faces=[4, 4])
    assert table.state.outcomes[-1].roll.working == "rolled 8, Nerve +2, Forward +1, Cover Me! −1"
    assert table.state.call is None and table.offer(GM, "answer_attempt").label == "Wick tries something"


def test_someone_who_has_fallen_meanwhile_cannot_roll_and_the_attempt_can_be_skipped():
    table = tried()
    correct(table, WICK, "harm", 6)
    assert [option.value for option in table.offer(GM, "answer_attempt").field("answer").options] == ["yes", "no"]
    table.do(GM, "skip")
    assert GM not in table.waiting()


def test_between_missions_an_attempt_changes_only_the_story():
    table = Sitting("team-play", 3, token=True)
    table.do(C, "attempt", text="I ask Auntie Bell for more time.")
    squad = table.state.squad
    table.do(GM, "answer_attempt", faces=[1, 1])
    assert table.state.squad == squad and "for more time.\n\nIt went wrong." in table.chronicle(C)


def as_a_bot(table, seat):
    view, policy = table.view(seat), table.game.policy("sensible", {"responders": None, "pay_ammo": True})
    offer, args = policy(view, table.game.open_offers(view), Random(0))
    table.take(seat, offer.id, args)


def test_a_bot_gm_answers_with_a_roll():
    table = tried()
    table.dice.load(6, 6)
    as_a_bot(table, GM)
    assert (table.state.attempts.open, table.state.scene.ground) == ((), 1)


def test_a_bot_gm_sometimes_puts_time_at_stake():
    view, policy = (table := tried()).view(GM), table.game.policy("sensible", {"responders": None, "pay_ammo": True})
    losses = [policy(view, table.game.offers(view), Random(seed))[1].get("loss") for seed in range(120)]
    assert 4 <= losses.count("clock") <= 18


def test_a_suggestion_reaches_the_tokens_holder_and_lasts_until_that_character_acts():
    table = on_mission(token=True)
    table.do(C, "suggest", who=YUN, words="Get the sniper first.", args={"move": "inflict-damage"})
    assert "Pick up Yun" in table.html(B) and "Ben decides." in table.html(D) and "Pick up Yun" not in table.html(D)
    assert not table.offers(B, "suggest") and table.waiting() == [B]
    table.do(B, "take", about=YUN)
    assert "Suggested · 3 damage" in table.html(B)
    act(table, B, YUN, "push-on", [6, 6])
    assert not table.state.suggestions and "sniper first" not in table.chronicle(C)


def test_a_new_suggestion_replaces_that_players_last_and_takes_away_nobodys_undo():
    table = on_mission(token=True)
    table.do(B, "take", about=OKORO)
    for seat, id in ((C, YUN), (D, DIAL), (C, WICK)):
        table.do(seat, "suggest", who=id)
    assert [each.who for each in table.state.suggestions] == [DIAL, WICK] and table.offers(B, "undo")
    table.do(GM, "next_scene")
    assert not table.state.suggestions


def test_a_bot_does_what_is_suggested():
    table = on_mission(token=True)
    table.do(C, "suggest", who=STITCH, args={"move": "read-the-ground"})
    for _ in range(2):
        as_a_bot(table, B)
    assert (table.state.outcomes[-1].who, table.state.outcomes[-1].move) == ("Stitch", "Read the Ground")


def test_an_empty_retelling_is_refused():
    table = on_mission()
    act(table, B, OKORO, "push-on", [6, 6])
    with pytest.raises(Refused, match="or drop the line"):
        table.do(B, "retell", text="")
