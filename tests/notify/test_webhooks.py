"""Webhooks, from the move to what each service receives."""

import json
import logging
import re
import sqlite3

import pytest

from crosscut.notify.services import Slack
from tests.notify.seats import change, channels, drained, page, play, play_until, waited_for, wish
from tests.support.servers import until
from tests.support.services import DISCORD, NTFY, SLACK

NASTY = "@everyone <!channel> <@1> **&** [x](y) 李🎲"


def begun(server, services, url=None, **more):
    """Ana hosts and Ben plays, and the table's channel has had its first message."""
    seats = server.table("Ana", "Ben", **more)
    seats[0].do("start")
    seats[0].do("set_webhook", url=url or services.url)
    services.heard("will post here")
    drained(server)
    return seats


def test_the_table_says_who_is_waited_for_at_each_hand_off_and_when_the_game_ends(server, services):
    ana, _ = seats = begun(server, services, title="Salt", options={"periods": 1})
    was = ana.view()["waiting"]
    while not (view := ana.view())["over"]:
        count = len(services.taken)
        play(seats)
        drained(server)
        now, said = ana.view()["waiting"], services.texts()[count:]
        new = [each for each in now if each not in was]
        assert len(said) == bool(new or not now), (was, now, said)
        assert all(each["name"] in said[0] and f"to {each['to']}." in said[0] for each in new)
        was = now
    assert view["over"] and services.texts()[-1] == "Salt: The game is over."
    assert len(services.taken) > 3 and {tuple(each.json) for each in services.taken} == {("text",)}


def test_with_nothing_set_up_no_row_is_written_and_nobody_is_called(server, services):
    seats = server.table("Ana", "Ben")
    seats[0].do("start")
    play(seats)
    seats[0].do("whisper", seat="s2", text="psst")
    assert sqlite3.connect(server.db).execute("SELECT * FROM outbox").fetchall() == services.calls == []


@pytest.mark.parametrize("url", [DISCORD, SLACK, NTFY], ids=["discord", "slack", "ntfy"])
def test_a_long_story_arrives_whole_as_text_within_each_services_limits(server, services, url):
    ana, ben = server.table("Ana", "Ben <@2> &", title=NASTY)
    ana.do("start")
    ana.do("set_webhook", url=url, story=True)
    services.heard("will post here")
    post = " ".join(f"w{n} {NASTY}" for n in range(300))
    ben.do("say", text="out of character")
    ben.do("whisper", seat="s1", text="a whisper")
    ben.do("narrate", text=f"{post} {server.url}/join/{ana.invite} THE END")
    services.heard("THE END")
    told = "".join(services.texts())
    assert re.findall(r"w(\d+) ", told) == [str(n) for n in range(300)]
    assert not re.search(f"out of character|whisper|{ana.invite}|{ana.token}|{ben.token}", told)
    if url == DISCORD:
        assert not re.search(r"(?<!\\)[@<*\[]", told)
    if url == NTFY:
        assert services.taken[0].query["title"] == NASTY and NASTY in told


def test_slack_gets_at_most_one_message_a_second(server, services, monkeypatch):
    monkeypatch.setattr(Slack, "pace", 1.1)
    services.paced = True
    ana, _ = server.table("Ana", "Ben")
    ana.do("set_webhook", url=SLACK)
    services.heard("will post here")
    ana.do("start")
    until(lambda: len(services.calls) == 2)
    assert services.calls[1].at - services.calls[0].at >= 1


def test_only_an_id_that_a_seat_gave_is_mentioned_and_only_when_it_is_called(server, services):
    _, ben = seats = begun(server, services, DISCORD)
    play_until(seats, lambda: not waited_for(ben))
    wish(ben, mention="<@222222222222222222>")
    play_until(seats, lambda: waited_for(ben))
    drained(server)
    *earlier, last = services.taken
    assert last.json["allowed_mentions"] == {"parse": [], "users": ["222222222222222222"]}
    assert " <@222222222222222222>" in last.text
    assert not any(each.json["allowed_mentions"]["users"] for each in earlier)


