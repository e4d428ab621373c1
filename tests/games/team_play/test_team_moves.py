from fractions import Fraction

import pytest

from crosscut.engine import packs
from crosscut.errors import Gone, Invalid
from crosscut.games import GAMES
from tests.games.team_play.squad import (
    BRUNA,
    DIAL,
    GM,
    HALLORAN,
    MAGPIE,
    OKORO,
    STITCH,
    WICK,
    YUN,
    act,
    call,
    correct,
    on_mission,
    open_to,
    who,
)
from tests.support.sitting import B, C, D

SNIPER = 2


def answer(table, seat, id, faces=(), **args):
    table.do(seat, "answer", about=id, faces=faces, **args)
    return table.state.call.answers[-1]


def with_hold(move, **options):
    """Okoro has called the move, and has 4 Hold to spend."""
    table = on_mission(learn="medic" if move == "cover-me" else move, **options)
    correct(table, STITCH, "harm", 4)
    table.do(GM, "add_foe", kind="bailiff")
    call(table, B, OKORO, move)
    answer(table, C, HALLORAN, [6, 6])
    answer(table, D, MAGPIE, [6, 6])
    table.do(B, "close")
    assert table.state.call.hold == 4
    return table


def spend(table, purchase, **args):
    table.do(B, "spend", about=purchase, **args)


def modifiers(roll):
    return {each.label: each.amount for each in roll.modifiers}


@pytest.mark.parametrize(("faces", "hold"), [([3, 3], 0), ([3, 4], 1), ([4, 5], 1), ([5, 5], 2)])
def test_an_answer_earns_one_hold_on_seven_to_nine_and_two_on_ten(faces, hold):
    table = on_mission()
    call(table, B, OKORO)
    assert answer(table, C, WICK, faces, how="0.pay").roll.total == sum(faces)
    assert table.state.call.hold == hold


def test_the_modifier_applies_to_responders_and_to_the_caller():
    table = with_hold("enter-the-room")
    assert modifiers(table.state.call.answers[1].roll)["Enter the Room"] == -2
    act(table, B, OKORO, "push-on", [4, 4])
    assert modifiers(table.state.outcomes[-1].roll) == {"Nerve": 2, "Enter the Room": -2}


@pytest.mark.parametrize(("bonds", "total"), [(True, 9), (False, 6)])
def test_a_responder_adds_their_own_bond_toward_the_caller(bonds, total):
    table = on_mission(bonds=bonds)
    if bonds:
        table.do(GM, "correct_bond", who=WICK, toward=OKORO, bond=3)
        table.do(GM, "correct_bond", who=OKORO, toward=WICK, bond=-2)
    call(table, B, OKORO)
    assert answer(table, C, WICK, [3, 4], how="0.pay").roll.total == total


def test_whoever_leaves_their_minus_one_pays_an_ammo_at_the_end_and_whoever_takes_it_rolls_with_it():
    table = on_mission()
    call(table, B, OKORO)
    assert answer(table, C, WICK, [4, 4], how="0.take").roll.total == 7
    answer(table, D, DIAL, [4, 4], how="0.pay")
    assert answer(table, D, YUN, how="no-roll").roll is None
    table.do(B, "close")
    table.do(B, "finish")
    assert [who(table, id).ammo for id in (WICK, DIAL, YUN)] == [3, 2, 2]


def test_with_no_ammo_a_responder_must_roll_and_take_the_minus_one():
    table = on_mission()
    correct(table, WICK, "ammo", 0)
    call(table, B, OKORO)
    for how in ("0.pay", "no-roll"):
        with pytest.raises(Invalid):
            answer(table, C, WICK, how=how)
    assert not answer(table, C, WICK, [4, 4]).owes


def test_a_responders_inflict_damage_does_its_damage_and_other_support_does_none():
    table = on_mission()
    call(table, B, OKORO)
    answer(table, C, WICK, [4, 4], how="0.take", target=SNIPER)
    answer(table, C, MAGPIE, [6, 6], how="1.take", target=SNIPER)
    assert [foe.left for foe in table.state.scene.foes] == [3, 3, 1]


