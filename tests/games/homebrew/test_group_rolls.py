"""A roll that reads `each` is made for every character."""

from fractions import Fraction

import pytest

from crosscut.dice.sources import ScriptedDice
from crosscut.engine import match
from crosscut.errors import Invalid
from crosscut.games.homebrew import bots
from tests.games.homebrew.files import ENDLESS, game_of, read, table_of, values
from tests.games.homebrew.test_odds import by_playing, file_with
from tests.games.homebrew.test_secrecy import alike, dealt
from tests.support.sitting import NAMES, A, B, C

ANA, BEN, CY = NAMES[:3]
CREEP = (
    """
[sheet]
skill = { start = 2 }
noise = {}
[moves.creep]
ask.team = { kind = "anyone", count = 2 }
dice.own = "(each.skill if each in team else 0)d6"
add = { "each.noise" = "each in team and own.highest < 4" }
outcomes = [
  { name = "superb", when = "any(count(own.faces == 6) >= 2)" },
  { name = "through", when = "max(own.highest) == 6", say = "{who(own.highest == 6)} leads." },
  { name = "stuck" },
]
"""
    + ENDLESS
)


def test_each_member_rolls_and_is_changed_by_their_own_dice_and_it_can_be_undone():
    table = table_of(CREEP, 3)
    table.do(A, "creep", team=["c1", "c3"], faces=(1, 3, 6, 2))
    assert values(table, "noise") == [1, 0, 0]
    assert f"{ANA}’s Own 1, 3 and {CY}’s Own 6, 2. Through. {CY} leads." in table.journal(B)[-1]
    assert "Own, for each character:" in str(table.table.game.rulebook)
    table.do(A, "undo")
    table.do(B, "vote", answer="yes")
    assert values(table, "noise") == [0, 0, 0]


@pytest.mark.parametrize(("faces", "outcome"), [((6, 1, 6, 1), "Through"), ((1, 1, 6, 6), "Superb")])
def test_faces_are_counted_one_character_at_a_time(faces, outcome):
    table = table_of(CREEP, 3)
    table.do(A, "creep", team=["c1", "c2"], faces=faces)
    assert outcome in table.journal(C)[-1]


def test_a_player_with_real_dice_is_asked_for_their_own():
    table = table_of(CREEP, 3)
    table.do(C, "use_real_dice")
    table.do(A, "creep", team=["c1", "c3"], faces=(5, 5))
    assert table.offer(C, "enter_faces").fields[0].label == f"Roll 2d6 for {CY}’s Own"
    table.do(C, "enter_faces", args={"faces": [2, 1]})
    assert values(table, "noise") == [0, 0, 1]


FOLLOWED = (
    '[sheet]\nn = {}\n[moves.go]\ndice.own = "(each != nobody)d6"\ndice.gap = "max(own) - own"\n'
    'outcomes = [{ name = "on", then = ["more", "stop"] }]\n[moves.stop]\nfollows = true\n'
    '[moves.more]\nfollows = true\ndice.roll = "d6"\nset = { "each.n" = "gap + roll" }\n'
    'outcomes = [{ name = "over", when = "all(roll > own)" }]\n' + ENDLESS
)


def test_later_rolls_and_a_move_that_follows_read_each_characters_roll():
    table = table_of(FOLLOWED, 3)
    table.do(A, "go", faces=(2, 5, 4))
    assert table.offer(A, "more").odds.startswith("over 17%")
    table.do(A, "more", faces=(1,))
    assert values(table, "n") == [4, 1, 2]
    assert game_of(FOLLOWED).questions[1].answer(own=4)["over"] == Fraction(1, 3)


def test_a_phase_rolls_for_everyone():
    phase = '[[phases]]\nname = "night"\ndice.cold = "d6 + each.n"\nset = { "each.n" = "cold" }\n'
    table = table_of("[sheet]\nn = { start = 1 }\n[moves.wait]\n" + phase + ENDLESS)
    table.do(A, "wait")
    table.do(B, "wait", faces=(3, 6))
    assert values(table, "n") == [4, 7]


def test_rolls_that_add_everyones_secret_are_seen_by_nobody_and_have_no_odds():
    moves = (
        '[moves.try]\ndice.own = "d8 + each.might"\n'
        'outcomes = [{ name = "hit", when = "max(own) > 4", choose = [{ name = "a" }, { name = "b" }] }]\n'
    )
    weak, strong = dealt(moves, might=1), dealt(moves, might=6)
    for table in (weak, strong):
        table.do(B, "use_real_dice")
        assert not table.offer(A, "try").odds
        table.do(A, "try", faces=(5, 5, 5))
        assert table.view(A).pending.making.locals == {}
    assert alike(weak, strong, None, A, C) and "Own" not in str(strong.journal(B))


@pytest.mark.parametrize(
    "text",
    [
        file_with('dice.r = "(each.skill - (each != me))d3"', "any(count(r.faces == 3) == 2)", "min(r.highest) > 1"),
        file_with('dice.r = "d3 + (each == me)"\ndice.top = "r == max(r)"', "count(top) > 1", "who(top) == me"),
        file_with('dice.a = "d3"\ndice.r = "(each != me)d3"\ndice.s = "(r > a)d2"', "sum(s) > 1", "sum(r) > a + 2"),
    ],
    ids=range(3),
)
def test_odds_are_what_playing_every_fall_of_everyones_dice_gives(text):
    game = game_of(text)
    state = match.begin(game, {}, read(text), NAMES[:3], ScriptedDice()).state
    exact = {name: share for name, share in game.questions[0].answer(players=3).items() if share}
    assert exact == by_playing(game, state) and len(exact) > 1


SUMMED = 'aim = "n"\nseats.max = 12\n[sheet]\nk = {}\n[shared]\nn = {}\n[moves.go]\ndice.own = "d4 + each.k"\n'
SUMMED += 'add = { n = "max(own)" }\noutcomes = [{ name = "high", when = "sum(own) > 4" }]\n' + ENDLESS


def test_a_bot_weighs_everyones_dice():
    table = table_of(SUMMED, 2)
    assert bots.gain(table.view(A), table.offer(A, "go")) == pytest.approx(50 / 16)


def test_a_large_groups_odds_are_left_out_and_bots_guess():
    table = table_of(SUMMED, 12)
    assert table.offer(A, "go").odds == "" and 3.5 < bots.gain(table.view(A), table.offer(A, "go")) < 4.01
    with pytest.raises(Invalid, match="too long"):
        game_of(SUMMED).questions[0].answer(players=12)


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("max(own.highest) == 6", "own.highest == 6", "is made for each character"),
        ('"each.noise" = "each in team and', '"me.noise" = "', "as in max(own)"),
        ("each.skill if", "each.skil if", "Did you mean skill?"),
    ],
    ids=range(3),
)
def test_a_mistake_is_named_once(old, new, mistake):
    with pytest.raises(Invalid) as raised:
        read(CREEP.replace(old, new))
    assert mistake in str(raised.value) and str(raised.value).count("See line") == 1


def test_a_move_cannot_follow_both_one_roll_and_everyones():
    alone = '[moves.alone]\ndice.own = "d6"\ndice.gap = "own"\noutcomes = [{ name = "on", then = ["more"] }]\n'
    with pytest.raises(Invalid, match=r"moves\.more"):
        read(alone + FOLLOWED)


def test_the_work_is_counted_for_every_character():
    move = '[moves.go]\ndice.own = "(each != me)d6 + 100d6rr1"\n'
    read("seats.max = 2\n" + move)
    with pytest.raises(Invalid, match="too much work"):
        read("seats.max = 20\n" + move)
