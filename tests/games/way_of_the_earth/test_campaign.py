from random import Random

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.bots import at_random
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.tables import log, menu
from crosscut.tables.table import Table
from tests.games.way_of_the_earth.evening import GAME, GM, ILUN, SEFA, TAMSIT, Evening
from tests.support.sitting import NAMES, B, C

WAY = GAMES[GAME]
STAFFINGS = [
    {"staffing": "own"},
    {"staffing": "several", "no_repeat": True},
    {"staffing": "alternates"},
    {"staffing": "spare", "token": True},
    {"staffing": "shared", "token": True, "no_repeat": True},
]


def test_the_ready_adventure_uses_every_purpose_call_and_break():
    scenes = packs.built_in(WAY).adventure.scenes
    assert {"exploration", "trial", "martial"} <= {scene.purpose for scene in scenes}
    assert {scene.then.length for scene in scenes} == {"quick", "short", "long"}
    assert any(scene.opening and scene.opening.call == "strong" for scene in scenes)


@pytest.mark.parametrize(("pace", "call"), [("hard", ("strong", "players")), ("casual", ("round", "foes"))])
def test_the_choice_of_travel_decides_how_the_last_scene_opens(pace, call):
    table = Evening(adventure="ready")
    for move in ("skip", "skip", "skip", "next_scene", "end_scene", "take_break"):
        table.do(GM, move)
    table.do(B, "travel", pace=pace)
    table.do(GM, "next_scene")
    assert (table.call.kind, table.call.side) == call


def test_a_gm_can_go_on_past_the_ready_adventure():
    table = Evening(adventure="ready")
    for move in ("skip", "skip", "skip", "skip", "next_scene", "end_scene"):
        table.do(GM, move)
    assert [offer.move for offer in table.offers(GM, kind="play")] == ["finish"]
    table.do(GM, "take_break", length="quick")
    assert [offer.move for offer in table.offers(GM, kind="play")] == ["frame"]
    table.frame("chase").cut()
    assert not table.state.over


def test_a_bot_that_stands_in_for_the_gm_never_closes_the_story():
    table = Evening(adventure="ready")
    for move in ("skip", "skip", "skip", "skip", "next_scene", "end_scene"):
        table.do(GM, move)
    table.do(GM, "step_away", lend_to="bot")
    table.run_bots()
    assert not table.state.over and table.state.stage == "scene"


def test_what_the_gm_prepares_is_there_for_later_scenes():
    table = Evening(party="blank")
    table.do(GM, "make_foe", name="Wolf", falls_at=5)
    table.do(GM, "make_space", name="Den", features="bones", spots="Mouth, Depths")
    table.do(GM, "make_faction", name="Shepherds")
    table.do(GM, "name_attributes", name_might="Body", another="Luck")
    table.do(GM, "set_thread", about=ILUN, faction=table.state.factions[-1].id, rank=2)
    table.frame(space=table.state.atlas[0].id, foes=[table.state.bestiary[0].id])
    assert "Wolf is at Depths." in table.journal(B)
    assert table.ways(ILUN) == ["Body", "Guile", "Spirit", "Luck"]
    table.cut("long")
    assert table.offer(B, "weave").field("faction").options[0].label == "Shepherds"


def test_a_latecomer_gets_a_character_and_can_take_another_or_make_one():
    table = Evening().frame("exploration")
    late = table.join("Dee")
    assert table.offer(late, "act").about == TAMSIT
    table.do(late, "recruit", hero="keth")
    table.do(late, "make_character", name="Wren")
    assert [table.sheet(offer.about).name for offer in table.offers(late, "act")] == ["Wren"]


def test_an_absent_player_is_skipped_and_others_can_finish_their_save():
    table = Evening().frame("exploration")
    table.threaten(SEFA)
    table.do(C, "step_away", lend_to="nobody")
    table.do(B, "save", faces=[6, 6])
    table.do(B, "assign")
    assert [offer.about for offer in table.offers(B, "act")] == [ILUN]


def test_a_pool_character_is_held_for_one_action_and_the_token_passes():
    table = Evening(staffing="shared", token=True).frame("exploration")
    assert table.may_act() == [B] and table.offer(C, "act").blocked == "Ben has the token."
    table.do(B, "act", about=SEFA, faces=[6, 6])
    assert table.state.cast[SEFA].holder == B
    table.do(B, "assign")
    assert table.state.cast[SEFA].holder is None and table.may_act() == [C]


def test_no_player_takes_two_actions_running_when_the_table_says_so():
    table = Evening(staffing="several", no_repeat=True).frame("exploration")
    table.act(ILUN)
    assert table.may_act() == [C]


def test_alternates_swap_between_scenes():
    table = Evening(staffing="alternates").frame("exploration")
    table.act(ILUN)
    assert not table.offers(B, "bring_on")
    table.cut()
    table.do(B, "bring_on", about=TAMSIT)
    assert table.frame().offer(B, "act").about == TAMSIT


def test_a_token_with_no_pool_is_refused_at_the_start():
    with pytest.raises(Exception, match="The token needs a pool"):
        Evening(token=True)


@pytest.mark.parametrize("options", [*STAFFINGS, {"adventure": "own", "party": "blank"}, {"harm": "by-hand"}], ids=str)
@pytest.mark.parametrize("seats", [2, 7])
def test_bots_finish_under_every_option(options, seats):
    dice = SeededDice(seats)
    state = match.begin(WAY, options, packs.built_in(WAY), NAMES[:seats], dice).state
    for _, step in zip(
        range(3000), match.play_out(WAY, state, WAY.policy("sensible", {}), dice, Random(1)), strict=False
    ):
        state = step.state
    assert state.over


@pytest.mark.parametrize("options", STAFFINGS, ids=str)
def test_any_mix_of_moves_and_undos_leaves_a_playable_table(options, turns=120, seed=0):
    table, random = Evening(2, **options), Random(f"{options}{seed}")
    for _ in range(turns):
        for seat in table.waiting():
            assert [offer for offer in table.offers(seat, kind="play") if not offer.blocked]
        seat = random.choice(table.waiting() if random.random() < 0.5 else table.seats)
        offers = [o for o in menu.passing_offers(table.table, seat) if not o.blocked and o.move != "finish"]
        plays = [o for o in offers if o.kind == "play" or o.move == "undo"]
        offer, args = at_random(None, plays if plays and random.random() < 0.4 else offers, random)
        before = table.state
        try:
            table.take(seat, offer.id, args)
        except Refused:
            assert table.state == before
    assert all(table.html(seat) for seat in (None, *table.seats))
    assert Table.replay(log.read(table.stored())).match == table.state


@pytest.mark.parametrize(
    ("clean", "mistake", "message"),
    [
        ('space = "flats"', 'space = "marsh"', r"scenes\[3\].space: there is no space “marsh”"),
        ('spot = "The nave"', 'spot = "The apse"', "there is no spot “The apse”"),
        ('foe = "keeper"', 'foe = "king"', "there is no foe “king”"),
        ("{ salters = 3 }", "{ pirates = 3 }", "there is no faction “pirates”"),
        ("might = 2", "brawn = 2", "there is no attribute “brawn”"),
        ("falls_at = 5", "falls_at = 500", "falls_at"),
    ],
)
def test_a_mistake_in_a_pack_is_named(clean, mistake, message):
    with pytest.raises(Invalid, match=message):
        packs.read(packs.built_in_text(WAY).replace(clean, mistake), GAMES)
