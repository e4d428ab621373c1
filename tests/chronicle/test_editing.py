from itertools import islice

import pytest

from crosscut import limits
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.tables import chronicle
from tests.support.playing import ready
from tests.support.sitting import A, B, C, Sitting
from tests.support.stories import blocks, bots_playing, with_dice
from tests.tables.test_agreed_archive import all_agree, imported


def talking(*said):
    table = Sitting("far-apart", 3, lobby=True)
    for words in said:
        table.do(A, "say", text=words, voice="Pim")
    return table


def texts(table, seat=None):
    return [block.text for block in blocks(table, seat)]


def keys(table, words):
    return " ".join(next(block.keys for block in blocks(table, editing=True) if words in block.text))


def add(table, seat, after, text):
    table.take(seat, "add_passage", {"after": keys(table, after).split()[-1], "text": text})


def test_a_passage_is_left_out_for_everyone_and_put_back_and_the_journal_stays_as_it_was():
    table = talking("One.", "Two.", "Three.")
    journal = table.journal(A)
    table.take(B, "omit_passage", {"keys": keys(table, "Two.")})
    assert texts(table) == texts(table, A) == ["One.", "Three."]
    assert [block.left_out for block in blocks(table, editing=True)] == [False, True, False]
    table.take(C, "restore_passage", {"keys": keys(table, "Two.")})
    assert texts(table) == ["One.", "Two.", "Three."] and table.journal(A) == journal


def test_an_addition_goes_straight_after_its_passage_and_keeps_its_place_when_that_is_erased():
    table = talking("One.", "Two.", "Three.")
    add(table, B, "Two.", "Later.")
    add(table, B, "Later.", "Later still.")
    add(table, C, "Two.", "Sooner.")
    assert texts(table) == ["One.", "Two.", "Sooner.", "Later.", "Later still.", "Three."]
    table.take(B, "erase_passage", {"key": keys(table, "Later.")})
    table.do(A, "erase_words", line=next(n for n, text in enumerate(table.journal(A), 1) if "Two." in text))
    assert texts(table) == ["One.", "Sooner.", "Later still.", "Three."]


def test_only_its_author_changes_an_addition_and_erasing_leaves_no_draft_in_the_log():
    table = talking("One.")
    add(table, B, "One.", "Walrus.")
    for move, more in (("edit_passage", {"text": "Mine."}), ("erase_passage", {})):
        with pytest.raises(Refused, match="not a passage that you added"):
            table.take(A, move, {"key": keys(table, "Walrus."), **more})
    table.take(B, "edit_passage", {"key": keys(table, "Walrus."), "text": "Narwhal."})
    table.take(B, "retitle_part", {"key": "prologue", "title": "Of seals"})
    table.take(B, "retitle_part", {"key": "title", "title": "Of whales"})
    assert "# Of whales" in table.chronicle(A) and "## Of seals\n\n> **Pim:** One.\n\nNarwhal." in table.chronicle(A)
    table.do(B, "erase_all_words")
    assert "# Test" in table.chronicle(A) and table.chronicle(A).endswith("## Prologue\n\n> **Pim:** One.\n")
    assert not [word for word in (b"Walrus", b"Narwhal", b"seals", b"whales") if word in b"".join(table.stored())]


def test_edits_keep_their_passages_through_an_archive_that_leaves_out_hidden_lines():
    table = talking("One.")
    all_agree(table)
    table.do(B, "whisper", seat=C, text="Hush.")
    for words in ("Two.", "Three.", "Four."):
        table.do(A, "say", text=words, voice="Pim")
    table.take(A, "omit_passage", {"keys": keys(table, "Two.")})
    add(table, A, "Three.", "And a half.")
    copy = imported(table)
    assert len(copy.commits) < len(table.commits)
    assert texts(copy) == texts(table) == ["One.", "Three.", "And a half.", "Four."]


