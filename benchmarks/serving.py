"""Crosscut's server beside boardgame.io's, on loopback. Needs Linux and Node; docs/hosting.md has the method.

.venv/bin/python benchmarks/serving.py [--only json|pages|history|stored] [--rounds N] [--db postgresql://…]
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
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
PEER = ROOT / "benchmarks" / "peer"
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from crosscut.store import open_store  # noqa: E402
from crosscut.store.base import Listing, Write  # noqa: E402
from crosscut.tables import keys  # noqa: E402
from tests.support.sitting import Sitting  # noqa: E402

TABLES = 50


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


def load(server, kind, tables=(None,) * TABLES, **phases):
    plan = json.dumps({**server, "kind": kind, "tables": tables, "phases": phases})
    return json.loads(subprocess.run(["node", PEER / "load.js", plan], stdout=subprocess.PIPE, check=True).stdout)


def side_by_side(rounds, ours, theirs):
    """Takes turns, on a fresh server each time, and gives the median of each figure for each side."""
    runs = [(ours(n), theirs(n)) for n in range(rounds)]
    return [
        {phase: {key: median(run[phase][key] for run in side) for key in side[0][phase]} for phase in side[0]}
        for side in zip(*runs, strict=True)
    ]


def against_the_peer(folder, asked, kind, flat_file, **phases):
    def ours(n):
        with crosscut(asked.db or folder / f"{kind}-{n}.db") as server:
            return load(server, kind, **phases)

    def theirs(n):
        with peer(*[folder / f"flat-{n}"] * flat_file) as server:
            return load(server, "peer", **phases)

    return side_by_side(asked.rounds, ours, theirs)


def heading(ours, theirs):
    print(f"| **{ours}, against {theirs}** | | | | |")


def row(measure, ours, theirs, target=""):
    figures = " | ".join(f"{each:,.0f}" if each >= 100 else f"{each:.3g}" for each in (ours, theirs))
    print(f"| {measure} | {figures} | {ours / theirs:.2f} | {target} |", flush=True)


def json_seats(folder, asked):
    phases = {"warm": {"moves": 60}, "paced": {"moves": 30, "rate": 200}, "full": {"moves": 110}}
    ours, theirs = against_the_peer(folder, asked, "json", False, **phases)
    heading("JSON seats on disk", "boardgame.io in memory")
    for measure, phase, key, target in (
        ("Moves a second", "full", "rate", "1 or more"),
        ("Server CPU for a move, ms", "full", "cpu", ""),
        ("Bytes pushed for a move", "full", "bytes", ""),
        ("Median latency at 200 moves a second, ms", "paced", "p50", ""),
        ("p99 latency at 200 moves a second, ms", "paced", "p99", "1.5 or less"),
        ("Resident memory after 10,000 moves, MB", "full", "megabytes", "0.75 or less"),
    ):
        row(measure, ours[phase][key], theirs[phase][key], target)


def page_seats(folder, asked):
    ours, theirs = against_the_peer(folder, asked, "page", True, warm={"moves": 30}, full={"moves": 40})
    heading("HTML seats on disk", "boardgame.io on FlatFile")
    row("Moves a second", ours["full"]["rate"], theirs["full"]["rate"], "2 or more")
    row("Server CPU for a move, ms", ours["full"]["cpu"], theirs["full"]["cpu"])
    row("Bytes pushed for a move", ours["full"]["bytes"], theirs["full"]["bytes"])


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
    def measure(moves):
        tables = stock(db := folder / f"history-{moves}.db", played(moves), 10)
        with crosscut(db) as server:
            reopening = max(visit(server, tables))
            page = load(server, "page", tables[:1])["joining"]["bytes"]
            api = load(server, "json", tables, warm={"moves": 40}, full={"moves": 200})
        return api["full"]["cpu"], api["joining"]["bytes"], page, reopening

    long, short = measure(10_000), measure(100)
    heading("10,000 moves of history", "100")
    measures = ("Server CPU for a move, ms", "Bytes to rejoin, JSON", "Bytes to rejoin, page and socket")
    for at, name in enumerate(measures):
        row(name, long[at], short[at], "1.25 or less")
    row("Slowest of 10 reopenings, ms", long[3], short[3], "under 1,000 ms")


def stored(folder, _):
    def measure(count):
        tables = stock(db := folder / f"stored-{count}.db", played(10), count)
        with crosscut(db) as server:
            visit(server, tables)
            return load(server, "json", Random(0).sample(tables, TABLES), warm={"moves": 10}, full={"moves": 60})[
                "full"
            ]

    many, few = measure(10_000), measure(100)
    heading("10,000 tables stored and each opened once", "100")
    row("Server CPU for a move, ms", many["cpu"], few["cpu"], "about 1")
    row("Resident memory, MB", many["megabytes"], few["megabytes"], "about 1")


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
    parser.add_argument("--rounds", type=int, default=3, help="how many turns each server takes in the first two parts")
    asked = parser.parse_args()
    if not all((PEER / "node_modules" / name).exists() for name in ("boardgame.io", "node-persist", "ws")):
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    print(f"{machine()}\n\n| Measure | Crosscut | Against | Ratio | Target |\n|---|--:|--:|--:|---|")
    # Beside the code, as the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT / "benchmarks", prefix="run-") as folder:
        for name in asked.only or PARTS:
            PARTS[name](Path(folder), asked)


if __name__ == "__main__":
    main()
