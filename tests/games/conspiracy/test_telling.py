"""People's own words, and an ending that explains itself."""

import re

import pytest
from markupsafe import Markup

from tests.games.conspiracy.stacked import GAME, LIBRARY, Evening, finish
from tests.support.sitting import A, B, C, D, E
from tests.support.stories import with_dice


def voices(table, seat):
    return [voice.name for voice in GAME.voices(table.view(seat), None)]


def test_a_voice_names_a_character_only_once_everyone_knows_it():
    table = Evening("crossed")
    table.do(C, "narrate", text="I slept badly.")
    assert voices(table, C) == ["Cy"]
    assert "advocate" not in table.chronicle(B) + str(table.journal(B))
    table.do(C, "go_public")
    table.do(C, "narrate", text="Very well. I hate him.")
    assert "**The advocate:** Very well." in table.chronicle(B)
    assert voices(finish(table), B) == ["The night porter", "Ben"]
    assert "**Cy, the advocate:** I slept badly." in table.chronicle(B)


def test_claiming_a_character_looks_the_same_whether_or_not_it_is_true():
    seen = []
    for cast in (("porter", "nurse", "advocate"), ("advocate", "nurse", "porter")):
        table = Evening("crossed", (*cast, "pianist", "chauffeur"))
        table.do(A, "narrate", text="It is I.", voice="The night porter")
        seen.append((table.output(B), table.chronicle(B)))
    assert seen[0] == seen[1]


def test_words_sent_with_any_hidden_choice_stay_their_authors_even_after_the_end():
    table, told = Evening(), set()
    while not table.state.over:
        seat = table.waiting()[0]
        offer = table.offers(seat, kind="play")[0]
        assert offer.secret == (offer.move != "propose")
        table.tell(seat, offer.move, "A dark thought." if offer.secret and seat == A else "", about=offer.about)
        told |= {offer.move} if seat == A else set()
    assert told == {"ready", "search", "show", "propose", "ballot", "watch"}
    assert "**Ana, the schoolmaster, unheard:** A dark thought." in table.chronicle(A)
    assert not [seat for seat in (B, None) if "dark thought" in str(table.output(seat)) + table.chronicle(seat)]


def test_erased_words_leave_the_board_and_the_story():
    table = Evening("crossed")
    table.do(B, "offer_bargain", to=A, words="Meet me in the chapel.")
    table.night()
    table.do(B, "tell_morning", words="A moth died.")
    table.do(B, "erase_all_words")
    assert "snow went on" in table.view(A).posts[0].news
    told = table.html(A).partition('id="journal"')[0] + finish(table).chronicle(A)
    assert "In private, Ben offered" in told
    assert not [words for words in ("Meet me", "moth died") if words in told]
    assert "erased" not in table.chronicle(A)


def test_what_is_said_after_the_end_closes_the_chronicle():
    table = finish(Evening("teams"))
    table.do(E, "narrate", text="I shall return the fee.")
    assert table.chronicle(A).endswith("**The chauffeur:** I shall return the fee.\n")


def test_a_morning_told_by_a_player_takes_the_place_of_the_scenarios_line():
    table = Evening("crossed")
    assert not table.offers(B, "tell_morning")
    table.night((E, "life"))
    words = table.offer(B, "tell_morning").field("words")
    assert (words.label, "almonds" in words.placeholder) == (
        "Someone struck at the bedroom door. What gives it away?",
        True,
    )
    table.tell(B, "tell_morning", "The cat was dead on the mat.")
    assert table.view(None).posts[0].news == "The cat was dead on the mat."
    assert [offer.about for offer in table.offers(C, "tell_morning")] == ["fortune.1"]
    story = table.chronicle(C)
    assert "almonds" not in story
    assert (
        story.index("a breach at the bedroom door") < story.index("The cat was dead") < story.index("seals were whole")
    )
    table.night((E, "life"))
    assert "flue" in table.view(None).posts[0].news


def test_a_line_can_be_dropped_and_comes_back_if_that_is_undone():
    table = Evening("teams")
    table.night()
    table.do(B, "tell_morning")
    assert "snow went on" not in table.chronicle(C) + table.view(C).posts[0].news
    table.do(B, "undo")
    assert "snow went on" in table.chronicle(C)


def test_an_ending_can_be_told_after_the_game_is_over():
    table = finish(Evening("teams"))
    table.do(D, "tell_morning", words="He skis away at dawn.")
    story = table.chronicle(A)
    assert "gendarme" not in story
    assert story.index("He skis away") < story.index("Who they were")


def test_the_telling_of_an_ending_goes_when_a_correction_changes_the_ending():
    table = Evening("crossed")
    table.agree(A, "correct_tally", stake="life", breaches=3)
    table.do(B, "tell_morning", words="Poor man.")
    table.agree(A, "correct_tally", stake="life", breaches=0, quiet=3)
    assert "gendarme" in table.view(B).posts[0].news


@pytest.mark.parametrize("where", ["board", "journal", "chronicle"])
def test_every_score_gives_its_reason_even_a_point_lost_by_going_public(where):
    table = Evening("crossed")
    table.do(A, "go_public")
    finish(table)
    forfeit = "came true, but going public forfeits the point for protecting it"
    if where == "board":
        line_up = Markup(table.html(None).partition('class="line-up"')[2].partition("</ul>")[0]).striptags()
        assert [line_up.count(f"It {why}.") for why in (forfeit, "came true", "did not come true")] == [2, 4, 4]
        return
    told = " ".join(table.journal(None)) if where == "journal" else with_dice(table)
    assert f"wanted Dr Varga alive ({forfeit}) and the bonds kept safe ({forfeit}): 0 points." in told
    assert "wanted Dr Varga dead (did not come true) and the bonds kept safe (came true): 1 point." in told


def test_someone_who_has_gone_public_is_reminded_of_what_can_still_score():
    table = Evening("crossed")
    table.do(A, "go_public")
    assert [seat for seat in (A, B) if "only a plot that succeeds can score" in table.html(seat)] == [A]


def test_the_timeline_says_who_began_where():
    table = Evening()
    table.day({B: LIBRARY})
    began = "Ben, the night porter, came wanting Dr Varga alive and the bonds kept safe."
    assert (began in table.chronicle(B), "night porter" in table.chronicle(A)) == (True, False)
    finish(table)
    assert table.wants(B)[0] == "strike"
    board, story = table.html(None), table.chronicle(D)
    assert board.index(began) < board.index("By dusk Ben")
    assert "Eli, the chauffeur, came wanting Dr Varga dead and the bonds stolen." in board
    motives = story[: story.index("By dusk Ben")]
    assert re.search(r"Ben the night porter[^.]* Dr Varga alive and the bonds kept safe\.", motives)
    assert re.search(r"Eli the chauffeur[^.]* Dr Varga dead and the bonds stolen\.", motives)
