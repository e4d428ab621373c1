"""Rules 24 to 27: what the others want, talk, star signs and life stories."""

import re

import pytest

from crosscut.errors import Invalid, Refused
from crosscut.games.way_of_the_earth.naming import id_from
from tests.games.way_of_the_earth.evening import GAME, GM, GUILTY, ILUN, INNOCENT, SEFA, Evening
from tests.support.sitting import B, C, Sitting

ASHKA = id_from("Mother Ashka")
VIOLENT = re.compile(r"\b(takes on|conditions?|saves?|falls|fallen|enemy|might|danger|harm|strikes?|blade)\b", re.I)


def tea(purpose="social", **options):
    return Evening(**options).frame(purpose, others="Mother Ashka: To hear how her son died.")


def fail_to_answer(table, who=ILUN):
    table.threaten(who, foe=ASHKA)
    table.save(who, 1, GUILTY)


def test_everyone_learns_what_the_others_seem_to_want_and_the_gm_can_change_it():
    table = tea()
    assert "Mother Ashka is at Door, and seems to want to hear how her son died." in table.journal(B)
    table.do(GM, "set_want", wants="them gone")
    assert [foe.wants for foe in table.view(None).foes] == ["them gone"] and "them gone" in table.html(C)
    assert "Now Mother Ashka seemed to want them gone." in table.chronicle(B)


def test_a_hidden_foe_s_want_is_hidden_with_it():
    table = tea()
    table.foe("Spy", wants="the ledger back", enter="hidden")
    assert "ledger back" in str(table.output(GM)) and "ledger back" not in str(table.output(B))


def test_the_others_are_read_as_people_write_them():
    table = Evening().frame("social", others="warden ossek wants a quiet life;; A boy; Imri, who wants out: now")
    kinds = [(foe.name, foe.kind.wants, foe.falls_at) for foe in table.state.foes]
    assert kinds == [("Warden Ossek", "a quiet life", 4), ("A boy", "", 3), ("Imri", "out: now", 3)]
    for typed in ("Imri; imri", ": nothing", ";".join(f"Guest {n}" for n in range(9))):
        with pytest.raises((Refused, Invalid)):
            Evening().frame("social", others=typed)


def test_offering_what_they_want_is_plus_one_counts_twice_and_gives_ground_once():
    table = tea()
    table.act(ILUN, 3, foe=ASHKA, how="spirit", detail="want")
    assert (table.state.foe(ASHKA).marks, table.state.ground) == (2, 1) and "want" not in table.helps(SEFA, ASHKA)


def test_the_setting_comes_first_and_an_offer_does_not_bring_the_stock_prose_back():
    table = Evening()
    table.tell(GM, "frame", "The kettle sang.", purpose="social", others="Mother Ashka: news")
    table.tell(B, "act", "I will tell you.", about=f"{ILUN}.{ASHKA}", faces=[6, 6], detail="want")
    table.do(B, "assign")
    told = [
        "The kettle sang.",
        "Mother Ashka was there, and seemed to want news.",
        "Ilun offered what Mother Ashka wanted.",
        "> **Ilun:** I will tell you.",
        "Mother Ashka softened.",
    ]
    assert "\n\n".join(told) in table.chronicle(C)


def test_talk_is_told_with_no_wounds_or_weapons():
    table = tea()
    shown = []

    def look():
        for offer in (
            o
            for seat in (B, C)
            for o in table.offers(seat, "act", "save", "assign")
            if "." in o.about or o.move != "act"
        ):
            shown.extend([offer.label, *(f"{o.label} {o.hint}" for o in offer.fields[0].options)])

    look()
    table.act(ILUN, 6, GUILTY, foe=ASHKA, how="spirit")
    table.do(GM, "threaten", about=ASHKA)
    look()
    table.do(B, "save", faces=[1, 6])
    look()
    table.do(B, "assign", light=1)
    for who in (SEFA, ILUN):
        table.act(who, foe=ASHKA, how="guile")
    told = table.told(B).partition("Talk.")[2]
    assert "Mother Ashka is coming round (1 of 3)." in told and "Mother Ashka is won over." in told
    assert not VIOLENT.findall(" ".join([told, *shown, table.chronicle(B).partition("Talk")[2]]))
    assert "won over" in table.html(B) and table.offer(GM, "end_scene").default()["outcome"] == "won"


