from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from crosscut.errors import Invalid
from crosscut.games.far_apart.contest import compare, win_chance
from tests.support.sitting import A, B, C, Sitting


def war(seats=2, **options):
    """Ana is GM first, so Ben's couple, number 1, plays the first period."""
    table = Sitting("far-apart", seats, **options)
    for seat in table.seats:
        table.do(seat, "muster", front=f"Soldier {seat}", home=f"Worker {seat}")
    return table


def couple(table, seat=B):
    return table.state.couple_of(seat)


def challenge(table, seat=B, attribute=None, win=True):
    offer = table.offer(seat, "challenge")
    attribute = attribute or offer.default()["attribute"]
    score = couple(table, seat).character(couple(table, seat).turn.role).score(attribute)
    table.do(seat, "challenge", attribute=attribute)
    table.do(table.state.seats.gm, "pool", about=offer.about, dice=1)
    table.do(seat, "roll_challenge", faces=[5] * score + [1 if win else 9])


def turn(table, seat=B, attribute=None, win=True, give=None, love=0):
    if table.offers(seat, "place"):
        table.do(seat, "place")
    challenge(table, seat, attribute, win)
    if table.offers(seat, "sacrifice"):
        table.do(seat, "sacrifice", points=give or {})
    table.do(seat, "love", change=love)


def period(table):
    number = table.state.period
    while table.state.period == number and table.state.phase == "war":
        turn(table, table.waiting()[0])


def bereaved(**options):
    """The soldier is lost in his first challenge, and the shock is next."""
    table = war(start=1, **options)
    challenge(table, win=False)
    return table


def test_characters_start_at_three_and_share_a_love_of_one():
    pair = couple(war())
    assert (pair.front.scores, pair.home.scores, pair.love) == ((3, 3, 3), (3, 3, 3), 1)


def test_a_win_cannot_raise_an_attribute_past_six():
    table = war(start=6)
    challenge(table, attribute="health")
    assert couple(table).front.scores == (6, 6, 6)


def test_love_has_a_floor_and_no_ceiling():
    table = war(start_love=0)
    challenge(table)
    with pytest.raises(Invalid):
        table.do(B, "love", change=-1)
    table = war(start_love=99)
    turn(table, love=1)
    assert couple(table).love == 100


def test_the_gm_rests_and_the_chair_goes_round_equally():
    table, chairs = war(3), []
    for _ in range(6):
        chairs.append(gm := table.state.seats.gm)
        resting = couple(table, gm)
        period(table)
        assert (couple(table, gm).front, couple(table, gm).home) == (resting.front, resting.home)
    assert chairs == [A, B, C, A, B, C]


def test_all_soldiers_play_in_any_order_before_anyone_at_home():
    table = war(3)
    turn(table, C)
    assert table.waiting() == [B] and not table.offers(C, kind="play")
    turn(table, B)
    assert [couple(table, seat).turn.role for seat in (B, C)] == ["home", "home"]


def test_a_turn_is_placing_then_challenge_then_sacrifice_then_love():
    table, moves = war(), []
    turn(table, give={"health": 1})
    while table.state.period == 1:
        seat = table.waiting()[0]
        moves.append(table.offers(seat, kind="play")[0].move)
        table.do(seat, moves[-1])
    assert moves == ["place", "challenge", "pool", "roll_challenge", "sacrifice", "love"]


def test_received_points_wait_through_a_gm_period_and_must_all_be_placed():
    table = war(start_love=2)
    turn(table)
    turn(table, give={"sanity": 2})
    period(table)
    assert couple(table).front.received == 2
    with pytest.raises(Invalid, match="exactly 2"):
        table.do(B, "place", points={"friends": 1})
    table.do(B, "place", points={"friends": 2})
    assert couple(table).front.scores == (4, 3, 5)


def test_points_that_cannot_fit_are_lost_and_the_sender_is_warned():
    table = war(start=5, start_love=4)
    challenge(table)
    assert table.offer(B, "sacrifice").field("points").advised == 3
    table.do(B, "sacrifice", points={"health": 4})
    table.do(B, "love")
    table.do(B, "place")
    assert (couple(table).home.scores, couple(table).home.received) == ((6, 6, 6), 0)


def test_each_character_may_not_face_the_same_attribute_twice_even_after_a_gm_period():
    table = war()
    turn(table, attribute="health")
    turn(table, attribute="health")
    period(table)
    with pytest.raises(Invalid):
        table.do(B, "challenge", attribute="health")


