"""How long one table's heaviest requests hold up another table, and how much memory they take.

Each case gets a fresh server under a 2 GB cap. A neighbouring table talks throughout. Linux only.
"""

import argparse
import io
import itertools
import json
import os
import platform
import random
import re
import resource
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
from PIL import Image

MB = 2**20
CAP = 2048 * MB
PACK = 'format = 1\ngame = "far-apart"\nextends = true\n'
NEW_TABLE = {"game": "far-apart", "title": "Test", "name": "Ana"}


class Seat:
    def __init__(self, http, table, token):
        self.http, self.api, self.page = http, f"/api/tables/{table}", f"/t/{table}/s1"
        self.headers = {"authorization": f"Bearer {token}", "cookie": f"crosscut={token}"}

    def get(self, path):
        """Reads the reply without keeping it, or the client would hold up its own neighbour."""
        with self.http.stream("GET", path, headers=self.headers) as reply:
            for _ in reply.iter_raw():
                pass
            return reply.status_code

    def send(self, path, content):
        return self.http.post(self.api + path, content=content, headers=self.headers)

    def move(self, offer, **args):
        body = {"id": os.urandom(8).hex(), "offer": offer, "args": args}
        return self.http.post(f"{self.api}/moves", json=body, headers=self.headers).status_code


def host(http):
    opened = http.post("/api/tables", json=NEW_TABLE | {"host_key": "key"}).raise_for_status().json()
    return Seat(http, opened["table"], opened["token"])


def talk(url):
    """The neighbour, in a process of its own. For each line of input it prints its longest wait since the last."""
    waits = []

    def keep_talking(seat):
        while True:
            start = time.perf_counter()
            if seat.move("say", text="hello") != 200:
                os._exit(1)
            waits.append(time.perf_counter() - start)
            time.sleep(0.01)

    threading.Thread(
        target=keep_talking, args=[host(httpx.Client(base_url=url, timeout=300, trust_env=False))], daemon=True
    ).start()
    for _ in sys.stdin:
        seen = len(waits)
        while len(waits) <= seen:
            time.sleep(0.005)
        print(max(waits), flush=True)
        waits.clear()


def resident(pid):
    """Of a process and all its descendants. A child that has not yet started its own program shares its parent's."""
    total, own = 0, Path(f"/proc/{pid}")
    with suppress(OSError):
        total += int((own / "statm").read_text().split()[1]) * resource.getpagesize()
        for child in [child for task in (own / "task").iterdir() for child in (task / "children").read_text().split()]:
            if Path(f"/proc/{child}/cmdline").read_bytes() != (own / "cmdline").read_bytes():
                total += resident(child)
    return total


class Server:
    def __init__(self, db):
        line = [sys.executable, "-m", "crosscut", "serve", "--port", "0", "--db", db, "--host-key", "key"]
        self.db, self.process = db, subprocess.Popen(line, stdout=subprocess.PIPE, text=True)
        # Workers inherit this. They are capped together by the sampling below.
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.http = httpx.Client(base_url=url, timeout=600, trust_env=False)
        line = [sys.executable, __file__, "--talk", url]
        # Templates are compiled when first used, which is no table's doing.
        (seat := host(self.http)).get(seat.page)
        self._neighbour = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def _longest_wait(self):
        print(file=self._neighbour.stdin, flush=True)
        return float(self._neighbour.stdout.readline())

    @contextmanager
    def measuring(self, label):
        """Prints a row. Add each reply's status to the list."""
        statuses, sizes, done = [], [0], threading.Event()

        def sample():
            while not done.wait(0.02):
                sizes.append(resident(self.process.pid))
                if sizes[-1] > CAP:
                    self.process.kill()

        self._longest_wait()
        threading.Thread(target=sample, daemon=True).start()
        start = time.perf_counter()
        try:
            yield statuses
        finally:
            done.set()
        seconds, wait = time.perf_counter() - start, self._longest_wait()
        replies = ", ".join(map(str, sorted(set(statuses))))
        peak = max(*sizes, resident(self.process.pid)) / MB
        print(f"| {label} | {replies} | {seconds:.1f} | {wait * 1000:,.0f} | {peak:,.0f} |", flush=True)

    def archive(self, texts, most=64 * MB):
        """Of a table where one seat says these in character, for as long as they fit."""
        seat = host(self.http)
        seat.move("say", text="TEXT", voice="Moth")
        head = self.http.get(f"{seat.api}/archive", headers=seat.headers).json()
        first, said = head.pop("commits")
        lines = [json.dumps(first)]
        size = 1000 + len(lines[0])
        for seq, text in enumerate(texts, 1):
            line = json.dumps(said | {"seq": seq, "id": f"{seq:x}"}, separators=",:")
            line = line.replace('"TEXT"', json.dumps(text, ensure_ascii=False))
            if (size := size + len(line.encode()) + 2) > most:
                break
            lines.append(line)
        cover = json.dumps(head | {"length": len(lines)}, separators=",:")[:-1]
        return (cover + ',"commits":[\n' + ",\n".join(lines) + "\n]}\n").encode()

    def upload(self, saved):
        return self.http.post("/api/archives", content=saved, headers={"x-host-key": "key"})

    def seat(self, imported):
        return Seat(self.http, imported.json()["table"], imported.json()["seats"][0]["token"])

    def close(self):
        self._neighbour.kill()
        self._neighbour.wait()
        self.process.terminate()
        self.process.wait()


