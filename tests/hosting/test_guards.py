"""What a server on the internet refuses, and what it never keeps."""

import base64
import json
import re
import socket
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import httpx
import psycopg
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from crosscut import __version__, limits
from crosscut.web import rates
from tests.hosting.load import memory
from tests.support.servers import Process, Server, frame

NEW_TABLE = {"game": "far-apart", "title": "Test", "name": "Ana"}
KB, MB = 1024, 1024 * 1024


@pytest.fixture
def serving(tmp_path):
    with ExitStack() as stack:

        def start(**settings):
            server = Server(tmp_path / "test.db", **settings)
            stack.callback(server.stop)
            return server

        yield start


def everything_stored(location):
    if "://" not in location:
        return b"".join(Path(location + part).read_bytes() for part in ("", "-wal"))
    with psycopg.connect(location) as db:
        rows = [row for name in ("tables", "commits", "keys") for row in db.execute(f"TABLE crosscut_{name}")]
    return b" ".join(value if isinstance(value, bytes) else str(value).encode() for row in rows for value in row)


def test_no_secret_and_no_safety_move_id_is_stored_or_logged(location, tmp_path):
    with (tmp_path / "log").open("w") as log, Process(location, "--host-key", "open sesame", stderr=log) as server:
        ana, ben = server.table("Ana", "Ben", host_key="open sesame")
        server.http.get(f"/join/{ana.invite}")
        server.http.post(f"/seat/{ben.token}")
        cookie = server.http.cookies["crosscut"]
        server.http.get(f"/join/{ana.invite}/nothing-here")
        for move, args in (("x_card", {}), ("resume", {}), ("pause", {}), ("set_boundary", {"text": "Spiders"})):
            assert ben.post(move, args, id=f"unmistakable-{move}").status_code == 200
        with ben.live() as live:
            frame(live)
        stored = everything_stored(location)
    assert (tmp_path / "log").read_text() == ""
    for secret in (ana.token, ben.token, ana.invite, cookie):
        raw = base64.urlsafe_b64decode(secret[:24])
        assert len(raw) >= 16
        assert secret.encode() not in stored and raw not in stored
    assert b"unmistakable" not in stored and b"sesame" not in stored
    safety = set(re.findall(rb'\{"seq":\d+,"events":\[\{"event":"table\.(?:pause|boundary)[^]]*\](.)', stored))
    assert safety == {b"}"}


def test_the_database_is_the_same_whoever_played_the_x_card(server):
    def stored_after(player):
        seats = server.table("Ana", "Ben", "Cy")
        for move in ("x_card", "resume", "pause"):
            seats[player].do(move)
        with closing(sqlite3.connect(server.db)) as db:
            query = "SELECT keyings, seq, body FROM tables JOIN commits ON id = table_id WHERE id = ? ORDER BY seq"
            return db.execute(query, [seats[0].table]).fetchall()

    assert stored_after(0) == stored_after(1) == stored_after(2)


def test_a_late_retry_of_resume_does_not_lift_a_new_x_card(server):
    ana, ben = server.table("Ana", "Ben")
    ana.post("pause", id="first")
    ana.post("resume", id="second")
    ben.post("x_card", id="second")
    assert (ana.post("resume", id="second").status_code, ben.view()["pause"]) == (200, "x-card")
    ben.post("resume", id="third")
    assert (ana.post("pause", id="first").status_code, ben.view()["pause"]) == (200, None)


def test_an_archive_from_a_newer_release_is_refused_by_name_and_one_from_a_later_patch_is_not(server):
    archive, (major, minor, *_) = server.host().get("/archive").json(), __version__.split(".")
    assert archive["release"] == __version__
    for newer in (f"{major}.{int(minor) + 10}.0", f"{int(major) + 1}.0.0"):
        reply = server.http.post("/api/archives", json=archive | {"release": newer})
        assert (reply.status_code, f"from a newer Crosscut, {newer}." in reply.json()["detail"]) == (400, True)
    assert len(server.registry.rooms) == 1
    assert server.http.post("/api/archives", json=archive | {"release": f"{major}.{minor}.99"}).status_code == 201


