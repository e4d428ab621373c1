"""Crosscut's server beside boardgame.io's, on loopback. Needs Linux and Node; docs/hosting.md has the method.

.venv/bin/python benchmarks/serving.py [--only json|pages|way|campaigns|postgres|history|stored|notify] [--quick]
"""

import argparse
import asyncio
import json
import os
import platform
import re
import socket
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

from benchmarks import campaigns  # noqa: E402
from crosscut.store import open_store  # noqa: E402
from crosscut.store.base import Listing, Write  # noqa: E402
from crosscut.tables import keys  # noqa: E402
from tests.support import postgres  # noqa: E402

TABLES = 50
# How many moves each table makes in one of a server's turns.
WARM = {"moves": 40}
FLAT_OUT = {"moves": 20, "turns": 5}
# For what only bytes and CPU are wanted of.
FEW_TABLES = 4
LONG = {"moves": 50, "turns": 4}
KINDS = {"changes": "JSON changes", "page": "pages"}
PACED = {"moves": 8, "turns": 4, "rate": 200}


@contextmanager
def running(*line):
    env = {**os.environ, "PYTHONPATH": str(ROOT / "src"), "PYTHONDONTWRITEBYTECODE": "", "NODE_ENV": "production"}
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            url = next(found[0] for each in process.stdout if (found := re.search(r"http://\S+", each)))
            yield {"url": url, "pid": process.pid}
        finally:
            process.kill()


def crosscut(db, *flags):
    return running(sys.executable, "-m", "crosscut", "serve", "--host", "127.0.0.1", "--port", "0", "--db", db, *flags)


def peer(*folder):
    return running("node", PEER / "server.js", *folder)


def seated(server, kind, tables=None):
    return {**server, "kind": kind, "seats": tables or (None,) * TABLES}


def load(*servers, **phases):
    """For each phase, each server's figures."""
    plan = json.dumps({"servers": servers, "phases": phases})
    return json.loads(subprocess.run(["node", PEER / "load.js", plan], stdout=subprocess.PIPE, check=True).stdout)


def heading(ours, theirs):
    print(f"| **{ours}, against {theirs}** | | | |")


def row(measure, both, key):
    ours, theirs = (each[key] for each in both)
    figures = " | ".join(f"{each:,.0f}" if each >= 100 else f"{each:.3g}" for each in (ours, theirs))
    print(f"| {measure} | {figures} | {ours / theirs:.2f} |", flush=True)


def throughput(both):
    row("Moves a second", both, "rate")
    row("Server CPU for a move, ms", both, "cpu")
    row("Bytes pushed for a move", both, "bytes")


def json_seats(folder):
    with crosscut(folder / "changes.db") as ours, crosscut(folder / "views.db") as whole, peer() as theirs:
        servers = seated(ours, "changes"), seated(theirs, "peer"), seated(whole, "json")
        found = load(*servers, warm=WARM, full=FLAT_OUT, paced=PACED)
    heading("JSON changes on SQLite", "boardgame.io in memory")
    throughput(found["full"][:2])
    row("Median latency at 200 moves a second, ms", found["paced"][:2], "p50")
    row("p99 latency at 200 moves a second, ms", found["paced"][:2], "p99")
    row("Resident memory, MB", found["full"][:2], "megabytes")
    heading("Whole JSON views on SQLite", "boardgame.io in memory")
    throughput(found["full"][:0:-1])


def page_seats(folder):
    with crosscut(folder / "pages.db") as ours, peer(folder / "flat") as theirs:
        found = load(seated(ours, "page"), seated(theirs, "peer"), warm=WARM, full=FLAT_OUT)
    heading("Pages on SQLite", "boardgame.io on FlatFile")
    throughput(found["full"])


def on_postgres(folder):
    if not postgres.find():
        print("PostgreSQL is not installed, so it is left out.", file=sys.stderr)
        return
    heading("PostgreSQL on the same machine", "SQLite")
    with postgres.Cluster(fsync=True) as cluster:
        for kind, name in KINDS.items():
            with crosscut(cluster.database()) as remote, crosscut(folder / f"beside-{kind}.db") as local:
                found = load(
                    seated(remote, kind), seated(local, kind), warm={"moves": 20}, full=FLAT_OUT | {"turns": 3}
                )
            row(f"Moves a second, {name}", found["full"], "rate")


@contextmanager
def campaign(db, game, kind):
    """A server that is ready to play on at a few copies of this table."""
    tables = stock(db, game, FEW_TABLES)
    with crosscut(db) as server:
        yield seated(server, kind, tables) | {"game": game.game.id}


def way(folder):
    heading("The Way of the Earth", "Far Apart on boardgame.io in memory")
    for kind, name in KINDS.items():
        with campaign(folder / f"way-{kind}.db", campaigns.way(), kind) as ours, peer() as theirs:
            found = load(ours, seated(theirs, "peer", (None,) * FEW_TABLES), warm=WARM, full=LONG)
        row(f"Bytes pushed for a move, {name}", found["full"], "bytes")


def long_campaigns(folder):
    cases = {
        ("Far Apart with 400 long secrets", "none"): (campaigns.far_apart(10, True), campaigns.far_apart(10)),
        ("The Way of the Earth at its limits", "as it comes"): (campaigns.way(full=True), campaigns.way()),
    }
    for at, (titles, (grown, plain)) in enumerate(cases.items()):
        heading(*titles)
        for kind, name in KINDS.items():
            with (
                campaign(folder / f"grown-{at}-{kind}.db", grown, kind) as large,
                campaign(folder / f"plain-{at}-{kind}.db", plain, kind) as small,
            ):
                found = load(large, small, warm={"moves": 120}, full=LONG)
            row(f"Bytes pushed for a move, {name}", found["full"], "bytes")
            row(f"Bytes pushed for the median move, {name}", found["full"], "medianBytes")
            row(f"Server CPU for a move, {name}, ms", found["full"], "cpu")


