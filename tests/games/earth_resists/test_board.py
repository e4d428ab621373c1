"""What stays in sight while play moves on."""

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


def test_with_the_odds_switched_off_no_chance_is_shown():
    table = deploy(begin(), agents=True)
    assert "% to be hit" in table.html(B)
    table.do(A, "hide_odds")
    assert "%" not in table.html(B)
    table.do(B, "advance", to=STATION)
    assert "Press the director" in table.html(B) and "%" not in table.html(B)
