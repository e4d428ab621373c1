import pytest

from crosscut.errors import Refused
from crosscut.games.homebrew import typed_rolls
from crosscut.tables import opening
from crosscut.tables.table import Table
from tests.games.homebrew.files import LAST_LAMP, read, table_of, values
from tests.support.sitting import A, B, Sitting


@pytest.fixture
def table():
    table = Sitting("homebrew", 2)
    table.do(B, "add_value", about="sheet", name="Quick wits")
    table.do(A, "add_value", about="shared", name="Doom", kind="clock", size=2)
    return table


def test_a_newcomer_rolls_any_dice_at_once_at_a_table_with_no_file_or_an_empty_one():
    for table in (Sitting("homebrew", 2), table_of("")):
        table.do(B, "throw_dice", dice="4d6kh3 + 1", faces=(1, 4, 5, 6))
        assert table.journal(A)[-1] == "Ben: 4d6kh3 + 1. Roll 16."


def test_a_tap_changes_a_value_with_no_vote_up_to_its_limit_and_can_be_undone(table):
    table.do(B, "nudge", about="c2.quick_wits", by=-1)
    for _ in range(2):
        table.do(B, "nudge", about=".doom", by=1)
    with pytest.raises(Refused, match="Doom goes no higher than 2"):
        table.do(A, "nudge", about=".doom", by=1)
    table.do(B, "undo")
    assert (values(table, "quick_wits"), table.state.shared) == ([0, -1], {"doom": 1})


def test_anyone_edits_anothers_numbers_and_lists_but_not_their_name(table):
    table.do(A, "add_value", about="sheet", name="Gear", kind="tags")
    table.do(A, "rewrite", about="c2", quick_wits=14, gear="rope, lamp")
    assert table.state.sheets["c2"] == {"quick_wits": 14, "gear": ("rope", "lamp")}
    assert "name" not in table.offer(A, "rewrite", "c2").default()


def test_a_named_roll_reads_the_sheet_and_has_odds(table):
    table.do(A, "add_roll", name="Take a risk", dice="2D6 + quick Wits - Doom", results="10+ hit, 7–9 cost, miss")
    table.do(B, "nudge", about="c2.quick_wits", by=1)
    assert table.offer(B, "take_a_risk").odds == "hit 28% · cost 44% · miss 28%"
    table.do(B, "take_a_risk", faces=(4, 5))
    assert table.journal(A)[-1] == "Ben: Take a risk. Roll 10. Hit."


def test_a_roll_that_asks_for_a_stat_follows_the_sheet(table):
    table.do(A, "add_roll", name="Try", dice="number d6 kh1 + stat + bonus")
    table.do(A, "add_value", about="sheet", name="Grit")
    table.do(A, "remove_part", which="sheet.quick_wits")
    table.do(B, "try", stat="grit", number=2, bonus=-1, faces=(3, 6))
    assert table.journal(A)[-1].endswith("Roll 5.")


@pytest.mark.parametrize(
    ("typed", "whens"),
    [
        ("miss; hit: 10+; cost on 7 to 9", ["roll >= 10", "7 <= roll <= 9", None]),
        ("6- miss, 7: cost, ≥8 hit", ["roll <= 6", "roll == 7", "roll >= 8"]),
        ("-4 - -1 = bad, 0 or more - good", ["-4 <= roll <= -1", "roll >= 0"]),
    ],
)
def test_results_are_read_as_people_write_them(typed, whens):
    found = typed_rolls.outcomes(typed)
    assert [each.get("when") for each in found] == whens and all(each["name"].isalpha() for each in found)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ({"dice": "2d6 + Dom"}, "^There is no “dom”. Did you mean doom"),
        ({"dice": "2d6 +"}, "stops short"),
        ({"dice": "d6", "results": "hit, miss"}, "numbers for all but one"),
        ({"dice": "d6", "results": "4 5 6"}, "cannot be read as a result"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused_in_plain_words(table, args, said):
    with pytest.raises(Refused, match=said):
        table.do(A, "add_roll", name="Try", **args)


@pytest.mark.parametrize("name", ["d6", "Me", "roll", "1st aid", "体力", "!!!", "Name", "d"])
def test_a_value_may_be_called_anything(table, name):
    table.do(A, "add_value", about="sheet", name=name)
    assert [value.name for value in table.state.pack.sheet.values()] == ["Quick wits", name]


def test_nothing_is_replaced_by_a_namesake_or_removed_from_under_a_roll(table):
    table.do(A, "add_roll", name="Omen", dice="d6 + Doom")
    with pytest.raises(Refused, match="already"):
        table.do(B, "add_value", about="sheet", name="doom")
    with pytest.raises(Refused, match="Omen uses Doom"):
        table.do(B, "remove_part", which="shared.doom")
    table.do(B, "nudge", about=".doom", by=1)
    table.do(B, "rename_part", which="shared.doom", name="Dread")
    table.do(A, "omen", faces=(2,))
    assert table.journal(B)[-1].endswith("Roll 3.") and "Dread" in table.html(B)


def test_the_next_game_keeps_what_was_added(table):
    for seat in (A, B):
        table.do(seat, "done")
    assert list(Table.replay(opening.next_game(table.table, B, table.dice)).pack.shared) == ["doom"]


def test_any_seat_saves_a_file_that_opens_as_the_same_table_but_not_another_games(server):
    ana, ben = server.table("Ana", "Ben", game="homebrew")
    ana.do("start")
    ben.do("add_value", name="Wits")
    ben.do("add_roll", name="Try", dice="2d6 + Wits", results="7+ hit")
    saved = read(ben.get("/pack").text)
    assert saved.open and saved.moves["try"].dice == {"roll": "2d6 + me.wits"}
    ana, ben = server.table("Ana", "Ben", game="homebrew", pack=LAST_LAMP.replace("turns =", "open = true\nturns ="))
    ana.do("start")
    assert ben.get("/pack").status_code == 404