@pytest.mark.parametrize("game", GAMES)
def test_edits_made_in_mid_game_hold_to_the_same_sentences_at_its_end(game):
    table, untouched = ready(game), ready(game)
    playing = bots_playing(table)
    list(islice(playing, 45))
    early = [block for block in blocks(table) if block.style == "prose"]
    first, last = early[0], early[-1]
    table.take(A, "omit_passage", {"keys": " ".join(last.keys)})
    table.take(A, "add_passage", {"after": first.keys[-1], "text": "A margin note."})
    part = chronicle.chronicle(table.table, None).chapters[0]
    table.take(A, "retitle_part", {"key": part.key, "title": "Our own title"})
    list(playing), list(bots_playing(untouched))

    proofs = blocks(table, editing=True)
    # At its end Conspiracy tells the same finding again, with who found it and where.
    (same,) = [block.text for block in proofs if block.left_out]
    assert same == last.text or (game == "conspiracy" and "Its broken E" in same and "Its broken E" in last.text)
    assert proofs[[block.text for block in proofs].index("A margin note.") - 1].text.endswith(first.text[-30:])
    kept = " ".join(block.text for block in proofs if not block.added_by)
    assert kept == " ".join(texts(untouched)) and same not in table.chronicle(None)
    assert table.chronicle(None) != untouched.chronicle(None) and "## Our own title" in table.chronicle(B)


def test_a_heading_goes_with_the_last_of_what_was_under_it_and_a_passages_dice_go_with_it():
    table = ready("team-play")
    list(islice(bots_playing(table), 80))
    told = blocks(table)
    start, end = [at for at, block in enumerate(told) if block.style == "heading"][:2]
    rolls = with_dice(table).count("\n*")
    table.take(B, "omit_passage", {"keys": " ".join(key for block in told[start + 1 : end] for key in block.keys)})
    assert blocks(table) == told[:start] + told[end:] and with_dice(table).count("\n*") < rolls


@pytest.mark.parametrize("game", GAMES)
def test_a_card_is_told_where_it_was_shown_as_it_now_stands_and_only_to_those_who_saw_it(game):
    table = ready(game, max(3, GAMES[game].trial.seats))
    list(islice(bots_playing(table), 20))
    table.do(A, "say", text="Before.", voice="Pim")
    for title, reader in (("Ledger", "table"), ("Locket", B), ("Unshown", None)):
        table.do(A, "write_card", title=title, face=f"A {title.lower()}.", back="Eel")
        if reader:
            table.do(A, "show_card", card=table.table.state.binder.seen_by(A).cards[-1].id, seat=reader)
    table.do(A, "say", text="After.", voice="Pim")
    ledger = table.table.state.binder.seen_by(A).cards[0].id
    table.take(A, f"edit_card:{ledger}:", {"face": "A wet ledger."})
    assert "Before.\n\n> **Ledger**\n>\n> A wet ledger.\n\n> **Pim:** After." in table.chronicle(None)
    assert [seat for seat in (None, A, B, C) if "Locket" in table.chronicle(seat)] == [A, B]
    assert not [word for word in ("Eel", "Unshown") if word in table.chronicle(A)]
    table.do(A, "throw_away", id=ledger)
    assert "ledger" not in table.chronicle(A).lower()


def test_a_picture_that_is_no_id_stays_out_of_the_page():
    table = talking("One.")
    table.do(A, "write_card", title="Odd", picture='"><b>')
    table.do(A, "show_card", card=table.table.state.binder.seen_by(A).cards[0].id)
    assert [(block.title, block.picture) for block in blocks(table) if block.style == "card"] == [("Odd", "")]


def test_bad_keys_and_too_many_edits_are_refused_by_name(monkeypatch):
    table = talking("One.")
    for key in ("<b>", "own-3-0", "x" * 81):
        with pytest.raises(Invalid, match="not the key"):
            table.take(A, "omit_passage", {"keys": key})
    table.take(A, "add_passage", {"after": "no-such-key", "text": "Nothing is lost."})
    assert texts(table) == ["One.", "Nothing is lost."]
    monkeypatch.setattr(limits, "CHRONICLE_EDITS", 1)
    with pytest.raises(Refused, match="limit is 1 added passages"):
        add(table, A, "One.", "Another.")
