"""Times, the home page, the catch-up and waking, on a real server."""

import re
from datetime import UTC, datetime

import pytest

from crosscut.tables import clock, notes, presence
from tests.support.plug_ins import installed
from tests.support.servers import Process, Server, until


@pytest.fixture
def later(monkeypatch):
    """Moves the server's clock on by so many hours."""
    now = [clock.seconds()]
    monkeypatch.setattr(clock, "seconds", lambda: now[0])
    monkeypatch.setattr(notes, "POLL_SECONDS", 0.05)
    return lambda hours: now.__setitem__(0, now[0] + 3600 * hours)


def page(seat, path):
    return seat.http.get(path, headers={"cookie": f"crosscut={seat.token}"}).raise_for_status()


def home(seat):
    return re.sub(r"\s+", " ", re.sub("<[^>]+>", " ", page(seat, "/").text))


def missed(seat, after=0):
    return page(seat, f"/t/{seat.table}/{seat.id}/missed?after={after}").json()["html"]


def war(server, *names, hours=None, **more):
    ana, *others = seats = server.table(*(names or ("Ana", "Ben")), **more)
    if hours is not None:
        ana.do("play_by_post")
    if hours:
        ana.do("set_deadline", hours=hours)
        others[0].do("vote", answer="yes")
    ana.do("start")
    for seat in seats:
        seat.do("muster")
    return seats


def test_lines_have_times_to_the_minute_and_an_edit_keeps_its_lines(later, server):
    ana, ben = war(server)
    ana.do("say", text="Helo")
    said = ben.journal()[-1]
    at = datetime.fromisoformat(said["at"])
    assert (at.tzinfo, at.second) == (UTC, 0) and 0 <= clock.seconds() - at.timestamp() < 60
    later(2)
    ana.do("edit_words", line=said["n"], text="Hello")
    assert {line["at"] for line in ben.journal()} == {said["at"]}


def test_no_time_is_stored_or_sent_for_a_safety_move_or_for_what_a_resuming_sets_off(later, location):
    server = Server(location)
    try:
        ana, ben = war(server, hours=24)
        ana.do("leave_order")
        ben.do("x_card")
        start = len(ben.journal()) - 1
        ben.do("set_boundary", text="Gas", kind="line")
        ben.do("resume")
        assert [line["at"] for line in ben.journal()[start:]] == [None] * 3
        ana.do("withdraw_order")
        ben.do("challenge")
        ben.do("pause")
        ana.do("leave_order")
        start = len(ben.journal())
        ben.do("resume")
        until(lambda: "The GM sets" in ben.texts()[-1])
        assert {line["at"] for line in ben.journal()[start:]} == {None}
        for seat in (ana, ben):
            seat.do("agree_archive")
        commits = ana.get("/archive").json()["commits"]
        anonymous = [each for each in commits if "seat" not in each]
        assert len(anonymous) == 5 and all(each.keys() == {"seq", "events"} for each in anonymous)
    finally:
        server.stop()


def test_the_home_page_says_who_is_waited_for_and_opens_no_table_to_find_out(later, location):
    server = Server(location)
    try:
        ana, ben = war(server, title="Ypres")
        cy, dee = war(server, "Cy", "Dee", hours=24)
        dee.do("challenge")
        dee.do("pause")
        server.stop()
        server.start()
        assert re.search("Waiting for you Ypres Far Apart Your move: choose .*’s challenge", home(ben))
        assert "Waiting for Ben to choose" in home(ana) and "Your move" not in home(ana)
        assert "Paused" in home(cy)
        assert not server.registry.rooms
    finally:
        server.stop()


def test_a_table_that_has_no_note_is_opened_once_to_make_one(tmp_path):
    with Process(tmp_path / "test.db") as killed:
        _, ben = war(killed)
    server = Server(tmp_path / "test.db")
    ben.http = server.http
    try:
        assert "Your move" in home(ben)
    finally:
        server.stop()


def test_a_deadline_is_kept_once_with_nobody_connected_and_after_a_restart(later, location):
    server, second = Server(location), None
    try:
        ana, _ = war(server, hours=24)
        server.stop()
        server.start()
        assert "Waiting for Ben" in home(ana) and not server.registry.rooms
        second = Server(location) if location.startswith("postgres") else None
        later(25)
        until(lambda: "Your move: set the dice" in home(ana))
        assert "A bot moves for you at" in home(ana)
        assert ana.texts().count("The deadline has passed, so a bot moves for Ben.") == 1
    finally:
        for each in filter(None, (server, second)):
            each.stop()


@pytest.mark.parametrize("by_post", [True, False])
def test_bots_move_with_nobody_watching_only_by_post(by_post, later, tmp_path, monkeypatch):
    server = Server(tmp_path / "test.db", bot_delay=3600)
    ana = server.host()
    ana.do("add_bot")
    if by_post:
        ana.do("play_by_post")
    ana.do("start")
    ana.do("muster")
    server.stop()
    monkeypatch.setattr(presence, "FORSAKEN_SECONDS", -1)
    later(1)
    server = Server(tmp_path / "test.db")
    ana.http = server.http
    try:
        if by_post:
            until(lambda: "Your move: set the dice" in home(ana))
        else:
            assert "Your move" not in home(ana) and not server.registry.rooms
    finally:
        server.stop()


def test_the_catch_up_puts_whispers_first_and_is_over_on_every_device(later, server):
    ana, ben, cy = war(server, "Ana", "Ben", "Cy")
    ben.do("say", text="Back soon")
    cy.do("challenge", words="A night patrol")
    assert not missed(ben), "a phone that went dark for a moment has missed nothing"
    cy.do("whisper", seat=ana.id, text="Not for Ben")
    ana.do("whisper", seat=ben.id, text="<b>Psst</b>")
    html = missed(ben)
    assert html.index("&lt;b&gt;Psst") < html.index("A night patrol") and not re.search("Not for Ben|Back soon", html)
    assert not missed(ben, after=len(ben.journal()))
    ben.do("caught_up")
    assert not missed(ben)
    ana.do("say", text="Ben?")
    later(1)
    assert "Ben?" in missed(ben) and "Psst" not in missed(ben)


def test_any_open_move_of_a_plug_in_can_be_left_as_an_order(tmp_path):
    with Process(tmp_path / "test.db", env=installed(tmp_path)) as server:
        ana, ben = server.table("Ana", "Ben", game="orchard")
        ana.do("play_by_post")
        ana.do("start")
        assert ana.post("leave_order:go_home.:").status_code == 200
        until(lambda: ben.view()["waiting"][0]["name"] == "Ben")
        ben.do("go_home")
        until(lambda: ben.texts().count("By Ana’s standing order:") == 2)
        assert ana.offer("withdraw_order")["hint"] == "Go home with 0"
