"""Bonds, agreed challenges, named friends and attempts, and the chronicle that is made of people's words."""

import pytest
from msgspec.structs import replace

from crosscut import simulate
from crosscut.engine import packs
from crosscut.errors import Refused
from crosscut.games import GAMES
from crosscut.games.far_apart import prompts
from crosscut.games.far_apart.stock import GRIEF
from tests.games.far_apart.test_rules import bereaved, challenge, couple, period, turn, war
from tests.promises.keep_release import RELEASES
from tests.support.sitting import A, B, C, Sitting

GAME = GAMES["far-apart"]
LIGHTHOUSE = """format = 1
game = "far-apart"
extends = true
[[settings]]
id = "light"
name = "The Light"
opening = "The lamp had to be kept."
armistice = ""
periods = []
front = { title = "Keeper", place = "the rock", pronouns = "she", names = ["Una"] }
home = { title = "Ferryman", place = "the harbour", pronouns = "he", names = ["Col"] }
"""


def known(seats=3, **options):
    """Ben plays Tom and Agnes, whose friends he has named."""
    table = Sitting("far-apart", seats, **options)
    for seat in table.seats:
        own = {"front": "Tom", "home": "Agnes", "bond": "a son and his mother", "front_friends": "Ash, Birch, Cedar"}
        table.do(seat, "muster", args=own if seat == B else {"front": f"Soldier {seat}", "home": f"Worker {seat}"})
    return table


def chapter(table, title="Tom and Agnes"):
    return next(each for each in table.chronicle(A).split("\n## ") if each.startswith(title))


def suggested(table, seat=B):
    return table.offers(seat, "tell")[0].hint


def test_each_couple_has_a_bond_of_its_own_which_can_be_changed():
    table = known()
    assert "A son and his mother, played by Ben" in chapter(table)
    assert "Sweethearts, played by Cy" in chapter(table, "Soldier s3")
    assert "Ben plays Tom and Agnes, a son and his mother." in table.journal(C)
    table.do(B, "name_ties", bond="twins")
    assert "Twins, played by Ben" in chapter(table) and couple(table).front.friends == ("Ash", "Birch", "Cedar")


def test_the_challenge_is_agreed_in_words_and_no_stock_line_contradicts_it():
    table = known()
    table.tell(B, "challenge", "Tom swims the canal with the line", attribute="health")
    assert "Tom swims the canal" in table.areas(A)["board"]
    table.tell(A, "pool", "There is ice on it.", dice=1)
    assert "There is ice on it." in table.areas(B)["board"]
    table.do(B, "roll_challenge", faces=[1, 1, 1, 9])
    assert "Tom swims the canal with the line. There is ice on it. It told on Tom’s health." in chapter(table)


def test_proposing_another_challenge_takes_back_the_gms_dice():
    table = known()
    table.tell(B, "challenge", "Tom swims the canal.")
    first = table.offer(A, "pool").id
    table.tell(A, "pool", "Under fire.", dice=6)
    table.do(B, "propose", text="Tom waits for dark, and wades.")
    assert not table.offers(B, "roll_challenge") and table.offer(A, "pool").id != first
    assert "wades" in chapter(table) and "swims" not in chapter(table) and "Under fire" not in chapter(table)


def test_a_fall_in_friends_loses_the_one_at_risk_by_name():
    table = known()
    table.do(B, "challenge", attribute="friends")
    assert "Ash" in table.areas(A)["board"].partition('class="scene"')[2].partition("</p>")[0]
    table.do(A, "pool", dice=1)
    table.do(B, "risk_friend", friend="Cedar")
    table.do(B, "roll_challenge", faces=[1, 1, 1, 9])
    assert (couple(table).front.friends, couple(table).front.mourned) == (("Ash", "Birch"), ("Cedar",))
    assert "Cedar" in suggested(table) and table.journal(C)[-1] == "Tom has lost Cedar."
    assert "had lost Cedar" not in chapter(table) and "*Tom lost Cedar.*" in chapter(table)


