"""Every game, with any move on offer, files, pages and live connections, on servers that keep being killed."""

import asyncio
import itertools
import os
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

import httpx
import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from crosscut.engine.fields import AnyField, Text
from crosscut.games import GAMES
from crosscut.store import open_store
from crosscut.tables import archive, log
from crosscut.tables.table import Table
from crosscut.web import starters
from tests.binder.photos import noise, zipped
from tests.support.servers import Process, drained, until

# Set KILLS and SEED for a longer search. MOVES are made between one kill and the next.
KILLS, SEED, MOVES = int(os.environ.get("KILLS", 2)), os.environ.get("SEED", "0"), 150
# These end a person's part in the game, and so are rare.
LAST_ACTS = ("leave", "remove_seat", "delete_table", "reissue")
HOLD_UPS = ("pause", "x_card", "step_away")
PAGES = ("", "/table-tab", "/binder-tab", "/chronicle", "/chronicle.html", "/replay", "/missed", "/sheets", "/prepare")
PAGES += ("/prepare/notes", "/notify", "/report")
READS = ("/journal", "/binder", "/binder.file", "/chronicle", "/replay", "/notifications", "/pack", "/archive")
WORDS = ("The tide turned.", "<b>Moth</b> & “Wick”", "2d6+1", "1. Rain\n2. Smoke\n3. Bells", "שלום 🌊", "[[Moth]]")


class Group:
    """Plays one game, at a new table whenever the last has ended."""

    def __init__(self, game, pack, nodes):
        self.game, self.pack, self.nodes = game, pack, nodes
        self.random, self.ids = Random(f"{SEED} {game} {len(pack or '')}"), itertools.count()
        self.made, self.said = Counter(), {}
        self.lines, self.watchers, self.frames = ExitStack(), {}, Counter()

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

    def ask_for_the_report(self, seat):
        """Once, as its bots may play for longer than a node lives."""
        with suppress(httpx.TransportError):
            url = f"{self.nodes[0].url}/t/{seat.table}/{seat.id}/report/figures"
            assert self.http.get(url, headers={"cookie": f"crosscut={seat.token}"}).status_code != 500

    def sit_down(self):
        """Nothing, while the node is down."""
        names = [f"Guest {n}" for n in range(GAMES[self.game].trial.seats)]
        options = dict(GAMES[self.game].trial.options)
        with suppress(httpx.TransportError):
            seats = self.nodes[0].table(*names, game=self.game, pack=self.pack, options=options)
            self.said[seats[0].table] = []
            with httpx.Client(trust_env=False) as screen:
                screen.post(f"{self.nodes[0].url}/join/{seats[0].invite}", data={"screen": "1"})
                self.screen = screen.cookies["crosscut"]
            self.stop_watching()
            return seats

    def watch(self, seat):
        """Reads what has been pushed to a page, a program and the stage, and opens again any line that was cut."""
        for kind, path, token in (
            ("page", f"/t/{seat.table}/{seat.id}/socket", seat.token),
            ("program", f"{seat.path}/live?changes=true", seat.token),
            ("stage", f"/t/{seat.table}/screen/socket", self.screen),
        ):
            try:
                if kind not in self.watchers:
                    url = self.random.choice(self.nodes).url
                    headers = {**seat.headers, "cookie": f"crosscut={token}", "origin": url}
                    address = url.replace("http", "ws", 1) + path
                    line = connect(address, additional_headers=headers, proxy=None, close_timeout=0.2)
                    self.watchers[kind] = self.lines.enter_context(line)
                self.frames[kind] += len(drained(self.watchers[kind]))
            except (OSError, WebSocketException):
                self.watchers.pop(kind, None)

    def stop_watching(self):
        self.lines.close()
        self.watchers.clear()

    def bring(self, seat):
        """A picture for a card, a file for the binder, or the table's own pack again."""
        kind = self.random.choice(("pictures", "binder", "pack"))
        if kind == "pictures":
            reply = self.ask("POST", f"{seat.path}/pictures", seat, content=noise(24, self.random.random()))
            if reply.is_success:
                card = {"title": self.random.choice(WORDS[:3]), **reply.json()}
                self.send(seat, "write_card", "write_card", {"args": card})
        elif kind == "binder":
            notes = f"# Note {next(self.ids)}\n\n{self.random.choice(WORDS)}\n"
            reply = self.ask("POST", f"{seat.path}/binder?name=notes.md", seat, content=notes)
        elif (reply := self.ask("GET", f"{seat.path}/pack", seat)).is_success:
            reply = self.ask("POST", f"{seat.path}/pack?existing=replace", seat, content=reply.content)
        self.made[f"sent {kind}"] += reply.is_success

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
        offer = self.random.choice(choices)
        body = {"args": {each["name"]: self.value(each) for each in offer["fields"]}}
        if offer["kind"] == "play" and self.random.random() < 0.2:
            body["words"] = self.random.choice(WORDS)
        self.send(seat, offer["move"], offer["id"], body)

    def send(self, seat, move, offer, body):
        id = f"random-{next(self.ids)}"
        if self.ask("POST", f"{seat.path}/moves", seat, json={"id": id, "offer": offer, **body}).status_code == 200:
            self.made[move] += 1
            self.said[seat.table] += [id] * (move in ("say", "whisper", "write_card", "start"))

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
                if self.random.random() < 0.2:
                    self.watch(seat)
                if self.random.random() < 0.05:
                    self.bring(seat)
                if self.random.random() < (0.05 if view["over"] else 0.001):
                    if view["over"]:
                        self.ask_for_the_report(seat)
                    seats, due = [], []
            self.stop_watching()


async def stored_at(location, tables):
    """Each table's log, and its pictures by their ids."""
    store, found = open_store(location), {}
    try:
        for table in tables:
            pictures = {each.id: await store.image(table, each.id) for each in await store.pictures(table)}
            found[table] = await store.log(table), pictures
        return found
    finally:
        await store.close()


def test_random_play_under_kill_9_gets_no_500_loses_nothing_and_every_table_reopens(location, capfd):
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
        for table, (bodies, pictures) in asyncio.run(stored_at(location, said)).items():
            commits = log.read(bodies)
            stored = Counter(commit.id for commit in commits if commit.id)
            assert all(stored[id] == 1 for id in said[table]) and max(stored.values(), default=1) == 1
            reopened = Table.replay(commits)
            assert reopened.state.binder.pictures <= pictures.keys()
            again = archive.read(saved := archive.write(reopened, bodies))[1]
            assert again.match == reopened.match and again.state == reopened.state
            if pictures:
                saved = zipped({"archive.json": saved} | {f"pictures/{id}.jpeg": file for id, file in pictures.items()})
            assert nodes[0].http.post("/api/archives", content=saved).status_code == 201
    finally:
        for node in nodes:
            node.kill()
    assert "Traceback" not in capfd.readouterr().err
    assert min(sum((group.frames for group in groups), Counter())[kind] for kind in ("page", "program", "stage"))
    made = sum((group.made for group in groups), Counter())
    print(f"{len(said)} tables, {made.total()} moves of {len(made)} kinds: {sorted(made)}")
    assert len(made) > 30 and made["sent pictures"] and made["sent binder"]