def test_posts_and_sockets_from_another_site_are_refused(serving):
    server = serving(base_url="https://example.org:443/rpg/")
    ana = server.host()
    before, body = ana.journal(), {"id": "one", "offer": "say", "args": {"text": "hello"}}
    for origin in ("https://example.com", "null", "http://example.org", "https://example.org.example.com", ""):
        for path in (f"{ana.path}/moves", f"/t/{ana.table}/s1/move", "/api/tables", f"/join/{ana.invite}"):
            assert server.http.post(path, json=body, headers={**ana.headers, "origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        url = f"ws://127.0.0.1:{server.port}{ana.path}/live"
        connect(url, additional_headers=ana.headers, origin="https://example.com", proxy=None)
    assert ana.journal() == before
    for origin in ("https://example.org", server.url):
        assert server.http.post(f"{ana.path}/moves", json=body, headers={**ana.headers, "origin": origin}).is_success


def test_every_kind_of_reply_has_the_strict_policy_and_is_not_cached(server):
    ana = server.host()
    replies = [server.http.get(path) for path in ("/", "/nowhere", "/api/games", "/static/0/none.js")]
    for reply in (*replies, ana.get(), ana.post("pause"), ana.post("no such offer")):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
        assert (reply.headers["cache-control"], reply.headers["x-content-type-options"]) == ("no-store", "nosniff")


def test_the_host_key_guards_every_way_to_make_a_table_and_nothing_else(serving):
    server = serving(host_key="sésame")
    ana = server.host(host_key="sésame")
    archive = ana.get("/archive").content
    for wrong in ("", "sesame"):
        replies = (
            server.http.post("/api/tables", json={**NEW_TABLE, "host_key": wrong}),
            server.http.post("/api/archives", content=archive, headers={"x-host-key": wrong}),
            server.http.post("/games/far-apart", data={"name": "Ben", "host_key": wrong}),
            server.http.post("/games/far-apart", data={"trial": "on", "host_key": wrong}),
            server.http.post("/import", data={"host_key": wrong}, files={"archive": archive}),
        )
        assert [reply.status_code for reply in replies] == [401] * 5
    assert server.http.post("/api/archives", content=archive, headers={"x-host-key": "sésame".encode()}).is_success
    server.join(ana.invite, "Ben")


# Rates


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 1000.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(rates, "time", stopped := Clock())
    return stopped


def test_a_rate_limit_allows_a_burst_then_says_how_long_to_wait_and_changes_nothing(serving, clock):
    server = serving(rate_limit=2)
    ana = server.host()
    assert [ana.get().status_code for _ in range(10)] == [200] * 9 + [429]
    refused = ana.post("say", {"text": "hello"})
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    assert "2 requests a second" in refused.json()["detail"]
    with pytest.raises(InvalidStatus):
        ana.live()
    assert server.http.get("/healthz").status_code == 200
    # A proxy on this machine says whose request it is. The header is only a label: nothing is sent there.
    assert server.http.get("/api/games", headers={"x-forwarded-for": "another-phone"}).status_code == 200
    clock.now += 1
    assert not any("hello" in text for text in ana.texts())


def test_new_tables_have_a_slower_limit_of_their_own(serving, clock):
    server = serving(rate_limit=3)
    opened = [server.http.post(path, json=NEW_TABLE) for path in ["/api/tables"] * 3 + ["/api/tables/"]]
    assert [reply.status_code for reply in opened] == [201, 201, 201, 429]
    assert "3 new tables a minute" in opened[-1].json()["detail"]
    assert server.http.post("/games/far-apart", data={"trial": "on"}).status_code == 429
    assert server.http.get("/api/games").status_code == 200


def test_the_default_admits_a_hall_of_phones_and_stops_a_flood_from_anywhere_but_this_machine(clock):
    def refused(limits, address, count, opens=False):
        return sum(limits.refusal(address, opens=opens) is not None for _ in range(count))

    default = rates.Rates(None)
    # Within one second: 50 tables open, and 200 phones each load the invite, join, load the table and connect.
    assert refused(default, "hall", 50, opens=True) + refused(default, "hall", 800) == 0
    for _ in range(60):
        clock.now += 1
        assert refused(default, "hall", 200) == 0
    assert refused(default, "flood", 5000) == 4000
    assert refused(default, "127.0.0.1", 5000) == refused(default, "::1", 5000) == 0
    assert refused(rates.Rates(0), "flood", 5000, opens=True) == 0
    assert refused(default, "2001:db8::1", 1000) == 0
    assert refused(default, "2001:db8::2", 10) == 10


def test_the_rate_limit_remembers_a_bounded_number_of_addresses(monkeypatch):
    monkeypatch.setattr(rates, "ADDRESSES", 100)
    buckets = rates.Buckets(5, 5)
    for n in range(1000):
        buckets.take(str(n), 0)
    assert len(buckets._full_at) == 100
    buckets.take("later", 10)
    assert len(buckets._full_at) == 1


# Sizes


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """A real process, whose peak memory every refusal must leave nearly alone."""
    folder = tmp_path_factory.mktemp("capped")
    with (folder / "log").open("w") as log, Process(folder / "test.db", stderr=log) as server:
        server.ana = server.host()
        server.http.cookies.set("crosscut", server.ana.token)
        yield server
    assert "Traceback" not in (folder / "log").read_text()


@pytest.fixture
def refuses(capped):
    def check(reply, named, *statuses, megabytes=25):
        assert reply.status_code in statuses, reply.text[:300]
        assert named in reply.text
        assert memory(capped, "VmHWM") - peak < megabytes
        assert capped.ana.journal() == journal

    peak, journal = memory(capped, "VmHWM"), capped.ana.journal()
    return check


def test_names_texts_and_move_ids_have_limits(capped, refuses):
    ana, long = capped.ana, "x" * (limits.NAME + 1)
    for key in ("name", "title"):
        refuses(capped.http.post("/api/tables", json={**NEW_TABLE, key: long}), "80", 400)
    refuses(capped.http.post("/api/join", json={"invite": ana.invite, "name": long}), "80", 400)
    refuses(capped.http.post(f"/join/{ana.invite}", data={"name": long}), "80", 400)
    refuses(ana.post("say", {"text": "x" * 20_001}), "20,000", 400)
    refuses(ana.post("say", {"text": "x"}, id="x" * 129), "128", 400)
    assert capped.host(name="🎲" * 80).post("say", {"text": "🎲" * 20_000}).status_code == 200


def test_dice_expressions_have_limits(capped, refuses):
    for expression, named in (
        ("1+" * 250 + "1", "500"),
        ("(" * 21 + "1" + ")" * 21, "20"),
        ("(" * 5000, "500"),
        ("1001d6", "1,000"),
        ("9999999d6", "1,000"),
        ("d1000001", "1,000,000"),
    ):
        refuses(capped.ana.post("roll", {"expression": expression}), named, 400, 422)


def test_a_pack_over_one_megabyte_is_refused(capped, refuses):
    pack = 'format = 1\ngame = "far-apart"\nextends = true\n#'
    refuses(capped.http.post("/api/tables", json={**NEW_TABLE, "pack": pack.ljust(MB + 1)}), "1 MB", 413)
    refuses(capped.http.post("/games/far-apart", data={"name": "A"}, files={"pack": b" " * (MB + 1)}), "1 MB", 413)
    assert capped.http.post("/api/tables", json={**NEW_TABLE, "pack": pack.ljust(MB)}).status_code == 201


def posts(ana):
    moves = [f"{ana.path}/moves", f"/t/{ana.table}/s1/move"]
    return [*moves, "/api/join", "/api/tables", f"/join/{ana.invite}", f"/seat/{ana.token}"]


def test_any_other_request_over_256_kilobytes_is_refused(capped, refuses):
    body = json.dumps(NEW_TABLE).ljust(256 * KB + 1)
    for path in posts(capped.ana):
        kind = "application/json" if "/api/" in path or "/move" in path else "application/x-www-form-urlencoded"
        refuses(capped.http.post(path, content=body, headers={"content-type": kind}), "256 KB", 413)


def test_a_body_that_never_states_its_length_is_cut_off_at_the_limit(capped, refuses):
    for path in (f"{capped.ana.path}/moves", "/api/join", "/api/tables"):
        refuses(capped.http.post(path, content=(b" " * MB for _ in range(40))), "256 KB", 413)
    refuses(capped.http.post("/api/archives", content=(b" " * MB for _ in range(200))), "64 MB", 413, megabytes=100)


def raw(server, *chunks):
    with socket.create_connection(("127.0.0.1", server.http.base_url.port), 30) as connection:
        with suppress(OSError):
            for chunk in chunks:
                connection.sendall(chunk)
        reply = b""
        while not reply.endswith(b"}") and (more := connection.recv(65536)):
            reply += more
    return httpx.Response(int(reply.split()[1]), content=reply)


def test_an_archive_over_64_megabytes_is_refused_before_it_is_sent(capped, refuses):
    for path in (b"/api/archives", b"/import"):
        kind = b"connection: close\r\ncontent-type: multipart/form-data; boundary=x"
        head = b"POST %b HTTP/1.1\r\nhost: here\r\n%b\r\ncontent-length: %%d\r\n\r\n" % (path, kind)
        # Its first bytes show that it is no zip, whose pictures would not count.
        start = b'--x\r\ncontent-disposition: form-data; name="archive"\r\n\r\n{"kind":"crosscut-archive"'
        refuses(raw(capped, head % (65 * MB), start), "64 MB", 413)
        refuses(raw(capped, head % (270 * MB)), "200 MB", 413)


def test_headers_without_end_are_cut_off(capped, refuses):
    refuses(raw(capped, b"GET / HTTP/1.1\r\nx: ", *[b"x" * MB] * 60), "256 KB", 413)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"args":{"text":' + b"[" * 100_000,
        b'{"id":"\\ud800"}',
        b'{"id":"\xff"}',
        b"null",
    ],
    ids=["empty", "bytes", "nested", "nested arguments", "a surrogate", "not UTF-8", "null"],
)
def test_a_body_that_makes_no_sense_is_the_senders_fault(capped, refuses, body):
    for path in (*posts(capped.ana)[:5], "/api/archives", "/import", "/games/far-apart"):
        for kind in ("application/json", "multipart/form-data; boundary=x", "multipart/form-data"):
            refuses(capped.http.post(path, content=body, headers={"content-type": kind}), "", 400, 422)


def test_a_seat_has_a_limit_on_sockets_and_on_links(server, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 2)
    ana = server.host()
    with ana.live(), ana.live(), pytest.raises(InvalidStatus):
        ana.live()
    server.http.cookies.set("crosscut", ana.token)
    links = [server.http.post(f"/t/{ana.table}/s1/link") for _ in range(2)]
    assert [reply.status_code for reply in links] == [200, 422]
    assert "limit is 2" in links[1].text


def test_a_socket_far_behind_catches_up_a_page_at_a_time(server, monkeypatch):
    monkeypatch.setattr("crosscut.web.wire.PAGE", 4)
    ana = server.host()
    for n in range(10):
        ana.post("say", {"text": str(n)})
    journal, pushed = ana.journal(), []
    with ana.live("?after=0") as live:
        while len(pushed) < len(journal):
            pushed += (lines := frame(live)["lines"])
            assert len(lines) <= 4
    assert pushed == journal
