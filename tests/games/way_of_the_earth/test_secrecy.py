"""Two histories that differ only in a foe must look the same to anyone who does not perceive it."""

from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.errors import Refused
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
        table.do(A, "hand_over_gm", seat=B)
    haunted.do(B, "make_foe", name="Ghost", enter="hidden")
    assert_alike(plain, haunted, (None, A, C, D), gm=B)
    assert "Ghost" in haunted.html(B) and A in haunted.may_act()


def test_a_foe_in_sight_is_never_numbered_after_a_hidden_one():
    table = Evening().frame()
    table.foe(enter="hidden")
    with pytest.raises(Refused, match="would betray"):
        table.foe()


def test_the_ready_adventure_keeps_its_later_scenes_and_its_archer_from_the_players():
    table = Evening(adventure="ready")
    table.do(GM, "skip")
    table.do(GM, "next_scene")
    for viewer in (None, B, C):
        shown = str(table.output(viewer))
        assert "Tithe Knife" in shown and not any(word in shown for word in ("Archer", "Ossek", "Keeper"))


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
