"""What the GM has prepared is kept, and is what gets played."""

import pytest
from msgspec.structs import replace

from crosscut.engine.pack_writing import written
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import FoeKind, Placing, Script
from tests.games.way_of_the_earth.evening import GAME, GM, Evening
from tests.support.sitting import B

GARDEN = 1


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("make_foe", {"name": "Acolyte"}),
        ("make_space", {"name": "The toll house"}),
        ("make_faction", {"name": "the Ferrymen"}),
        ("frame", {"place": "The toll house"}),
    ],
)
def test_nothing_new_overwrites_its_namesake(move, args):
    with pytest.raises(Refused, match="already have one called"):
        Evening().do(GM, move, **args)


def test_the_adventure_uses_foes_and_spaces_as_the_gm_has_left_them():
    table = Evening(adventure="ready")
    table.do(GM, "edit_foe", about="censer-bearer", name="Smoke Wife", falls_at=7)
    table.do(GM, "discard_foe", about="roof-archer")
    table.do(GM, "edit_space", about="salt-garden", spots="The pans, The well")
    table.do(GM, "next_scene", scene=GARDEN)
    foes = [(foe.name, foe.falls_at, table.state.now.space.spots[foe.spot]) for foe in table.state.foes]
    assert foes == [("Tithe Knife", 2, "The pans"), ("Smoke Wife", 7, "The well")]
    table.cut()
    table.do(GM, "discard_space", about="observatory")
    table.do(GM, "next_scene")
    assert (table.state.now.title, table.state.now.space.features) == ("The Empty Observatory", ())


def test_a_prepared_space_keeps_the_spots_and_distances_added_in_play():
    table = Evening().frame(place="Gorge")
    table.do(GM, "add_spot", name="Ledge")
    table.gap(0, 3, "far")
    played = table.state.now.space
    table.cut()
    table.do(GM, "frame", space=id_from("Gorge"))
    assert table.state.now.space == played and "Ledge" in played.spots and played.gaps


def test_the_campaign_can_be_saved_after_the_story_closes_even_in_mid_scene():
    table = Evening().frame()
    table.do(GM, "finish")
    assert "pack.toml" in table.html(GM) and "pack.toml" not in table.html(B)


def prepare(table, **changes):
    table.table.match = table.game.with_pack(table.state, replace(table.state.pack, **changes))


@pytest.mark.parametrize("adventure", ["own", "ready"])
def test_a_scene_prepared_in_play_can_be_opened_next_and_the_campaign_goes_on(adventure):
    table = Evening(adventure=adventure).frame()
    pack, scene = table.state.pack, table.state.now
    wake = Script("The Wake", "social", "toll-house", foes=(Placing("widow", wants="the truth"),))
    scenes = replace(pack.adventure, scenes=(*pack.adventure.scenes, wake))
    prepare(table, foes=(*pack.foes, FoeKind("widow", "Widow")), adventure=scenes)
    assert table.state.now == scene
    table.cut()
    table.do(GM, "next_scene", **({"scene": 5} if adventure == "ready" else {}))
    assert [(foe.name, foe.wants) for foe in table.view(B).foes] == [("Widow", "the truth")]
    table.do(GM, "end_scene")
    assert table.view(GM).due == "break" and len(table.state.to_come) == (5 if adventure == "ready" else 0)


def test_preparing_more_keeps_what_the_gm_made_changed_and_discarded_at_the_table():
    table = Evening()
    table.do(GM, "make_foe", name="Wolf", falls_at=9)
    table.do(GM, "edit_foe", about="clerk", falls_at=6)
    table.do(GM, "discard_foe", about="acolyte")
    foes = [replace(foe, challenge=7) if foe.id == "clerk" else foe for foe in table.state.pack.foes]
    prepare(table, foes=(*foes, FoeKind("wolf", "Wolf")))
    shelf = {foe.name: (foe.falls_at, foe.challenge) for foe in table.state.bestiary}
    assert (shelf["Wolf"], shelf["Wolf 2"], shelf["Toll Clerk"]) == ((9, 4), (2, 4), (6, 7)) and "Acolyte" not in shelf


def test_a_campaign_of_one_s_own_opens_with_the_scenes_prepared_before_the_start():
    pack = Evening().state.pack
    scenes = replace(pack.adventure, scenes=(*pack.adventure.scenes, Script("The Wake", "social", "toll-house")))
    table = Evening(pack=written(GAME, replace(pack, adventure=scenes)))
    assert table.offer(GM, "next_scene").label == "Open “The Wake”" and table.view(B).scenes_to_come == 1
