import pytest

from crosscut.errors import Invalid
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.support.sitting import A, B, Sitting


@pytest.fixture
def table():
    return Sitting("far-apart", 2)


def test_an_open_roll_tells_everyone_the_total_the_reading_and_the_label(table):
    table.do(A, "roll", expression="2d6+1 plead for mercy", faces=[3, 4])
    told = ["Ana rolls 2d6 + 1 and gets 8: “plead for mercy”", "2 dice of 6 sides, plus 1: [3, 4] + 1 = 8."]
    assert table.journal(B)[-2:] == table.journal(None)[-2:] == told
    assert "plead" not in table.chronicle(A)


def test_real_faces_are_marked_as_such(table):
    table.do(A, "roll", args={"expression": "2d6−2", "faces": "3 4"})
    assert table.journal(B)[-2].startswith("Ana rolls 2d6 - 2 with real dice and gets 5.")


def test_a_private_roll_changes_nothing_that_others_are_sent(table):
    before = [table.output(viewer) for viewer in (B, None)]
    table.do(A, "roll", expression="d20 the hidden foe", private=True, faces=[17])
    assert "in private and gets 17" in table.journal(A)[-2]
    assert [table.output(viewer) for viewer in (B, None)] == before


def test_a_label_can_be_erased_from_storage_and_the_roll_stands(table):
    table.do(A, "roll", expression="4d6kh3 regrettable", faces=[1, 2, 3, 4])
    table.do(A, "erase_words", line=len(table.journal(A)) - 1)
    assert b"regrettable" not in b"".join(table.stored())
    replayed = Table.replay(log.decode(table.game, table.stored()))
    assert "gets 9: “[erased]”" in list(replayed.journal.backwards(B))[1].text


@pytest.mark.parametrize("args", [{"expression": "d1!"}, {"expression": "1d6/0"}, {"expression": "d6", "faces": "7"}])
def test_a_refused_roll_stores_nothing(table, args):
    stored = table.stored()
    with pytest.raises(Invalid):
        table.do(A, "roll", args=args)
    assert table.stored() == stored


def test_a_thousand_dice_make_a_line_of_modest_size(table):
    table.do(A, "roll", expression="1000d1000000")
    assert len(table.stored()[-1]) < 1500