def test_a_seats_own_webhook_hears_of_a_whisper_and_a_card_but_not_what_or_whose(server, services):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")
    lines = ana.texts()
    for seat in (ben, cy):
        seat.do("set_own_webhook", url=f"{services.url}/{seat.id}")
        services.heard("Notifications are on", seat.id)
    assert ana.texts() == lines and channels(ana) == []
    ana.do("whisper", seat=ben.id, text="the butler did it")
    services.heard("You have a whisper.", ben.id)
    ana.do("write_card", title="The butler")
    ana.do("show_card", card=ana.get("/binder").json()["cards"][0]["id"], seat=ben.id)
    services.heard("You have been shown a card.", ben.id)
    ben.do("whisper", seat=ana.id, text="I knew")
    drained(server)
    assert (len(services.texts(ben.id)), len(services.texts(cy.id))) == (3, 1)
    assert not re.search("butler|Ana", " ".join(services.texts()))


def test_a_hidden_move_stirs_no_channel_of_anyone_who_cannot_see_it(server, services):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")
    ana.do("start")
    ana.do("set_webhook", url=services.url, story=True)
    cy.do("set_own_webhook", url=services.url)
    drained(server)
    before = (rows := lambda: sqlite3.connect(server.db).execute("SELECT * FROM outbox").fetchall())()
    ana.do("whisper", seat=ben.id, text="psst")
    ben.do("keep_secret", text="mine")
    ben.do("roll", expression="d6", private=True)
    ana.do("write_card", title="The butler")
    ana.do("show_card", card=ana.get("/binder").json()["cards"][0]["id"], seat=ben.id)
    ben.do("set_boundary", text="spiders")
    ben.do("x_card")
    assert rows() == before


def test_a_seat_hears_only_what_it_chose(server, services):
    ana, ben = seats = server.table("Ana", "Ben")
    wish(ben, hear=["whisper"])
    ben.do("set_own_webhook", url=services.url)
    ana.do("start")
    play_until(seats, lambda: waited_for(ben))
    ana.do("whisper", seat=ben.id, text="psst")
    services.heard("whisper")
    assert "Your move" not in " ".join(services.texts())


def test_a_pause_holds_what_is_pending_and_resuming_sends_it_once(server, services):
    ana, ben = server.table("Ana", "Ben")
    ben.do("set_own_webhook", url=services.url)
    drained(server)
    ana.do("pause")
    ana.do("whisper", seat=ben.id, text="psst")
    drained(server)
    server.stop()
    server.start()
    drained(server)
    assert len(services.calls) == 1
    for move in ("resume", "pause", "resume"):
        ana.do(move)
        drained(server)
    assert services.texts()[1:] == ["Test: You have a whisper."]


def test_what_is_out_of_date_when_the_service_comes_back_is_dropped(server, services):
    ana, ben = seats = server.table("Ana", "Ben")
    ben.do("set_own_webhook", url=services.url)
    drained(server)
    services.always = 503, {}, b""
    ana.do("start")
    play_until(seats, lambda: waited_for(ben))
    ana.do("whisper", seat=ben.id, text="psst")
    until(lambda: len(services.calls) > 1)
    play_until(seats, lambda: not waited_for(ben))
    ana.do("erase_all_words")
    services.always = None
    ana.do("write_card", title="A door")
    ana.do("show_card", card=ana.get("/binder").json()["cards"][0]["id"], seat=ben.id)
    services.heard("card")
    assert services.texts()[1:] == ["Test: You have been shown a card."]


def test_failures_are_retried_and_shown_to_the_owner_alone_without_the_reply(server, services, caplog):
    caplog.set_level(logging.INFO)
    ana, ben = server.table("Ana", "Ben")
    services.always = 500, {}, b"PRIVATE REPLY"
    ana.do("set_webhook", url=services.url)
    assert until(lambda: channels(ana)[0]["trouble"]) == "The service is failing."
    assert "not getting through" in page(ana, "").text and "The service is failing." in page(ana).text
    assert channels(ben)[0]["trouble"] == "" and "not getting through" not in page(ben, "").text
    assert not re.search("PRIVATE REPLY|SecretPart", page(ana).text + caplog.text)
    services.always = None
    until(lambda: channels(ana)[0]["reached"])
    assert channels(ana)[0]["trouble"] == "" and len(services.taken) == 1


def test_a_redirect_is_not_followed(server, services):
    services.always = 307, {"location": f"{services.url}/further"}, b""
    (ana := server.host()).do("set_webhook", url=services.url)
    assert "does not follow" in until(lambda: channels(ana)[0]["trouble"])
    assert {call.path for call in services.calls} == {"/SecretPart"}


