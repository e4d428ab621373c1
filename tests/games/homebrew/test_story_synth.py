import tomllib

import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid, TooLarge
from crosscut.games import GAMES
from crosscut.games.homebrew.story_synth import as_toml
from tests.games.homebrew.files import FOLDER, LAST_LAMP, plays
from tests.support.sitting import Sitting

FERRY = (FOLDER / "night_ferry.csv").read_text("utf-8")


def read(saved):
    return packs.read(saved, GAMES)[1]


def test_a_sheet_gives_its_title_and_its_cards_and_leaves_out_notes():
    pack = read(FERRY)
    assert (pack.name, pack.credit, pack.pitch) == ("The Night Ferry", "by Zoë Marsh", "Strangers cross, and talk.")
    assert [(len(deck.cards), deck.shuffled) for deck in pack.decks.values()] == [(2, False), (3, True), (1, True)]
    assert pack.decks["deck_0"].cards[1].text == "Take turns.\n\nAnswer **in character**."
    assert pack.decks["deck_1"].cards[2] == 'Someone says "not again". Who?'
    assert packs.check(FERRY, GAMES)[1] == []


def test_decks_come_in_order_and_the_last_card_is_answered_before_the_end():
    table = Sitting("homebrew", 1, pack=FERRY)
    (seat,) = table.state.movers
    for move in ["draw_0"] * 2 + ["draw_1"] * 3 + ["draw_2", "close"]:
        assert plays(table, seat)[0] == move
        table.do(seat, move)
    assert plays(table, seat) == []


def test_the_rest_of_a_deck_can_be_skipped():
    table = Sitting("homebrew", 1, pack=FERRY)
    (seat,) = table.state.movers
    for move in ("skip_0", "draw_1", "skip_1"):
        table.do(seat, move)
    assert plays(table, seat) == ["draw_2"]


def test_a_deck_is_cut_to_the_cards_drawn_from_it():
    assert read(FERRY + 'option,cardsDrawnPerDeck,"2,5"\n').decks["deck_1"].count == 2


def test_a_cards_back_is_read_only_if_cards_can_be_turned_over():
    sheet = "Deck\n1,Door,Front<br>side,Back\n"
    assert read(sheet).decks["deck_1"].cards[0].text == "Front\nside"
    assert read(sheet + "option,reversableCards,TRUE").decks["deck_1"].cards[0].text == "Front\nside\n\nBack"


@pytest.mark.parametrize(
    "saved",
    [
        FERRY.replace("\n", "\r\n").encode("cp1252"),
        FERRY.encode("utf-16"),
        "My game,,\n,,\n" + FERRY,
        FERRY.partition("\n")[2],
        FERRY.replace("\n1,", "\n1.0,").replace("option,", "Option,"),
    ],
    ids=["windows", "utf-16", "title", "no headings", "typed"],
)
def test_a_sheet_is_the_same_however_it_was_saved(saved):
    assert read(saved) == read(FERRY)


def test_semicolons_may_divide_the_cells():
    assert read("Deck;Heading;Text\n1;Rail;One, two, three\n").decks["deck_1"].cards[0].text == "One, two, three"


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("one,The bar,Who pays?", "Line 15: column A must be a deck’s number, option or extension, not “one”"),
        ("option,cardsDrawnPerDeck,some", "Line 15: cardsDrawnPerDeck must be numbers"),
        (f"1,{'x' * 301},", "Line 15: a heading may have at most 300"),
        ('1,The bar,"Who pays?', 'Line 15: a cell that starts with " must end with one'),
    ],
    ids=["deck", "count", "heading", "quote"],
)
def test_a_mistake_names_its_line_in_the_sheet(row, told):
    with pytest.raises(Invalid, match=told):
        read(FERRY + row)


def test_a_mistyped_first_card_is_not_taken_for_more_headings():
    with pytest.raises(Invalid, match="Line 2: column A"):
        read(FERRY.replace("option,gameTitle", "O,Welcome"))


def test_a_sheet_needs_cards_but_not_too_many():
    with pytest.raises(Invalid, match="no cards"):
        read("Deck\noption,gameTitle,Empty")
    with pytest.raises(TooLarge, match="at most 50 decks"):
        read("".join(f"{n},Card,Text\n" for n in range(51)))
    with pytest.raises(TooLarge, match="2,000 cards in all"):
        read("1,Card,Text\n2,Card,Text\n" * 1001)


def test_a_toml_file_is_never_taken_for_a_sheet():
    assert as_toml(LAST_LAMP + "x = [\n" + "1, 2,\n" * 99 + "]") is None


def test_a_table_and_the_workshop_both_take_a_sheet(server):
    (seat,) = server.table("Ana", game="homebrew", pack=FERRY)
    seat.do("start")
    seat.do("draw_0")
    text = server.http.post("/workshop/read", content=FERRY.encode()).json()["text"]
    assert tomllib.loads(text)["name"] == "The Night Ferry"
