"""Crosscut's server beside boardgame.io's, on loopback. Needs Linux and Node; docs/hosting.md has the method.

.venv/bin/python benchmarks/serving.py [--only json|pages|history|stored] [--db postgresql://…]
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import httpx

ROOT = Path(__file__).resolve().parents[1]
PEER = ROOT / "benchmarks" / "peer"
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from crosscut.store import open_store  # noqa: E402
from crosscut.store.base import Listing, Write  # noqa: E402
from crosscut.tables import keys  # noqa: E402
from tests.support.sitting import Sitting  # noqa: E402

TABLES = 50
WARM = {"moves": 60}
PACED = {"moves": 40, "rate": 200}
FLAT_OUT = {"seconds": 6}


@contextmanager
def running(*line):
    env = {**os.environ, "PYTHONPATH": str(ROOT / "src"), "NODE_ENV": "production"}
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


def row(measure, ours, theirs, target=""):
    figures = " | ".join(f"{each:,.0f}" if each >= 100 else f"{each:.3g}" for each in (ours, theirs))
    print(f"| {measure} | {figures} | {ours / theirs:.2f} | {target} |", flush=True)


def heading(ours, theirs):
    print(f"\n| Measure | {ours} | {theirs} | Ratio | Target |\n|---|--:|--:|--:|---|")


def json_seats(folder, db):
    with crosscut(db or folder / "json.db") as server:
        ours = load(server, "json", warm=WARM, paced=PACED, full=FLAT_OUT)
    with peer() as server:
        theirs = load(server, "peer", warm=WARM, paced=PACED, full=FLAT_OUT)
    heading("Crosscut on disk, JSON seats", "boardgame.io in memory")
    for measure, phase, key, target in (
        ("Moves a second", "full", "rate", "1 or more"),
        ("Server CPU for a move, ms", "full", "cpu", ""),
        ("Bytes pushed for a move", "full", "bytes", ""),
        ("Median latency at 200 moves a second, ms", "paced", "p50", ""),
        ("p99 latency at 200 moves a second, ms", "paced", "p99", "1.5 or less"),
        ("Resident memory after 5,000 moves, MB", "paced", "megabytes", "0.75 or less"),
    ):
        row(measure, ours[phase][key], theirs[phase][key], target)


def page_seats(folder, db):
    with crosscut(db or folder / "pages.db") as server:
        ours = load(server, "page", warm={"seconds": 3}, full=FLAT_OUT)["full"]
    with peer(folder / "flat") as server:
        theirs = load(server, "peer", warm={"seconds": 3}, full=FLAT_OUT)["full"]
    heading("Crosscut on disk, HTML seats", "boardgame.io on FlatFile")
    row("Moves a second", ours["rate"], theirs["rate"], "2 or more")
    row("Server CPU for a move, ms", ours["cpu"], theirs["cpu"])
    row("Bytes pushed for a move", ours["bytes"], theirs["bytes"])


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


def history(folder, _):
    def measure(moves):
        tables = stock(db := folder / f"history-{moves}.db", played(moves), 10)
        with crosscut(db) as server, httpx.Client(base_url=server["url"], trust_env=False, timeout=60) as http:
            http.get("/healthz")
            reopening = []
            for seat, *_ in tables:
                start = time.perf_counter()
                http.get(f"/api/tables/{seat['table']}", headers={"authorization": f"Bearer {seat['token']}"})
                reopening.append(1000 * (time.perf_counter() - start))
            page = load(server, "page", tables[:1])["joining"]["bytes"]
            api = load(server, "json", tables, warm={"moves": 20}, full={"moves": 200})
        return api["full"]["cpu"], api["joining"]["bytes"], page, max(reopening)

    long, short = measure(10_000), measure(100)
    heading("After 10,000 moves", "After 100")
    measures = ("Server CPU for a move, ms", "Bytes to rejoin, JSON", "Bytes to rejoin, page and socket")
    for at, name in enumerate(measures):
        row(name, long[at], short[at], "1.25 or less")
    row("Slowest of 10 reopenings, ms", long[3], short[3], "under 1,000 ms")


def stored(folder, _):
    def measure(count):
        tables = Random(0).sample(stock(db := folder / f"stored-{count}.db", played(10), count), TABLES)
        with crosscut(db) as server:
            return load(server, "json", tables, warm={"moves": 10}, full={"moves": 60})["full"]

    many, few = measure(10_000), measure(100)
    heading("10,000 tables stored, 50 in play", "100 stored, 50 in play")
    row("Server CPU for a move, ms", many["cpu"], few["cpu"], "about 1")
    row("Resident memory, MB", many["megabytes"], few["megabytes"], "about 1")


PARTS = {"json": json_seats, "pages": page_seats, "history": history, "stored": stored}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--db", help="an empty PostgreSQL database for the first two parts, in place of SQLite")
    asked = parser.parse_args()
    if not all((PEER / "node_modules" / name).exists() for name in ("boardgame.io", "node-persist", "ws")):
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    # Beside the code, as the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT / "benchmarks", prefix="run-") as folder:
        for name in asked.only or PARTS:
            PARTS[name](Path(folder), asked.db)


if __name__ == "__main__":
    main()
