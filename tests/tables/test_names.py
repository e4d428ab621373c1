import pytest

from crosscut.errors import Refused
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.support.playing import ready
from tests.support.sitting import A, B, C, Sitting


def test_a_new_name_shows_from_then_on_and_everyone_is_told():
    table = Sitting("far-apart", 3, lobby=True)
    table.do(B, "change_name", name="Benedict")
    assert "Benedict" in table.areas(C)["people"]
    table.do(B, "say", text="Hello")
    assert "Ben sits down." in table.journal(A)
    told, said = table.journal(A)[-2:]
    assert told == "Ben is now called Benedict." and said.startswith("Benedict")
    assert Table.replay(log.read(table.stored())).seats == table.table.seats


def test_nobody_can_take_the_name_of_someone_at_the_table():
    table = Sitting("far-apart", 3)
    with pytest.raises(Refused, match="already called ANA"):
        table.do(B, "change_name", name="ANA")
    table.do(B, "change_name", name="BEN")
    assert table.table.seats.name(B) == "BEN"


def test_undoing_an_earlier_move_keeps_the_new_name():
    table = ready("far-apart")
    table.do(B, "muster")
    table.do(B, "change_name", name="Benedict")
    table.do(B, "undo")
    assert not table.state.couples and table.table.seats.name(B) == "Benedict"
