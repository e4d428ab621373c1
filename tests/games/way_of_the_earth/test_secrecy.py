"""Two histories that differ only in a foe must look the same to anyone who does not perceive it."""

from contextlib import suppress
from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth.naming import id_from
from tests.games.way_of_the_earth.evening import GM, GUILTY, ILUN, SEFA, Evening
from tests.support.sitting import A, B, C, D


def twins(purpose="martial"):
    return Evening(3).frame(purpose), Evening(3).frame(purpose)


def assert_alike(plain, haunted, viewers=(None, B, C, D), gm=GM):
    for viewer in viewers:
        assert plain.output(viewer) == haunted.output(viewer), viewer
    assert plain.output(gm) != haunted.output(gm)


def test_a_hidden_foe_leaves_no_mark_on_ids_counters_waiting_or_undo():
    plain, haunted = twins("exploration")
    ghost = haunted.foe("Ghost", enter="hidden")
    for table in (plain, haunted):
        guard = table.foe()
        table.act(ILUN, foe=guard)
    haunted.foe("Wisp", enter="hidden", count=3)
    haunted.do(GM, "move_foe", about=ghost, spot=1)
    haunted.do(GM, "tally_foe", about=ghost, marks=1)
    haunted.do(GM, "foe_acts", about=ghost, words="It circles")
    haunted.do(GM, "make_space", name="The crypt")
    haunted.do(GM, "remove_foe", about=ghost)
    haunted.do(GM, "undo")
    assert haunted.offers(B, "undo")
    assert_alike(plain, haunted)
    for table in (plain, haunted):
        table.do(B, "undo")
    assert_alike(plain, haunted)


def test_the_gms_private_roll_for_a_hidden_foe_tells_players_nothing():
    plain, haunted = twins()
    haunted.foe("Ghost", enter="hidden")
    haunted.do(GM, "roll", expression="2d6 Ghost creeps", private=True)
    assert_alike(plain, haunted)


def test_a_hidden_foes_call_looks_like_the_places_own():
    plain, haunted = twins()
    ghost = haunted.foe("Ghost", enter="hidden", spot=2)
    for table, foe, more in ((plain, "", {}), (haunted, ghost, {"reveal": False})):
        table.act(ILUN, 6, GUILTY)
        table.do(GM, "foe_acts", about=foe)
        table.threaten(SEFA, foe=foe, **more)
    assert_alike(plain, haunted)
    for table in (plain, haunted):
        table.save(SEFA, 1, risk=1)
    assert_alike(plain, haunted)


def test_a_strong_call_does_not_say_whether_the_enemy_is_alone():
    plain, haunted = twins()
    haunted.foe("Ghost", enter="hidden")
    for table in (plain, haunted):
        table.foe()
        table.do(GM, "set_call", call="strong-foes", actions=3)
    assert (plain.call.left, haunted.call.left) == (1, 3)
    assert_alike(plain, haunted)


def test_an_area_and_the_last_foes_fall_do_not_betray_one_that_hides():
    plain, haunted = twins()
    haunted.foe("Ghost", enter="hidden")
    for table in (plain, haunted):
        table.do(B, "make_ability", name="Blast", kind="strike", area="large", marks=3)
        table.act(ILUN, foe=table.foe(), how="ability.3")
    assert_alike(plain, haunted)


def test_a_foe_that_one_character_perceives_reaches_that_player_alone():
    plain, haunted = twins()
    ghost = haunted.foe("Ghost", enter="hidden")
    haunted.do(GM, "notice_foe", sighted=[ILUN])
    assert not haunted.offers(GM, "undo")
    plain.act(ILUN)
    haunted.act(ILUN, foe=ghost)
    assert_alike(plain, haunted, (None, C, D))
    assert "Ghost has 1 of 2 conditions." in haunted.journal(B) and "Ghost" in haunted.chronicle(B)


def test_after_the_chair_passes_only_the_new_gm_sees_what_they_hide():
    plain, haunted = twins()
    for table in (plain, haunted):
        table.do(A, "hand_gm", seat=B)
    haunted.do(B, "make_foe", name="Ghost", enter="hidden")
    assert_alike(plain, haunted, (None, A, C, D), gm=B)
    assert "Ghost" in haunted.html(B) and A in haunted.may_act()


def test_a_foe_in_sight_is_never_numbered_after_a_hidden_one():
    plain, haunted = twins()
    haunted.foe(enter="hidden", count=2)
    for table in (plain, haunted):
        table.foe()
        table.foe()
    assert_alike(plain, haunted)
    assert sorted(foe.name for foe in haunted.state.foes) == ["Guard", "Guard 2", "Guard 3", "Guard 4"]