def test_friends_are_sacrificed_and_received_by_name():
    table = known(start_love=2)
    challenge(table, attribute="health")
    table.tell(B, "sacrifice", "He took the blame for the rum.", points={"friends": 2})
    assert "He took the blame for the rum. Tom had lost Ash and Birch." in chapter(table)
    table.do(B, "love")
    turn(table, C)
    table.do(B, "place", points={"friends": 2})
    friends = couple(table).home.friends
    assert len(set(friends)) == 5 and friends[3] in suggested(table)


def test_a_new_friend_who_is_renamed_has_that_name_in_the_story():
    table = known()
    challenge(table, attribute="friends")
    new = couple(table).front.friends[3]
    assert new in chapter(table)
    table.do(B, "name_ties", front_friends="Ash, Birch, Cedar, Dogwood")
    assert "Dogwood" in suggested(table) and "Dogwood" in chapter(table) and new not in chapter(table)


def test_nobody_has_more_friends_than_friends():
    table = known()
    with pytest.raises(Refused, match="Tom has 3 friends, and you have named 4"):
        table.do(B, "name_ties", front_friends="a, b, c, d")
    table.do(A, "correct_score", character="1.front", attribute="friends", score=1)
    assert (couple(table).front.friends, couple(table).front.mourned) == (("Ash",), ())


def test_a_win_at_six_friends_tells_of_no_new_one():
    table = war(start=6)
    challenge(table, attribute="friends")
    assert suggested(table) == "Soldier s2 came through it." and len(couple(table).front.friends) == 6


def test_a_pack_from_before_friends_had_names_plays_as_it_did():
    table = Sitting("far-apart", 2, pack=(RELEASES / "0.1.0" / "far-apart.toml").read_text(encoding="utf-8"))
    for seat in table.seats:
        table.do(seat, "muster")
    challenge(table, attribute="friends")
    assert (couple(table).front.scores, couple(table).front.friends) == ((3, 3, 4), ())


def test_words_with_a_move_tell_its_change_or_else_the_one_before():
    table = known()
    challenge(table, attribute="health")
    stock = suggested(table)
    table.tell(B, "sacrifice", "He found a ham.")
    assert "He found a ham." in table.areas(C)["board"] and stock not in table.areas(C)["board"]
    table.tell(B, "love", "He posted half of it home.", change=1)
    assert chapter(table).endswith("\nHe found a ham. He posted half of it home.\n")
    assert not table.offers(B, "tell")


def test_words_with_a_final_sacrifice_are_kept_through_its_confirmation():
    table = known(start_love=3)
    challenge(table, attribute="friends")
    table.tell(B, "sacrifice", "Tom gave his mask away.", points={"health": 3})
    table.do(B, "final_sacrifice")
    assert "Tom gave his mask away. His body could take no more." in chapter(table)


def test_a_stock_line_gives_way_to_a_scene_that_was_played():
    table = known()
    table.do(B, "challenge", attribute="sanity")
    table.do(A, "pool", dice=1)
    table.tell(B, "roll_challenge", "I am not afraid of the dark.", faces=[9, 9, 9, 1])
    assert "> **Tom:** I am not afraid of the dark.\n\nTom was the steadier for it." in chapter(table)


def test_a_suggestion_can_be_redrawn_or_dropped():
    table = known()
    table.do(B, "challenge", attribute="health")
    question = couple(table).turn.scene
    table.do(B, "redraw")
    assert couple(table).turn.scene != question
    table.do(A, "pool", dice=1)
    table.do(B, "roll_challenge", faces=[9, 9, 9, 1])
    first = suggested(table)
    table.do(B, "redraw")
    assert suggested(table) in chapter(table) and first not in chapter(table)
    table.do(B, "redraw", to="plain")
    assert chapter(table).endswith("\nTom was the stronger for it.\n")