def test_the_gm_rolls_at_least_one_die_and_is_only_warned_past_the_advice():
    table = war()
    table.do(B, "challenge")
    assert [o.value for o in table.offer(A, "pool").field("dice").options if not o.hint] == [1, 2, 3, 4, 5, 6]
    with pytest.raises(Invalid):
        table.do(A, "pool", dice=0)
    table.do(A, "pool", dice=9)
    assert couple(table).turn.gm_dice == 9


def test_the_side_that_runs_out_of_dice_loses():
    assert not compare(player=[10, 7, 6], gm=[10, 7, 6, 4]).player_won
    assert compare(player=[7, 10, 7], gm=[10, 7, 6, 4]).player_won


@pytest.mark.parametrize(("win", "after"), [(True, 4), (False, 2)])
def test_a_challenge_moves_the_attribute_one_step(win, after):
    table = war()
    challenge(table, attribute="sanity", win=win)
    assert couple(table).front.scores == (3, after, 3)


def test_pools_that_tie_all_the_way_roll_fresh_dice_until_they_differ():
    table = war()
    table.do(B, "challenge", attribute="health")
    table.do(A, "pool", dice=3)
    table.do(B, "roll_challenge", faces=[8, 2, 5, 5, 8, 2, 4, 4, 3, 6])
    assert couple(table).clash.contest.tie_breaks == ((4, 4), (3, 6))
    assert couple(table).front.score("health") == 2


def test_the_roll_waits_while_others_act_the_scene():
    table = war(3)
    table.do(B, "challenge")
    table.do(A, "pool")
    table.do(C, "say", text="Keep your head down", voice="A corporal")
    assert couple(table).clash is None and table.offers(B, "roll_challenge")
    assert "> **A corporal:** Keep your head down" in table.chronicle(A)


def test_someone_lost_in_a_challenge_sends_nothing_and_leaves_love_alone():
    pair = couple(bereaved())
    assert (pair.front.lost, pair.home.received, pair.love, pair.turn.role) == (True, 0, 1, "home")


def test_a_sacrifice_is_at_most_love_and_the_partner_receives_it():
    table = war(start_love=2)
    challenge(table, attribute="friends")
    with pytest.raises(Invalid):
        table.do(B, "sacrifice", points={"health": 2, "sanity": 1})
    table.do(B, "sacrifice", points={"health": 1, "sanity": 1})
    assert (couple(table).front.scores, couple(table).home.received) == ((2, 2, 4), 2)


def test_a_final_sacrifice_is_confirmed_delivered_and_changes_no_love():
    table = war(start_love=3)
    challenge(table, attribute="friends")
    table.do(B, "sacrifice", points={"health": 3})
    table.do(B, "think_again")
    assert couple(table).front.scores == (3, 3, 4)
    table.do(B, "sacrifice", points={"health": 3})
    table.do(B, "final_sacrifice")
    assert (couple(table).front.lost, couple(table).home.received, couple(table).love) == (True, 3, 3)
    table.do(B, "place")
    assert [offer.move for offer in table.offers(B, kind="play")] == ["shock"]


def test_love_can_move_on_both_turns_of_a_period():
    table = war()
    turn(table, love=1)
    turn(table, love=1)
    assert couple(table).love == 3


def test_the_shock_rolls_every_attribute_against_love_and_leaves_a_survivor():
    table = bereaved(start_love=2)
    for attribute in ("friends", "health", "sanity"):
        table.do(B, "shock", attribute=attribute, faces=[9, 3, 2])
    assert (couple(table).home.scores, couple(table).home.survived) == ((2, 2, 2), True)


def test_the_shock_stops_at_the_first_zero():
    table = bereaved()
    table.do(B, "shock", attribute="sanity", faces=[2, 7])
    assert (couple(table).home.scores, couple(table).home.lost) == ((1, 0, 1), True)
    assert not table.offers(B, "shock")


def test_at_love_zero_the_shock_is_three_wins_without_dice():
    table = bereaved(start_love=0)
    for _ in range(3):
        table.do(B, "shock")
        assert not table.commits[-1].rolled
    assert couple(table).home.scores == (2, 2, 2)


@pytest.mark.parametrize(("grief", "after"), [("as-written", 2), ("deep", 1)])
def test_deep_grief_costs_a_step_for_each_gm_die_above_the_best(grief, after):
    table = war(start_love=3, grief=grief)
    challenge(table, attribute="friends")
    table.do(B, "sacrifice", points={"health": 3})
    table.do(B, "final_sacrifice")
    table.do(B, "place", points={"health": 3})
    table.do(B, "shock", attribute="sanity", faces=[5, 1, 1, 9, 6, 5])
    assert couple(table).home.score("sanity") == after


