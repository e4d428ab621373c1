"""Two tables that differ only in a secret must look the same to whoever may not know it."""

import pytest

from tests.games.homebrew.files import ENDLESS, plays, table_of
from tests.support.sitting import A, B, C

ROLES = """
[sheet]
role = { deal = "roles", from_top = true, seen_by = "owner" }
might = { start = "d6", seen_by = "owner" }
vote = { kind = "character", seen_by = "owner" }
[shared]
n = {}
trap = { start = "d6", seen_by = "nobody" }
[lists]
roles = ["wolf", "lamb", "lamb", "fox"]
"""


def dealt(moves, wolf=B, might=1, trap=1):
    table = table_of(ROLES + moves + ENDLESS, 3, lobby=True)
    table.do(A, "start", faces=(trap, 2, 1, 1 if wolf == B else 2, might, 1))
    return table


def alike(one, other, *viewers):
    return all(one.output(viewer) == other.output(viewer) for viewer in viewers)


def test_dealing_from_the_top_never_reaches_the_rest_of_the_list():
    for seed in range(12):
        table = table_of(ROLES, 3, seed=seed)
        assert sorted(sheet["role"] for sheet in table.state.sheets.values()) == ["lamb", "lamb", "wolf"]


def test_where_a_when_reads_a_secret_every_seat_has_a_turn_and_may_pass():
    bite = "[moves.bite]\nwhen = \"me.role == 'wolf'\"\nsecret = true\nadd = { trap = 1 }\n"
    one, other = dealt(bite, B), dealt(bite, C)
    for table, moves in ((one, ["pass", "bite", "pass"]), (other, ["pass", "pass", "bite"])):
        for seat, move in zip((A, B, C), moves, strict=True):
            assert table.waiting() == [seat] and plays(table, seat) == list(dict.fromkeys([move, "pass"]))
            table.do(seat, move)
    assert alike(one, other, None, A) and not alike(one, other, B)
    assert "wolf" not in str(one.table.game.rulebook) + str(one.output(A))


def test_a_when_that_its_maker_cannot_read_does_not_show_in_the_offer():
    leap = '[moves.leap]\nwhen = "n == 0 and trap > 3"\nadd = { n = 1 }\n'
    safe, trapped = dealt(leap, trap=6), dealt(leap, trap=1)
    assert alike(safe, trapped, None, A, B, C)
    for table in (safe, trapped):
        table.do(A, "leap")
    assert (safe.state.shared["n"], trapped.state.shared["n"]) == (1, 0)


def test_a_table_that_only_passes_is_offered_an_end():
    table = dealt("[moves.bark]\nwhen = \"me.role == 'fox'\"\n")
    for seat in (A, B, C) * 3:
        assert plays(table, seat) == ["pass"]
        table.do(seat, "pass")
    assert plays(table, A) == ["finish", "pass"]


@pytest.mark.parametrize(("against", "shown"), [("me.might", True), ("trap", False), ("max(each.might)", False)])
def test_odds_that_read_what_the_viewer_cannot_see_are_left_out(against, shown):
    table = dealt(f'[moves.try]\ndice.roll = "d8"\noutcomes = [{{ name = "hit", when = "roll > {against}" }}]\n')
    assert bool(table.offer(A, "try").odds) == shown


def test_a_roll_that_adds_a_secret_is_seen_only_by_its_maker_and_is_never_asked_for_aloud():
    moves = '[moves.wait]\n[moves.try]\ndice.roll = "d8 + me.might"\noutcomes = [{ name = "hit", when = "roll > 4" }]\n'
    weak, strong = dealt(moves, might=1), dealt(moves, might=6)
    for table in (weak, strong):
        table.do(B, "use_real_dice")
        table.do(A, "wait")
        table.do(B, "try", faces=(5,))
    assert alike(weak, strong, None, A, C) and "Roll 11." in strong.journal(B)


def test_a_sealed_vote_shows_nothing_until_the_last_is_in():
    vote = (
        '[moves.accuse]\nsecret = true\nask.whom = "other"\nset = { "me.vote" = "whom" }\n'
        '[[phases]]\nname = "vote"\nturns = "together"\nsay = "It is {most(each.vote)}."\nreveal = ["each.vote"]\n'
    )
    one, other = dealt(vote), dealt(vote)
    for table, whom in ((one, "c1"), (other, "c2")):
        table.do(C, "accuse", whom=whom)
        table.do(A, "accuse", whom="c2")
    assert alike(one, other, None, A, B) and one.waiting() == [B]
    for table, verdict in ((one, "nobody"), (other, "Ben")):
        table.do(B, "accuse", whom="c3")
        assert any(f"It is {verdict}." in line for line in table.journal(None))
    assert one.view(None).sheets["c3"]["vote"] == "c1"
    one.do(C, "accuse", whom="c1")
    assert "vote" not in one.view(None).sheets["c3"]


def test_what_a_move_tells_reaches_only_its_maker_and_cannot_be_undone():
    peek = '[moves.peek]\nask.target = "other"\ntell = "{target} is a {target.role}."\n'
    one, other = dealt(peek, B), dealt(peek, C)
    for table in (one, other):
        table.do(A, "peek", target="c2")
    assert alike(one, other, None) and "Ben is a wolf." in one.journal(A)
    assert not [offer for offer in one.offers(A, "undo") if not offer.blocked]


def test_a_hand_of_cards_is_its_holders_alone():
    text = (
        '[sheet]\nhand = { kind = "tags", seen_by = "owner" }\n'
        '[decks.pile]\ncards = ["Ace", "Two"]\nseen_by = "owner"\n'
        '[moves.take]\ndraw.card = "pile"\nadd = { "me.hand" = "card" }\n'
        '[moves.drop]\nask.card = { choose = "me.hand" }\nremove = { "me.hand" = "card" }\n' + ENDLESS
    )
    one, other = table_of(text), table_of(text)
    for table, face in ((one, 1), (other, 2)):
        table.do(A, "take", faces=(face,))
        table.do(B, "pass")
        table.do(A, "drop")
    assert alike(one, other, None, B) and not alike(one, other, A)


def test_someone_who_plays_for_an_absent_seat_is_not_shown_its_secret_moves():
    table = dealt("[moves.bite]\nwhen = \"me.role == 'wolf'\"\n")
    table.do(B, "step_away", lend_to=C)
    table.do(A, "pass")
    assert not table.offers(C, "bite", "pass")


def test_the_gm_sees_what_is_the_gms_and_no_more():
    kinds = ("owner", "gm", "owner_and_gm", "nobody")
    table = table_of('gm = "fixed"\n[sheet]\n' + "".join(f'{k}_n = {{ seen_by = "{k}" }}\n' for k in kinds), 3)
    seen = [list(table.view(viewer).sheets["c1"]) for viewer in (A, B, C, None)]
    assert seen == [["gm_n", "owner_and_gm_n"], ["owner_n", "owner_and_gm_n"], [], []]
