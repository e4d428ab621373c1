"""What a binder of 500 cards costs: a move beside one at a table with none, and a search. Needs Linux and Node."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import httpx

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from benchmarks import campaigns, serving  # noqa: E402

CARDS = 500
ROUNDS = {"moves": 25, "turns": 20}
SEARCHES = {"A word on every card": "miller", "A word on one card": f"clue{CARDS - 1}", "A word on none": "zeppelin"}
WORDS = "the miller’s daughter keeps a lantern by the old café and will not say who crossed the river that night"


def prepared(cards):
    """The host keeps them all, with 120 words on each side, and has shown every other one to the table."""
    game, chance, words = campaigns.far_apart(10), Random(1), WORDS.split()
    host = game.seats[0]
    for n in range(cards):
        face, back = (" ".join(chance.choices(words, k=120)) for _ in range(2))
        game.do(host, "write_card", title=f"Card {n}", face=f"{face} [[Card {n // 2}]]", back=f"{back} clue{n}")
        if n % 2:
            game.do(host, "show_card", card=game.table.state.binder.seen_by(host).cards[-1].id)
    return game


def moves(folder, full, empty):
    serving.heading(f"{CARDS} cards", "none")
    for kind, name in serving.KINDS.items():
        with (
            serving.campaign(folder / f"full-{kind}.db", full, kind) as large,
            serving.campaign(folder / f"empty-{kind}.db", empty, kind) as small,
        ):
            found = serving.load(large, small, warm={"moves": 120}, full=ROUNDS)["full"]
        serving.row(f"Server CPU for a move, {name}, ms", found, "cpu")
        serving.row(f"Median latency, {name}, ms", found, "p50")
        serving.row(f"Bytes pushed for a move, {name}", found, "bytes")


def cpu_ms(server):
    """User and system, which Linux counts in ticks of 10 ms."""
    return 10 * sum(map(int, Path(f"/proc/{server['pid']}/stat").read_text().split(") ")[1].split()[11:13]))


def searches(folder, full):
    ((host, *_),) = serving.stock(folder / "search.db", full, 1)
    page = f"/t/{host['table']}/{host['seat']}"
    print("\n| The keeper searches for | Median, ms | Slowest of 20, ms | Server CPU, ms |\n|---|--:|--:|--:|")
    with (
        serving.crosscut(folder / "search.db") as server,
        httpx.Client(base_url=server["url"], cookies={"crosscut": host["token"]}, trust_env=False, timeout=60) as http,
    ):
        # The table is loaded and the templates compiled by the time that anyone can type.
        http.get(page).raise_for_status()
        http.get(f"{page}/binder-tab").raise_for_status()
        for label, word in SEARCHES.items():
            waits, before = [], cpu_ms(server)
            for _ in range(20):
                start = time.perf_counter()
                http.get(f"{page}/binder-tab", params={"q": word}).raise_for_status()
                waits.append(1000 * (time.perf_counter() - start))
            cpu = (cpu_ms(server) - before) / len(waits)
            print(f"| {label} | {statistics.median(waits):.0f} | {max(waits):.0f} | {cpu:.0f} |", flush=True)


def main():
    serving.install_peer()
    print(f"{serving.machine()}\n\n| Measure | With cards | Without | Ratio |\n|---|--:|--:|--:|")
    full = prepared(CARDS)
    with tempfile.TemporaryDirectory(dir=ROOT / "benchmarks", prefix="run-") as folder:
        moves(Path(folder), full, prepared(0))
        searches(Path(folder), full)


if __name__ == "__main__":
    main()
