import pytest

from tests.games.way_of_the_earth.evening import GM, ILUN, SEFA, TAMSIT, Evening
from tests.support.sitting import B, C

DOOR, STEP, HALL, TOWER, HILL = range(5)


@pytest.fixture
def table():
    table = Evening(3).frame("exploration", spots="Door, Step, Hall, Tower, Hill", features="pillars, tables")
    table.gap(DOOR, STEP, "touch")
    table.gap(DOOR, TOWER, "far")
    table.gap(DOOR, HILL, "further", feet=4000)
    return table


def spots(table, move):
    offers = [offer for offer in table.offers(B, move) if "spot" in offer.default()]
    return {option.value for offer in offers for option in offer.field("spot").options} - {DOOR}


@pytest.mark.parametrize(
    ("speed", "acting", "moving"),
    [
        ("slow", set(), {STEP}),
        ("even", {STEP}, {STEP, HALL}),
        ("swift", {STEP, HALL}, {STEP, HALL, TOWER}),
        ("fleet", {STEP, HALL, TOWER, HILL}, {STEP, HALL, TOWER, HILL}),
    ],
)
@pytest.mark.parametrize("movement", ["contested", "resisted", "race"])
def test_speed_sets_the_reach_of_a_move_that_is_not_free(table, movement, speed, acting, moving):
    table.do(B, "rewrite", speed=speed)
    table.do(GM, "set_movement", movement=movement)
    assert (spots(table, "act"), spots(table, "only_move"), spots(table, "move")) == (acting, moving, set())


def test_free_movement_goes_anywhere_and_is_no_action(table):
    table.do(B, "rewrite", speed="slow")
    table.do(B, "move", spot=HILL)
    assert (table.sheet(ILUN).spot, table.sheet(ILUN).acts) == (HILL, 0)


def test_wounds_and_loads_slow(table):
    table.do(GM, "set_movement", movement="race")
    table.mark(ILUN, bashing=4)
    assert spots(table, "only_move") == {STEP}
    table.mark(ILUN)
    table.do(B, "rewrite", laden=True)
    assert spots(table, "only_move") == {STEP}


def test_nothing_works_past_its_range(table):
    table.do(GM, "set_movement", movement="resisted")
    table.gap(STEP, TOWER, "far")
    near, far = table.foe("Near", spot=HALL), table.foe("Far", spot=TOWER)
    assert (table.ways(SEFA, near), table.ways(SEFA, far), table.ways(ILUN, near)) == (["Undertow"], [], [])
    assert "Might" in table.ways(TAMSIT, near)
    assert table.offer(GM, "threaten", far).blocked


def test_further_ranges_compare_their_stated_distances(table):
    for spot in (STEP, HALL, TOWER):
        table.gap(spot, HILL, "further", feet=4000)
    for name, feet in (("Short", 3999), ("Long", 4000)):
        table.do(B, "make_ability", name=name, kind="strike", range="further", feet=feet)
    assert table.ways(ILUN, table.foe(spot=HILL)) == ["Long"]


def test_with_free_movement_an_action_closes_with_its_target(table):
    table.act(ILUN, foe=table.foe(spot=TOWER))
    assert table.sheet(ILUN).spot == TOWER


def test_an_area_takes_the_foes_within_its_radius(table):
    table.do(B, "make_ability", name="Blast", kind="strike", area="small")
    foes = [table.foe(name, spot=spot) for name, spot in (("One", DOOR), ("Two", STEP), ("Three", HALL))]
    table.act(ILUN, foe=foes[0], how="ability.3")
    assert [table.state.foe(id).marks for id in foes] == [1, 1, 0]


def test_a_space_is_announced_by_size_features_and_who_is_there(table):
    table.foe(spot=HALL)
    assert "a medium space, with pillars and tables" in table.told(B) and "Guard is at Hall." in table.journal(B)


def test_a_helpful_detail_counts_on_one_roll_and_the_odds_say_so(table):
    table.do(B, "add_detail", text="Candles", bonus=1)
    page = table.html(C)
    assert '"odds unhelped">75% can succeed' in page and '"odds helped">97% can succeed' in page
    table.act(SEFA, how="guile", detail=1)
    assert table.state.roll(SEFA).bonus == 1 and 1 not in table.helps(ILUN)


def test_a_hindering_detail_falls_on_the_next_roll_unasked_and_the_odds_say_so(table):
    table.do(B, "add_detail", text="Smoke", bonus=-1)
    guile = next(o for o in table.offer(C, "act").field("how").options if o.value == "guile")
    assert (guile.hint, guile.odds) == ("Light 5+", "56% can succeed") and 1 not in table.helps(SEFA)
    table.act(SEFA, how="guile")
    table.act(ILUN, how="spirit")
    assert [table.state.roll(who).bonus for who in (SEFA, ILUN)] == [-1, 0]


def test_at_a_table_from_0_1_0_a_hindrance_is_still_chosen(table):
    table.as_in_0_1_0().do(B, "add_detail", text="Smoke", bonus=-1)
    table.act(SEFA, how="guile")
    table.act(ILUN, how="spirit", detail=1)
    assert [table.state.roll(who).bonus for who in (SEFA, ILUN)] == [0, -1]


def test_a_foe_acts_from_one_spot_however_free_its_movement():
    table = Evening().frame(call="open", apart="far")
    foe = table.foe(range="near", sweeps=True)
    table.do(C, "move", spot=1)
    assert table.offer(GM, "threaten", foe).default()["targets"] == [ILUN]
    table.threaten(ILUN, SEFA, foe=foe)
    assert table.state.threat.characters == (ILUN,) and "It cannot reach Sefa" in table.told(GM)
    table.save(ILUN)
    table.threaten(SEFA, foe=foe)
    assert table.state.threat.characters == (SEFA,) and table.state.foe(foe).spot == 1


def test_the_gm_can_strike_a_detail_and_each_player_keeps_one_that_helps(table):
    table.do(B, "add_detail", text="A cannon", bonus=1)
    assert table.offer(B, "add_detail").default()["bonus"] == 0
    table.do(GM, "weigh_detail", bonus="strike")
    assert "A cannon" not in table.html(C) and table.offer(B, "add_detail").default()["bonus"] == 1


def test_a_foe_that_is_only_perceived_needs_an_ability_that_asks_no_more(table):
    ghost = table.foe("Ghost", enter="hidden")
    table.do(GM, "notice_foe", sensed=[ILUN, SEFA])
    assert (table.ways(ILUN, ghost), table.ways(SEFA, ghost)) == ([], ["Undertow"])


def test_channelling_lends_perception_and_never_sight_until_the_scene_ends(table):
    ghost = table.foe("Ghost", enter="hidden")
    table.do(GM, "notice_foe", sighted=[ILUN])
    assert "Ghost" not in str(table.output(C))
    table.do(C, "channel", source=ILUN)
    assert table.ways(SEFA, ghost) == ["Undertow"] and "Might" in table.ways(ILUN, ghost)
    assert not table.offers(C, "undo")
    table.cut()
    assert table.sheet(SEFA).channel == ""
