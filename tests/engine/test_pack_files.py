import io
import tomllib
import zipfile

import pytest
from click.testing import CliRunner

from crosscut.cli import crosscut
from crosscut.engine import pack_writing, packs
from crosscut.errors import Invalid
from crosscut.games import GAMES

HEAD = 'format = 1\ngame = "far-apart"\nextends = true\n'
YPRES = HEAD + '[[settings]]\nid = "ypres"\n'
WESTERN = ["Straße", "Ñandú", "Åsa", "Þórður", "Ève à Noël", "it’s £5", "Šimon"]


def name_in(saved):
    return packs.read(saved, GAMES)[1].settings[0].name


def notes(saved):
    return packs.check(saved, GAMES)[1]


def zipped(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, packs.built_in_text(GAMES["far-apart"])[:3000])
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_short_pack_keeps_its_few_accents(encoding):
    assert [name_in(f'{YPRES}name = "{name}"'.encode(encoding)) for name in WESTERN] == WESTERN


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_first_accent_late_in_a_long_file_is_read(encoding):
    assert name_in(f'{YPRES}# {"padding " * 40_000}\nname = "Zoë"'.encode(encoding)) == "Zoë"


def test_a_dos_end_of_file_mark_does_not_make_a_short_pack_binary():
    assert name_in(f"{HEAD}\x1a".encode()) == name_in(HEAD)


def test_accents_are_joined_to_their_letters_wherever_they_fall_in_the_file():
    for padding in range(1900, 1960):
        assert name_in(f'#{"x" * padding}\n{YPRES}name = "Zoe\u0308 \u1112\u1161\u11ab"') == "Zoë 한"


@pytest.mark.parametrize(
    ("saved", "called"),
    [
        (b"{\\rtf1\\ansi format = 1}", r"rich text \(RTF\)"),
        (zipped("[Content_Types].xml", "word/document.xml"), "Word document"),
        (zipped("mine.toml"), "zip file"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture"),
        (bytes(range(256)), "binary file"),
        (b"<!DOCTYPE html><p>format = 1", "web page"),
        (b'{"format": 1}', "JSON"),
        (b"format: 1\ngame: far-apart", "YAML"),
        (HEAD.encode() + b"# \x81\xe9 ", "line 4. Save it as UTF-8"),
    ],
    ids=range(10),
)
def test_a_file_of_another_kind_is_called_what_it_is(saved, called):
    with pytest.raises(Invalid, match=called):
        packs.read(saved, GAMES)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (YPRES + 'name = "Menin”\n', "line 6.*straight quotes"),
        (YPRES + 'name = "Menin”', "line 6.*straight quotes"),
        (YPRES + 'periods = ["May”, "June"]', "line 6.*straight quotes"),
        (YPRES + '\u200bname = "Menin"', "line 6.*U\\+200B zero width space"),
        (YPRES + "name = −1", "line 6.*plain hyphen"),
        (YPRES + 'name ＝ "Menin"', "line 6.*plain ="),
        (YPRES + 'name: "Menin"', "line 6.*key = value"),
        (YPRES + "name =\n", "line 6.*Give a value"),
        (YPRES + 'name = "a\\q"', "line 6.*backslash twice"),
        (YPRES + 'periods = ["May" "June"]', "line 6.*comma"),
        (YPRES + 'opening = """Mud.\n\nname = "Menin"\n', "line 6.*never closed"),
        (YPRES + "// mine", "line 6.*starts with #"),
        (YPRES + 'id = "somme"\n', "line 6.*given twice"),
        (HEAD.replace("true", "True"), "line 3.*Write true"),
        (HEAD.replace("true", "no"), "line 3.*Write false"),
        (YPRES.replace("ypres", "Ypres"), "built-in “ypres”\\? See line 4"),
        (YPRES.replace("ypres", "ｙｐｒｅｓ") + 'home.names = ["Ann"]', "built-in “ypres”"),
        (YPRES.replace("ypres", "verdun"), "must be complete. The built-in ids are ypres"),
        (YPRES + 'name = ""', "name: this cannot be empty. See line 6"),
        (" \n", "The pack is empty"),
        (YPRES.replace("extends = true\n", ""), "put extends = true"),
        (YPRES.replace("extends = true\n", "") + "extends = true", "top of the file.*line 5"),
        (YPRES.replace("[[settings]]", "[settings]"), "two brackets.*line 4"),
        (YPRES + 'opening = """\n[a]\n"""\n[settings.Home]\nNames = "Ida"', "square brackets.*line 10"),
        (YPRES + '[[settings]]\nid = "x"\nnmae = "y"', r"settings\[2\].nmae.*line 8"),
        (YPRES + 'periods = [\n"May",\n]\nhome.closer = ["{nam}"]', "not a blank.*line 9"),
        ("\n```toml\n" + YPRES + "name = 4\n```", "line 8"),
    ],
    ids=range(27),
)
def test_a_slip_is_refused_with_its_line_and_its_fix(text, says):
    with pytest.raises(Invalid, match=says):
        packs.read(text, GAMES)


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (
            f'{YPRES}name = "Győr"'.encode("cp1250"),
            "not UTF-8, and was read as Windows-1252. That gives “Gyõr” on line 6",
        ),
        (YPRES.encode("utf-16"), "not UTF-8, and was read as UTF-16"),
        (YPRES + 'home.names = ["Ann”, “Bea", "Cy"]', "home.names[1]: “Ann”, “Bea” is one entry"),
        (YPRES + 'home.names = ["Ann, Bea, Cy"]', "“Ann, Bea, Cy” is one entry"),
        (YPRES + 'home.lost = ["{ name } wept."]', "“{ name }” is not a blank"),
        (YPRES + 'home.lost = ["{{name}} wept."]', "Did you mean {name}?"),
        (YPRES + 'home.lost = ["{name wept."]', "“{name” is not a blank"),
        (YPRES + 'name = "CafÃ©"', "“CafÃ©” looks garbled"),
        (YPRES + 'name = "Me\u200bnin"', "U+200B"),
    ],
    ids=range(9),
)
def test_a_doubtful_pack_loads_and_its_note_quotes_the_doubt(saved, says):
    (note,) = notes(saved)
    assert says in note


