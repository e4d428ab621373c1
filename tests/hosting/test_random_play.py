"""Every game, with any move that is offered and a seat's main pages, on servers that keep being killed."""

import asyncio
import itertools
import os
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
import msgspec

from crosscut.engine.fields import AnyField, Text
from crosscut.games import GAMES
from crosscut.store import open_store
from crosscut.tables import archive, log
from crosscut.tables.table import Table
from crosscut.web import starters
from tests.support.servers import Process, until

# Set KILLS and SEED for a longer search. MOVES are made between one kill and the next.
KILLS, SEED, MOVES = int(os.environ.get("KILLS", 2)), os.environ.get("SEED", "0"), 150
# These end a person's part in the game, and so are rare.
LAST_ACTS = ("leave", "remove_seat", "delete_table", "reissue")
HOLD_UPS = ("pause", "x_card", "step_away")
PAGES = ("", "/table-tab", "/binder-tab", "/chronicle", "/chronicle.html", "/replay", "/missed", "/sheets", "/prepare")
READS = ("/journal", "/binder", "/binder.file", "/chronicle", "/replay", "/notifications", "/pack", "/archive")
WORDS = ("The tide turned.", "<b>Moth</b> & “Wick”", "2d6+1", "1. Rain\n2. Smoke\n3. Bells", "שלום 🌊", "[[Moth]]")


class Group:
    """Plays one game, at a new table whenever the last has ended."""

    def __init__(self, game, pack, nodes):
        self.game, self.pack, self.nodes = game, pack, nodes
        self.random, self.ids = Random(f"{SEED} {game} {len(pack or '')}"), itertools.count()
        self.made, self.said = Counter(), {}

    def ask(self, method, path, seat=None, **sent):
        """Tries until some node answers, as a page does."""
        headers = {**seat.headers, "cookie": f"crosscut={seat.token}"} if seat else {}
        for attempt in range(1500):
            url = self.nodes[(self.random.randrange(2) + attempt) % len(self.nodes)].url + path
            try:
                reply = self.http.request(method, url, headers=headers, **sent)
            except httpx.TransportError:
                reply = None
            if reply is not None and reply.status_code != 503:
                assert reply.status_code < 500, (self.game, path, sent, reply.text)
                return reply
            time.sleep(0.02)
        raise AssertionError(f"{path} was never answered")

    def sit_down(self):
        """Nothing, while the node is down."""
        names = [f"Guest {n}" for n in range(GAMES[self.game].trial.seats)]
        options = dict(GAMES[self.game].trial.options)
        with suppress(httpx.TransportError):
            seats = self.nodes[0].table(*names, game=self.game, pack=self.pack, options=options)
            self.said[seats[0].table] = []
            return seats

    def value(self, field):
        field = msgspec.convert(field, AnyField)
        own_words = isinstance(field, Text) and self.random.random() < 0.6
        return self.random.choice(WORDS) if own_words else field.sample(self.random)

    def move(self, seat, view):
        offers = [offer for offer in view["offers"] if not offer["blocked"]]
        onward = ("start", "resume", "come_back", "vote", "enter_faces", "server_roll")
        kinds = (
            [offer for offer in offers if offer["kind"] == "play" or offer["move"] in onward],
            [offer for offer in offers if offer["move"] not in LAST_ACTS + HOLD_UPS],
            [offer for offer in offers if offer["move"] != "delete_table"],
        )
        if not (choices := self.random.choices(kinds, (60, 38, 2))[0]):
            return
        offer, id = self.random.choice(choices), f"random-{next(self.ids)}"
        body = {"id": id, "offer": offer["id"], "args": {each["name"]: self.value(each) for each in offer["fields"]}}
        if offer["kind"] == "play" and self.random.random() < 0.2:
            body["words"] = self.random.choice(WORDS)
        if self.ask("POST", f"{seat.path}/moves", seat, json=body).status_code == 200:
            self.made[offer["move"]] += 1
            self.said[seat.table] += [id] * (offer["move"] in ("say", "whisper", "write_card", "start"))

    def play(self, stop):
        with httpx.Client(trust_env=False, timeout=60) as self.http:
            seats, due = [], []
            while not stop.is_set():
                seats = seats or until(self.sit_down, 60)
                seat = self.random.choice(due if due and self.random.random() < 0.7 else seats)
                if (reply := self.ask("GET", seat.path, seat)).status_code != 200:
                    seats, due = [each for each in seats if each is not seat], []
                    continue
                view = reply.json()
                assert view["waiting"] or view["over"] or view["pause"], f"{self.game} is stuck"
                self.move(seat, view)
                due = [each for each in seats if each.id in {wait["seat"] for wait in view["waiting"]}]
                if self.random.random() < 0.15:
                    pages = [f"/t/{seat.table}/{seat.id}{page}" for page in PAGES]
                    self.ask("GET", self.random.choice(pages + [seat.path + read for read in READS]), seat)
                if self.random.random() < (0.05 if view["over"] else 0.001):
                    seats, due = [], []


async def logs(location, tables):
    store = open_store(location)
    try:
        return {table: await store.log(table) for table in tables}
    finally:
        await store.close()


def test_random_play_under_kill_9_gets_no_500_loses_nothing_and_every_table_reopens(location):
    nodes, stop = [Process(location) for _ in range(2 if "://" in location else 1)], threading.Event()
    packs = [starters.text_of(path.stem) for path in sorted(starters.FOLDER.glob("*.toml"))]
    groups = [*(Group(game, None, nodes) for game in GAMES), *(Group("homebrew", pack, nodes) for pack in packs)]
    try:
        with ThreadPoolExecutor(len(groups)) as pool:
            playing = [pool.submit(group.play, stop) for group in groups]
            try:
                for kill in range(KILLS + 1):
                    wanted = sum(group.made.total() for group in groups) + MOVES
                    while sum(group.made.total() for group in groups) < wanted:
                        assert not [each.result() for each in playing if each.done()]
                        time.sleep(0.02)
                    if kill < KILLS:
                        nodes[kill % len(nodes)].kill()
                        nodes[kill % len(nodes)] = Process(location)
            finally:
                stop.set()
            for each in playing:
                each.result()
        said = {table: ids for group in groups for table, ids in group.said.items()}
        for table, bodies in asyncio.run(logs(location, said)).items():
            commits = log.read(bodies)
            stored = Counter(commit.id for commit in commits if commit.id)
            assert all(stored[id] == 1 for id in said[table]) and max(stored.values(), default=1) == 1
            reopened = Table.replay(commits)
            again = archive.read(saved := archive.write(reopened, bodies))[1]
            assert again.match == reopened.match and again.state == reopened.state
            assert nodes[0].http.post("/api/archives", content=saved).status_code == 201
    finally:
        for node in nodes:
            node.kill()
    made = sum((group.made for group in groups), Counter())
    print(f"{len(said)} tables, {made.total()} moves of {len(made)} kinds: {sorted(made)}")
    assert len(made) > 30