def small_requests(server):
    with server.measuring("Nothing else") as statuses:
        time.sleep(3)
    for label, packs in {
        "A 320 KB pack of combining accents": [PACK + "#a" + "\u0301" * 80_000 + "\u0316" * 80_000],
        "A pack with one 50 KB key, and one with a 5,000-digit number": [
            "a." * 25_000 + "a=1",
            "format=0x" + "f" * 5000,
        ],
    }.items():
        with server.measuring(label) as statuses:
            for pack in packs:
                body = NEW_TABLE | {"pack": pack, "host_key": "key"}
                statuses.append(server.http.post("/api/tables", json=body).status_code)
    with server.measuring("Twenty 30 MB forms to `/import`, with no host key") as statuses:
        for n in range(20):
            statuses.append(server.http.post("/import", data={"a": f"{n:02}" * (15 * MB)}).status_code)
    with server.measuring("1,100 different forms and cookies, each of 250 KB") as statuses:
        for n in range(1100):
            filler = f"{n:05}" * 50_000
            reply = server.http.post(
                "/games/far-apart", content=f"a={filler}", headers={"content-type": "application/x-www-form-urlencoded"}
            )
            statuses += [reply.status_code, server.http.get("/", headers={"cookie": f"a={filler}"}).status_code]
    saved = server.archive(["hello"] * 100)
    with socket.create_connection(("127.0.0.1", server.http.base_url.port)) as stalled:
        stalled.sendall(b"POST /api/archives HTTP/1.1\r\nhost: here\r\nx-host-key: key\r\ncontent-length: 999\r\n\r\n{")
        with server.measuring("An import, while another has stalled") as statuses:
            statuses.append(server.upload(saved).status_code)


def long_table(server, label, texts):
    saved = server.archive(texts)
    print(f"| **{label}: {len(saved) / MB:.0f} MB** | | | | |")
    with server.measuring("Import it") as statuses:
        statuses.append((imported := server.upload(saved)).status_code)
    seat = server.seat(imported)
    with server.measuring("Open its page, and read its journal") as statuses:
        statuses += [seat.get(seat.page), seat.get(f"{seat.api}/journal")]
    with server.measuring("Its chronicle, as Markdown and as a page") as statuses:
        statuses += [seat.get(f"{seat.api}/chronicle"), seat.get(f"{seat.page}/chronicle")]
    seat.move("share_chronicle")
    link = httpx.URL(server.http.get(f"{seat.api}/chronicle/link", headers=seat.headers).json()["link"]).path
    with server.measuring("Its shared chronicle, for eight at once") as statuses, ThreadPoolExecutor(8) as pool:
        statuses += pool.map(seat.get, [link] * 8)
    with server.measuring("Its archive") as statuses:
        statuses.append(seat.get(f"{seat.api}/archive"))
    with server.measuring("Edit a line") as statuses:
        statuses.append(seat.move("edit_words", line=5, text="other words"))
    with server.measuring("Erase all its words") as statuses:
        statuses.append(seat.move("erase_all_words"))
    seat = server.seat(server.upload(saved))
    with server.measuring("Open a copy, and delete it") as statuses:
        statuses.append(seat.move("delete_table"))


def short_lines(server):
    long_table(server, "500 texts of 10,000 lines", ["a\n" * 9_999 + "a"] * 500)