def test_each_member_answers_once_and_the_slower_of_two_is_told():
    table = on_mission()
    call(table, B, OKORO)
    drawn_earlier = table.offer(D, "answer", WICK).id
    answer(table, C, WICK, [4, 4])
    with pytest.raises(Gone, match="Cy answered as Wick first"):
        table.take(D, drawn_earlier, {})
    assert not {OKORO, WICK} & set(open_to(table, C, "answer"))


def test_all_eight_can_join_and_then_the_answering_closes_itself():
    table = on_mission(2)
    call(table, B, OKORO)
    for id in open_to(table, B, "answer"):
        answer(table, B, id, [6, 6])
    assert (table.state.call.stage, table.state.call.hold) == ("spending", 14)


def test_nothing_interrupts_a_team_move_and_its_misses_give_one_harder_move_afterwards():
    table = on_mission()
    call(table, B, OKORO)
    answer(table, C, WICK, [1, 1])
    answer(table, D, DIAL, [1, 1])
    assert not table.offers(C, "take", "act", "call")
    for move in ("gm_move", "deal_harm", "next_scene", "end_mission"):
        with pytest.raises(Gone, match="Nothing interrupts"):
            table.do(GM, move)
    table.do(GM, "close")
    act(table, B, OKORO, "push-on", [1, 1])
    assert table.waiting() == [GM]
    table.do(GM, "gm_move", what="fire.1", who=DIAL)
    assert who(table, DIAL).harm == 2 + 2 and GM not in table.waiting()


def test_a_miss_alone_can_cost_time_and_a_miss_in_a_team_move_cannot():
    table = on_mission()
    act(table, B, OKORO, "push-on", [1, 1])
    table.do(GM, "gm_move", what="clock")
    call(table, B, OKORO)
    answer(table, C, WICK, [1, 1])
    table.do(B, "close")
    act(table, B, OKORO, "push-on", [1, 1])
    with pytest.raises(Invalid):
        table.do(GM, "gm_move", what="clock")
    assert table.state.mission.ticks == 1


def test_a_call_that_nobody_answers_costs_nothing():
    table = on_mission(staffing="own", no_repeat=True)
    call(table, B, OKORO)
    table.do(C, "decline")
    table.do(D, "decline")
    act(table, B, OKORO, "push-on", [4, 4])
    assert modifiers(table.state.outcomes[-1].roll) == {"Nerve": 2}


def test_cover_me_buys_at_most_two_forward_and_one_extra_move_and_the_rest_lapses():
    table = with_hold("cover-me")
    for purchase in ("forward", "forward", "extra-move"):
        spend(table, purchase)
    assert open_to(table, B, "spend") == ["ignore-ammo"]
    act(table, B, OKORO, "push-on", [4, 3])
    assert table.state.outcomes[-1].roll.total == 10 and not table.offers(B, "spend")
    act(table, B, OKORO, "push-on", [4, 3])
    assert table.state.outcomes[-1].roll.total == 8 and table.state.call is None
    assert "The team move ends, and 1 Hold lapses." in table.journal(B)


def test_one_tap_spends_hold_on_the_extra_move_then_forward_then_whoever_is_shortest_of_ammo():
    table = on_mission()
    correct(table, MAGPIE, "ammo", 1)
    call(table, B, OKORO)
    answer(table, C, HALLORAN, [6, 6])
    answer(table, D, MAGPIE, [6, 6])
    table.do(B, "close")
    table.do(B, "spend_usual")
    made = table.state.call
    assert (made.hold, made.actions, who(table, OKORO).forward, made.debtors) == (0, 2, 2, [HALLORAN])


def test_a_menu_that_calls_for_judgement_has_no_usual_spending():
    assert not with_hold("crossing-the-street").offers(B, "spend_usual")


def test_each_player_is_shown_a_different_answer_and_it_holds_still():
    table = on_mission(5)
    call(table, B, OKORO)

    def shown():
        return [table.view(seat).suggested for seat in table.seats[1:]]

    assert shown() == [None, BRUNA, YUN, MAGPIE]
    answer(table, D, YUN, [6, 6])
    assert shown() == [None, BRUNA, None, MAGPIE]
    answer(table, D, BRUNA, [6, 6])
    assert shown() == [None, STITCH, None, MAGPIE]


def test_a_player_is_shown_their_own_character_before_a_better_one_from_the_pool():
    table = on_mission(staffing="spare")
    call(table, B, OKORO)
    assert table.offers(D, "answer")[0].about == STITCH


