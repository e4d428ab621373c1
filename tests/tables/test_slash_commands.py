import pytest

from crosscut.errors import Invalid, Refused
from tests.support.sitting import A, B, C, D, Sitting


@pytest.fixture
def table():
    table = Sitting("far-apart", 3, lobby=True)
    table.join("Mary Jo")
    return table


@pytest.mark.parametrize(
    "start",
    [
        "/w Ana", "/W ana", "/whisper Ana:", "/msg @Ana", "/tell Ana,", "/pm Ana", "/dm Ana", '/w "Ana"', "/w [Ana]",
        "/w “Ana”", "/w gm", "\u200b/w Ana", "／w Ana", " /w  Ana\n",
    ],
)  # fmt: skip
def test_a_whisper_typed_as_a_command_reaches_only_its_listener(table, start):
    before = [table.output(viewer) for viewer in (C, D, None)]
    table.do(B, "say", text=f"{start} I am the traitor", voice="Moth")
    assert table.journal(A)[-1] == "Ben whispers to Ana: “I am the traitor”"
    assert [table.output(viewer) for viewer in (C, D, None)] == before


def test_a_name_may_have_spaces_and_is_never_guessed(table):
    table.do(B, "say", text="/w mary jo hello")
    assert table.journal(D)[-1] == "Ben whispers to Mary Jo: “hello”"
    mary = table.join("Mary")
    with pytest.raises(Refused, match="could be for Mary or Mary Jo"):
        table.do(B, "say", text="/w Mary Jo is lying")
    table.do(B, "say", text='/w "Mary" Jo is lying')
    assert table.journal(mary)[-1] == "Ben whispers to Mary: “Jo is lying”"
    table.do(D, "leave")
    with pytest.raises(Refused, match="could be for"):
        table.do(B, "say", text="/w Mary Jo are you still there?")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/w Anna psst", "name Ana, Cy or Mary Jo"),
        ("/w Mary psst", "name Ana, Cy or Mary Jo"),
        ("/w Ben psst", "name Ana, Cy or Mary Jo"),
        ("/w", "name Ana, Cy or Mary Jo"),
        ("/w Ana", "your words"),
        ("/wAna psst", "no “/wana”"),
        ("/ w Ana psst", "start it with two"),
        ("/gmroll 2d6", "no “/gmroll”"),
        ("\\w Ana psst", "holds a whisper"),
        ("Hello\n/w Ana psst", "holds a whisper"),
        ("/me waves\n/w Ana psst", "holds a whisper"),
        ("/w Cy hello\n/w Ana psst", "holds a whisper"),
        ("/me", "cannot be empty"),
        ("/r", "cannot be empty"),
    ],
)
def test_a_command_that_cannot_be_obeyed_is_held_back(table, text, cause):
    before = table.stored()
    with pytest.raises((Refused, Invalid), match=cause):
        table.do(B, "say", text=text)
    assert table.stored() == before


def test_a_whisper_typed_in_another_box_is_held_back(table):
    table.do(B, "say", text="Hello")
    for move, args in (("whisper", {"seat": C}), ("edit_words", {"line": len(table.journal(B))}), ("set_boundary", {})):
        with pytest.raises(Refused, match="holds a whisper"):
            table.do(B, move, text="/w Ana I am the traitor", **args)


@pytest.mark.parametrize("text", ["/r 2d6+1 to climb", "/roll 2d6+1 to climb", "/r2d6+1 to climb"])
def test_a_roll_is_rolled(table, text):
    table.do(B, "say", text=text, faces=[3, 4])
    assert table.journal(None)[-2] == "Ben rolls 2d6 + 1 and gets 8: “to climb”"


def test_a_roll_for_oneself_is_private(table):
    before = table.output(A)
    table.do(B, "say", text="/sr d6", faces=[3])
    assert "in private and gets 3" in table.journal(B)[-2] and table.output(A) == before


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("/me waves", "Moth (Ben): “*waves*”"),
        ("/ooc back soon", "Ben: “back soon”"),
        ("//w is how to whisper", "Moth (Ben): “/w is how to whisper”"),
        ("and/or w/e, 1/2", "Moth (Ben): “and/or w/e, 1/2”"),
        ("\u200b", "Moth (Ben): “\u200b”"),
    ],
)
def test_what_is_meant_for_everyone_is_said(table, text, told):
    table.do(B, "say", text=text, voice="Moth")
    assert table.journal(None)[-1] == told
