import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid
from crosscut.games import GAMES
from tests.games.homebrew.files import LAST_LAMP, read, table_of, whole
from tests.support.sitting import A


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("was", "typed", "said"),
    [
        ("me.harm < 3", "me.ham < 3", "moves.face.when: there is no “ham” on the sheet. Did you mean harm?"),
        ("me.harm < 3", "harm < 3", "harm is on each sheet. Write me.harm."),
        ("me.harm < 3", "me.harm", "needs true or false where it has a number. Compare it"),
        ("me.harm < 3", "roll < 3", "read before any ask or roll"),
        ("me.harm < 3", "me.harm < 3 && light > 0", "Write and."),
        ("me.harm < 3", "me.secret > 3", "compares text with a number"),
        ("roll >= 7", "rol >= 7", "moves.face.outcomes[2].when: there is no “rol”. Did you mean roll?"),
        ("roll >= 7", "roll => 7", "Write >= or <=."),
        ("roll >= 7", "2d6 >= 7", "Name a roll"),
        ("roll >= 7", "roll.faces >= 5", "as in count(roll.faces >= 5)"),
        ("roll >= 7", "roll.higest >= 5", "Did you mean highest?"),
        ("2d6 + me[stat]", "2d6 + stat", "write me[…]"),
        ("2d6 + me[stat]", "2d6 + me[stat] [fire]", "moves.face.dice.roll"),
        ("2d6 + me[stat]", "2d6 # attack", "no labels or tags"),
        ("2d6 + me[stat]", "5d10>=8", "(5d10)>=8"),
        ("2d6 + me[stat]", "5000d6", "the limit is 1,000"),
        ("2d6 + me[stat]", "2d6 / 0", "divides by zero"),
        ("2d6 + me[stat]", "1+" * 250 + "1", "at most 500 characters"),
        ("2d6 + me[stat]", "(" * 21 + "1" + ")" * 21, "at most 20 deep"),
        ("2d6 + me[stat]", "-" * 400 + "1", "nested more than"),
        ("all(each.harm >= 3)", "each.harm >= 3", "endings[2].when: each goes inside any"),
        ("light >= 8", "me.harm >= 8", "there is no me here"),
        ("light >= 8", "sum(" * 9 + "each.harm" + " + each.harm)" * 9 + " > 0", "too much work"),
        ("{ storm = 1 }", "{ strom = 1 }", "outcomes[3].add: there is no “strom”. Did you mean storm?"),
        ("add = { storm = 1 }", 'set = { "me.secret" = "lost" }', "If it is plain text, write 'lost'."),
        ("{me} holds", "{mee} holds", "outcomes[1].say"),
        ('name = "miss"', 'nmae = "miss"', "Did you mean name?"),
        ("harm = { min = 0, max = 3 }", 'harm = { min = 0, max = "lots" }', "sheet.harm.max: expected a whole number"),
        ("harm = { min = 0, max = 3 }", "harm = { min = 4, max = 3 }", "sheet.harm.min: it is above max"),
        ("harm = { min = 0, max = 3 }", "d6 = { min = 0, max = 3 }", "sheet.d6: d6 reads as dice"),
        ("harm = { min = 0, max = 3 }", 'harm = { equals = "me.harm" }', "worked out from itself"),
        ('deal = "secrets"', 'deal = "secret"', "Did you mean secrets?"),
        ('ask.stat = ["nerve", "craft"]', 'ask.stat = { choose = "secrets" }', "dealt in secret"),
        ('ask.stat = ["nerve", "craft"]', 'ask.stat = { kind = "other", when = "stat.secret == \'\'" }', "give away"),
        ('ask.stat = ["nerve", "craft"]', 'ask.stat = "others"', "moves.face.ask.stat: must be anyone, flag"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gives_its_line_its_key_and_a_fix(was, typed, said):
    with pytest.raises(packs.Faults) as refused:
        read(LAST_LAMP.replace(was, typed))
    assert said in str(refused.value)
    assert refused.value.notes[0].line == line_of(LAST_LAMP, was)


def test_every_mistake_is_found_at_once():
    with pytest.raises(packs.Faults) as refused:
        read(LAST_LAMP.replace("light >= 8", "lihgt >= 8").replace("roll >= 7", "roll >="))
    assert [note.path for note in refused.value.notes] == [
        ("moves", "face", "outcomes", 1, "when"),
        ("endings", 0, "when"),
    ]


@pytest.mark.parametrize(
    "when", ["me.harm > 3", "false", "light > 5 and light < 2", "me.craft > 0", "me.secret == 'None of them'"]
)
def test_a_move_that_can_never_be_made_is_only_a_note(when):
    notes = packs.noted(LAST_LAMP.replace("me.harm < 3", when), GAMES)[2]
    assert [note.line for note in notes if "can never be made" in note.text] == [line_of(LAST_LAMP, "me.harm < 3")]


def test_a_sound_file_has_no_notes():
    assert packs.check(LAST_LAMP, GAMES)[1] == packs.check(whole(""), GAMES)[1] == []


def test_a_list_too_short_to_deal_is_a_note_and_then_stops_the_start():
    short = LAST_LAMP.replace("max = 5", "max = 6")
    assert "dealt 6 entries, and there are 5" in packs.check(short, GAMES)[1][0]
    assert "has 5 entries" in table_of(short, 6, lobby=True).offer(A, "start").blocked


def test_two_hundred_moves_load_and_one_more_does_not():
    moves = [f'[moves.m{n}]\ndice.roll = "2d6 + {n}"\n' for n in range(201)]
    assert len(read("".join(moves[:200])).moves) == 200
    with pytest.raises(Invalid, match=r"moves: .*200"):
        read("".join(moves))


@pytest.mark.parametrize(
    "text",
    [
        "[moves.go]\n" + "".join(f'dice.r{n} = "400d1000rr<1000"\n' for n in range(9)),
        'seats.max = 20\nturns = "free"\n' + "".join(f"[moves.m{n}]\n" for n in range(200)),
        "seats.max = 20\n" + "".join(f'[[phases]]\nname = "p{n}"\ntell = "{"x" * 9000}"\n' for n in range(50)),
        "seats.max = 20\n[sheet]\n" + "".join(f'v{n} = {{ kind = "tags" }}\n' for n in range(100)),
    ],
    ids=["dice", "forms", "words", "sheets"],
)
def test_a_file_that_would_hold_up_the_server_is_refused_when_it_loads(text):
    with pytest.raises(Invalid, match="too much work"):
        read(text)


def test_numbers_and_handfuls_stop_at_their_limits():
    squares = "".join(f'dice.x{n + 1} = "x{n} * x{n}"\n' for n in range(18))
    table = table_of(
        f'[shared]\nn = {{ start = 9 }}\n[moves.go]\ndice.x0 = "n"\n{squares}'
        'dice.pool = "(x18)d1"\nset = { n = "x18 - pool" }\n'
    )
    table.do(A, "go")
    assert table.state.shared["n"] == 10**9 - 100


def outcomes(*whens):
    listed = ", ".join(f'{{ name = "o{n}", when = "{when}" }}' for n, when in enumerate(whens))
    return packs.check(whole(f'[moves.go]\ndice.roll = "2d6"\noutcomes = [{listed}]\n'), GAMES)[1]


def test_an_outcome_whose_rolls_are_all_taken_above_it_is_a_note():
    [note] = outcomes("roll >= 7", "roll >= 10")
    assert "o0 is above it, and takes these rolls first. Move o1 up." in note
    assert "o1 never happens" in outcomes("roll >= 7", "false")[0]
    assert not outcomes("roll >= 10", "roll >= 7") + outcomes("roll >= 7", "roll.highest >= 5")
    assert not outcomes("roll > 7", "roll < 7", "roll = 7") + outcomes("roll > 7 and roll < 10", "roll > 8")


@pytest.mark.parametrize(("where", "read_as"), [("shared", "ferry"), ("sheet", "me.ferry")])
def test_a_value_that_is_read_by_its_new_name_is_pointed_to(where, read_as):
    with pytest.raises(Invalid, match=r"“Ferry” is called danger in rules\. Write danger"):
        read(f'[{where}]\ndanger = {{ name = "Ferry" }}\n[moves.go]\nwhen = "{read_as} < 6"\n')
