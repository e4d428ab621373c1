"""Random Far Apart playouts, against boardgame.io's reducer, and on two jobs against one.

python benchmarks/playouts.py      (needs Node and npm)
python benchmarks/playouts.py --against FOLDER      (the large games, against another checkout of Crosscut)
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import crosscut

PEER = Path(__file__).parent / "peer"
ROUNDS = 5
LARGE_GAMES = ("earth-resists", "team-play", "way-of-the-earth")
# For each line of input, plays seeded games for about a second and prints their pace. Any release can run it.
PLAYER = """
import sys, time, crosscut
for line in sys.stdin:
    game, bots = line.split()
    began, moves, seed = time.process_time(), 0, 0
    while (taken := time.process_time() - began) < 0.7:
        moves += crosscut.simulate(game, bots=bots, games=5, seed=(seed := seed + 1), jobs=1).moves
    print(moves / taken, flush=True)
"""


def ours(games: int, jobs: int = 1, seed: int = 0) -> crosscut.Simulation:
    return crosscut.simulate("far-apart", bots="random", seats=3, games=games, seed=seed, jobs=jobs)


def our_pace(seed: int, games: int) -> float:
    began = time.process_time()
    return ours(games, seed=seed).moves / (time.process_time() - began)


def their_pace(node: subprocess.Popen[str], seconds: float) -> float:
    print(seconds, file=node.stdin, flush=True)
    moves, taken = map(float, node.stdout.readline().split())
    return moves / taken


def player(checkout: Path) -> subprocess.Popen[str]:
    env = {**os.environ, "PYTHONPATH": str(checkout / "src")}
    line = [sys.executable, "-c", PLAYER]
    return subprocess.Popen(line, env=env, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def against_checkout(other: Path) -> None:
    def pace(side: subprocess.Popen[str], game: str, bots: str) -> float:
        print(game, bots, file=side.stdin, flush=True)
        return float(side.stdout.readline())

    print(f"| Moves a second of processor time | Bots | This checkout | The other | Ratio |\n|{'---|' * 5}")
    with player(Path(__file__).parents[1]) as here, player(other) as there:
        for game in LARGE_GAMES:
            for bots in ("sensible", "random"):
                # The first round loads the game, and does not count.
                _, *rounds = [(pace(here, game, bots), pace(there, game, bots)) for _ in range(4)]
                mine, theirs = map(median, zip(*rounds, strict=True))
                print(f"| {game} | {bots} | {mine:,.0f} | {theirs:,.0f} | {mine / theirs:.1f} |", flush=True)


def against_peer() -> None:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    if not (other := parser.parse_args().against):
        against_peer()
    elif (other / "src" / "crosscut").is_dir():
        against_checkout(other)
    else:
        parser.error(f"{other} is not a checkout of Crosscut.")


if __name__ == "__main__":
    main()