def test_a_survivors_player_keeps_the_chair_while_only_one_couple_is_left_and_may_begin_anew():
    table = bereaved(start_love=0)
    for _ in range(3):
        table.do(B, "shock")
    period(table)
    assert (table.state.period, table.state.seats.gm) == (3, B)
    table.do(B, "muster", front="Jack", home="Ivy")
    period(table)
    assert (table.state.seats.gm, table.waiting(), couple(table).front.name) == (A, [B], "Jack")


def test_the_armistice_settles_points_and_shocks_before_everyone_has_an_epilogue():
    table = war(3, start=1)
    turn(table, C, attribute="health", give={"health": 1})
    challenge(table, B, win=False)
    table.do(A, "armistice")
    assert not table.offers(A, "epilogue")
    table.do(C, "place")
    for _ in range(3):
        table.do(B, "shock", faces=[9, 1])
    for seat in table.seats:
        table.do(seat, "epilogue", home=f"The last word of {seat}")
    endings = [(pair.ending("front"), pair.ending("home")) for pair in table.state.couples]
    assert endings == [("reunited", "reunited"), ("lost", "alone"), ("reunited", "reunited")]
    assert table.state.over and "The last word of s2" in table.chronicle(A)


def test_a_suggested_epilogue_that_is_kept_is_shown_to_the_whole_table():
    table = war()
    table.do(A, "armistice")
    kept = table.offer(B, "epilogue").field("front").placeholder
    table.do(B, "epilogue", home="She kept bees.")
    board = table.areas(None)["board"]
    assert kept in board and "She kept bees." in board and kept in table.journal(A)


def test_a_latecomer_is_told_when_their_couple_joins():
    table = war()
    assert "joining at the next period" not in table.html(None)
    table.join("Cy")
    table.do(C, "muster")
    assert table.html(C).count("joining at the next period") == 1


def test_a_change_offers_a_prompt_that_can_be_replaced_later():
    table = war()
    turn(table)
    turn(table)
    oldest = table.offers(B, "tell")[-1]
    assert "Soldier s2" in oldest.hint and oldest.hint in table.chronicle(A)
    table.do(B, "tell", about=oldest.about, text="He found a dry pair of socks.")
    assert "dry pair of socks" in table.chronicle(A) and oldest.hint not in table.chronicle(A)


def test_at_love_zero_the_gm_is_reminded_to_be_cruel():
    table = war(start_love=0)
    table.do(B, "challenge")
    assert "cruel" in table.offer(A, "pool").hint


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_each_seat_plays_the_agreed_periods_before_the_armistice(seats):
    table = war(seats, periods=3)
    while table.state.phase == "war":
        period(table)
    assert table.state.periods_played == dict.fromkeys(table.seats, 3)


def test_a_gm_who_leaves_mid_challenge_passes_the_chair():
    table = war(3)
    turn(table, C)
    table.do(B, "challenge")
    table.do(A, "step_away")
    assert table.state.seats.gm == C and table.offers(C, "pool")


def test_a_latecomer_joins_at_the_next_period():
    table = war()
    table.do(late := table.join("Cy"), "muster")
    assert table.waiting() == [B]
    period(table)
    assert table.waiting() == [A, late]


def test_known_odds():
    assert win_chance(3, 4, 10) == Fraction(4034229, 10000000)
    assert win_chance(1, 2, 10) == Fraction(57, 200)
    assert win_chance(4, 4, 10) == Fraction(1, 2)


@pytest.mark.parametrize(("player", "gm", "sides"), [(2, 3, 4), (3, 1, 6), (4, 5, 2), (2, 0, 6)])
def test_the_odds_match_counting_every_roll(player, gm, sides):
    rolls = product(range(1, sides + 1), repeat=player + gm)
    wins = Counter(compare(roll[:player], roll[player:]).player_won for roll in rolls)
    assert win_chance(player, gm, sides) == Fraction(wins[True], wins.total())


def test_renaming_one_of_a_couple_keeps_her_pronouns_and_tells_the_two_apart():
    table = war()
    own = couple(table, B)
    table.do(B, "rename", character=f"{own.number}.home", name=f"{own.front.name.upper()}\u200b")
    renamed = couple(table, B).home
    assert (renamed.name, renamed.pronouns) == (f"{own.front.name.upper()}\u200b 2", "she")
