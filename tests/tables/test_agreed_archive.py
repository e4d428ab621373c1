import pickle
from contextlib import suppress
from random import Random

import pytest

from crosscut.errors import Gone, Problem
from crosscut.games import GAMES
from crosscut.tables import agreed_archive, archive
from tests.games.way_of_the_earth.evening import Evening
from tests.promises.keep_journals import unruly_move
from tests.support.playing import random_move, ready
from tests.support.sitting import A, B, C, Sitting


def download(table, asker=A):
    cut = pickle.loads(pickle.dumps(agreed_archive.agreed(table.table, asker)))
    return archive.write(table.table, cut(table.stored()))


def imported(table, asker=A):
    copy = Sitting(table.game.id, 1, lobby=True)
    copy.commits, copy.table = archive.read(download(table, asker))
    return copy


def all_agree(table):
    for seat in table.table.seats.seated:
        if not seat.bot and table.offers(seat.id, "agree_archive"):
            table.do(seat.id, "agree_archive")
    return table


def with_secrets():
    table = Sitting("far-apart", 3)
    table.do(B, "keep_secret", text="an old secret")
    table.do(B, "whisper", seat=C, text="an old whisper")
    return all_agree(table)


def test_an_archive_holds_all_that_there_was_and_all_that_is_public():
    table = with_secrets()
    table.do(B, "say", text="Goodnight")
    assert download(table) == archive.write(table.table, table.stored())


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("whisper", {"seat": C, "text": "new"}),
        ("keep_secret", {"text": "new"}),
        ("share_secret", {"seat": C}),
        ("roll", {"expression": "d6", "private": True}),
    ],
)
def test_what_is_hidden_after_agreeing_leaves_no_sign(move, args):
    table, quiet = with_secrets(), with_secrets()
    table.do(B, move, **args)
    for each in (table, quiet):
        each.do(C, "say", text="Goodnigth")
        each.do(C, "edit_words", line=len(each.journal(C)), text="Goodnight")
    assert download(table) == download(table, B) == download(quiet)
    assert table.output(A) == quiet.output(A)


def test_new_words_cannot_get_in_by_an_edit_of_old_ones():
    table = with_secrets()
    for n, text in enumerate(table.journal(B), 1):
        if "an old" in text:
            table.do(B, "edit_words", line=n, text="brand new")
    assert b"brand new" not in download(table) and imported(table).journal(A) == table.journal(A)


def test_a_later_secret_that_is_revealed_is_the_right_one():
    table = with_secrets()
    for text in ("still hidden", "now known"):
        table.do(B, "keep_secret", text=text)
    table.do(B, "reveal_secret", secret=3)
    assert b"still hidden" not in download(table) and imported(table).journal(A) == table.journal(A)


def test_a_hidden_move_after_agreeing_is_left_out_and_an_open_one_ends_the_agreement():
    table, random, hidden = ready("conspiracy"), Random(0), 0
    for _ in range(30):
        before, seen = download(all_agree(table)), table.journal(None)
        random_move(table, random)
        if table.journal(None) == seen:
            hidden += 1
            assert download(table) == before
        else:
            with pytest.raises(Gone, match="must agree"):
                download(table)
    assert 0 < hidden < 30


@pytest.mark.parametrize("going", [(B, "leave", {}), (A, "remove_seat", {"seat": B})])
def test_when_someone_has_left_the_rest_can_have_an_archive_with_nothing_private_of_theirs(going):
    table, quiet = Sitting("far-apart", 3), Sitting("far-apart", 3)
    table.do(B, "keep_secret", text="private")
    table.do(B, "share_secret", seat=C)
    table.do(B, "whisper", seat=A, text="private")
    table.do(C, "whisper", seat=B, text="private")
    table.do(B, "roll", expression="d6 private", private=True, faces=[1])
    for each in (table, quiet):
        each.do(B, "say", text="public")
        each.do(C, "keep_secret", text="Cy’s own")
        each.do(going[0], going[1], **going[2])
        with pytest.raises(Gone, match="so Cy must agree"):
            download(each)
        each.do(C, "agree_archive")
    assert download(table) == download(quiet) == archive.write(quiet.table, quiet.stored())


@pytest.mark.parametrize("game", GAMES)
def test_an_unruly_table_that_people_have_left_imports_with_its_game_and_none_of_their_hidden_words(game):
    table, random = ready(game), Random(1)
    for _ in range(150):
        with suppress(Problem):
            unruly_move(table, random)
    host = table.table.state.host
    gone = [seat.id for seat in table.table.seats.ever if seat.id != host and not seat.bot]
    for seat in gone:
        with suppress(AssertionError):
            table.do(seat, "withhold_archive")
        if not table.table.seats[seat].gone:
            table.do(seat, "leave")
    with suppress(AssertionError):
        table.do(host, "withhold_archive")
    entries, copy = table.table.journal.entries, imported(table, host)
    public = {each.line.quote for each in entries if each.line.reaches(None)}
    hosts = {each.line.quote for each in entries if each.author == host}
    hidden = {each.line.quote for each in entries if each.author in gone} - public - hosts - {"[erased]"}
    assert not hidden & {each.line.quote for each in copy.table.journal.entries}
    assert copy.journal(None) == table.journal(None) and copy.waiting() == table.waiting()


def test_the_hidden_words_in_the_moves_of_someone_who_left_are_not_in_it():
    table = Evening().frame()
    ghost = table.foe("Ghost", enter="hidden")
    table.do(A, "set_call", call="strong-foes", actions=3)
    table.do(A, "foe_acts", about=ghost, words="It creeps behind Ilun")
    assert b"It creeps" in download(all_agree(table))
    table.do(A, "withhold_archive")
    table.do(A, "hand_hosting", seat=B)
    table.do(A, "leave")
    assert b"It creeps" not in download(all_agree(table), B) and imported(table, B).journal(B) == table.journal(B)
