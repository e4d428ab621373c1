from itertools import combinations
from random import Random

import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.games.earth_resists.chart import COLUMN, MOST_ACROSS, ROW, chart
from crosscut.games.earth_resists.pack import MOST_PLACES, Place, distances, links
from crosscut.games.earth_resists.state import NOBODY, OWN
from tests.games.earth_resists.war import begin, position
from tests.support.sitting import A, B

GAME = GAMES["earth-resists"]
ODD_NAME = 'Zoë’s "Lair" \\ 🎲 <b>'


def drawn():
    """A gate and a vault, with no way between them."""
    table = begin()
    table.do(A, "draft_map", name=ODD_NAME)
    table.do(A, "draft_place", about="0", name="Gate")
    table.do(A, "draft_place", about="1", name="Vault", threat=3, cover=0, links=[])
    return table


def saved(table):
    return packs.read(GAME.drafted_pack(table.state), GAMES)[1].maps[-1]


def test_every_stage_has_a_choice_of_maps_and_cases_anywhere_on_earth():
    pack = packs.built_in(GAME)
    for stage in range(1, 5):
        assert len([each for each in pack.maps if each.stage == stage and not each.region]) >= 2
        assert len([each for each in pack.cases if stage in each.stages and not each.region]) >= 2
    assert {distances(links(each.places), 0)[len(each.places) - 1] for each in pack.maps} == {3}


def test_an_unreachable_objective_is_named_and_can_be_neither_played_nor_saved():
    table = drawn()
    assert "The objective, “Vault”, cannot be reached" in table.html(A)
    assert GAME.drafted_pack(table.state) is None
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    with pytest.raises(Invalid):
        table.do(A, "brief", map=OWN)


def test_a_number_out_of_range_or_a_name_used_twice_is_refused():
    table = drawn()
    with pytest.raises(Invalid, match="Threat: give a whole number from 0 to 6"):
        table.do(A, "draft_place", about="new", name="Pit", threat=7)
    with pytest.raises(Refused, match="already"):
        table.do(A, "draft_place", about="new", name="Gate")


def test_a_drawn_map_keeps_its_links_through_changes_is_played_and_saves_as_a_pack():
    table = drawn()
    table.do(A, "draft_place", about="new", name="Hall", threat=0, links=[0, 1], find="witness")
    table.do(A, "draft_place", about="new", name="Attic")
    table.do(A, "draft_place", about="1", name="Lobby")
    table.do(A, "drop_place", about="2")
    table.do(A, "draft_mission", goal="Empty the safe")
    map = saved(table)
    assert (map.name, [place.name for place in map.places]) == (ODD_NAME, ["Gate", "Lobby", "Vault"])
    assert links(map.places) == ((1,), (0, 2), (1,))
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief", map=OWN)
    assert table.state.skirmish.map == map
    html = table.html(B)
    assert "Lobby" in html and "Empty the safe" in html and "Vault" not in html and "🎲 <b>" not in html


def test_the_objective_can_be_moved():
    table = drawn()
    table.do(A, "draft_place", about="new", name="Roof", links=[0, 1], objective=True)
    assert [place.name for place in saved(table).places] == ["Gate", "Vault", "Roof"]


def test_a_copy_of_a_built_in_map_is_saved_beside_it():
    table, built_in = begin(), packs.built_in(GAME).maps
    subway = position(built_in, "subway")
    table.do(A, "draft_map", name="Subway", source=subway)
    table.do(A, "draft_place", about="1", cover=1)
    *others, copy = packs.read(GAME.drafted_pack(table.state), GAMES)[1].maps
    assert tuple(others) == built_in and links(copy.places) == links(built_in[subway].places)
    assert (copy.places[1].cover, copy.places[1].found) == (1, built_in[subway].places[1].found)


def test_the_editor_shows_all_the_prose_of_a_copy_and_players_read_what_the_gm_makes_of_it():
    table = begin()
    table.do(A, "draft_map", name="Bread", source=position(table.state.pack.maps, "subway"))
    map = table.state.draft.map
    prose = [map.briefing, map.won, map.lost, *(text for p in map.places for text in (p.look, p.found) if text)]
    assert len(prose) == 9 and all(text in table.html(A) for text in prose)
    table.do(A, "draft_place", about="1", name="Bakery", look="Flour hung in the air.")
    table.do(A, "draft_mission", goal="Save the bread", briefing="The ovens had gone cold.")
    assert (saved(table).places[1].found, saved(table).won) == (map.places[1].found, map.won)
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief", map=OWN)
    table.do(B, "advance", to=1)
    story = table.chronicle(B)
    assert "The ovens had gone cold." in story and "Flour hung" in story and "tiles" not in story


def test_any_number_of_maps_can_be_kept_changed_played_and_saved_even_under_one_name():
    table = begin()
    for goal in ("First", "Second"):
        table.do(A, "draft_map", name="Pier")
        table.do(A, "draft_mission", goal=goal)
        table.do(A, "shelve_map")
    table.do(A, "shelve_map", about="-2")
    table.do(A, "draft_mission", won="It floated.")
    maps = packs.read(GAME.drafted_pack(table.state), GAMES)[1].maps[-2:]
    assert [(each.goal, each.won) for each in maps] == [("Second", ""), ("First", "It floated.")]
    assert "Pier" not in str(table.output(B))
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief", map=-2)
    assert table.state.skirmish.map.goal == "Second"


@pytest.mark.parametrize("seed", range(20))
def test_any_map_is_drawn_inside_its_frame_with_no_location_on_another(seed):
    random = Random(seed)
    names = [str(n) for n in range(random.randint(2, MOST_PLACES))]
    places = [Place(name, 0, 0, tuple(names[max(0, n - random.randint(1, 2)) : n])) for n, name in enumerate(names)]
    drawing = chart(links(places), (None,) * len(places))
    assert drawing.width <= MOST_ACROSS * COLUMN
    assert all(0 < node.x < drawing.width and 0 < node.y < drawing.height for node in drawing.nodes)
    assert all(abs(a.x - b.x) >= COLUMN or abs(a.y - b.y) >= ROW for a, b in combinations(drawing.nodes, 2))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('links = ["Gatehouse", "Pine Slope"]', 'links = ["Nowhere"]', "links to “Nowhere”"),
        ('links = ["Gatehouse", "Pine Slope"]', "links = []", "the objective, “Dome”, cannot be reached"),
        ('"Dome", threat = 2', '"Dome", threat = 9', r"maps\[1\].places\[6\].threat"),
        ('"Hill Road", threat = 0', '"Hill Road", threat = 1', "must have Threat 0"),
        ('alien = "stilt"', 'alien = "elf"', "no alien “elf”"),
        ("stage = 3", "stage = 2", "stage 3 needs a map"),
        ('kind = "diplomacy"', 'kind = "research"', "funding needs a diplomacy case"),
        ('id = "asia"', 'id = "europe"', "regions: give each"),
    ],
)
def test_a_packs_mistake_is_named(old, new, complaint):
    with pytest.raises(Invalid, match=complaint):
        packs.read(packs.built_in_text(GAME).replace(old, new), GAMES)
