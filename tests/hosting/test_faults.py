"""One server, and things going wrong under it."""

import json
import resource
import sqlite3
from contextlib import closing

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from crosscut.errors import Unavailable
from crosscut.tables import room
from tests.hosting.load import Talker, each_word_once_in_order, on, progress, said
from tests.support.servers import Process, Server, crosscut, frame, until


def sql(location, statement):
    """Write a table's name as {commits}."""
    if "://" in str(location):
        with psycopg.connect(location) as db:
            db.execute(statement.format(commits="crosscut_commits"))
    else:
        with closing(sqlite3.connect(location)) as db, db:
            db.execute(statement.format(commits="commits"))


def test_killing_the_server_under_load_ten_times_loses_and_doubles_no_move(tmp_path):
    server = Process(tmp_path / "test.db")
    try:
        urls = [server.url]
        talkers = [Talker(seat, urls) for _ in range(3) for seat in server.table("Ana", "Ben")]
        for _ in range(10):
            progress(talkers)
            server.kill()
            server = Process(tmp_path / "test.db")
            urls[0] = server.url
        each_word_once_in_order(talkers, server)
    finally:
        server.kill()


def test_a_second_server_on_one_sqlite_file_is_refused_by_any_path(tmp_path):
    with Process(tmp_path / "test.db") as first:
        (tmp_path / "link.db").symlink_to(tmp_path / "test.db")
        second = crosscut("serve", "--port", 0, "--db", tmp_path / "link.db", timeout=60)
        assert second.returncode == 1
        assert second.stderr.startswith("crosscut: Another Crosscut server is using")
        first.host().do("say", text="still here")


def test_a_full_disk_refuses_the_move_and_keeps_the_table(tmp_path):
    with Process(tmp_path / "test.db") as server:
        ana, ben = server.table("Ana", "Ben")
        room_left = (tmp_path / "test.db-wal").stat().st_size + 100_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room_left, resource.RLIM_INFINITY))
        kept = []
        for n in range(100):
            word = f"word-{n}" + "x" * 9000
            if (reply := ana.post("say", {"text": word}, id=str(n))).status_code != 200:
                break
            kept.append(word)
        assert reply.status_code == 503
        assert "disk may be full. Nothing was changed." in reply.json()["detail"]
        assert kept and said(ben) == kept
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert ana.post("say", {"text": word}, id=str(n)).status_code == 200
    with Process(tmp_path / "test.db") as again:
        assert said(on(again, ben)) == [*kept, word]


def test_postgres_reporting_a_full_disk_refuses_the_move_and_keeps_the_table(cluster):
    server = Server(url := cluster.database())
    try:
        ana = server.host()
        sql(url, "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql")
        sql(url, "CREATE TRIGGER no_room BEFORE INSERT ON {commits} EXECUTE FUNCTION no_room()")
        reply = ana.post("say", {"text": "word-1"}, id="one")
        assert (reply.status_code, said(ana)) == (503, [])
        assert "disk is full. Nothing was changed." in reply.json()["detail"]
        sql(url, "DROP TRIGGER no_room ON {commits}")
        assert (ana.post("say", {"text": "word-1"}, id="one").status_code, said(ana)) == (200, ["word-1"])
    finally:
        server.stop()


def test_a_bot_whose_move_could_not_be_saved_tries_again_by_itself(server, monkeypatch):
    monkeypatch.setattr(room, "BOT_RETRY_SECONDS", 0.01)
    ana, write, failures = server.host(), server.registry.store.write, []

    async def failing(asked):
        if asked.commits and json.loads(asked.commits[0]).get("seat") == "s2" and len(failures) < 3:
            failures.append(asked)
            raise Unavailable("No room.")
        await write(asked)

    monkeypatch.setattr(server.registry.store, "write", failing)
    ana.do("add_bot")
    ana.do("start")
    until(lambda: "s2" not in [each["seat"] for each in ana.view()["waiting"]])
    assert len(failures) == 3


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE {commits} SET body = 'not JSON' WHERE seq = 1 AND table_id = ",
        "UPDATE {commits} SET body = 'not JSON' WHERE seq = 0 AND table_id = ",
        "DELETE FROM {commits} WHERE seq = 2 AND table_id = ",
    ],
    ids=["a commit", "the first commit", "a gap"],
)
def test_one_damaged_table_does_not_stop_the_others(location, damage):
    server = Server(location)
    try:
        (hurt, _), (whole, _) = server.table("Ana", "Ben"), server.table("Cy", "Dee")
        for word in ("word-1", "word-2"):
            hurt.do("say", text=word)
        server.stop()
        sql(location, f"{damage}'{hurt.table}'")
        server.start()
        for reply in (hurt.get(), hurt.post("say", {"text": "hello"})):
            assert (reply.status_code, "damaged" in reply.json()["detail"]) == (503, True)
        whole.do("say", text="word-3")
        assert said(whole) == ["word-3"]
        assert server.http.get("/healthz").status_code == 200
    finally:
        server.stop()


def test_a_push_that_fails_closes_the_socket_so_that_the_client_knows(server, monkeypatch):
    ana = server.host()
    with ana.live() as live:
        frame(live)
        monkeypatch.setattr("crosscut.web.wire.journal_page", None)
        ana.post("say", {"text": "hello"})
        with pytest.raises(ConnectionClosed, match="1011"):
            frame(live)
