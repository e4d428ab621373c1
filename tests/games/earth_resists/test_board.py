"""What stays in sight while play moves on."""

import pytest

from crosscut.games.earth_resists.wording import the
from tests.games.earth_resists.war import STATION, TRAIN, begin, deploy, put
from tests.support.sitting import A, B, C


def regions(table, seat):
    return {region.key: region for region in table.game.board(table.view(seat), table.offers(seat))}


def test_the_mission_on_hold_comes_first_and_shows_the_lead_that_it_stopped_on():
    table = deploy(begin(), agents=True)
    table.do(B, "advance", to=STATION)
    table.do(B, "follow", lead=0, faces=[6, 1, 1])
    table.do(A, "cut_back")
    assert list(regions(table, B))[:3] == ["stores", "shadow", "skirmish"]
    (line,) = table.view(B).shadow.feed
    assert "press the director: 1 success" in line.text


def test_your_own_roll_stays_by_your_desk_when_others_have_rolled_since():
    table = deploy(begin(3))
    put(table, TRAIN, "0", "1")
    table.do(B, "work", about="0", faces=[1])
    table.do(C, "work", about="1", faces=[2])
    assert regions(table, B)["rolled"].piece.roll.faces == (1,)
    assert "rolled" not in regions(table, C) and "rolled" not in regions(table, None)


def test_your_own_roll_on_a_case_is_a_moment_so_that_a_bots_cut_waits_for_you():
    table = deploy(begin(), agents=True)
    table.do(B, "advance", to=STATION)
    assert "data-moment" not in table.html(B)
    table.do(B, "follow", lead=0, faces=[6, 1, 1])
    assert "data-moment" in table.html(B) and "data-moment" not in table.html(A)


def test_with_the_odds_switched_off_no_chance_is_shown():
    table = deploy(begin(), agents=True)
    assert "% to be hit" in table.html(B)
    table.do(A, "hide_odds")
    assert "%" not in table.html(B)
    table.do(B, "advance", to=STATION)
    assert "Press the director" in table.html(B) and "%" not in table.html(B)


def test_someone_who_has_lent_their_part_can_still_watch_the_mission():
    table = deploy(begin(3))
    table.do(B, "step_away", lend_to=C)
    assert "The Stalled Train" in table.html(B) and "Subway Station" in table.html(C)
    assert not [key for key in regions(table, B) if key.startswith("orders")]


def test_a_stand_in_is_told_whose_each_order_is():
    table = deploy(begin(3))
    table.do(B, "step_away", lend_to=C)
    labels = {offer.label for offer in table.offers(C, "hold")}
    assert labels == {"Hold", *(f"{table.state.who(id).name}: Hold" for id in table.view(B).able)} and len(labels) > 2


def test_a_gm_who_has_lent_the_chair_can_still_watch_the_mission():
    table = deploy(begin(3))
    table.do(A, "step_away", lend_to=C)
    assert "The Stalled Train" in table.html(A) and "drawing" not in regions(table, A)


@pytest.mark.parametrize("name", ["Room Twelve", "Main Street", "Pier 9", "Block C", "Joe’s Diner", "The Pit"])
def test_a_proper_name_takes_no_article(name):
    assert the(name) == name


def test_the_journal_gives_an_article_only_to_the_locations_that_take_one():
    table = deploy(begin())
    table.do(A, "correct_position", who="0", place=STATION, cover=False)
    assert "from Main Street to the Subway Station" in table.journal(A)[-1]
