"""Real servers on loopback, and clients for their API."""

import itertools
import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

from crosscut.store import open_store
from crosscut.tables.registry import Registry
from crosscut.web import server
from crosscut.web.site import Settings
from tests.support.dice import LoadedDice

ROOT = Path(__file__).parents[2]
# Compiling the source afresh would double the cost of each start.
ENV = {**os.environ, "PYTHONPATH": str(ROOT / "src"), "PYTHONDONTWRITEBYTECODE": ""}
# A kept table remembers the ids that made it, and would take a second use of one for a retry.
_move_ids = itertools.count(time.time_ns())


def until(condition, seconds=30):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "waited too long"
        time.sleep(0.02)
    return result


class Seat:
    def __init__(self, http, reply):
        self.http, self.table, self.id, self.token = http, reply["table"], reply["seat"], reply["token"]
        self.invite = reply.get("invite")
        self.headers = {"authorization": f"Bearer {self.token}"}
        self.path = f"/api/tables/{self.table}"

    def get(self, part=""):
        return self.http.get(self.path + part, headers=self.headers)

    def view(self):
        return self.get().raise_for_status().json()

    def journal(self):
        lines, more = [], True
        while more:
            page = self.get(f"/journal?after={len(lines)}").json()
            lines, more = lines + page["lines"], page["more"]
        return lines

    def texts(self):
        return [line["text"] for line in self.journal()]

    def post(self, offer, args=None, id=None):
        body = {"id": id or f"move-{next(_move_ids)}", "offer": offer, "args": args or {}}
        return self.http.post(f"{self.path}/moves", json=body, headers=self.headers)

    def offer(self, move):
        return next(offer for offer in self.view()["offers"] if offer["move"] == move)

    def do(self, move, /, **args):
        reply = self.post(self.offer(move)["id"], args)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def live(self, query=""):
        url = str(self.http.base_url).rstrip("/").replace("http", "ws", 1) + f"{self.path}/live{query}"
        # A socket with unread frames never sees the answer to its close.
        return connect(url, additional_headers=self.headers, proxy=None, close_timeout=0.2)


def frame(live, seconds=10):
    return json.loads(live.recv(seconds))


def drained(live):
    """All that has been pushed so far. A pong can just overtake a push that is due, so it asks twice."""
    frames = []
    for _ in range(2):
        live.send("ping")
        frames += iter(lambda: live.recv(30), "pong")
    return frames


class Client:
    def reach(self, url):
        self.url, self.http = url, httpx.Client(base_url=url, trust_env=False, timeout=30)

    def host(self, game="far-apart", name="Ana", title="Test", **more):
        reply = self.http.post("/api/tables", json={"game": game, "title": title, "name": name, **more})
        assert reply.status_code == 201, reply.text
        return Seat(self.http, reply.json())

    def join(self, invite, name):
        reply = self.http.post("/api/join", json={"invite": invite, "name": name})
        assert reply.status_code == 201, reply.text
        return Seat(self.http, reply.json())

    def table(self, *names, **more):
        host = self.host(name=names[0], **more)
        return [host, *(self.join(host.invite, name) for name in names[1:])]


class Server(Client):
    """In a thread of this process, so that a test can load its dice."""

    def __init__(self, db, bot_delay=0.02, **settings):
        self.db, self.dice, self.port = db, LoadedDice(), 0
        self._bot_delay, self._settings = bot_delay, Settings(**settings)
        self.start()
        self.reach(f"http://127.0.0.1:{self.port}")

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.registry = Registry(open_store(str(self.db), serving=True), self.dice, self._bot_delay)
        self._server = server.build(self._settings, self.registry)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        until(lambda: self._server.started)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


class Process(Client):
    """`crosscut serve` itself."""

    def __init__(self, db, *flags, command=(sys.executable, "-m", "crosscut"), env=ENV, **popen):
        line = [*command, "serve", "--port", "0", "--db", str(db), *flags]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=env, **popen)
        self.reach(re.search(r"http://\S+", self.process.stdout.readline())[0])
        assert self.http.get("/healthz").status_code == 200

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.kill()


def crosscut(*args, env=ENV, **run):
    line = [sys.executable, "-m", "crosscut", *map(str, args)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", env=env, **run)