def wide_texts(server):
    """One emoji makes Python keep a text at four bytes a letter, and random letters are slow to compress."""
    chance = random.Random(1)
    long_table(
        server,
        "Texts of 20,000 letters, one an emoji",
        (chance.randbytes(9_999).hex() + "🎲" for _ in itertools.count()),
    )


def many_moves(server):
    long_table(server, "100,000 short moves", ["hello"] * 100_000)


def most_moves(server):
    long_table(server, "As many short moves as an upload may hold", ["hello"] * 249_990)


def four_imports(server):
    saved = server.archive(itertools.repeat("a" * 19_999 + "🎲"))
    print("| **Several at once** | | | | |")
    with server.measuring("Import four archives of 64 MB") as statuses, ThreadPoolExecutor(4) as pool:
        imports = list(pool.map(server.upload, [saved] * 4))
        statuses += [each.status_code for each in imports]
    with server.measuring("Open each in turn") as statuses:
        statuses += [seat.get(seat.api) for seat in map(server.seat, imports)]


def backup(server):
    if "://" in server.db:
        return
    seat = host(server.http)
    seat.move("say", text="regrettable")
    with closing(sqlite3.connect(server.db, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM commits").fetchall()
        with server.measuring("Erase words while a backup reads") as statuses:
            statuses.append(seat.move("erase_all_words"))
            time.sleep(1)


def picture(size, format, mode="RGB", grain=16, **options):
    """Blurred noise, which compresses about as a photo does."""
    coarse = size[0] // grain, size[1] // grain
    image = Image.frombytes(mode, coarse, random.Random(1).randbytes(len(mode) * coarse[0] * coarse[1]))
    image.resize(size, Image.Resampling.NEAREST if format == "PNG" else Image.Resampling.BICUBIC).save(
        saved := io.BytesIO(), format, **options
    )
    return saved.getvalue()


def binder(server):
    seat, most, chance = host(server.http), (8944, 6708), random.Random(1)
    for label, saved in {
        "A 60-megapixel photo": picture(most, "JPEG", quality=90),
        "A 60-megapixel PNG with transparency": picture(most, "PNG", "RGBA", compress_level=1),
    }.items():
        with server.measuring(f"{label}, {len(saved) / MB:.0f} MB") as statuses:
            statuses.append(seat.send("/pictures", saved).status_code)
    notes = "".join(f"# Card {n}\n\n{chance.randbytes(2080).hex()}\n\n" for n in range(2000))
    with server.measuring("An 8 MB binder file of 2,000 cards") as statuses:
        statuses.append(seat.send("/binder?name=notes.md", notes.encode()).status_code)
    with server.measuring("Save that binder") as statuses:
        statuses.append(seat.get(f"{seat.page}/binder.file"))


def full_of_pictures(server):
    seat, saved = host(server.http), picture((2048, 1536), "JPEG", grain=4, quality=90)
    while (sent := seat.send("/pictures", saved)).status_code == 201:
        seat.move("write_card", title="A map", picture=sent.json()["picture"])
    # A picture's size changes a little when it is read afresh.
    for card in server.http.get(f"{seat.api}/binder", headers=seat.headers).json()["cards"][:2]:
        seat.move("throw_away", id=card["id"])
    with server.measuring("The archive of a table with 200 MB of pictures") as statuses:
        statuses.append(seat.get(f"{seat.page}/archive"))
    saved = server.http.get(f"{seat.api}/archive", headers=seat.headers).content
    with server.measuring("Import it") as statuses:
        statuses.append(server.upload(saved).status_code)
    with server.measuring("Erase all its words and pictures") as statuses:
        statuses.append(seat.move("erase_all_words"))


CASES = {
    case.__name__: case
    for case in (
        small_requests,
        backup,
        short_lines,
        wide_texts,
        many_moves,
        most_moves,
        four_imports,
        binder,
        full_of_pictures,
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=CASES, action="append")
    parser.add_argument("--db", help="a PostgreSQL URL, in place of a fresh SQLite file")
    parser.add_argument("--talk", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.talk:
        talk(args.talk)
        return
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f}.\n")
    print("| One table does this | Replies | Seconds | Another's slowest move, ms | Peak memory, MB |")
    print("|---|---|--:|--:|--:|")
    for name in args.only or CASES:
        with tempfile.TemporaryDirectory() as folder, closing(Server(args.db or f"{folder}/bench.db")) as server:
            CASES[name](server)


if __name__ == "__main__":
    main()
