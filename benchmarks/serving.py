"""Crosscut's server beside boardgame.io's, on loopback. Needs Linux and Node; docs/hosting.md has the method.

.venv/bin/python benchmarks/serving.py [--only json|pages|history|stored] [--db postgresql://…]
"""

import argparse
import asyncio
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[1]
PEER = ROOT / "benchmarks" / "peer"
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from crosscut.store import open_store  # noqa: E402
from crosscut.store.base import Listing, Write  # noqa: E402
from crosscut.tables import keys  # noqa: E402
from tests.support.sitting import Sitting  # noqa: E402

TABLES = 50
# How many moves each table makes in one of a server's turns.
WARM = {"moves": 40}
FLAT_OUT = {"moves": 20, "turns": 8}
PACED = {"moves": 8, "turns": 6, "rate": 200}


@contextmanager
def running(*line):
    env = {**os.environ, "PYTHONPATH": str(ROOT / "src"), "PYTHONDONTWRITEBYTECODE": "", "NODE_ENV": "production"}
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            url = next(found[0] for each in process.stdout if (found := re.search(r"http://\S+", each)))
            yield {"url": url, "pid": process.pid}
        finally:
            process.kill()


def crosscut(db):
    return running(sys.executable, "-m", "crosscut", "serve", "--host", "127.0.0.1", "--port", "0", "--db", db)


def peer(*folder):
    return running("node", PEER / "server.js", *folder)


def seated(server, kind, tables=(None,) * TABLES):
    return {**server, "kind": kind, "seats": tables}


def load(*servers, **phases):
    """For each phase, each server's figures."""
    plan = json.dumps({"servers": servers, "phases": phases})
    return json.loads(subprocess.run(["node", PEER / "load.js", plan], stdout=subprocess.PIPE, check=True).stdout)


def heading(ours, theirs):
    print(f"| **{ours}, against {theirs}** | | | | |")


def row(measure, both, key, target=""):
    ours, theirs = (each[key] for each in both)
    figures = " | ".join(f"{each:,.0f}" if each >= 100 else f"{each:.3g}" for each in (ours, theirs))
    print(f"| {measure} | {figures} | {ours / theirs:.2f} | {target} |", flush=True)


def throughput(both, target):
    row("Moves a second", both, "rate", target)
    row("Server CPU for a move, ms", both, "cpu")
    row("Bytes pushed for a move", both, "bytes")


def json_seats(folder, db):
    with crosscut(db or folder / "json.db") as ours, peer() as theirs:
        found = load(seated(ours, "json"), seated(theirs, "peer"), warm=WARM, full=FLAT_OUT, paced=PACED)
    heading("JSON seats on disk", "boardgame.io in memory")
    throughput(found["full"], "1 or more")
    row("Median latency at 200 moves a second, ms", found["paced"], "p50")
    row("p99 latency at 200 moves a second, ms", found["paced"], "p99", "1.5 or less")
    row("Resident memory, MB", found["full"], "megabytes", "0.75 or less")


def page_seats(folder, db):
    with crosscut(db or folder / "pages.db") as ours, peer(folder / "flat") as theirs:
        found = load(seated(ours, "page"), seated(theirs, "peer"), warm=WARM, full=FLAT_OUT)
    heading("HTML seats on disk", "boardgame.io on FlatFile")
    throughput(found["full"], "2 or more")


def played(moves):
    """The log of a game of this many moves, played as the load plays."""
    game = Sitting("far-apart", 4)
    while len(game.commits) < moves:
        seat = game.waiting()[0]
        offer = game.offers(seat, kind="play")[0]
        game.take(seat, offer.id, {"dice": 1} if offer.move == "pool" else {})
    return game.stored()


def stock(db, log, count):
    """Stores that many copies of a table, and returns their seats."""
    tables = [
        [{"table": f"t{n}", "seat": f"s{at}", "token": keys.new_secret()} for at in range(1, 5)] for n in range(count)
    ]

    def write(seats):
        id = seats[0]["table"]
        held = [keys.key(seat["token"], id, seat["seat"]) for seat in seats]
        return Write(id, 0, log, Listing(id, "far-apart", "Test"), grants=held)

    async def main():
        store = open_store(str(db))
        await asyncio.gather(*(store.write(write(seats)) for seats in tables))
        await store.close()

    asyncio.run(main())
    return tables


def visit(server, tables):
    """Asks for each table once, and returns how many milliseconds each took."""
    waits = []
    with closing(HTTPConnection(server["url"].removeprefix("http://"), timeout=120)) as http:
        http.request("GET", "/healthz")
        http.getresponse().read()
        for seat, *_ in tables:
            start = time.perf_counter()
            http.request("GET", f"/api/tables/{seat['table']}", headers={"authorization": f"Bearer {seat['token']}"})
            assert b'"offers"' in http.getresponse().read()
            waits.append(1000 * (time.perf_counter() - start))
    return waits


def history(folder, _):
    stocks = [stock(folder / f"history-{moves}.db", played(moves), 10) for moves in (10_000, 100)]
    with crosscut(folder / "history-10000.db") as long, crosscut(folder / "history-100.db") as short:
        both = list(zip((long, short), stocks, strict=True))
        reopening = [{"ms": max(visit(server, tables))} for server, tables in both]
        page = load(*(seated(server, "page", tables[:1]) for server, tables in both))
        api = load(*(seated(server, "json", tables) for server, tables in both), warm=WARM, full=FLAT_OUT)
    heading("10,000 moves of history", "100")
    row("Server CPU for a move, ms", api["full"], "cpu", "1.25 or less")
    row("Bytes to rejoin, JSON", api["joining"], "bytes", "1.25 or less")
    row("Bytes to rejoin, page and socket", page["joining"], "bytes", "1.25 or less")
    row("Slowest of 10 reopenings, ms", reopening, "ms", "under 1,000 ms")


def stored(folder, _):
    stocks = [stock(folder / f"stored-{count}.db", played(10), count) for count in (10_000, 100)]
    with crosscut(folder / "stored-10000.db") as many, crosscut(folder / "stored-100.db") as few:
        both = list(zip((many, few), stocks, strict=True))
        for server, tables in both:
            visit(server, tables)
        playing = [seated(server, "json", Random(0).sample(tables, TABLES)) for server, tables in both]
        found = load(*playing, warm={"moves": 10}, full={"moves": 10, "turns": 6})
    heading("10,000 tables stored and each opened once", "100")
    row("Server CPU for a move, ms", found["full"], "cpu", "about 1")
    row("Resident memory, MB", found["full"], "megabytes", "about 1")


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor[1] if processor else platform.machine()}, "
        f"Python {platform.python_version()} and Node {node[1:]}, with a load average of {os.getloadavg()[0]:.1f} "
        "at the start."
    )


PARTS = {"json": json_seats, "pages": page_seats, "history": history, "stored": stored}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--db", help="an empty PostgreSQL database for the first two parts, in place of SQLite")
    asked = parser.parse_args()
    if not all((PEER / "node_modules" / name).exists() for name in ("boardgame.io", "node-persist", "ws")):
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    print(f"{machine()}\n\n| Measure | Crosscut | Against | Ratio | Target |\n|---|--:|--:|--:|---|")
    # Beside the code, as the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT / "benchmarks", prefix="run-") as folder:
        for name in asked.only or PARTS:
            PARTS[name](Path(folder), asked.db)


if __name__ == "__main__":
    main()
