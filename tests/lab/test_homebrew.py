import html
import re
from fractions import Fraction

import pytest

import crosscut
from tests.support.servers import ROOT, Server

LAMP = ROOT / "tests/games/homebrew/last_lamp.toml"
SKINS = """
format = 1
game = "homebrew"
name = "<i>Skins</i>"
decks.town.cards = [{ name = "Pier", kind = "sea" }, { name = "Inn", kind = "town" }]
[moves.look]
draw.scene = "town"
outcomes = [{ name = "seen", then = ["dive"] }]
[moves.dive]
follows = true
dice.roll = "(1 + (scene.kind == 'sea'))d6"
outcomes = [{ name = "<i>six</i>", when = "roll.highest == 6" }, { name = "none" }]
"""


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lab") / "test.db")
    yield server.http
    server.stop()


def post(http, path, pack, **fields):
    return http.post(path, files={name: (None, value) for name, value in {"pack": pack, **fields}.items()}, timeout=90)


def test_a_move_takes_its_asks_and_any_value():
    found = crosscut.odds("homebrew.face", pack=LAMP, stat="nerve", light=3, **{"me.nerve": 2})
    assert found.outcomes == {"hit": Fraction(5, 12), "cost": Fraction(5, 12), "miss": Fraction(1, 6)}
    with pytest.raises(crosscut.Problem, match="no “luck”"):
        crosscut.odds("homebrew.face", pack=LAMP, luck=1)
    with pytest.raises(crosscut.Problem, match="is for"):
        crosscut.odds("far-apart.challenge", pack=LAMP)


def test_a_move_that_follows_a_draw_is_asked_about_each_kind_of_card(http):
    page = post(http, "/lab/homebrew/dive", SKINS, vary="scene.kind").text
    assert re.findall(r"<td>([0-9.]+%)", page) == ["30.56%", "16.67%", "16.67%"]
    assert "<i>" not in page


def test_an_uploaded_game_is_playtested_across_two_of_its_numbers(http):
    page = http.post("/lab/pack", files={"file": ("lamp.toml", LAMP.read_bytes())}, timeout=90).text
    held = html.unescape(re.search(r'name="pack" value="([^"]*)"', page)[1]).replace("\n", "\r\n")
    sweep = {"vary": "pack.sheet.nerve.start", "values": "-1, 2", "vary2": "seats", "values2": "2..3"}
    page = post(http, "/lab/homebrew/playtest", held, games="20", seed="1", **sweep).text
    dawns = [
        crosscut.simulate("homebrew", pack=LAMP, games=20, seed=1, jobs=1, seats=seats, **{sweep["vary"]: nerve})
        for nerve in (-1, 2)
        for seats in (2, 3)
    ]
    assert re.findall(r'class="heat-.">([^<]+)', page)[:4] == [f"{run.metrics['dawn'].mean:.1%}" for run in dawns]


@pytest.mark.parametrize(
    ("path", "pack", "status", "says"),
    [
        ("/lab/pack", "", 400, "empty"),
        ("/lab/pack", 'format = 1\ngame = "homebrew"\naim = "glory"', 400, "line 3"),
        ("/lab/pack", "#" * (2**20 + 1), 413, "at most 1 MB"),
        ("/lab/far-apart/playtest", SKINS, 400, "That pack is for"),
        ("/lab/homebrew/fly", SKINS, 404, "no such question"),
    ],
    ids=range(5),
)
def test_a_pack_that_will_not_do_is_refused_with_its_cause(http, path, pack, status, says):
    reply = post(http, path, pack)
    assert (reply.status_code, says in reply.text) == (status, True)