def test_a_whole_entry_whose_id_is_nearly_a_built_in_one_is_added_with_a_note():
    setting = packs.content_of(packs.built_in(GAMES["far-apart"]))["settings"][0] | {"id": "Ypres"}
    text = pack_writing.written("far-apart", {"settings": [setting]}, extends=True)
    assert packs.read(text, GAMES)[1].settings[-1].id == "Ypres"
    assert notes(text) == ["settings[1].id: “Ypres” adds a new entry. To change the built-in one, write “ypres”."]


def test_sound_packs_get_no_notes():
    assert [note for game in GAMES.values() for note in notes(packs.built_in_text(game).encode())] == []
    assert notes(YPRES + 'home.lost = ["“Yes”, “no”, said {name}.", "Mud, rain, and more mud."]') == []


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("# a" + "\u0301" * 80_000 + "\u0316" * 80_000, "200 accents"),
        ("# a" + "\u0f73" * 201, "200 accents"),
        ("a." * 25_000 + "a = 1", "10 parts"),
        ("[" + "'a' . \"b\" . " * 5000 + "c]", "10 parts"),
        ("a = {" + "a." * 25_000 + "a = 1}", "10 parts"),
        ("a = " + "[" * 5000, "10 deep"),
        ("a = " + "{a=" * 5000, "10 deep"),
        ("a = 0x" + "f" * 5000, "100 characters"),
        ("a = " + "9" * 5000, "100 characters"),
        ("a = [" + "1," * 100_000 + "]", "100,000 keys and values"),
        ("a = [" + "{}," * 40_000 + "]", "40,000 lists and tables"),
    ],
    ids=range(11),
)
def test_a_pack_past_a_limit_is_refused_before_it_is_parsed(text, limit, monkeypatch):
    monkeypatch.setattr(tomllib, "loads", None)
    with pytest.raises(Invalid, match=f"Line 4: .*{limit}"):
        packs.read(HEAD + text, GAMES)


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_text_and_comments_count_towards_no_limit(quotes):
    prose = "a." * 20 + "[" * 20 + "9" * 200 + " x" + "\u0316" * 200
    pack = packs.read(f"{YPRES}# {prose}\nopening = {quotes}{prose}{quotes}", GAMES)[1]
    assert pack.settings[0].opening == prose


def test_a_very_long_key_is_named_in_short():
    with pytest.raises(Invalid, match=r"^(ab_){13}…: there is no such key"):
        packs.read(f'{HEAD}"{"ab " * 50_000}" = 1', GAMES)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_written_pack_reads_back_the_same(game):
    assert packs.read(pack_writing.written(game.id, packs.built_in(game)), GAMES)[1] == packs.built_in(game)


def test_written_text_and_keys_may_hold_anything():
    content = {"a b": {"c.d": ['"\\\n\t’🎲', "'''"], "unset": None}}
    assert tomllib.loads(pack_writing.written("x", content))["a b"] == {"c.d": content["a b"]["c.d"]}


def test_a_pack_is_output_as_utf_8_and_never_over_an_authors_work(tmp_path):
    file = tmp_path / "mine.toml"
    words = ["pack", "far-apart", "--output", str(file)]
    assert CliRunner(charset="cp437").invoke(crosscut, words).exit_code == 0
    assert file.read_bytes() == packs.built_in_text(GAMES["far-apart"]).encode()
    file.write_bytes(f'{YPRES}name = "Zoë"'.encode("cp1252"))
    assert "exists already" in str(CliRunner().invoke(crosscut, words).exception)
    assert "“Zoë” on line 6" in CliRunner().invoke(crosscut, ["check", str(file)]).output
