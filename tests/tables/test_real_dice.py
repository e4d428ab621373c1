import pytest

from crosscut.errors import Gone, Invalid
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.games.far_apart.test_rules import couple, war
from tests.support.sitting import A, B


def about_to_roll(*real):
    table = war()
    for seat in real:
        table.do(seat, "use_real_dice")
    table.do(B, "challenge", attribute="health")
    table.do(A, "pool", dice=3)
    table.do(B, "roll_challenge")
    return table


def test_typed_faces_meet_the_servers_and_are_marked_as_real():
    table = about_to_roll(B)
    table.do(B, "enter_faces", args={"faces": [9, 1, 1]}, faces=[8, 8, 8])
    assert couple(table).clash.contest.player == (9, 1, 1) and couple(table).front.score("health") == 4
    assert "Ben rolled real dice: 9, 1, 1." in table.journal(A)


def test_two_people_type_in_either_order_and_again_for_a_tie():
    table = about_to_roll(A, B)
    assert table.waiting() == [B, A]
    table.do(A, "enter_faces", args={"faces": [5, 4, 3]})
    table.table = Table.replay(log.read(table.stored()))
    table.do(B, "enter_faces", args={"faces": [3, 4, 5]})
    table.do(B, "enter_faces", args={"faces": [2]})
    table.do(A, "server_roll", faces=[6])
    assert couple(table).clash.contest.tie_breaks == ((2, 6),)
    assert table.offers(B, "undo") and not table.table.state.awaited


def test_waiting_for_a_tie_break_never_rolls_the_servers_dice_again():
    table = about_to_roll(B)
    table.do(B, "enter_faces", args={"faces": [7, 7, 7]}, faces=[7, 7, 7])
    assert not table.offers(B, "cancel_roll")
    table.do(B, "enter_faces", args={"faces": [9]}, faces=[1])
    assert couple(table).clash.contest.gm == (7, 7, 7)


@pytest.mark.parametrize("faces", [[1, 2], [1, 2, 11], [0, 1, 2], [1, 2, True], "123"])
def test_impossible_faces_are_refused(faces):
    with pytest.raises(Invalid):
        about_to_roll(B).do(B, "enter_faces", args={"faces": faces})


def test_the_roll_cannot_be_begun_twice():
    with pytest.raises(Gone):
        about_to_roll(B).do(B, "roll_challenge")


def test_the_server_rolls_for_someone_who_leaves_with_their_dice():
    table = about_to_roll(A)
    table.do(A, "step_away", lend_to="bot")
    assert couple(table).turn.faced


def test_a_held_roll_is_dropped_when_its_offer_goes_and_its_owner_is_told():
    table = about_to_roll(B)
    table.do(A, "undo")
    assert not table.table.state.awaited and table.waiting() == [A]
    assert table.journal(B)[-1] == "Your roll did not count. Play moved on before the dice were in."
    assert "did not count" not in str(table.journal(A))
