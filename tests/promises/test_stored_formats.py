"""What each release stored opens whole, and plays on."""

import json
from random import Random

import pytest

import crosscut
from crosscut.engine import packs
from crosscut.errors import Invalid
from crosscut.games import GAMES
from crosscut.tables import archive
from crosscut.tables.table import Table
from tests.binder.photos import colours, send
from tests.promises import evening
from tests.promises.keep_release import RELEASES, restore
from tests.support.playing import open_offers, ready, wander
from tests.support.servers import Seat, Server, until
from tests.support.services import standing_in
from tests.support.sitting import A, B, C


def kept(pattern):
    found = sorted(path for path in RELEASES.glob(f"*/{pattern}") if path.stem in GAMES)
    return pytest.mark.parametrize("path", found, ids=lambda path: f"{path.parent.name}-{path.stem}")


def finishes(table):
    for _ in wander(table, Random(0), meddling=0):
        pass
    return table.state.over


@pytest.fixture(autouse=True)
def services(monkeypatch):
    """A kept table has a webhook."""
    yield from standing_in(monkeypatch)


def test_this_version_has_kept_every_game():
    folder = RELEASES / crosscut.__version__
    assert all((folder / f"{game}{kind}").exists() for game in GAMES for kind in (".json", ".toml"))


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_a_database_opens_with_its_seats_invites_and_move_ids(release, location):
    store = "postgres" if "://" in location else "sqlite"
    restore(release, location)
    server = Server(location)
    try:
        for held in json.loads((release / "held.json").read_text(encoding="utf-8"))[store].values():
            seats = {each["seat"]: Seat(server.http, {**each, "table": held["table"]}) for each in held["seats"]}
            seats[A].post("say", {"text": "Last words"}, id="kept").raise_for_status()
            assert [len(seat.journal()) for seat in seats.values()] == [each["lines"] for each in held["seats"]]
            assert [each["seat"] for each in seats[A].view()["waiting"]] == held["waiting"]
            assert [secret["text"] for secret in seats[B].view()["secrets"]] == ["I was never there"]
            assert server.http.get(f"/join/{held['invite']}").status_code == 200
            mover = seats[held["waiting"][0]]
            offer = next(each for each in mover.view()["offers"] if each["kind"] == "play" and not each["blocked"])
            assert mover.post(offer["id"], offer["default"]).status_code == 200
    finally:
        server.stop()


since_pictures = pytest.mark.parametrize(
    "release", [path.parent for path in sorted(RELEASES.glob("*/evening.json"))], ids=lambda path: path.name
)


@since_pictures
def test_a_database_keeps_pictures_a_binder_a_held_roll_an_open_vote_a_link_and_a_webhook(release, location, services):
    restore(release, location)
    held = json.loads((release / "evening.json").read_bytes())["postgres" if "://" in location else "sqlite"]
    server = Server(location)
    try:
        assert "sewn your name" in server.http.get(held["story"]).text
        evening.check(server, held)
        until(lambda: services.taken)
    finally:
        server.stop()


@since_pictures
def test_a_zipped_archive_and_a_saved_binder_come_in_whole(release, server):
    imported = server.http.post("/api/archives", content=(release / "evening.zip").read_bytes())
    evening.check(server, imported.raise_for_status().json())
    newcomer = server.host()
    assert send(newcomer, (release / "binder.zip").read_bytes(), "/binder").json() == {"cards": 1, "lists": 1}
    assert colours(newcomer) == {"The chart": "blue"}


@kept("*.json")
def test_an_archive_imports_whole_and_plays_to_the_end(path):
    table = ready(path.stem)
    table.commits, _ = archive.read(path.read_bytes())
    table.table = Table.replay(table.commits)
    assert [json.loads(body) for body in table.stored()] == json.loads(path.read_bytes())["commits"]
    told = {seat: "\n".join(table.journal(seat)) for seat in (A, C)}
    assert "Zoë 李 🎲 says <b>hello</b>" in told[C] and "Spiders" in told[C]
    assert "Between us" in told[A] and "Between us" not in told[C]
    assert "vote" in {offer.move for offer in open_offers(table, C, "table")}
    assert finishes(table)


@kept("*.toml")
def test_a_pack_opens_a_table_that_plays_to_the_end(path):
    assert finishes(ready(path.stem, pack=path.read_text(encoding="utf-8")))


@kept("*.toml")
def test_a_pack_or_archive_from_a_newer_release_is_refused(path):
    newer = path.read_text(encoding="utf-8").replace("format = 1", f"format = {packs.FORMAT + 1}", 1)
    with pytest.raises(Invalid, match="newer Crosscut"):
        packs.read(newer, GAMES)
    newer = json.loads(path.with_suffix(".json").read_bytes()) | {"format": archive.FORMAT + 1}
    with pytest.raises(Invalid, match="newer Crosscut"):
        archive.read(json.dumps(newer).encode())
