"""What a GM makes can be changed and thrown away again."""

import pytest

from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import distance
from crosscut.games.way_of_the_earth.naming import id_from
from tests.games.way_of_the_earth.evening import GM, ILUN, TAMSIT, Evening
from tests.support.sitting import B


@pytest.fixture
def table():
    return Evening()


def test_a_renamed_foe_keeps_its_traits_and_its_old_name_is_free(table):
    table.do(GM, "make_foe", name="Wolf", falls_at=5, harm="lethal")
    table.do(GM, "edit_foe", about=id_from("Wolf"), name="Bear")
    table.do(GM, "make_foe", name="Wolf")
    wolf, bear = table.state.bestiary[:2]
    assert (wolf.name, wolf.falls_at) == ("Wolf", 2) and (bear.name, bear.falls_at, bear.harm) == ("Bear", 5, "lethal")
    with pytest.raises(Refused, match="already have one called Bear"):
        table.do(GM, "edit_foe", about=wolf.id, name="Bear")
    table.do(GM, "discard_foe", about=bear.id)
    assert bear not in table.state.bestiary and wolf in table.state.bestiary


def test_a_changed_space_keeps_the_distances_between_the_spots_that_remain(table):
    table.do(GM, "make_space", name="Gorge", spots="Rim, Floor, Ledge", apart="far")
    table.do(GM, "edit_space", about=id_from("Gorge"), spots="Rim, Floor, Cave")
    table.do(GM, "frame", space=id_from("Gorge"))
    scene = table.state.now
    assert scene.title == "Gorge" and [distance.gap(scene.space, 0, at) for at in (1, 2)] == [1000, 100]


def test_a_faction_can_be_renamed_but_not_discarded_while_a_thread_ties_it(table):
    table.do(GM, "edit_faction", about="salters", name="the Guild")
    assert "the Guild (rank 2)" in table.html(B)
    assert [offer.about for offer in table.offers(GM, "discard_faction")] == ["copyists"]
    table.do(GM, "discard_faction")
    assert "copyists" not in [each.id for each in table.state.factions]
    assert "the Copyists (rank" not in table.html(table.join("Dee"))
    assert [thread.faction for thread in table.sheet(TAMSIT).threads] == ["salters"]


def test_an_ability_is_changed_in_its_place(table):
    was = table.sheet(ILUN).abilities
    table.do(B, "edit_ability", about=f"{ILUN}.0", name="Door Bar", bonus=2)
    now = table.sheet(ILUN).abilities
    assert (now[0].name, now[0].bonus, now[0].marks, now[0].text) == ("Door Bar", 2, was[0].marks, was[0].text)
    with pytest.raises(Refused, match="already an ability called “Stand Fast”"):
        table.do(B, "make_ability", name="Stand Fast")
    table.do(B, "forget_ability", about=f"{ILUN}.0")
    assert table.sheet(ILUN).abilities == was[1:]


def test_a_blank_sheet_asks_its_player_who_they_are_until_they_say():
    table = Evening(party="blank")
    assert "Who do you play?" in table.html(B)
    table.do(B, "rewrite", name="Wren", calling="a runaway")
    assert "Who do you play?" not in table.html(B) and "There was Wren, a runaway." in table.chronicle(B)
