import pytest

from crosscut import limits
from crosscut.errors import Invalid, Refused
from crosscut.tables import opening
from crosscut.tables.table import Table
from tests.support.playing import ready
from tests.support.sitting import A, B, C, Sitting


@pytest.fixture
def table():
    return Sitting("far-apart", 3)


def test_words_come_before_the_move_that_they_go_with_and_are_taken_back_with_it(table):
    before = len(table.journal(None))
    table.tell(B, "muster", "We met at the ferry.")
    assert table.journal(None)[before].endswith(": “We met at the ferry.”")
    assert "We met at the ferry." in table.chronicle(C)
    assert "ferry" not in table.offer(B, "undo").hint
    table.do(B, "undo")
    assert "We met at the ferry." not in table.chronicle(C)


def test_words_on_a_secret_choice_reach_only_their_author():
    table = ready("conspiracy")
    secret = next(offer for offer in table.offers(B, kind="play") if offer.secret)
    table.tell(B, secret.move, "I trust nobody.")
    assert "Ben: “I trust nobody.”" in table.journal(B)
    assert not [seat for seat in (A, C, None) if "trust nobody" in str(table.output(seat))]


def test_words_on_a_move_that_nobody_else_sees_are_as_hidden_as_it_is(table):
    before = table.output(C)
    table.tell(B, "keep_secret", "She must never know.", text="I burned the letter")
    assert "She must never know." in " ".join(table.journal(B))
    assert table.output(C) == before


@pytest.mark.parametrize(("move", "args"), [("x_card", {}), ("pause", {}), ("set_boundary", {"text": "Spiders"})])
def test_a_safety_move_carries_no_words_and_is_never_stopped_by_them(table, move, args):
    table.tell(B, move, "It was me. " * limits.TEXT, **args)
    assert table.commits[-1].seat is None
    assert b"It was me" not in b"".join(table.stored())


def test_words_that_are_refused_take_the_move_with_them(table):
    length = table.table.length
    with pytest.raises(Invalid, match="Your words"):
        table.tell(B, "muster", "a" * (limits.TEXT + 1))
    with pytest.raises(Refused, match="no “/shrug”"):
        table.tell(B, "muster", "/shrug")
    assert table.table.length == length


def test_slash_commands_do_with_a_move_what_they_do_alone(table):
    table.tell(B, "muster", "/w Ana he is a spy")
    assert "Ben whispers to Ana: “he is a spy”" in table.journal(A)
    assert "spy" not in str(table.output(C))
    table.tell(C, "muster", "/me shrugs")
    assert any(line.endswith("“*shrugs*”") for line in table.journal(None))


def test_a_move_with_a_blank_for_words_has_it_filled_and_both_are_told_if_both_come():
    def brief(**args):
        table = Sitting("team-play", 3)
        for _ in range(20):
            for seat in sorted(set(table.waiting()) - {A})[:1]:
                table.take(seat, table.offers(seat, kind="play")[0].id, {})
        offer = next(o for o in table.offers(A) if o.label == "Run a mission of your own")
        table.tell(A, offer.move, "Rain on the docks.", name="Low tide", **args)
        return [type(event).__name__ for event in table.commits[-1].events], " ".join(table.journal(B))

    events, journal = brief()
    assert "Spoke" not in events
    assert journal.count("Rain on the docks.") == 1
    _, journal = brief(words="Get the ledger.")
    assert "Rain on the docks." in journal
    assert "Get the ledger." in journal


def test_a_supporting_part_is_remembered_until_its_name_is_erased(table):
    table.do(C, "narrate", text="Mind the step.", voice="The ferryman")
    assert table.journal(None)[-1] == "The ferryman (Cy): “Mind the step.”"
    assert 'data-voice="The ferryman"' in table.html(C)
    assert 'data-voice="The ferryman"' not in table.html(B)
    table.do(C, "erase_all_words")
    assert not table.table.state.supporting


def test_the_gm_with_no_character_narrates():
    table = ready("team-play")
    table.do(A, "narrate", text="The lights go out.")
    assert table.journal(None)[-1] == "Ana narrates: “The lights go out.”"
    assert "\nThe lights go out.\n" in table.chronicle(B)


def test_house_rules_reach_everyone_as_text_and_go_on_to_the_next_game(table):
    assert not table.offers(B, "set_house_rules")
    table.do(A, "set_house_rules", text="- Ties go to <b>love</b>\n- No phones")
    assert "<li>Ties go to &lt;b&gt;love&lt;/b&gt;</li>" in table.html(None)
    again = Table.replay(opening.next_game(table.table, B, table.dice))
    assert again.state.house_rules == table.table.state.house_rules
    table.do(A, "set_house_rules", text="")
    assert "House rules</h2>" not in table.html(B)


def test_words_that_were_promised_to_stay_private_never_become_the_note_on_a_bargain():
    table = ready("conspiracy")
    for seat in table.seats:
        table.take(seat, table.offers(seat, kind="play")[0].id, {})
    table.tell(B, "offer_bargain", "I mean to cheat her.", to=A)
    assert "offers Ana a bargain" in " ".join(table.journal(A))
    assert "cheat her" not in str(table.output(A))