def stock(db, game, count):
    """Stores that many copies of a table, and returns their seats."""
    log = game.stored()
    tables = [
        [{"table": f"t{n}", "seat": f"s{at}", "token": keys.new_secret()} for at in range(1, 5)] for n in range(count)
    ]

    def write(seats):
        id = seats[0]["table"]
        held = [keys.key(seat["token"], id, seat["seat"]) for seat in seats]
        return Write(id, 0, log, Listing(id, game.game.id, "Test"), grants=held)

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


def history(folder):
    stocks = [stock(folder / f"history-{moves}.db", campaigns.far_apart(moves), 10) for moves in (10_000, 100)]
    with crosscut(folder / "history-10000.db") as long, crosscut(folder / "history-100.db") as short:
        both = list(zip((long, short), stocks, strict=True))
        reopening = [{"ms": max(visit(server, tables))} for server, tables in both]
        page = load(*(seated(server, "page", tables[:1]) for server, tables in both))
        api = load(*(seated(server, "changes", tables) for server, tables in both), warm=WARM, full=FLAT_OUT)
    heading("10,000 moves of history", "100")
    row("Server CPU for a move, ms", api["full"], "cpu")
    row("Bytes to rejoin, JSON", api["joining"], "bytes")
    row("Bytes to rejoin, page and socket", page["joining"], "bytes")
    row("Slowest of 10 reopenings, ms", reopening, "ms")


def stored(folder):
    stocks = [stock(folder / f"stored-{count}.db", campaigns.far_apart(10), count) for count in (10_000, 100)]
    with crosscut(folder / "stored-10000.db") as many, crosscut(folder / "stored-100.db") as few:
        both = list(zip((many, few), stocks, strict=True))
        for server, tables in both:
            visit(server, tables)
        playing = [seated(server, "changes", Random(0).sample(tables, TABLES)) for server, tables in both]
        found = load(*playing, warm={"moves": 10}, full={"moves": 10, "turns": 6})
    heading("10,000 tables stored and each opened once", "100")
    row("Server CPU for a move, ms", found["full"], "cpu")
    row("Resident memory, MB", found["full"], "megabytes")


@contextmanager
def notifying(db, listener):
    """A server at which each table and each of its seats has a webhook on this socket."""
    tables, host = stock(db, campaigns.far_apart(10), TABLES), f"127.0.0.1:{listener.getsockname()[1]}"
    with crosscut(db, "--notify-host", host) as server:
        with closing(HTTPConnection(server["url"].removeprefix("http://"), timeout=120)) as http:
            for seats in tables:
                for seat, offer in [(seats[0], "set_webhook"), *((seat, "set_own_webhook") for seat in seats)]:
                    body = json.dumps({"id": offer, "offer": offer, "args": {"url": f"http://{host}/"}})
                    headers = {"authorization": f"Bearer {seat['token']}"}
                    http.request("POST", f"/api/tables/{seat['table']}/moves", body, headers)
                    assert json.load(http.getresponse()).get("ok")
        yield seated(server, "changes", tables)


def notify(folder):
    tables = stock(folder / "silent.db", campaigns.far_apart(10), TABLES)
    # One never answers, and the other refuses every connection.
    with socket.create_server(("127.0.0.1", 0), backlog=4096) as slow, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        with (
            crosscut(folder / "silent.db") as silent,
            notifying(folder / "slow.db", slow) as waiting,
            notifying(folder / "dead.db", dead) as refused,
        ):
            servers = waiting, refused, seated(silent, "changes", tables)
            *both, none = load(*servers, warm=WARM, paced=PACED | {"rate": 100})["paced"]
    for title, found in zip(("never answers", "is dead"), both, strict=True):
        heading(f"Five webhooks a table to a service that {title}", "none")
        row("Median latency at 100 moves a second, ms", (found, none), "p50")
        row("p99 latency at 100 moves a second, ms", (found, none), "p99")
        row("Server CPU for a move, ms", (found, none), "cpu")


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor[1] if processor else platform.machine()}, "
        f"Python {platform.python_version()} and Node {node[1:]}, with a load average of {os.getloadavg()[0]:.1f} "
        "at the start."
    )


PARTS = {
    "json": json_seats,
    "pages": page_seats,
    "way": way,
    "campaigns": long_campaigns,
    "postgres": on_postgres,
    "history": history,
    "stored": stored,
    "notify": notify,
}


def install_peer():
    if not all((PEER / "node_modules" / name).exists() for name in ("boardgame.io", "node-persist", "ws")):
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--quick", action="store_true", help="8 tables in place of 50, and 1 in place of 4")
    asked = parser.parse_args()
    if asked.quick:
        global TABLES, FEW_TABLES
        TABLES, FEW_TABLES = 8, 1
    install_peer()
    print(f"{machine()}\n\n| Measure | Crosscut | Against | Ratio |\n|---|--:|--:|--:|")
    # Beside the code, as the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT / "benchmarks", prefix="run-") as folder:
        for name in asked.only or PARTS:
            PARTS[name](Path(folder))


if __name__ == "__main__":
    main()
