"""Cards, clocks, lists and scenes at a table."""

import pytest

from crosscut import limits
from crosscut.binder.contents import CardText, Contents
from crosscut.errors import Gone, Refused
from crosscut.tables import agreed_archive, archive
from crosscut.tables.moves import handing
from crosscut.tables.search import search
from tests.binder.kept import Prepared
from tests.support.sitting import A, B, C

MILLER = {"title": "The miller", "face": "Floury and kind.", "back": "He drowned the clerk."}
RUMOURS = "1-3 The well is dry\n4-5 2d6 wolves\n6 The mill burns"


@pytest.fixture
def table():
    return Prepared()


def found(table, seat, query):
    return [(each.kind, each.title, each.excerpt) for each in search(table.table, seat, query) if each]


def test_a_face_is_shown_to_one_seat_and_then_the_table_and_the_back_to_neither(table):
    miller = table.card(A, **MILLER)
    assert table.sides(B) == []
    table.do(A, "show_card", card=miller, seat=B)
    assert (table.sides(B), table.sides(C)) == ([("The miller", "Floury and kind.", "")], [])
    table.do(A, "show_card", card=miller)
    assert table.sides(None) == table.sides(table.join("Late")) == table.sides(B)
    assert table.journal(C)[-2] == "Ana shows the table a card: The miller"


def test_a_shared_back_reaches_only_that_seat_which_is_not_told_who_else_knows(table):
    miller = table.card(A, **MILLER)
    table.do(A, "show_card", card=miller, seat=C)
    table.do(A, "share_back", card=miller, seat=B)
    assert (table.sides(B)[0][2], table.sides(C)[0][2]) == ("He drowned the clerk.", "")
    assert [table.seen(seat).cards[0].shown_to for seat in (A, B, C)] == [(B, C), (B,), (C,)]


def test_an_edit_keeps_what_it_leaves_out_and_is_its_keepers_alone(table):
    miller = table.card(A, **MILLER)
    table.do(A, "show_card", card=miller)
    table.edit(A, miller, face="Floury, and afraid.")
    assert table.sides(A) == [("The miller", "Floury, and afraid.", "He drowned the clerk.")]
    with pytest.raises(Gone):
        table.edit(B, miller, face="Mine now.")
    with pytest.raises(Refused, match="Only its keeper"):
        table.do(B, "share_back", card=miller)


def test_cards_come_in_the_order_in_which_each_reader_learnt_of_them(table):
    first, second = table.card(A, "First"), table.card(A, "Second")
    table.do(A, "show_card", card=second, seat=B)
    table.do(A, "show_card", card=first)
    table.do(A, "show_card", card=second)
    assert [[title for title, *_ in table.sides(seat)] for seat in (A, B, C)] == [
        ["First", "Second"],
        ["Second", "First"],
        ["First", "Second"],
    ]


def test_cards_stay_with_their_keeper_when_the_chair_moves_until_handed_over(table):
    table.card(A, **MILLER)
    table.list(A, "Rumours", RUMOURS)
    table.do(A, "hand_gm", seat=B)
    assert table.sides(B) == []
    table.do(A, "hand_over", seat=B)
    assert table.sides(B) == [tuple(MILLER.values())] and table.seen(B).lists[0].own
    assert table.sides(A) == [("The miller", "Floury and kind.", "")]
    assert table.journal(B)[-1] == "Ana hands Ben 2 cards and lists."


def test_a_clock_stops_at_its_ends_and_two_peoples_ticks_both_count(table):
    flood = table.card(A, "The flood")
    table.do(A, "add_clock", card=flood, clock="Water", size=4)
    table.do(A, "add_clock", card=flood, clock="Sandbags", size=None)
    table.do(A, "show_card", card=flood)
    for seat, clock, by in ((B, "Water", 3), (C, "Water", 3), (C, "Water", 1), (B, "Sandbags", -2)):
        table.do(seat, "tick_clock", card=flood, clock=clock, by=by)
    assert [clock.count for clock in table.seen(None).cards[0].text.clocks] == [4, -2]
    assert table.journal(None)[-2:] == ["The flood: Water is full (Cy).", "The flood: Sandbags is at -2 (Ben)."]
    table.do(A, "remove_clock", card=flood, clock="Water")
    with pytest.raises(Refused, match="no longer on the card"):
        table.do(B, "tick_clock", card=flood, clock="Water")


def test_a_roll_on_a_list_tells_the_table_its_result_and_nothing_else(table):
    rumours = table.list(A, "Rumours", RUMOURS)
    table.do(A, "roll_list", list=rumours, faces=[4, 3, 5])
    assert table.journal(B)[-1].startswith("Ana rolls on Rumours: 8") and table.seen(B).lists == ()
    table.do(A, "roll_list", list=rumours, private=True, faces=[6])
    assert "mill" in table.journal(A)[-1] and "mill" not in table.journal(B)[-1]


def test_a_deck_gives_each_entry_once_until_it_is_shuffled(table):
    deck = table.list(A, "Omens", "Crow\nComet\nCracked bell")
    for _ in range(3):
        table.do(A, "draw_list", list=deck)
    assert {line.rpartition(": ")[2] for line in table.journal(B)[-3:]} == {"Crow", "Comet", "Cracked bell"}
    with pytest.raises(Refused, match="Shuffle it"):
        table.do(A, "draw_list", list=deck)
    table.do(A, "shuffle_list", list=deck)
    table.do(A, "draw_list", list=deck)
    assert table.seen(A).lists[0].drawn == 1


