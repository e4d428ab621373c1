import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.games.earth_resists.drafts import OWN
from crosscut.games.earth_resists.pack import distances, links
from crosscut.games.earth_resists.state import NOBODY
from tests.games.earth_resists.war import begin
from tests.support.sitting import A, B

GAME = GAMES["earth-resists"]
ODD_NAME = 'Zoë’s "Lair" \\ 🎲 <b>'


def drawn():
    table = begin()
    table.do(A, "draft_map", name=ODD_NAME)
    table.do(A, "draft_place", about="new", name="Gate")
    table.do(A, "draft_place", about="new", name="Vault", threat=3, cover=0)
    return table


def test_every_stage_has_a_choice_of_maps_and_cases_anywhere_on_earth():
    pack = packs.built_in(GAME)
    for stage in range(1, 5):
        assert len([each for each in pack.maps if each.stage == stage and not each.region]) >= 2
        assert len([each for each in pack.cases if stage in each.stages and not each.region]) >= 2
    assert {distances(links(each.places), 0)[len(each.places) - 1] for each in pack.maps} == {3}


def test_an_unreachable_objective_is_named_and_can_be_neither_played_nor_saved():
    table = drawn()
    assert "The objective, “Vault”, cannot be reached" in table.html(A)
    assert GAME.drafted_pack(table.view(A)) is None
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
    table.do(A, "draft_place", about="new", name="Attic", links=[1])
    table.do(A, "draft_place", about="1", name="Lobby")
    table.do(A, "drop_place", place=2)
    saved = packs.read(GAME.drafted_pack(table.view(A)), GAMES)[1].maps[-1]
    assert (saved.name, [place.name for place in saved.places]) == (ODD_NAME, ["Gate", "Lobby", "Vault"])
    assert links(saved.places) == ((1,), (0, 2), (1,))
    assert GAME.drafted_pack(table.view(B)) is None
    table.do(B, "send_squad")
    table.do(B, "send_agents", event=NOBODY)
    table.do(A, "brief", map=OWN)
    assert table.state.skirmish.map == saved
    assert "Lobby" in table.html(B) and "Vault" not in table.html(B) and "🎲 <b>" not in table.html(B)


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
