import pytest

from crosscut.errors import Invalid
from tests.games.way_of_the_earth.evening import GM, GUILTY, ILUN, INNOCENT, SEFA, Evening
from tests.support.sitting import B, C


@pytest.fixture
def table():
    table = Evening().frame("exploration")
    table.mark(ILUN, risk=4, bashing=3, lethal=2, scar=1, chaos=1)
    table.do(GM, "equip", about=ILUN)
    return table


@pytest.mark.parametrize(
    ("length", "pace", "possessions", "heals", "equips", "weaves"),
    [
        ("quick", "rest", True, 0, False, False),
        ("short", "rest", True, 2, True, False),
        ("short", "rest", False, 2, False, False),
        ("short", "casual", True, 2, True, False),
        ("short", "watch", True, 0, True, False),
        ("long", "rest", True, 4, True, True),
        ("long", "hard", True, 0, False, True),
    ],
)
def test_every_break_clears_risk_and_its_kind_says_what_else(table, length, pace, possessions, heals, equips, weaves):
    table.cut(length, pace, possessions=possessions)
    assert (table.sheet(ILUN).risk, table.sheet(ILUN).equipped) == (0, equips)
    assert sum(offer.field("conditions").max for offer in table.offers(B, "heal")) == heals
    assert bool(table.offers(C, "weave")) == weaves


def test_the_gm_sees_whom_a_break_would_help_before_taking_it(table):
    table.do(GM, "end_scene")
    assert all(text in table.html(GM) for text in ("All risk clears, for Ilun", "helps Ilun", "Re-equips Ilun"))


def test_the_player_chooses_what_heals_and_never_a_scar_or_chaos(table):
    table.cut("short")
    for too_much in ([0, 1, 2], [5], [6]):
        with pytest.raises(Invalid):
            table.do(B, "heal", conditions=too_much)
    table.do(B, "heal", conditions=[0, 1])
    assert table.sheet(ILUN).conditions == ("bashing", "lethal", "lethal", "scar", "chaos")
    assert not table.offers(B, "heal")


def test_healing_is_not_lost_when_the_gm_moves_on_first(table):
    table.cut("short")
    table.frame()
    assert table.sheet(ILUN).conditions.count("lethal") == 0


@pytest.mark.parametrize(("pace", "heals"), [("casual", True), ("hard", False)])
def test_the_gm_can_put_the_choice_of_travel_to_the_players(table, pace, heals):
    table.cut("long", "ask", stakes="The ship sails at dawn")
    assert table.waiting() == [B, C] and "The ship sails at dawn" in table.html(C)
    table.do(C, "travel", pace=pace)
    assert (bool(table.offers(B, "heal")), table.sheet(ILUN).equipped) == (heals, heals)


@pytest.mark.parametrize(
    ("light", "truth", "edge", "debts"), [(3, INNOCENT, 1, 0), (3, GUILTY, 1, 1), (2, INNOCENT, 0, 0)]
)
def test_a_weave_brings_an_advantage_to_the_next_scene_alone_and_guilt_a_debt(table, light, truth, edge, debts):
    table.cut("long")
    table.do(C, "weave", faces=[light, truth], faction="ferrymen", advantage="A boat")
    table.do(C, "assign", light=light)
    table.frame()
    assert [detail.text for detail in table.state.scene.details] == ["A boat"] * edge
    assert table.sheet(SEFA).threads[0].debts == debts
    table.cut()
    assert table.frame().state.scene.details == ()


def test_each_thread_is_woven_once_a_session_unless_the_gm_eases_it(table):
    def threads():
        return [option.value for option in table.offer(C, "weave").field("faction").options]

    table.cut("long")
    for refresh in (["ease_thread"], ["end_session", "begin_session"]):
        table.do(C, "weave", faces=[6, 6], faction="ferrymen")
        table.do(C, "assign")
        table.frame().cut("long")
        assert threads() == ["midwives"]
        for move in refresh:
            table.do(GM, move)
        assert threads() == ["ferrymen", "midwives"]


def test_limits_refresh_on_their_own_boundary():
    table = Evening().frame("exploration")
    table.act(ILUN, foe=table.foe(falls_at=9), how="ability.0")
    table.act(ILUN, how="ability.2")
    assert "Gatebreaker" not in table.ways(ILUN, table.state.foes[0].id)
    table.cut("long")
    assert "Gatebreaker" in table.ways(ILUN, table.frame("exploration").foe())
    assert "Shoulder the World" not in table.ways(ILUN)
    table.do(GM, "end_session")
    table.do(GM, "begin_session")
    assert "Shoulder the World" in table.ways(ILUN)


def test_the_gm_eases_a_limit_with_nothing_to_fill_in(table):
    table.act(ILUN, how="ability.2")
    assert table.offer(GM, "ease_ability").fields == ()
    table.do(GM, "ease_ability")
    assert "Shoulder the World" in table.ways(ILUN)


def test_between_sessions_scars_and_chaos_go_and_insight_is_spent(table):
    table.do(GM, "end_session", insight=5)
    assert set(table.sheet(ILUN).conditions) == {"bashing", "lethal"}
    assert table.may_act() == []
    table.do(B, "improve", what="attribute.guile")
    assert (table.sheet(ILUN).score("guile"), table.sheet(ILUN).insight) == (0, 1)
    assert not table.offers(B, "improve")
    table.do(GM, "begin_session")
    assert (table.state.session, table.state.scene.number, table.may_act()) == (2, 1, [B, C])
