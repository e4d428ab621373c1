import re

import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid, TooLarge
from crosscut.games import GAMES

HEAD = 'format = 1\ngame = "far-apart"\nextends = true\n'
YPRES = HEAD + '[[settings]]\nid = "ypres"\n'


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}```\n".replace(" = ", "\xa0= "),
        lambda text: text.encode("utf-16-be"),
        lambda text: re.sub(r"(?m)^\w+(?= = )", lambda key: key[0].title(), text),
    ],
    ids=["notepad", "utf-16", "pasted", "utf-16 unmarked", "capitals"],
)
def test_a_pack_reads_the_same_however_it_was_saved(game, resaved):
    assert packs.read(resaved(packs.built_in_text(game)), GAMES) == (game, packs.built_in(game))


def test_a_pack_that_extends_changes_only_what_it_names():
    saved = (YPRES + '[settings.home]\nNames = ["Zoë"]\npronouns = "They"').encode("cp1252")
    settings, built_in = packs.read(saved, GAMES)[1].settings, packs.built_in(GAMES["far-apart"]).settings
    assert (settings[0].home.names, settings[0].home.pronouns) == (("Zoë",), "they")
    assert (settings[0].front, settings[1:]) == (built_in[0].front, built_in[1:])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (YPRES + "name = Ypres", "line 6"),
        (YPRES + "name = “Ypres”", "line 6.*straight"),
        (YPRES + 'nmae = "x"', r"settings\[1\].nmae: there is no such key. Did you mean name"),
        (YPRES + 'name = "x"\nName = "y"', "given twice"),
        (YPRES + "name = 4", r"settings\[id = ypres\].name: expected text in quotes"),
        (YPRES + "front.names = []", r"settings\[id = ypres\].front.names"),
        (YPRES + 'front.closer = ["{nam}"]', r"front.closer: \{nam\}"),
        (HEAD + '[[settings]]\nid = "new"', r"settings\[id = new\]: missing the key name"),
        ('format = 2\ngame = "far-apart"', "newer Crosscut"),
        ('format = 1\ngame = "chess"', "game: must be far-apart"),
        ("", "format = 1"),
    ],
    ids=range(11),
)
def test_a_mistake_names_its_line_or_key(text, named):
    with pytest.raises(Invalid, match=named):
        packs.read(text, GAMES)


def test_a_pack_over_the_limit_is_refused():
    with pytest.raises(TooLarge, match="1 MB"):
        packs.read("#" * (2**20 + 1), GAMES)
