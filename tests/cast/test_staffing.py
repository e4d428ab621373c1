import pytest

from crosscut.cast import moves
from crosscut.cast.state import Cast, CastState, cannot_staff, deciders
from crosscut.dice.sources import ScriptedDice
from crosscut.engine.seats import GmChanged, SeatTaken, SteppedAway
from crosscut.engine.step import Step

SQUAD = list("uvwxyz")


def staffed(staffing, players="ABC", **rules):
    step = Step(CastState(cast=Cast(staffing, **rules)), "A", ScriptedDice())
    for seat in "G" + players:
        step.emit(SeatTaken(seat, f"Player {seat}"))
    step.emit(GmChanged("G"))
    moves.restaff(step, SQUAD)
    return step


def may_play(step, seat, **how):
    state = step.state
    return "".join(c for c in state.cast.in_play if not state.cast.why_not(state.seats, seat, c, **how))


@pytest.mark.parametrize(
    ("staffing", "first", "second"),
    [
        ("own", "u", "v"),
        ("several", "ux", "vy"),
        ("alternates", "u", "v"),
        ("spare", "uxyz", "vxyz"),
        ("shared", "uvwxyz", "uvwxyz"),
    ],
)
def test_each_staffing_deals_the_sheets_its_own_way_and_only_once(staffing, first, second):
    step = staffed(staffing)
    assert (may_play(step, "A"), may_play(step, "B")) == (first, second)
    count = len(step.events)
    moves.restaff(step, SQUAD)
    assert len(step.events) == count


def test_an_alternate_comes_on_after_a_death_or_by_choice():
    step = staffed("alternates")
    moves.bring_on(step, "x")
    moves.restaff(step, SQUAD)
    assert may_play(step, "A") == "x"
    moves.restaff(step, list("uvwyz"))
    assert may_play(step, "A") == "u"


def test_the_first_claim_on_a_pool_sheet_wins_until_the_action_ends():
    step = staffed("shared")
    moves.pick_up(step, "w")
    assert step.state.cast.why_not(step.state.seats, "B", "w") == "Player A picked up that sheet first."
    moves.finish_action(step, "A", "w")
    assert "w" in may_play(step, "B")


def test_nobody_acts_twice_running_unless_answering_or_alone():
    step = staffed("shared", "AB", no_repeat=True)
    moves.finish_action(step, "A", "u")
    assert (may_play(step, "A"), may_play(step, "A", answering=True)) == ("", "uvwxyz")
    step.emit(SteppedAway("B"))
    assert may_play(step, "A") == "uvwxyz"


def test_the_token_guards_the_pool_passes_left_and_skips_the_absent():
    step = staffed("spare", uses_token=True)
    assert (may_play(step, "A"), may_play(step, "B")) == ("uxyz", "v")
    moves.finish_action(step, "A", "u")
    assert step.state.cast.token == "A"
    step.emit(SteppedAway("B"))
    moves.finish_action(step, "A", "x")
    assert step.state.cast.token == "C"


def test_a_latecomer_is_given_a_character_by_whoever_has_most():
    step = staffed("several", "AB")
    step.emit(SeatTaken("C", "Late"))
    moves.restaff(step, SQUAD)
    assert (may_play(step, "A"), may_play(step, "C")) == ("uw", "y")


def test_a_group_decision_waits_for_people_then_bots_then_the_gm():
    step = staffed("shared", "A")
    step.emit(SeatTaken("B", "Bot", bot=True))
    assert deciders(step.state.seats) == ["A"]
    step.emit(SteppedAway("A"))
    assert deciders(step.state.seats) == ["B"]
    assert deciders(staffed("shared", "").state.seats) == ["G"]


def test_a_staffing_that_cannot_work_says_why():
    assert "needs 10 characters" in cannot_staff(Cast("several"), 5, 8)
    assert "needs a pool" in cannot_staff(Cast("own", uses_token=True), 2, 8)
    assert cannot_staff(Cast("spare"), 5, 8) is None
