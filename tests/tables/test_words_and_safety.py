import json
from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.engine.fields import Text
from crosscut.errors import Gone, Refused
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.games.far_apart.test_rules import challenge, war
from tests.support.playing import open_offers, ready
from tests.support.sitting import A, B, C


def last(table, seat):
    return table.table.journal.count(seat)


def test_whispers_and_shared_secrets_leave_everyone_else_unchanged():
    table = war(3)
    before = [table.output(viewer) for viewer in (A, None)]
    for text in ("one", "two"):
        table.do(B, "keep_secret", text=text)
    table.do(B, "share_secret", secret=2, seat=C)
    table.do(B, "whisper", seat=C, text="hush")
    table.do(B, "edit_words", line=last(table, B), text="quiet")
    assert [table.output(viewer) for viewer in (A, None)] == before
    assert json.loads(table.output(C)["api"])["secrets"] == [
        {"number": None, "owner": "Ben", "text": "two", "shared_with": []}
    ]


def test_a_revealed_secret_reaches_everyone_and_the_chronicle():
    table = war()
    table.do(B, "keep_secret", text="He lied about his age")
    table.do(B, "reveal_secret")
    assert "He lied about his age" in table.journal(None)[-1] and "He lied about his age" in table.chronicle(A)


def test_an_edit_is_a_new_line_and_old_numbers_stay():
    table = war()
    for text in ("yes", "yes", "no"):
        table.do(B, "say", text=text)
    second = last(table, B) - 1
    table.do(B, "edit_words", line=second, text="maybe")
    shown = [(s.n, s.text, s.replaces) for s in table.table.journal.after(A, second - 2, 9)]
    assert shown == [
        (second - 1, "Ben: “yes”", None),
        (second, "Ben: “maybe”", None),
        (second + 1, "Ben: “no”", None),
        (second + 2, "Ben: “maybe”", second),
    ]
    assert Table.replay(log.read(table.stored())).journal.entries == table.table.journal.entries


def test_erasing_a_revealed_secret_erases_it_wherever_it_showed():
    table = war()
    table.do(B, "keep_secret", text="regrettable")
    table.do(B, "share_secret")
    table.do(B, "reveal_secret")
    table.do(B, "erase_words", line=last(table, B))
    assert "regrettable" not in str([table.stored(), table.output(A), table.output(B)])


def test_nobody_can_reword_another_persons_line():
    table = war()
    table.do(B, "say", text="mine")
    for line in (last(table, A), 1, 9999):
        with pytest.raises(Refused):
            table.do(A, "erase_words", line=line)


def test_an_erased_telling_gives_way_to_the_prompt():
    table = war()
    challenge(table)
    prompt = table.offer(B, "tell").hint
    table.do(B, "tell", text="regrettable")
    table.do(B, "erase_words", line=last(table, B))
    assert prompt in table.chronicle(A)


@pytest.mark.parametrize(("move", "args"), [("pause", {}), ("x_card", {}), ("set_boundary", {"text": "spiders"})])
def test_a_safety_tool_is_the_same_whoever_uses_it(move, args):
    one, other = war(3), war(3)
    one.do(B, move, **args)
    other.do(C, move, **args)
    assert one.stored() == other.stored() and len(one.stored()) == len(war(3).stored()) + 1
    assert all(one.output(seat) == other.output(seat) for seat in (A, B, C, None))


def test_a_pause_stops_people_and_bots_until_anyone_resumes():
    table = war(3)
    table.do(C, "step_away", lend_to="bot")
    table.do(C, "x_card")
    state = table.state
    table.run_bots()
    with pytest.raises(Gone, match="paused"):
        table.do(B, "challenge")
    assert table.state == state
    table.do(A, "resume")
    table.do(B, "challenge")


def test_a_table_can_hide_the_odds():
    table = war()
    table.do(B, "challenge")
    assert "50%" in table.html(A)
    table.do(A, "hide_odds")
    assert "50%" not in str(table.output(A))


def test_markdown_keeps_peoples_words_as_text():
    from markdown_it import MarkdownIt

    table = war()
    table.do(B, "say", voice="*Sarge*", text="<b>x</b> [a](b)\n# big\n1. one\n- two &amp; `c`")
    html = MarkdownIt().render(table.chronicle(A))
    assert "*Sarge*:</strong> &lt;b&gt;x&lt;/b&gt; [a](b)<br />\n# big<br />\n1. one<br />\n- two &amp;amp; `c`" in html


def test_erasing_a_reveal_erases_that_secret_and_not_the_same_words_elsewhere():
    table = war(3)
    for _ in range(2):
        table.do(B, "keep_secret", text="I lied")
    table.do(B, "whisper", seat=C, text="I lied")
    table.do(B, "reveal_secret", secret=1)
    table.do(B, "erase_words", line=last(table, B))
    quotes = [shown.entry.line.quote for shown in table.table.journal.backwards(B)]
    assert quotes[3::-1] == ["[erased]", "I lied", "I lied", "[erased]"]


def test_an_edit_leaves_a_voice_that_is_the_same_word():
    table = war()
    table.do(B, "say", text="Moth", voice="Moth")
    table.do(B, "edit_words", line=last(table, B), text="Hello")
    assert table.journal(A)[-1] == "Moth (Ben): “Hello”"


def test_erasing_a_change_to_the_content_notes_brings_back_the_games():
    table = war()
    notes = table.table.state.notes
    table.do(A, "set_notes", text="Also spiders")
    assert table.offer(A, "set_notes").current({}) == {"text": "Also spiders"}
    table.do(A, "erase_all_words")
    assert table.table.state.notes == notes


def test_erasing_all_words_leaves_the_choice_in_an_open_vote():
    table = war(3)
    table.do(B, "replace_host", seat=C)
    table.do(B, "erase_all_words")
    table.do(C, "vote", answer="yes")
    assert table.table.state.host == C


def holding_a_roll_with_words():
    table, random = ready("team-play"), Random(0)
    for seat in table.seats:
        table.do(seat, "use_real_dice")
    for _ in range(300):
        seat = random.choice(table.waiting())
        offer, args = at_random(None, open_offers(table, seat), random)
        words = {field.name: "regrettable" for field in offer.fields if isinstance(field, Text)}
        table.take(seat, offer.id, args | words)
        for held in table.table.state.awaited:
            if held.offer == offer.id and words and any(isinstance(args[name], str) for name in args.keys() - words):
                return table, held, words
    raise AssertionError("no such roll came up")


def test_erasing_all_words_takes_the_words_from_a_held_roll_and_leaves_its_choices():
    table, held, words = holding_a_roll_with_words()
    table.do(held.owner, "erase_all_words")
    assert table.table.state.awaited[-1].args == held.args | dict.fromkeys(words, "[erased]")


def test_erasing_a_line_erases_the_copy_that_waited_for_dice():
    table, held, _ = holding_a_roll_with_words()
    while held.number in [each.number for each in table.table.state.awaited]:
        table.do(table.waiting()[0], "server_roll")
    line = next(s.n for s in table.table.journal.backwards(held.owner) if s.entry.line.quote == "regrettable")
    since = next(seq for seq, body in reversed(list(enumerate(table.stored()))) if held.offer.encode() in body)
    table.do(held.owner, "erase_words", line=line)
    assert b"regrettable" not in b"".join(table.stored()[since:])