def test_the_one_tap_answer_is_the_support_that_the_character_rolls_best():
    table = on_mission()
    call(table, B, OKORO)
    assert [answer(table, C, id, [4, 4]).support for id in (YUN, MAGPIE)] == ["Inflict Damage", "Call the targets"]


def test_of_two_answers_with_real_dice_for_one_character_only_the_first_typed_counts():
    table = on_mission()
    call(table, B, OKORO)
    for seat in (C, D):
        table.do(seat, "use_real_dice")
        table.do(seat, "answer", about=WICK)
    table.do(D, "enter_faces", args={"faces": [5, 5]})
    table.do(D, "decline")
    assert [(each.seat, each.roll.faces) for each in table.state.call.answers] == [(D, (5, 5))]
    assert not table.offers(C, "enter_faces") and YUN in open_to(table, C, "answer")


def test_real_dice_still_count_when_another_answer_fells_the_foe_first():
    table = on_mission()
    call(table, B, OKORO)
    table.do(C, "use_real_dice")
    table.do(C, "answer", about=YUN)
    answer(table, D, BRUNA, [6, 6])
    table.do(C, "enter_faces", args={"faces": [5, 5]})
    assert (table.state.call.hold, [foe.name for foe in table.state.foes]) == (4, ["Sniper"])


def test_once_the_goal_is_reached_ending_comes_before_the_extra_move():
    table = with_hold("cover-me")
    table.do(B, "spend_usual")
    table.do(GM, "correct_steps", steps=3)
    act(table, B, OKORO, "push-on", [6, 6])
    assert table.offers(B, kind="play")[0].move == "finish" and table.offers(B, "act")


def test_hold_can_ignore_a_responders_ammo_cost_or_the_callers():
    table = on_mission()
    call(table, B, OKORO)
    answer(table, C, WICK, [6, 6], how="0.pay")
    table.do(B, "close")
    spend(table, "ignore-ammo", target=WICK)
    spend(table, "ignore-ammo", target=OKORO)
    act(table, B, OKORO, "frag-out", [6, 6])
    assert who(table, WICK).ammo == who(table, OKORO).ammo == 3


def test_hold_the_line_halts_cancels_harm_and_wounds():
    table = with_hold("hold-the-line")
    spend(table, "halt")
    spend(table, "cancel-harm", target=STITCH)
    spend(table, "wound", target=SNIPER)
    assert (who(table, STITCH).harm, table.state.scene.foes[SNIPER].left) == (3, 2)
    assert "The advance broke against the line." in table.chronicle(C)


@pytest.mark.parametrize(("target", "total"), [(3, 9), (SNIPER, 8)])
def test_a_flanking_move_strips_armour_and_gives_forward_against_that_foe_alone(target, total):
    table = with_hold("flanking-move")
    spend(table, "strip", target=3)
    spend(table, "forward", target=3)
    spend(table, "unseen")
    act(table, B, OKORO, "inflict-damage", [4, 4], target=target)
    assert (table.state.outcomes[-1].roll.total, table.state.scene.foes[target].taken) == (total, 2)


def test_a_withdrawal_establishes_facts_and_changes_no_sheet():
    table = with_hold("withdrawal")
    squad = table.state.squad
    spend(table, "clear", target=DIAL)
    spend(table, "carry")
    spend(table, "shake")
    assert "Dial got clear. What could not walk was carried. The pursuit lost them." in table.chronicle(C)
    assert table.state.squad == squad


def test_incoming_finds_cover_cancels_harm_and_spots_the_source():
    table = with_hold("incoming")
    spend(table, "cover", target=YUN)
    spend(table, "cancel-harm")
    spend(table, "spot")
    assert who(table, STITCH).harm == 3
    assert "Yun found cover in time. Okoro saw where it came from." in table.chronicle(C)


@pytest.mark.parametrize(("move", "forward"), [("patch-up", 2), ("push-on", None)])
def test_medic_gives_at_most_two_forward_and_only_to_treat(move, forward):
    table = with_hold("medic")
    for purchase in ("arrive", "forward", "forward"):
        spend(table, purchase)
    assert open_to(table, B, "spend") == ["drag"]
    act(table, B, OKORO, move, [5, 5])
    assert modifiers(table.state.outcomes[-1].roll).get("Forward") == forward