@pytest.mark.parametrize(("move", "voice"), [("narrate", ""), ("narrate", "Agnes"), ("say", "Tom")])
def test_a_character_speaks_in_their_own_chapter_whoever_moved_last(move, voice):
    table = known()
    challenge(table, C)
    table.do(B, move, text="Is there any post?", voice=voice)
    assert f"> **{voice or 'Tom'}:** Is there any post?" in chapter(table)


def test_a_friend_speaks_in_their_friends_chapter_and_the_gm_in_the_open_scene():
    table = known()
    table.do(B, "challenge")
    challenge(table, C)
    table.do(A, "narrate", text="A flare goes up.")
    table.do(C, "sacrifice")
    table.do(C, "love", change=1)
    table.do(A, "pool", dice=1)
    table.do(B, "roll_challenge", faces=[9, 9, 9, 1])
    table.do(C, "narrate", text="Mail!", voice="Soldier s3")
    table.do(C, "narrate", text="Got a light?", voice="birch")
    assert "\nA flare goes up.\n" in chapter(table) and "> **birch:** Got a light?" in chapter(table)


def test_words_with_a_new_couple_open_its_chapter():
    table = Sitting("far-apart", 2)
    table.do(A, "muster")
    table.tell(B, "muster", "They met at the ferry.", front="Tom", home="Agnes")
    assert "They met at the ferry." in chapter(table)


def test_a_revealed_secret_is_in_its_keepers_chapter_under_their_name():
    table = known()
    table.do(B, "keep_secret", text="Tom cannot read")
    challenge(table, C)
    table.do(B, "reveal_secret")
    assert "> **Ben reveals a secret:** Tom cannot read" in chapter(table)


def test_a_death_can_still_be_written_after_a_new_couple_is_begun():
    table = bereaved()
    table.do(B, "shock", faces=[1, 9])
    table.do(B, "muster")
    table.do(B, "tell", about="1.1", text="He died at the pump.")
    assert "He died at the pump." in chapter(table, "Soldier s2")


def test_a_change_of_name_is_explained_and_a_change_of_pronouns_is_not():
    table = known()
    table.do(B, "rename", character="1.home", pronouns="they")
    table.do(B, "rename", character="1.front", name="Sparrow")
    assert chapter(table, "Sparrow").count("From then on") == 1
    assert "From then on, Tom went by Sparrow." in chapter(table, "Sparrow")


@pytest.mark.parametrize(("faces", "kind"), [([9, 1], "gains"), ([1, 9], "ends")])
def test_the_shock_is_told_as_grief(faces, kind):
    table = bereaved()
    table.do(B, "shock", attribute="sanity", faces=faces)
    pair = couple(table).pair("home")
    assert suggested(table) in [prompts.filled(line, *pair) for line in GRIEF[f"sanity.{kind}"]]


def test_no_name_is_suggested_twice_and_a_suggestion_holds_while_others_choose():
    table = Sitting("far-apart", 8)
    offered = {seat: table.offer(seat, "muster").default() for seat in table.seats}
    table.do(A, "muster", front=offered[B]["front"])
    assert table.offer(C, "muster").default() == offered[C]
    for seat in table.seats[1:]:
        table.do(seat, "muster")
    everyone = [each for c in table.state.couples for who in (c.front, c.home) for each in (who.name, *who.friends)]
    assert len(set(everyone)) == len(everyone) == 64


def test_when_a_settings_names_run_out_they_are_numbered():
    table = Sitting("far-apart", 3, pack=LIGHTHOUSE, setting="light")
    for seat in (C, A, B):
        table.do(seat, "muster")
    assert len({each.front.name for each in table.state.couples}) == 3


def test_an_epilogues_form_is_under_its_own_couple_and_a_long_one_is_shown_whole():
    table = bereaved()
    table.do(B, "shock", faces=[1, 9])
    table.do(B, "muster", front="Jack", home="Ivy")
    table.do(B, "armistice")
    board = table.areas(B)["board"]
    assert board.index("Soldier s2") < board.index("What became of them?") < board.index("Jack")
    table.do(B, "epilogue", front="Years passed. " * 60 + "The end of it.")
    assert "The end of it." in table.areas(None)["board"]


