"""The four games that come ready to play."""

from random import Random

import pytest

import crosscut
from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.web.starters import FOLDER, text_of
from tests.games.homebrew.files import plays, table_of, values
from tests.support.sitting import A, B, C

KEYS = ["before-the-water", "borrowed-skins", "unredeemed", "what-she-kept"]


def begun(key, seats, *changes):
    """`changes` are pairs: text in the file, and what stands in for it."""
    text = text_of(key)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    table = table_of(text, seats)
    for seat in (A, B, C)[:seats]:
        for move in ("choose_playbook", "make_character"):
            for offer in table.offers(seat, move):
                table.do(seat, move, args={f.name: f.sample(Random(0)) for f in offer.fields if f.name != "playbook"})
    return table


@pytest.mark.parametrize("key", KEYS)
def test_each_is_one_page_with_nothing_to_warn_of(key):
    assert len(text_of(key).splitlines()) < 150
    assert packs.check(text_of(key), GAMES)[1] == []


@pytest.mark.parametrize("key", KEYS)
def test_bots_finish_each_at_its_smallest_and_largest_table(key):
    seats = packs.read(text_of(key), GAMES)[1].seats
    for count in (seats.min, seats.max):
        run = crosscut.simulate(
            "homebrew", pack=FOLDER / f"{key}.toml", seats=count, bots="random", games=4, seed=1, jobs=1
        )
        assert (run.unfinished, run.metrics["dead_end"].mean) == (0, 0)


def test_with_one_skin_short_the_last_to_choose_must_stay():
    table = begun("borrowed-skins", 2, ("trail = { min", "trail = { start = 18, min"), ("count = 15", "count = 1"))
    for seat in (A, B):
        table.do(seat, "look")
        table.do(seat, "linger")
    table.do(A, "swim", farewell="My boots.")
    assert plays(table, B) == ["stay"]
    table.do(B, "stay", farewell="On the pier.")
    assert "One skin was never found" in " ".join(table.journal(A))


def test_a_god_that_is_willing_and_loose_comes_aboard():
    table = begun("before-the-water", 3)
    table.do(A, "arrive")
    for seat, move in ((B, "coax"), (C, "coax"), (B, "shift"), (C, "shift")):
        table.do(seat, move, faces=(6, 6))
    assert (table.state.shared["carried"], table.state.round) == (1, 2)


def test_a_full_alarm_locks_the_crew_in_and_they_are_still_told_what_they_pawned():
    table = begun(
        "unredeemed", 3, ("alarm = { min", "alarm = { start = 11, min"), ("(me[skill] + (skill == weak)", "(1")
    )
    table.do(A, "floor")
    table.do(B, "act", faces=(5,), skill="hands")
    table.do(B, "smother", faces=(6, 1))
    assert (table.state.shared["alarm"], values(table, "static")) == (11, [0, 1, 0])
    table.do(C, "act", faces=(1,), skill="hands")
    table.do(C, "wear")
    for seat in (B, C):
        table.do(seat, "recall", memory="A kitchen.")
    assert "The lots go quickly" in " ".join(table.journal(A))


@pytest.mark.parametrize(
    ("wishes", "words"),
    [(("open it", "open it"), "signed with a stranger"), (("open it", "burn it"), "You cannot agree")],
)
def test_the_letter_is_opened_only_if_most_wish_it(wishes, words):
    table = begun("what-she-kept", 2)
    while table.state.phase != "The letter":
        (seat,) = table.state.movers
        table.do(seat, plays(table, seat)[0])
        table.do(seat, "burn")
    for seat, wish in zip((A, B), wishes, strict=True):
        table.do(seat, "decide", choice=wish)
    for seat in (A, B):
        table.do(seat, plays(table, seat)[0], line="She was ours.")
    assert words in " ".join(table.journal(B))