def test_crossing_the_street_gets_members_over_and_its_forward_keeps_for_the_far_side():
    table = with_hold("crossing-the-street")
    spend(table, "cross", target=BRUNA)
    spend(table, "unseen")
    spend(table, "forward")
    table.do(B, "finish")
    assert who(table, OKORO).forward == 1 and "Bruna crossed safely." in table.chronicle(C)


def test_entering_the_room_takes_out_one_threat():
    table = with_hold("enter-the-room")
    spend(table, "take-out", target=SNIPER)
    assert open_to(table, B, "spend") == ["ask", "first", "shield"]
    assert table.state.scene.foes[SNIPER].left == 0


def test_standing_answers_are_given_at_once_even_from_away():
    table = on_mission(staffing="own")
    table.do(C, "standing_answer", answer="pay")
    table.do(C, "step_away")
    table.do(D, "standing_answer", answer="decline")
    table.do(B, "call", about=f"{OKORO}.cover-me", faces=[5, 5])
    made = table.state.call
    assert (made.stage, made.hold, made.debtors, made.declined) == ("spending", 2, [BRUNA], (D,))


def test_a_standing_answer_from_the_pool_uses_its_best_and_never_waits_for_real_dice():
    table = on_mission()
    table.do(C, "use_real_dice")
    table.do(C, "standing_answer", answer="take")
    call(table, B, OKORO)
    assert [(each.who, each.owes) for each in table.state.call.answers] == [(BRUNA, False)]
    assert table.waiting() == [D]


def test_a_team_move_ends_if_its_caller_steps_away():
    table = with_hold("cover-me")
    table.do(B, "step_away")
    assert table.state.call is None and OKORO in open_to(table, C, "take")


SMOKE = """
format = 1
game = "team-play"
extends = true

[[team_moves]]
id = "pop-smoke"
name = "Pop Smoke"
modifier = -1
support = [{ name = "Throw a canister", stat = "craft" }]
menu = [{ id = "vanish", name = "Someone vanishes", fact = "{target} was gone." }]
"""


def test_a_gm_adds_a_team_move_in_a_pack():
    table = with_hold("pop-smoke", pack=SMOKE)
    spend(table, "vanish", target=YUN)
    assert len(table.state.pack.team_moves) == 9 and "Yun was gone." in table.chronicle(C)


def test_a_team_move_from_a_pack_is_on_the_team_sheet_and_takes_standing_answers():
    table = on_mission(learn="pop-smoke", pack=SMOKE)
    assert "Answer with Throw a canister (Craft)." in table.html(None)
    table.do(C, "standing_answer", answer="pay")
    table.do(B, "take", about=OKORO)
    table.do(B, "call", about=f"{OKORO}.pop-smoke", faces=[4, 4])
    assert [(each.who, each.hold, each.owes) for each in table.state.call.answers] == [(WICK, 2, False)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{target}", "{victim}", r"pop-smoke\].menu\[id = vanish\].fact"),
        ("modifier = -1", "modifier = -99", r"pop-smoke\].modifier"),
        ("pop-smoke", "push-on", "used 2 times"),
        ("extends = true", 'extends = true\nmoves = [{ id = "push-on", ammo = 1 }]', "could not be won"),
        ("extends = true", 'extends = true\narchetypes = [{ id = "gunner", knack = "x" }]', "no move “x”"),
    ],
)
def test_a_mistake_in_a_pack_is_named(old, new, message):
    with pytest.raises(Invalid, match=message):
        packs.read(SMOKE.replace(old, new), GAMES)


def test_the_exact_odds_of_hold_and_of_the_covered_action():
    hold, covered = (question.answer for question in GAMES["team-play"].questions)
    known = ("25/144", "25/72", "5/16", "5/36", "1/36")
    assert hold(responders=2, modifier=0) == {str(n): Fraction(chance) for n, chance in enumerate(known)}
    assert covered(responders=0, modifier=0, stat=1)["miss"] == Fraction(10, 36)
    assert covered(responders=1, modifier=0, stat=1)["miss"] == Fraction(15 * 15 + 15 * 10 + 6 * 6, 36 * 36)