def test_in_talk_only_words_are_on_offer_and_a_voice_carries_near():
    table = tea()
    table.do(B, "move", spot=1)
    assert table.ways(ILUN, ASHKA) == ["Guile", "Spirit"] and table.ways(SEFA, ASHKA)[0] == "Ask the Water"
    table.act(ILUN, foe=ASHKA, how="spirit")
    assert table.sheet(ILUN).spot == 1


def test_a_failed_answer_gives_ground_and_with_none_left_the_others_have_their_way():
    table = tea()
    table.do(GM, "set_call", call="round-foes")
    for ground in range(5):
        assert (table.state.ground, table.view(GM).due) == (ground, "foes")
        fail_to_answer(table)
    assert (table.sheet(ILUN).risk, table.view(GM).due) == (0, "end")
    assert table.offer(GM, "end_scene").default()["outcome"] == "lost"
    table.cut()
    assert table.frame("social").state.ground == 0


def test_when_talk_comes_to_blows_doubts_are_no_wounds():
    table = tea()
    table.act(ILUN, foe=ASHKA, how="spirit")
    table.do(GM, "set_purpose", purpose="martial")
    assert table.state.foe(ASHKA).marks == 0 and "Might" in table.ways(SEFA, ASHKA)
    table.do(GM, "set_purpose", purpose="social")
    assert table.state.foe(ASHKA).marks == 1


def test_someone_harmless_is_talked_with_in_an_exploration_and_does_not_meet_its_aim():
    table = tea("exploration")
    table.do(GM, "set_aim", aim="Find the ledger", goal=2)
    for who in (ILUN, SEFA, ILUN):
        table.act(who, foe=ASHKA, how="guile")
    assert "Mother Ashka is won over." in table.journal(B) and table.view(GM).due == "players"


@pytest.mark.parametrize("table", [lambda: tea(motives=False), lambda: tea().as_in_0_1_0()])
def test_without_the_option_talk_is_played_as_any_conflict(table):
    table = table()
    assert "Gatebreaker" in table.ways(ILUN, ASHKA) and table.helps(ILUN, ASHKA) == []
    table.do(GM, "set_call", call="round-foes")
    fail_to_answer(table)
    assert table.state.ground == 0


def test_a_star_sign_asks_another_question_in_each_scene_and_one_s_own_asks_too():
    table = Evening()
    table.do(C, "rewrite", sign="the Drowned Bell")
    table.frame("exploration")
    assert "What does the Drowned Bell ask of Sefa here?" in table.html(C)

    def first():
        return re.search(r'aria-label="([^"]*)" checked', table.html(B))[1]

    assert first() == "Who is being kept out here?"
    table.cut()
    table.frame("exploration")
    assert first() == "Which order would Ilun refuse today?"


def test_a_star_sign_is_plus_one_once_a_session_unless_the_gm_eases_it():
    table = Evening().frame("exploration")
    for refresh in (["ease_ability"], ["end_session", "begin_session"]):
        table.act(ILUN, 3, INNOCENT, how="spirit", detail="sign")
        assert table.state.roll(ILUN).success and table.helps(ILUN) == []
        for move in refresh:
            table.do(GM, move)
        assert table.helps(ILUN) == ["sign"]
    assert "the sign of letting in those who are shut out" in table.chronicle(B)


def test_a_life_story_is_told_once_as_last_written_and_goes_to_the_next_table():
    table = Evening().frame("exploration", title="The Vats", setting="Blue steam.")
    table.do(B, "write_life", life="A guard.", oath="To open every door.")
    table.do(B, "write_life", life="A guard, and a coward.")
    story = table.chronicle(C)
    assert story.count("A guard") == 1 and story.index("a coward") < story.index("every door") < story.index("The Vats")
    assert "a coward" in table.html(C) and [offer.about for offer in table.offers(C, "write_life")] == [SEFA]
    assert Evening(pack=table.game.drafted_pack(table.state)).state.lives == table.state.lives


def test_a_bot_gm_s_patience_is_counted_down_and_a_person_s_is_not():
    table = Sitting(GAME, 3)
    table.do(GM, "next_scene")
    assert "patience" not in table.html(B)
    table.do(GM, "step_away", lend_to="bot")
    for left in range(14, 0, -1):
        assert f"The GM calls a setback in {left} action" in table.html(B)
        table.do(B, "act_plainly")
    table.run_bots()
    assert table.state.strip[0].outcome == "lost"
