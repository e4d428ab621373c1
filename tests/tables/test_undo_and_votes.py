import pytest

from crosscut.errors import Gone
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.games.far_apart.test_rules import challenge, couple, turn, war
from tests.support.sitting import A, B, C, D, Sitting


def test_a_move_that_rolled_nothing_is_undone_at_once_and_its_line_replaced():
    table = war(3)
    table.do(B, "challenge", attribute="health")
    named = table.table.journal.count(A)
    table.do(C, "challenge", attribute="sanity")
    table.do(B, "undo")
    assert (couple(table, B).turn.attribute, couple(table, C).turn.attribute) == (None, "sanity")
    replacement = next(shown for shown in table.table.journal.after(A, 0, 99) if shown.replaces)
    assert (replacement.replaces, replacement.text) == (named, "Undone: Soldier s2’s Health is at stake.")


def test_a_move_that_a_later_one_depends_on_cannot_be_undone():
    table = war()
    table.do(B, "challenge")
    table.do(A, "pool")
    assert not table.offers(B, "undo")
    table.do(A, "undo")
    assert table.offers(B, "undo")


def test_an_undo_sent_twice_takes_back_one_move():
    table = war()
    challenge(table)
    table.do(B, "sacrifice")
    offer = table.offer(B, "undo")
    table.take(B, offer.id, {})
    with pytest.raises(Gone):
        table.take(B, offer.id, {})


@pytest.mark.parametrize(("answer", "score"), [("yes", 3), ("no", 2)])
def test_undoing_a_roll_needs_the_gms_consent(answer, score):
    table = war(3)
    challenge(table, attribute="health", win=False)
    table.do(B, "undo")
    assert couple(table).front.score("health") == 2 and not table.offers(C, "vote")
    table.do(A, "vote", answer=answer)
    assert couple(table).front.score("health") == score and not table.table.state.votes
    assert any(line.startswith("Undone: Soldier s2 loses") for line in table.journal(C)) == (answer == "yes")
    assert Table.replay(log.read(table.stored())).match == table.state


def test_a_request_to_undo_lapses_when_play_moves_on():
    table = war()
    challenge(table)
    table.do(B, "undo")
    table.do(B, "sacrifice")
    assert not table.offers(A, "vote")


def test_a_correction_is_journalled_with_who_before_and_after():
    table = war()
    assert not table.offers(B, kind="correction")
    table.do(A, "correct_score", character="1.home", attribute="sanity", score=5)
    assert table.journal(B)[-1] == "Ana corrects Worker s2’s Sanity from 3 to 5."


def test_the_gm_can_skip_a_turn():
    table = war()
    table.do(A, "skip", couple=1)
    assert couple(table).turn.role == "home"


def test_with_a_bot_for_gm_a_majority_makes_corrections():
    table = war(4)
    table.do(A, "step_away", lend_to="bot")
    table.do(B, "correct_love", couple=1, love=4)
    assert couple(table).love == 1
    table.do(C, "vote", answer="yes")
    assert couple(table).love == 4 and not table.offers(D, "vote")


def test_a_tie_is_no_majority():
    table = war(4)
    table.do(B, "replace_host")
    table.do(C, "vote", answer="yes")
    table.do(A, "vote", answer="no")
    table.do(D, "vote", answer="no")
    assert (table.table.state.host, table.table.state.votes) == (A, ())


def test_a_vote_does_not_wait_for_the_vanished_person_it_is_about():
    table = war()
    table.do(B, "replace_host")
    assert table.table.state.host == A
    table.quiet = frozenset({A})
    table.do(B, "replace_host")
    assert table.table.state.host == B


def test_a_lent_seat_is_played_by_its_stand_in_and_taken_back():
    table = war(3)
    table.do(B, "step_away", lend_to=C)
    borrowed = next(offer for offer in table.offers(C, "challenge") if offer.for_seat == B)
    table.take(C, borrowed.id, {"attribute": "friends"})
    assert couple(table, B).turn.attribute == "friends" and not table.offers(B, kind="play")
    table.do(C, "step_away")
    assert table.state.seats[B].lent_to == "bot"
    table.do(A, "pool")
    table.run_bots()
    table.do(B, "come_back")
    assert "What you missed" in table.html(B)
    table.do(B, "caught_up")
    assert "What you missed" not in table.html(B)


def test_the_rotation_skips_someone_who_is_away():
    table = war(3)
    table.do(A, "cover", seat=B, lend_to="nobody")
    turn(table, C)
    turn(table, C)
    assert (table.state.seats.gm, table.waiting()) == (C, [A])


def test_a_gm_cannot_take_the_seat_of_someone_who_is_still_there():
    table = war()
    table.do(A, "cover", seat=B, lend_to="bot")
    table.do(A, "reissue", seat=B)
    table.do(B, "vote", answer="no")
    assert not table.table.state.unclaimed
    table.quiet = frozenset({B})
    table.do(A, "reissue", seat=B)
    assert table.table.state.unclaimed == {B}


def test_the_top_line_tells_a_voter_that_it_is_their_move():
    table = Sitting("far-apart", 3, lobby=True)
    table.do(B, "replace_host", seat=B)
    assert "answer Ben" in table.areas(C)["status"] and "answer" not in table.areas(B)["status"]
