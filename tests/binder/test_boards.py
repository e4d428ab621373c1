"""Each game's board leads to a card for its characters, foes and places."""

from html.parser import HTMLParser
from random import Random

import pytest

from crosscut.games import GAMES
from tests.support.playing import ready, wander
from tests.support.sitting import A, B

NO_BUTTONS_IN = ("button", "label", "summary", "svg")


class Cards(HTMLParser):
    """The kind and title of each card that some HTML leads to."""

    def __init__(self, html):
        super().__init__()
        self.found, self.depth = [], 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-card" in attrs:
            assert not self.depth, f"{attrs['data-card']} is inside one of {NO_BUTTONS_IN}"
            self.found.append((attrs["data-kind"], attrs["data-card"]))
        self.depth += tag in NO_BUTTONS_IN

    def handle_endtag(self, tag):
        self.depth -= tag in NO_BUTTONS_IN


# Each gives the people and places on a player's board, or nothing until the game has some of every sort.
def conspiracy(view):
    # No character is among them, since the roles are hidden.
    return view.names, [*view.billing.places, *(post.post for post in view.posts)]


def earth_resists(view):
    if view.skirmish and any(spot and spot.aliens for spot in view.skirmish.spots):
        people = [*(who.name for who in view.characters), view.skirmish.alien[0].capitalize()]
        return people, [each.city for each in (view.skirmish, view.shadow) if each]
    return None


def far_apart(view):
    if view.phase == "muster" and view.couples:
        return [who.name for couple in view.couples for who in (couple.front, couple.home)], [view.billing.setting]
    return None


def homebrew(view):
    return [view.name_of(who) for who in view.people], []


def team_play(view):
    if view.scene and len(view.scene.foes) > len(kinds := {foe.kind for foe in view.scene.foes}):
        return [*(who.name for who in view.squad), *kinds], [view.scene.name]
    return None


def way_of_the_earth(view):
    if view.stage == "scene" and view.foes:
        return [each.name for each in (*view.characters, *view.foes)], [view.now.space.name]
    return None


@pytest.mark.parametrize("game", GAMES)
def test_a_board_leads_once_to_each_card(game):
    table, named = ready(game), globals()[game.replace("-", "_")]
    seat = table.seats[-1]
    people, places = next(filter(None, (named(table.view(seat)) for _ in wander(table, Random(0), meddling=0))))
    expected = [("person", name) for name in people] + [("place", name) for name in places]
    assert sorted(Cards(table.areas(seat)["board"]).found) == sorted(expected)


def test_numbered_foes_share_a_card():
    table = ready("way-of-the-earth")
    table.do(A, "next_scene")
    table.do(A, "make_foe", name="Salt Wolf", count=2, enter="seen")
    board = table.areas(B)["board"]
    assert "Salt Wolf 2" in board
    assert [title for _, title in Cards(board).found if "Wolf" in title] == ["Salt Wolf"]
