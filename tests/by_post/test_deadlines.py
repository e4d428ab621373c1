import pytest

from crosscut.games import GAMES
from crosscut.tables import deadlines, log, waits
from crosscut.tables.table import Table
from tests.support.post import NOON, PostSitting
from tests.support.sitting import A, B, C

MISSED = "The deadline has passed, so a bot moves for"


def war(seats=3, hours=24):
    table = PostSitting("far-apart", seats, hours)
    for seat in table.seats:
        table.do(seat, "muster")
    return table


def misses(table):
    return [line for line in table.journal(None) if line.startswith(MISSED)]


def test_a_deadline_takes_a_vote():
    table = war(hours=0)
    table.do(B, "set_deadline", hours=48)
    assert table.table.state.post.hours == 0 and table.asked()[A] == "answer a vote"
    table.do(C, "vote", answer="yes")
    assert deadlines.deadlines(table.table) == dict.fromkeys((B, C), NOON + 48 * 60 + 1)


def test_a_bot_moves_only_for_whoever_is_late_and_the_journal_says_so():
    table = war()
    table.wait(hours=23)
    table.do(B, "challenge")
    table.wait(hours=1)
    assert not misses(table)
    table.wait(minutes=1)
    assert misses(table) == [f"{MISSED} Cy."]
    # Ana has been waited for since Ben's move, and not since Cy's.
    assert list(table.asked()) == [A] and deadlines.deadlines(table.table)[A] == NOON + 47 * 60 + 1


def test_a_bot_sees_out_the_visit_and_then_the_person_is_asked_again():
    table = war(2)
    table.do(B, "challenge")
    table.do(A, "pool", dice=1)
    table.wait(hours=25)
    moves = [commit.move for commit in table.commits[-4:] if commit.move]
    assert moves == ["Roll challenge", "Sacrifice", "Love", "Challenge"][-len(moves) :] and len(moves) >= 3
    table.do(A, "pool", dice=1)
    table.run_bots()
    assert list(table.asked()) == [B] and len(misses(table)) == 1


def test_talk_does_not_put_off_a_deadline():
    table = war(2)
    table.wait(hours=20)
    table.do(B, "say", text="Soon!")
    table.wait(hours=5)
    assert misses(table) == [f"{MISSED} Ben."]


def test_a_late_seats_real_dice_are_rolled_for_it():
    table = war(2)
    table.do(B, "use_real_dice")
    table.do(B, "challenge")
    table.do(A, "pool", dice=1)
    table.do(B, "roll_challenge")
    assert table.asked() == {B: "type in the dice"}
    table.wait(hours=25)
    assert not table.table.state.awaited and list(table.asked()) == [A]


def test_a_pause_stops_the_deadline_and_only_a_public_act_starts_it_again():
    table = war()
    table.do(C, "x_card")
    table.wait(hours=100)
    table.do(C, "resume")
    table.do(B, "whisper", seat=A, text="Psst")
    table.wait(hours=100)
    assert not misses(table) and waits.note(table.table).wake is None
    assert "starts again" in table.areas(A)["due"]
    table.do(A, "say", text="Shall we go on?")
    assert waits.note(table.table).wake == 60 * (table.now + 24 * 60 + 1)


def test_a_hidden_move_changes_no_clock_and_nothing_that_others_are_sent():
    table = war()
    before = [table.output(viewer) for viewer in (C, None)], waits.note(table.table)
    table.wait(hours=3)
    table.do(B, "whisper", seat=A, text="Psst")
    table.order(A, "pool", way=1)
    assert [table.output(viewer) for viewer in (C, None)] == before[0]
    assert (waits.note(table.table).body, waits.note(table.table).wake) == (before[1].body, before[1].wake)


def test_bots_do_not_play_on_for_an_empty_room():
    table = war()
    for _ in range(20):
        table.wait(hours=25)
    assert len(misses(table)) == deadlines.MOST_MISSED and waits.note(table.table).wake is None
    table.do(B, "say", text="Sorry, all.")
    assert waits.note(table.table).wake


def test_going_back_to_playing_together_drops_the_deadline_and_the_orders():
    table = war()
    table.order(A, "pool", way=1)
    table.do(A, "play_together")
    table.do(B, "challenge")
    table.wait(hours=100)
    assert not misses(table) and A in table.asked() and not table.offers(A, "leave_order", "withdraw_order")


@pytest.mark.parametrize("game", GAMES)
def test_deadlines_alone_carry_every_game_on_and_it_loads_as_it_stood(game):
    table = PostSitting(game, hours=6)
    for _ in range(25):
        if table.state.over:
            break
        played = table.table.history.count.total()
        table.do(A, "say", text="Anyone?")
        table.wait(hours=7)
        assert table.table.history.count.total() > played
    loaded = Table.replay(log.read(table.stored()))
    assert (loaded.state, waits.note(loaded)) == (table.table.state, waits.note(table.table))
