"""What a seat does on its notifications page, and ways to wait for the outbox."""

import re
import sqlite3
import time
from contextlib import closing

from crosscut.notify.wishes import KINDS
from tests.support.servers import until


def page(seat, part="/notify", **request):
    method = "POST" if request else "GET"
    cookie = {"cookie": f"crosscut={seat.token}"}
    return seat.http.request(method, f"/t/{seat.table}/{seat.id}{part}", headers=cookie, **request)


def change(seat, what, **form):
    reply = page(seat, data={"do": what, **form})
    assert reply.status_code == 303, reply.text


def wish(seat, hear=KINDS, **form):
    change(seat, "wishes", hear=list(hear), **form)


def subscribe(seat, subscriber):
    subscriber.server_key = re.search(r'data-key="(.*?)"', page(seat).text)[1]
    page(seat, "/notify/push", json=subscriber.json).raise_for_status()


def channels(seat):
    return seat.get("/notifications").raise_for_status().json()


def play(seats):
    """One move, by the first seat that is waited for. Returns that seat."""
    waited = [each["seat"] for each in seats[0].view()["waiting"]]
    seat = next(seat for seat in seats if seat.id in waited)
    offer = next(offer for offer in seat.view()["offers"] if offer["kind"] == "play" and not offer["blocked"])
    seat.post(offer["id"], offer["default"]).raise_for_status()
    return seat


def waited_for(seat):
    return next((each["to"] for each in seat.view()["waiting"] if each["seat"] == seat.id), None)


def play_until(seats, condition):
    for _ in range(60):
        if condition():
            return
        play(seats)
    raise AssertionError("it never came to that")


def drained(server):
    """Waits until nothing in a SQLite server's outbox is due or being sent."""

    with closing(sqlite3.connect(server.db)) as db:
        until(lambda: not db.execute("SELECT 1 FROM outbox WHERE due <= ?", (time.time() + 0.5,)).fetchall())
