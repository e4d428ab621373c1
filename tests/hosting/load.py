"""Seats that talk as fast as they can, and remember what the server acknowledged."""

import itertools
import threading
import time
from pathlib import Path

import httpx

from tests.support.servers import Seat, until

_numbers = itertools.count()


def on(server, seat):
    """The same seat, reached through another server."""
    return Seat(server.http, {"table": seat.table, "seat": seat.id, "token": seat.token, "invite": seat.invite})


def said(seat):
    return [text.partition("“")[2].rstrip("”") for text in seat.texts() if "“word-" in text]


def memory(server, measure="VmRSS"):
    """In MB."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


class Talker:
    """Sends each move until it is acknowledged, as a page does, and each try to the next of `urls`."""

    def __init__(self, seat, urls):
        self.seat, self.urls, self.acknowledged, self.surprises = seat, urls, [], []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._talk, daemon=True)
        self._thread.start()

    def _talk(self):
        word, end = None, time.monotonic() + 300
        with httpx.Client(trust_env=False, timeout=30, headers=self.seat.headers) as http:
            for attempt in itertools.count():
                if time.monotonic() > end or (word is None and self._stop.is_set()):
                    return
                word = word or f"word-{next(_numbers)}"
                url = f"{self.urls[attempt % len(self.urls)]}{self.seat.path}/moves"
                try:
                    status = http.post(url, json={"id": word, "offer": "say", "args": {"text": word}}).status_code
                except httpx.TransportError:
                    status = 503
                if status == 200:
                    self.acknowledged.append(word)
                    word = None
                elif status == 503:
                    time.sleep(0.02)
                else:
                    self.surprises.append(status)
                    return

    def stop(self):
        self._stop.set()
        self._thread.join()
        assert not self.surprises


def progress(talkers, moves=5):
    wanted = [len(talker.acknowledged) + moves for talker in talkers]
    until(lambda: all(len(t.acknowledged) >= n or t.surprises for t, n in zip(talkers, wanted, strict=True)), 90)


def each_word_once_in_order(talkers, server):
    for talker in talkers:
        talker.stop()
    for table in {talker.seat.table for talker in talkers}:
        here = [talker for talker in talkers if talker.seat.table == table]
        stored = said(on(server, here[0].seat))
        assert sorted(stored) == sorted(word for talker in here for word in talker.acknowledged)
        for talker in here:
            own = set(talker.acknowledged)
            assert [word for word in stored if word in own] == talker.acknowledged