@pytest.mark.parametrize("move", ["reveal_foe", "notice_foe", "threaten"])
def test_one_that_comes_out_of_hiding_does_not_count_those_that_stay(move):
    plain, haunted = twins("exploration")
    plain.foe("Wisp", enter="hidden")
    haunted.foe("Wisp", enter="hidden", count=3)
    for table, name in ((plain, "Wisp"), (haunted, "Wisp 3")):
        table.foe()
        table.do(GM, move, about=id_from(name), **({"sighted": [ILUN]} if move == "notice_foe" else {}))
    assert_alike(plain, haunted)
    assert "Wisp" in haunted.html(B)


def test_channelling_does_not_count_the_hidden_who_stand_elsewhere():
    plain, haunted = twins("exploration")
    haunted.foe("Wisp", enter="hidden", spot=2)
    for table in (plain, haunted):
        table.foe("Wisp", enter="hidden", spot=1)
        table.do(C, "channel", source=table.foe(spot=1))
    assert_alike(plain, haunted)
    assert "Sefa perceives Wisp, at Hall." in haunted.journal(C)


@pytest.mark.parametrize("how", ["it moves", "the host moves", "it enters"])
def test_one_that_strays_into_a_channelling_does_not_count_the_rest(how):
    plain, haunted = twins("exploration")
    haunted.foe("Wisp", enter="hidden", spot=0)
    for table, name in ((plain, "Wisp"), (haunted, "Wisp 2")):
        guard = table.foe(spot=1)
        table.do(C, "channel", source=guard)
        table.foe("Wisp", enter="hidden", spot=1 if how == "it enters" else 2)
        if how == "it moves":
            table.do(GM, "move_foe", about=id_from(name), spot=1)
        elif how == "the host moves":
            table.do(GM, "move_foe", about=guard, spot=2)
    assert_alike(plain, haunted)
    assert "Wisp" in haunted.html(C) and "Wisp" not in haunted.html(B)


def test_a_player_who_stands_in_for_the_gm_sees_nothing_hidden_or_prepared():
    plain, haunted = twins()
    haunted.foe("Ghost", enter="hidden")
    for table in (plain, haunted):
        table.foe()
        table.act(ILUN, 6, GUILTY)
        table.do(GM, "step_away", lend_to=B)
    assert [offer.label for offer in haunted.offers(B, "threaten")] == ["Guard", "The place itself"]
    assert_alike(plain, haunted)
    for table in (plain, haunted):
        table.do(GM, "come_back")
        table.cut()
        table.do(GM, "step_away", lend_to=B)
    assert haunted.offers(B, "frame") and "Ossek" not in haunted.html(B)
    assert_alike(plain, haunted)


def test_the_ready_adventure_keeps_its_later_scenes_and_its_archer_from_the_players():
    table = Evening(adventure="ready")
    table.do(GM, "skip")
    table.do(GM, "next_scene")
    for viewer in (None, B, C):
        shown = str(table.output(viewer))
        assert "Tithe Knife" in shown and not any(word in shown for word in ("Archer", "archer", "Ossek", "Keeper"))


@pytest.mark.parametrize("seed", range(3))
def test_random_play_is_the_same_with_or_without_foes_that_stay_hidden(seed):
    plain, haunted = twins()
    for table in (plain, haunted):
        table.foe(count=2, falls_at=9)
    ghost, random = haunted.foe("Ghost", enter="hidden"), Random(seed)
    for turn in range(24):
        seat = random.choice(plain.waiting())
        offer, args = at_random(None, [o for o in plain.offers(seat, kind="play") if not o.blocked], random)
        if offer.move == "channel" or not any(each.id == offer.id for each in haunted.offers(seat)):
            continue
        for table in (plain, haunted):
            table.take(seat, offer.id, args)
        haunted.do(GM, "move_foe", about=ghost)
        if turn % 4 == 3:
            assert_alike(plain, haunted)


def test_what_is_declared_known_leaves_out_hidden_foes_preparation_and_scenes_to_come():
    plain, haunted = twins()
    haunted.foe("Ghost", enter="hidden")
    haunted.do(GM, "make_space", name="The crypt")
    known = plain.table.game.as_known_to
    for viewer in (None, B):
        assert known(plain.state, viewer) == known(haunted.state, viewer)
        assert "Ossek" in str(plain.state) and "Ossek" not in str(known(plain.state, viewer))
    assert known(haunted.state, GM) == haunted.state != plain.state


@pytest.mark.parametrize("seed", range(3))
def test_each_view_needs_only_what_is_declared_known(seed):
    table, random = Evening(3, adventure="ready"), Random(seed)
    game = table.table.game
    table.do(GM, "skip")
    for _ in range(120):
        meddling = table.offers(GM, "add_foe", "notice_foe", "move_foe") if random.random() < 0.3 else []
        seat = GM if meddling else random.choice(table.waiting())
        open_offers = meddling or [o for o in table.offers(seat, kind="play") if not o.blocked]
        offer, args = at_random(None, open_offers, random)
        with suppress(Refused):
            table.take(seat, offer.id, args)
        for viewer in (None, *table.seats):
            known = game.as_known_to(table.state, viewer)
            assert game.view(known, viewer) == game.view(table.state, viewer)
            assert game.waiting(known) == game.waiting(table.state)
