"""`python -m tests.promises.keep_release` keeps what this version stores, in mid-play, for later versions to open."""

import json
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psycopg
import pytest

import crosscut
from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.tables import archive
from crosscut.web import starters
from tests.promises import evening
from tests.support import postgres, servers
from tests.support.playing import ready, wander
from tests.support.servers import Seat, Server
from tests.support.services import standing_in
from tests.support.sitting import A, B, C

RELEASES = Path(__file__).with_name("releases")


def pack_text(game):
    """Homebrew's own pack is the open table, which has no rules to keep."""
    return starters.text_of("unredeemed") if game.pack_is_rules else packs.built_in_text(game)


def in_mid_play(game):
    """Half of a game, with something of each kind that a table keeps."""
    pack = pack_text(GAMES[game])
    finished = ready(game, pack=pack)
    half = len(list(wander(finished, Random(0)))) // 2
    table = ready(game, pack=pack)
    for _ in zip(range(half), wander(table, Random(0)), strict=False):
        pass
    table.do(A, "say", text="Zoë 李 🎲 says <b>hello</b>")
    table.do(B, "whisper", seat=A, text="Between us")
    table.do(B, "keep_secret", text="I was never there")
    table.do(B, "roll", expression="2d6+1 for luck")
    table.do(C, "say", text="Regrettable")
    table.do(C, "erase_words", line=len(table.journal(C)))
    table.do(C, "set_boundary", text="Spiders", kind="veil")
    table.do(B, "write_card", title="The miller", face="Floury", back="In debt")
    card = table.table.state.binder.seen_by(B).cards[-1].id
    table.do(B, "add_clock", card=card, clock="Patience")
    table.do(B, "show_card", card=card, seat=A)
    table.do(B, "write_list", title="Weather", text="Rain\nFog")
    table.do(B, "draw_list", list=table.table.state.binder.seen_by(B).lists[-1].id)
    table.do(C, "use_real_dice")
    table.do(B, "replace_host", seat=B)
    assert not table.state.over
    return archive.write(table.table, table.stored())


def fill(db, archives):
    """Gives what each seat held and saw."""
    server, tables = Server(db), {}
    for game, saved in archives.items():
        imported = server.http.post("/api/archives", content=saved).raise_for_status().json()
        seats = [Seat(server.http, {**each, "table": imported["table"]}) for each in imported["seats"]]
        seats[0].post("say", {"text": "Last words"}, id="kept").raise_for_status()
        held = [{"seat": seat.id, "token": seat.token, "lines": len(seat.journal())} for seat in seats]
        waiting = [each["seat"] for each in seats[0].view()["waiting"]]
        tables[game] = {"table": imported["table"], "invite": imported["invite"], "seats": held, "waiting": waiting}
    server.stop()
    return tables


def add_evening(db, folder):
    """Gives what its people hold. Its archive and its host's binder are kept as files too."""
    server = Server(db)
    held = evening.held(server)
    (folder / "binder.zip").write_bytes(evening.seats_of(server, held)[0].get("/binder.file").content)
    server.stop()
    servers.crosscut("export", held["table"], "--db", db, "--output", folder / "evening.zip", check=True)
    return held


def dump(url):
    line = [postgres.find() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    lines = subprocess.run(line, check=True, capture_output=True, encoding="utf-8").stdout.splitlines(keepends=True)
    return "".join(each for each in lines if each.strip() and not each.startswith(("--", "\\", "SET ")))


def restore(release, location):
    """Puts a release's database where a server will find it."""
    if "://" in str(location):
        with psycopg.connect(location) as db:
            db.execute((release / "postgres.sql").read_bytes())
    else:
        shutil.copyfile(release / "sqlite.db", location)


@contextmanager
def stand_ins():
    with pytest.MonkeyPatch.context() as patch:
        yield from standing_in(patch)


def main():
    folder = RELEASES / crosscut.__version__
    # Fails if it exists: a released fixture is never made again.
    folder.mkdir(parents=True)
    archives = {game: in_mid_play(game) for game in GAMES}
    for id, game in GAMES.items():
        (folder / f"{id}.json").write_bytes(archives[id])
        (folder / f"{id}.toml").write_text(pack_text(game), encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch, postgres.Cluster() as cluster, stand_ins():
        live, url = Path(scratch) / "live.db", cluster.database()
        held = {"sqlite": fill(live, archives), "postgres": fill(url, archives)}
        evenings = {"sqlite": add_evening(live, folder), "postgres": add_evening(url, folder)}
        servers.crosscut("backup", folder / "sqlite.db", "--db", live, check=True)
        (folder / "postgres.sql").write_text(dump(url), encoding="utf-8")
    for name, each in (("held", held), ("evening", evenings)):
        (folder / f"{name}.json").write_text(json.dumps(each, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