def test_an_entry_rolls_only_on_lists_that_the_roller_can_see(table):
    table.list(A, "Beasts", "a basilisk")
    road = table.list(A, "Road", "You meet [[Beasts]]")
    table.do(A, "show_list", list=road)
    table.do(A, "roll_list", list=road)
    table.do(B, "roll_list", list=road)
    assert [line.rpartition("meet ")[2] for line in table.journal(C)[-2:]] == ["a basilisk", "[[Beasts]]"]


def test_anyone_cuts_between_open_scenes_and_closing_one_returns_to_the_last(table):
    mill, ford = table.card(A, "The mill", face="Dust in the light."), table.card(A, "The ford")
    table.do(A, "lay_scene", card=mill)
    table.do(A, "lay_scene", card=ford)
    table.do(B, "cut_to", card=mill)
    assert (table.seen(None).scene.id, [card.id for card in table.seen(None).scenes]) == (mill, [mill, ford])
    table.do(C, "close_scene", card=mill)
    assert [card.id for card in table.seen(C).scenes] == [table.seen(C).scene.id] == [ford]


def test_throwing_a_card_away_takes_every_draft_out_of_the_log_and_renumbers_nothing(table):
    miller = table.card(A, **MILLER)
    table.do(A, "lay_scene", card=miller)
    table.do(A, "hand_over", id=miller, seat=B)
    table.edit(B, miller, back="He drowned the clerk twice.")
    kept, before = table.card(B, "The ford"), table.journal(C)
    table.do(B, "throw_away", id=miller)
    assert not any(word in b"".join(table.stored()[1:]) for word in (b"miller", b"Floury", b"drowned"))
    assert [card.id for card in table.seen(B).cards] == [kept] and table.seen(C).scene is None
    assert table.journal(C) == [*before[:-1], "[erased]", "[erased]"] and "erased" not in table.chronicle(C)


def test_erasing_all_my_words_takes_my_cards_and_lists_and_what_others_rolled_on_them(table):
    table.do(A, "show_card", card=table.card(A, **MILLER))
    table.do(A, "show_list", list=(rumours := table.list(A, "Rumours", RUMOURS)))
    table.do(B, "roll_list", list=rumours, faces=[1])
    table.card(B, "My own")
    table.do(A, "erase_all_words")
    assert not any(word in b"".join(table.stored()[1:]) for word in (b"miller", b"Rumours", b"well is dry"))
    assert (table.sides(B), table.seen(B).lists) == ([("My own", "", "")], ())


def test_search_finds_what_a_seat_may_see_whatever_the_case_or_accents(table):
    table.do(A, "show_card", card=table.card(A, "Café Noir", face="Run by the widow.", back="She is the miller."))
    table.do(B, "say", text="Ask the widow.")
    assert found(table, A, "cafe MILLER") == [("card", "Café Noir", "She is the miller.")]
    assert found(table, B, "cafe miller") == []
    assert [kind for kind, *_ in found(table, C, "widow")] == ["card", "line"]


def test_the_limit_on_cards_is_each_seats_own_and_a_file_past_it_adds_nothing(table, monkeypatch):
    monkeypatch.setattr(limits, "CARDS", 2)
    table.card(A, "One")
    three = Contents(tuple(map(CardText, ("One", "Two", "Three"))))
    with pytest.raises(Refused, match="The limit is 2 cards"):
        handing.not_yet_kept(table.table.state.binder, A, three)
    assert handing.not_yet_kept(table.table.state.binder, A, Contents(three.cards[:2])).cards == (CardText("Two"),)
    table.card(A, "Two")
    with pytest.raises(Refused, match="The limit is 2 cards"):
        table.card(A, "Three")
    assert table.card(B, "Mine")


def archived(table, asker):
    bodies = agreed_archive.agreed(table.table, asker)(table.stored())
    return b"".join(bodies), archive.read(archive.write(table.table, bodies))[1].state.binder


def test_an_archive_holds_no_sign_of_what_was_hidden_in_the_binder_after_agreeing(table):
    miller = table.card(A, **MILLER)
    table.do(A, "show_card", card=miller)
    for seat in (A, B):
        table.do(seat, "agree_archive")
    before, _ = archived(table, C)
    table.edit(A, miller, back="And the priest.")
    table.do(A, "share_back", card=miller, seat=B)
    table.do(A, "show_card", card=table.card(A, "The priest"), seat=C)
    table.do(A, "draw_list", list=table.list(A, "Rumours", RUMOURS), private=True)
    assert archived(table, C)[0] == before and b"drowned the clerk" in before


def test_an_archive_holds_the_face_of_a_card_shown_after_agreeing_without_its_back_or_drafts(table):
    for seat in (A, B):
        table.do(seat, "agree_archive")
    priest = table.card(A, "The priest", face="A first draft.", back="He knows.")
    table.edit(A, priest, face="Thin and tired.")
    table.do(A, "add_clock", card=priest, clock="Doubt")
    table.do(A, "lay_scene", card=priest)
    table.do(B, "tick_clock", card=priest, clock="Doubt")
    stored, binder = archived(table, C)
    assert b"first draft" not in stored and b"He knows" not in stored
    assert binder.seen_by(B) == table.seen(B)


def test_an_archive_holds_nothing_that_someone_who_has_left_kept_hidden(table):
    table.card(B, "My diary", face="I hate the miller.")
    table.do(B, "show_card", card=table.card(B, "My portrait", back="It flatters me."))
    table.do(B, "leave")
    table.do(A, "agree_archive")
    stored, binder = archived(table, C)
    assert b"diary" not in stored and b"flatters" not in stored and binder.seen_by(C) == table.seen(C)
