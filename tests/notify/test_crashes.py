"""The outbox under kill -9, and with two nodes. These servers are given only loopback addresses."""

import sys
from collections import Counter

import psycopg
import pytest

from crosscut.notify import courier
from tests.notify.seats import channels
from tests.support.servers import Process, Server, until
from tests.support.services import Services

# A claim passes on sooner, and a failure is not tried again until the next start.
QUICK = """
from crosscut import cli
from crosscut.notify import courier
from crosscut.store import postgres_outbox
postgres_outbox.CLAIM_SECONDS, courier.HOLD_SECONDS, courier.FIRST_RETRY_SECONDS = {}, 0.5, 3600
cli.main()
"""


@pytest.fixture
def service():
    running = Services()
    yield running
    running.close()


def node(location, service, claim_seconds=4):
    command = sys.executable, "-c", QUICK.format(claim_seconds)
    return Process(location, "--notify-host", service.host, command=command)


def listening(server, service, path):
    ana, ben = server.table("Ana", "Ben")
    ben.do("set_own_webhook", url=f"{service.url}/{path}")
    return ana, ben


def whisper(pair, server=None):
    ana, ben = pair
    ana.http = ben.http = server.http if server else ana.http
    assert ana.post("whisper", {"seat": ben.id, "text": "psst"}).status_code == 200


def whispers(service):
    return Counter(each.path.rpartition("/")[2] for each in service.taken if "whisper" in each.text)


def test_after_kill_9_nothing_is_lost_and_only_what_was_being_sent_is_repeated(location, service):
    with node(location, service) as server:
        pairs = {path: listening(server, service, path) for path in ("failed", "cut-off", "unsent", "marker")}
        until(lambda: all(channels(ben)[0]["reached"] for _, ben in pairs.values()))
        service.script = [(503, {}, b"")]
        whisper(pairs["failed"])
        until(lambda: not service.script)
        service.answering.clear()
        whisper(pairs["cut-off"])
        service.heard("whisper", "cut-off")
        service.always = 503, {}, b""
        whisper(pairs["unsent"])
    service.always = None
    service.answering.set()
    with node(location, service) as server:
        until(lambda: whispers(service) >= Counter({"failed": 1, "cut-off": 2, "unsent": 1}))
        whisper(pairs["marker"], server)
        service.heard("whisper", "marker")
    assert whispers(service) == {"failed": 1, "cut-off": 2, "unsent": 1, "marker": 1}
    assert sum("Notifications are on" in text for text in service.texts()) == 4


def test_two_nodes_send_each_once_and_one_takes_over_when_the_other_dies(cluster, service):
    location = cluster.database()
    with node(location, service, 15) as second:
        with node(location, service, 6) as first:
            pairs = [listening(first, service, n) for n in range(13)]
            until(lambda: all(channels(ben)[0]["reached"] for _, ben in pairs))
            for n, pair in enumerate(pairs[:12]):
                whisper(pair, (first, second)[n % 2])
            until(lambda: len(whispers(service)) == 12)
            assert set(whispers(service).values()) == {1}
            assert sum("Notifications are on" in text for text in service.texts()) == 13
            whisper(pairs[12], first)
        service.heard("whisper", "/12")
        assert second.http.get("/healthz").status_code == 200


def test_a_node_keeps_its_claim_for_as_long_as_a_slow_service_takes(cluster, services, monkeypatch):
    monkeypatch.setattr(courier, "HOLD_SECONDS", 0.05)
    server = Server(cluster.database(), notify_hosts=frozenset({services.host}))
    services.answering.clear()
    try:
        server.host().do("set_webhook", url=services.url)
        services.heard("will post here")
        with psycopg.connect(server.db, autocommit=True) as db:
            query = "SELECT claimed_until::text FROM crosscut_outbox"
            first = db.execute(query).fetchall()
            until(lambda: db.execute(query).fetchall() > first)
    finally:
        services.answering.set()
        server.stop()


def test_calls_that_fall_due_together_start_apart_so_that_moves_get_in_between(server, services, monkeypatch):
    pauses, serve = [], courier.Courier._serve
    monkeypatch.setattr(courier.Courier, "_serve", lambda *args: pauses.append(args[-1]) or serve(*args))
    ana, ben = server.table("Ana", "Ben")
    ana.do("set_own_webhook", url=f"{services.url}/ana")
    ben.do("set_own_webhook", url=f"{services.url}/ben")
    until(lambda: len(services.taken) == 2)
    ana.do("start")
    until(lambda: courier.APART_SECONDS in pauses)
    assert courier.APART_SECONDS > 0
