"""What the board and the story say."""

from tests.games.team_play.squad import BRUNA, GM, call, on_mission
from tests.support.sitting import B, Sitting
from tests.support.stories import with_dice


def test_the_gms_screen_leads_with_making_a_move():
    html = on_mission().html(GM)
    assert html.index("Make a move") < html.index("Bring in a foe") < html.index("Make up a foe")


def test_a_call_says_that_bonds_count_only_where_they_do():
    for bonds in (True, False):
        table = on_mission(bonds=bonds)
        call(table, B, BRUNA)
        assert ("+ bond" in table.html(B)) == bonds


def test_a_team_that_has_disbanded_is_not_between_missions():
    table = Sitting("team-play", 3)
    table.do(B, "learn", move="medic")
    assert "Between missions" in table.html(B)
    table.do(GM, "retire")
    assert "Disbanded" in table.html(B) and "Between missions" not in table.html(B)


def test_foes_that_arrive_together_are_told_once():
    table = on_mission()
    table.do(GM, "add_foe", count=2)
    told = table.chronicle(B)
    assert sum(words in told for words in ("joined the fight", "came up", "Then there was another")) == 1


def test_a_long_campaigns_board_keeps_to_the_latest_reviews():
    table = Sitting("team-play", 3)
    for n in range(12):
        while table.state.team.picks:
            table.do(B, "learn")
        table.do(GM, "own_mission", name="A job")
        table.do(GM, "end_mission")
        table.do(GM, "rate", words=f"Review {n}.")
    html = table.areas(B)["board"]
    assert "Review 1." not in html and "Review 2." in html and "2 earlier reviews" in html
    assert "Review 0." in table.chronicle(B)


def test_a_corrected_rating_is_the_one_in_the_chronicle_and_the_next_move_is_as_far_as_it_says():
    table = on_mission()
    table.do(GM, "end_mission", outcome="success")
    table.do(GM, "rate", rating=5)
    table.do(B, "learn")
    table.do(GM, "correct_rating", rating=3)
    story, board = with_dice(table, B), table.areas(B)["board"]
    assert "satisfied, more or less. “Got it done." in story and "out of 5" not in table.chronicle(B)
    assert "3 out of 5, which left them 4th of 6 in the league." in story and "5 out of 5" not in story
    assert "5 rating points away" in board and "told nobody" not in board
    picks = []
    for rating in (4, 1):
        table.do(GM, "brief")
        table.do(GM, "end_mission")
        table.do(GM, "rate", rating=rating)
        picks.append(table.state.team.picks)
    assert picks == [0, 1]


def test_a_missions_ending_is_on_the_board_and_stays_once_it_is_rated():
    table = on_mission()
    table.do(GM, "correct_clock", ticks=2)
    table.do(GM, "gm_move", what="clock")
    assert all(text in table.areas(B)["board"] for text in ("The clock runs out.", "met no pumps"))
    table.do(GM, "rate")
    assert "met no pumps" in table.areas(None)["board"]
