from tests.support.post import PostSitting
from tests.support.sitting import A, B

GAME = """
format = 1
game = "homebrew"
name = "The Wall"
seats = { min = 2, max = 2 }
[sheet]
nerve = { start = 1, seen_by = "owner" }
[shared]
height = { min = 0, max = 9 }
[moves.climb]
help = true
add = { height = "1 + helped" }
[moves.leap]
when = "me.nerve > 0"
add = { height = 1 }
[[endings]]
name = "over"
when = "height >= 9"
"""


def wall():
    table = PostSitting("homebrew", 2, pack=GAME)
    for seat in table.seats:
        if table.offers(seat, "make_character"):
            table.do(seat, "make_character")
    return table


def test_an_answer_to_a_call_for_help_is_left_before_any_call():
    table = wall()
    table.order(B, "help", way="yes")
    table.do(A, "climb", helper=table.offer(A, "climb").field("helper").options[1].value)
    table.run_bots()
    assert table.state.shared["height"] == 2 and "By Ben’s standing order:" in table.journal(None)


def test_an_open_move_is_repeated_but_not_one_that_a_secret_puts_on_offer():
    table = wall()
    assert table.offers(A, "leap") and [each.about for each in table.offers(A, "leave_order")] == [
        "help",
        "climb.",
        "pass.",
    ]
    table.order(A, "climb.")
    table.do(B, "leap")
    table.run_bots()
    assert table.state.shared["height"] == 3 and list(table.asked()) == [B]
    assert "Climb" in table.areas(A)["orders"]