@pytest.mark.parametrize(("faces", "after"), [([9, 1, 1, 2, 2, 2, 2], 4), ([1, 1, 1, 2, 2, 2, 2], 2)])
def test_an_attempt_is_rolled_as_a_challenge_and_does_not_use_the_turn(faces, after):
    table = known()
    table.do(B, "attempt", text="I steal the colonel’s horse.")
    assert table.waiting()[0] == A
    table.do(A, "answer_attempt", attribute="sanity", extra_dice=1, words="It bites.", faces=faces)
    assert couple(table).front.scores == (3, after, 3) and couple(table).stage == "name"
    assert "> **Tom:** I steal the colonel’s horse." in chapter(table)
    assert "It bites." in chapter(table)


def test_a_yes_can_grow_love_and_a_no_changes_nothing():
    table = known()
    for answer in ("yes", "no"):
        table.do(B, "attempt", text="I send a pressed poppy.", who="1.home")
        table.do(A, "answer_attempt", answer=answer, gain="closer")
    assert (couple(table).love, couple(table).home.scores) == (2, (3, 3, 3))


def test_an_attempt_can_lose_a_character_without_ending_their_partners_turn():
    table = war(start=1)
    table.do(B, "attempt", text="I climb the chimney.", who="1.home")
    table.do(A, "answer_attempt", faces=[1, 9])
    assert couple(table).home.lost and couple(table).stage == "shock"


def test_the_period_waits_for_an_answer_and_the_gm_makes_no_attempts():
    table = war()
    assert not table.offers(A, "attempt")
    table.do(B, "attempt", text="I desert.")
    turn(table)
    turn(table)
    assert (table.state.period, table.waiting()) == (1, [A])
    table.do(A, "answer_attempt", answer="no")
    assert table.state.period == 2


def test_a_bot_gm_answers_an_attempt_with_an_even_roll():
    table = war()
    table.do(B, "attempt", text="I desert.")
    view = table.view(A)
    offer, args = GAME.policy("sensible", {"gm_offset": 3, "sacrifices": True})(view, GAME.offers(view), None)
    table.take(A, offer.id, args)
    contest = next(event.contest for event in table.commits[-1].events if hasattr(event, "contest"))
    assert len(contest.player) == len(contest.gm) == 3


def test_a_setting_prepared_in_play_can_be_changed_to_and_needs_no_lines():
    pack = packs.read(LIGHTHOUSE, GAMES)[1]
    before = war().state
    after = GAME.with_pack(before, pack)
    assert GAME.view(after, B) == GAME.view(before, B) and ("light", "The Light") in GAME.view(after, A).other_settings
    table = Sitting("far-apart", 2, pack=LIGHTHOUSE, periods=1)
    table.do(A, "change_setting", setting="light")
    for seat in table.seats:
        table.do(seat, "muster")
    period(table)
    assert "The lamp had to be kept." in table.chronicle(A) and "was the stronger for it." in table.chronicle(A)


def test_lines_prepared_in_mid_war_are_drawn_and_the_couples_stay_as_they_are():
    state = war().state
    home = replace(state.setting.home, closer=("{name} knitted.",))
    pack = replace(state.pack, settings=(replace(state.setting, home=home), *state.pack.settings[1:]))
    after = GAME.with_pack(state, pack)
    assert after.couples == state.couples
    assert prompts.draw(after, after.couples[1], "home", "closer").text == "{name} knitted."


@pytest.mark.parametrize("options", [GAME.trial.options, {}], ids=["try it now", "the lab"])
def test_the_ready_start_reunites_half_to_four_fifths_of_sensible_couples(options):
    assert 0.5 < simulate("far-apart", games=60, seed=1, jobs=1, **options).metrics["reunion"].mean < 0.8
