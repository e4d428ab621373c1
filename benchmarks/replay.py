"""A step of replay at 10,000 moves of history, beside one at 100, and how long it keeps another table waiting."""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import httpx

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from benchmarks import campaigns, serving  # noqa: E402

STEPS = 200


def client(server, seat):
    return httpx.Client(base_url=server["url"], cookies={"crosscut": seat["token"]}, trust_env=False, timeout=60)


def timed(http, path):
    start = time.perf_counter()
    http.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def measure(db, moves):
    (seat, *_), (neighbour, *_) = serving.stock(db, campaigns.far_apart(moves), 2)
    page, other = f"/t/{seat['table']}/{seat['seat']}/replay", f"/api/tables/{neighbour['table']}"
    with serving.crosscut(db) as server, client(server, seat) as http, client(server, neighbour) as beside:
        # Both tables are in memory, as they are when anyone has them open.
        steps = http.get(f"/api/tables/{seat['table']}/replay").json()["steps"]
        timed(http, page), timed(beside, other)
        wanted = Random(0).choices(range(1, steps + 1), k=STEPS)
        with ThreadPoolExecutor(1) as pool:
            stepping, waits = pool.submit(lambda: [timed(http, f"{page}?step={step}") for step in wanted]), []
            while not stepping.done():
                waits.append(timed(beside, other))
                time.sleep(0.01)
    return statistics.median(stepping.result()), max(stepping.result()), max(waits)


def main():
    with tempfile.TemporaryDirectory(prefix="run-", dir=ROOT / "benchmarks") as folder:
        long, short = (measure(Path(folder) / f"{moves}.db", moves) for moves in (10_000, 100))
    serving.heading("10,000 moves of history", "100")
    labels = "Median step, as a page", f"Slowest of {STEPS} steps at random", "Another table's longest wait"
    for label, ours, theirs in zip(labels, long, short, strict=True):
        serving.row(f"{label}, ms", [{"ms": ours}, {"ms": theirs}], "ms")


if __name__ == "__main__":
    main()
