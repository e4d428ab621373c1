"""Pushes over plain HTTP, and the limit that streams share with sockets."""

import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import InvalidStatus

from crosscut import limits
from crosscut.web import sockets
from tests.support.servers import until


def as_page(seat, part):
    return {"url": f"/t/{seat.table}/{seat.id}/{part}", "headers": {"cookie": f"crosscut={seat.token}"}}


@contextmanager
def streaming(seat):
    with seat.http.stream("GET", **as_page(seat, "events")) as reply:
        yield (line.removeprefix("data: ") for line in reply.iter_lines() if line)


def test_a_stream_follows_the_table_says_nothing_of_a_whisper_and_tells_why_it_ends(server):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")
    with streaming(ben) as events:
        assert json.loads(next(events))["afresh"]
        ana.do("whisper", seat=cy.id, text="psst")
        ana.do("say", text="hello")
        assert "hello" in json.loads(next(events))["lines"][0]["html"]
        ana.do("remove_seat", seat=ben.id)
        assert list(events) == ['{"ended":"gone"}']


def test_a_quiet_stream_shows_that_it_is_alive(server, monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.05)
    with streaming(server.host()) as events:
        assert [next(events) for _ in range(3)][1:] == ["pong", "pong"]


def test_streams_and_sockets_share_a_limit_that_each_refusal_names(server, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 2)
    ana = server.host()
    with ana.live():
        with streaming(ana) as events:
            next(events)
            with pytest.raises(InvalidStatus, match="403") as refused:
                ana.live()
            assert "limit is 2 open connections" in json.loads(refused.value.response.body)["detail"]
            assert "limit is 2 open connections" in ana.http.get(**as_page(ana, "ready")).json()["detail"]
            with streaming(ana) as third:
                assert not list(third)
        until(lambda: ana.http.get(**as_page(ana, "ready")).status_code == 204)
