"""Random Far Apart playouts, against boardgame.io's reducer, and on two jobs against one.

python benchmarks/playouts.py      (needs Node and npm)
"""

import subprocess
import time
from pathlib import Path
from statistics import median

import crosscut

PEER = Path(__file__).parent / "peer"
ROUNDS = 5


def ours(games: int, jobs: int = 1, seed: int = 0) -> crosscut.Simulation:
    return crosscut.simulate("far-apart", bots="random", seats=3, games=games, seed=seed, jobs=jobs)


def our_pace(seed: int, games: int) -> float:
    began = time.process_time()
    return ours(games, seed=seed).moves / (time.process_time() - began)


def their_pace(node: subprocess.Popen[str], seconds: float) -> float:
    print(seconds, file=node.stdin, flush=True)
    moves, taken = map(float, node.stdout.readline().split())
    return moves / taken


def main() -> None:
    if not (PEER / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["node", "playouts.js"], cwd=PEER, text=True, **pipes) as node:
        # Node is several times slower until its compiler has warmed up.
        their_pace(node, 6)
        # Sized to this machine, so that the whole run takes about 45 seconds.
        games_a_second = round(50 / ours(50).seconds)
        rounds = [(our_pace(seed, games_a_second), their_pace(node, 1)) for seed in range(ROUNDS)]
    mine, theirs = map(median, zip(*rounds, strict=True))
    print(f"| Moves a second of processor time | Crosscut | boardgame.io | Ratio |\n|{'---|' * 4}")
    print(f"| One core | {mine:,.0f} | {theirs:,.0f} | {mine / theirs:.1f} |\n")

    runs = [[ours(5 * games_a_second, jobs) for jobs in (1, 2)] for _ in range(3)]
    one, two = (median(run.moves / run.seconds for run in each) for each in zip(*runs, strict=True))
    print(f"| Moves a second by the clock | Two jobs | One job | Ratio |\n|{'---|' * 4}")
    print(f"| Crosscut | {two:,.0f} | {one:,.0f} | {two / one:.2f} |")


if __name__ == "__main__":
    main()