@pytest.mark.parametrize(
    ("url", "reply"),
    [(DISCORD, (429, {}, json.dumps({"retry_after": 1.2}).encode())), (SLACK, (429, {"retry-after": 1}, b""))],
    ids=["discord", "slack"],
)
def test_a_service_that_asks_for_a_wait_gets_it_even_through_a_restart(server, services, url, reply):
    services.script = [reply]
    server.host().do("set_webhook", url=url)
    until(lambda: services.calls)
    server.stop()
    server.start()
    services.heard("will post here")
    first, second = services.calls
    assert second.at - first.at >= 1


def test_discord_is_never_called_again_after_404(server, services):
    services.always = 404, {}, b'{"code": 10015}'
    ana, _ = seats = server.table("Ana", "Ben")
    ana.do("set_webhook", url=DISCORD)
    until(lambda: channels(ana)[0]["ended"])
    ana.do("start")
    play(seats)
    server.stop()
    server.start()
    drained(server)
    assert len(services.calls) == 1


def test_moves_go_on_while_a_service_hangs(server, services):
    services.answering.clear()
    ana, _ = seats = server.table("Ana", "Ben")
    ana.do("set_webhook", url=services.url)
    until(lambda: services.calls)
    ana.do("start")
    for _ in range(5):
        play(seats)
    assert len(services.calls) == 1
    services.answering.set()
    drained(server)
    assert len(services.calls) == 2 and ana.view()["waiting"][0]["to"] in services.texts()[1]


def test_an_address_is_in_no_view_page_journal_or_archive_and_is_overwritten_when_stopped(server, services):
    ana, ben = seats = begun(server, services)
    ben.do("set_own_webhook", url=NTFY)
    ben.do("agree_archive")
    assert "Ana has the table post whose move it is to another server." in ben.texts()
    replies = [ana.get("/archive")]
    for seat in seats:
        replies += [*map(seat.get, ("", "/journal", "/notifications")), page(seat), page(seat, "")]
    assert not any("SecretPart" in reply.raise_for_status().text for reply in replies)
    drained(server)
    ana.do("set_webhook", url="")
    change(ben, "stop-all")
    assert channels(ana) == channels(ben) == []
    assert not any(b"SecretPart" in path.read_bytes() for path in server.db.parent.iterdir())


def test_a_seat_that_is_removed_hears_no_more(server, services):
    ana, ben = server.table("Ana", "Ben")
    ben.do("set_own_webhook", url=services.url)
    drained(server)
    ana.do("remove_seat", seat=ben.id)
    assert sqlite3.connect(server.db).execute("SELECT * FROM outbox").fetchall() == []


def test_a_host_that_the_operator_no_longer_names_is_not_called(server, services):
    ana, ben = server.table("Ana", "Ben")
    ben.do("set_own_webhook", url=services.url)
    drained(server)
    server.registry.notify_hosts = frozenset()
    ana.do("whisper", seat=ben.id, text="psst")
    assert "no longer allowed" in until(lambda: channels(ben)[0]["trouble"])
    assert len(services.calls) == 1


def test_bad_input_is_refused_with_a_reason_and_changes_nothing(server, services):
    ana, ben = server.table("Ana", "Ben")
    refused = ana.post("set_webhook", {"url": "https://elsewhere.example/x"})
    assert refused.status_code == 422 and "--notify-host" in refused.json()["detail"]
    assert ben.post("set_webhook", {"url": services.url}).status_code == 409
    quiet = {"do": "wishes", "quiet": "on", "start": "22:00", "end": "08:00", "zone": "UTC"}
    for seat, form, says in (
        (ben, {"do": "table", "url": services.url}, "Only the host"),
        (ben, {"do": "reminder", "hours": "1"}, "Only the host"),
        (ana, {"do": "reminder", "hours": "-1"}, "Choose one"),
        (ana, {"do": "own", "url": " "}, "Paste the address"),
        (ana, {"do": "own", "url": "x" * 5000}, "2,000 characters"),
        (ana, {"do": "dance"}, "not something"),
        (ana, {"do": "wishes", "mention": "@everyone"}, "not an ID"),
        (ana, quiet | {"end": "25:00"}, "a start and an end"),
        (ana, quiet | {"end": "22:00"}, "another time"),
        *((ana, quiet | {"zone": zone}, "time zone") for zone in ("Mars/Olympus", "Europe", "/", "", "\0")),
    ):
        reply = page(seat, data=form)
        assert reply.status_code in (400, 422) and says in reply.text, form
    assert channels(ana) == services.calls == []
