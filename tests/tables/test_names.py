import pytest

from crosscut.errors import Gone, Invalid, Refused
from crosscut.tables import log, menu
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


def test_a_name_that_only_looks_new_gets_a_number_or_is_refused():
    table = Sitting("far-apart", 2, lobby=True)
    twin = table.join("Ana\u200b")
    assert table.table.seats.name(twin) == "Ana\u200b 2"
    with pytest.raises(Refused, match="already called"):
        table.do(B, "change_name", name="\u0410na")


def test_a_name_that_cannot_be_seen_is_refused():
    table = Sitting("far-apart", 2, lobby=True)
    with pytest.raises(Invalid, match="others can see"):
        table.join("\u200b")
    with pytest.raises(Invalid, match="others can see"):
        table.do(B, "change_name", name="\u3164")


def test_changing_a_name_opens_on_todays():
    table = Sitting("far-apart", 2, lobby=True)
    table.do(B, "change_name", name="Benedict")
    assert table.offer(B, "change_name").current({}) == {"name": "Benedict"}


def test_the_hundred_and_first_seat_is_told_that_limit():
    table = Sitting("far-apart", 1, lobby=True)
    for _ in range(99):
        table.do(table.join("Guest"), "leave")
    with pytest.raises(Gone, match="100 seats over a table’s life"):
        table.join("Guest")


def test_what_cannot_be_undone_asks_first_and_nobody_is_chosen_for_you():
    table = ready("far-apart")
    table.do(A, "keep_secret", text="Hush")
    offers = {offer.move: offer for seat in (B, A) for offer in menu.table_offers(table.table, seat)}
    final = "leave remove_seat delete_table change_invite hand_hosting hand_gm replace_gm reissue agree_archive"
    assert all(
        offers[move].confirm for move in f"{final} share_secret reveal_secret erase_words erase_all_words".split()
    )
    assert all(offer.whom == "seat" for offer in offers.values() if any(field.name == "seat" for field in offer.fields))
