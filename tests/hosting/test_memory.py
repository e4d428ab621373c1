"""Neither a client nor the passing of time can grow a server’s memory without end."""

import asyncio
import gc
import socket
from contextlib import suppress

import pytest

from crosscut.engine.board import Region
from crosscut.games import GAMES
from crosscut.store import open_store
from crosscut.tables import opening, presence, registry
from crosscut.tables.registry import Registry
from crosscut.web import protocols, rendering
from tests.hosting.load import memory, said
from tests.support.servers import Process, frame, until


def deaf(server, seat):
    """A socket that is opened and never read."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.http.base_url.port))
    connection.sendall(
        f"GET {seat.path}/live HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {seat.token}\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


def test_clients_that_never_read_do_not_grow_the_server_or_hold_up_others(tmp_path):
    with Process(tmp_path / "test.db") as server:
        ana, ben = server.table("Ana", "Ben")
        # Every push carries the notes and the secrets, so each is about 200 KB.
        for n in range(10):
            ben.do("keep_secret", text=f"{n}" * 19_000)
        silent = [deaf(server, ben) for _ in range(4)]
        for n in range(40):
            ana.post("say", {"text": f"word-{n}"})
        before = memory(server)
        with ana.live() as listening:
            frame(listening)
            for n in range(100):
                ana.post("say", {"text": f"word-{n}"})
                assert frame(listening)["lines"][0]["text"].endswith(f"word-{n}”")
        ping = b"\x89\xfd\0\0\0\0" + b"p" * 125
        with pytest.raises(ConnectionError):
            silent[0].sendall(ping * 150_000)
        # Queued, the pushes would come to 80 MB and the pongs to 19.
        assert memory(server) - before < 10
        for connection in silent:
            connection.close()


def test_a_client_that_stays_stalled_is_dropped(server, monkeypatch):
    monkeypatch.setattr(protocols, "STALLED_SECONDS", 0.05)
    ana = server.host()
    for n in range(10):
        ana.do("keep_secret", text=f"{n}" * 19_000)
    with deaf(server, ana):
        until(lambda: ana.post("say", {"text": "more"}) and not server.registry.rooms[ana.table].presence.watched)


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nhost: he", b"POST /api/archives HTTP/1.1\r\nhost: here\r\ncontent-length: 99\r\n\r\n{"],
    ids=["nothing", "half the headers", "half a body"],
)
def test_a_request_that_is_never_finished_is_dropped_and_holds_up_no_import(server, monkeypatch, sent):
    with monkeypatch.context() as patch, socket.socket() as connection:
        patch.setattr(protocols, "STALLED_SECONDS", 0.05)
        connection.settimeout(30)
        connection.connect(("127.0.0.1", server.port))
        with suppress(ConnectionError):
            connection.sendall(sent)
            assert connection.recv(1) == b""
    assert server.http.post("/api/archives", content=server.host().get("/archive").content).status_code == 201


def test_replies_that_are_never_read_are_dropped(server, monkeypatch):
    ana = server.host()
    for _ in range(10):
        ana.post("say", {"text": "🎲" * 20_000})
    monkeypatch.setattr(protocols, "STALLED_SECONDS", 0.2)
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(
            f"GET {ana.path}/journal HTTP/1.1\r\nauthorization: Bearer {ana.token}\r\n\r\n".encode() * 20
        )
        # The first byte of a reply, or the end: either way the server has taken the connection.
        with suppress(ConnectionError):
            connection.recv(1)
        served = server._server.server_state.connections
        until(lambda: connection.getsockname() not in [each.client for each in list(served)])


def test_a_page_of_the_journal_is_bounded_in_size_and_the_rest_follows(server, monkeypatch):
    monkeypatch.setattr("crosscut.web.wire.PAGE_CHARACTERS", 1000)
    ana, words = server.host(), [f"word-{n}".ljust(600, "x") for n in range(5)]
    for word in words:
        ana.post("say", {"text": word})
    page = ana.get("/journal?after=2").json()
    assert (len(page["lines"]), page["more"], said(ana)) == (2, True, words)


def test_long_drawings_are_not_remembered_without_end():
    renderer, notes = rendering.Renderer(""), "x" * (rendering.CHARACTERS_KEPT // 10)

    def drawn(n):
        return renderer.html("table", Region(f"notes-{n}", "safety", (notes, ()), (), "menu.html"))

    first, *_, last = map(drawn, range(11))
    assert drawn(10) is last and drawn(0) is not first


def test_an_idle_table_leaves_memory_and_comes_back_whole(server):
    idle, watched = server.host(), server.host()
    idle.do("say", text="word-1")
    with watched.live() as live:
        frame(live)

        def swept():
            server.registry.sweep(idle_seconds=0)
            gc.collect()
            return list(server.registry.rooms) == [watched.table]

        until(swept)
    assert said(idle) == ["word-1"]


def test_a_table_swept_while_a_request_holds_it_is_still_one_table(tmp_path):
    async def main():
        registry = Registry(open_store(str(tmp_path / "test.db")))
        first = opening.first_commit(GAMES["far-apart"], "Test", "Ana", {}, None, registry.dice)
        held, _ = await registry.open([first], {"s1": "secret"})
        registry.sweep(idle_seconds=-1)
        assert await registry.room(held.id) is held
        await registry.close()

    asyncio.run(main())


def test_a_rush_of_tables_crowds_out_the_idle_ones_without_waiting_for_the_clock(server, monkeypatch):
    monkeypatch.setattr(registry, "IDLE_TABLES", 3)
    monkeypatch.setattr(registry, "REST_SECONDS", 0)
    monkeypatch.setattr(server.registry, "_sweep_at", 0)
    watched, voting = server.host(), server.table("Ana", "Ben")
    voting[1].do("replace_host")
    with watched.live() as live:
        frame(live)
        first, *_ = [server.host() for _ in range(20)]
        assert {watched.table, voting[0].table} <= set(server.registry.rooms) and len(server.registry.rooms) <= 9
    assert first.view()["you"]["name"] == "Ana"


def test_bots_rest_while_nobody_is_about_and_go_on_when_someone_comes(server, monkeypatch):
    ana = server.host()
    ana.do("add_bot")
    monkeypatch.setattr(presence, "FORSAKEN_SECONDS", -1)
    ana.do("start")
    here = server.registry.rooms[ana.table]
    until(here._bots.done)
    assert here.table.history.count["s2"] == 0
    monkeypatch.setattr(presence, "FORSAKEN_SECONDS", 100)
    here.presence.used -= 200
    until(lambda: "s2" not in [each["seat"] for each in ana.view()["waiting"]])
