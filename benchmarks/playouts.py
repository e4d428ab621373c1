"""Random Far Apart playouts, against boardgame.io's reducer, and on two jobs against one.

python benchmarks/playouts.py      (needs Node and npm)
python benchmarks/playouts.py --homebrew      (Last Lamp, from its file, against the same game for boardgame.io)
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
LAST_LAMP = Path(__file__).parents[1] / "tests" / "games" / "homebrew" / "last_lamp.toml"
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


def peer(*args: str) -> subprocess.Popen[str]:
    if not (PEER / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=PEER, check=True)
    line = ["node", "playouts.js", *args]
    return subprocess.Popen(line, cwd=PEER, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def theirs_for(node: subprocess.Popen[str], seconds: float) -> list[float]:
    """Moves, seconds, games and dawns."""
    print(seconds, file=node.stdin, flush=True)
    return [float(each) for each in node.stdout.readline().split()]


def their_pace(node: subprocess.Popen[str], seconds: float) -> float:
    moves, taken, *_ = theirs_for(node, seconds)
    return moves / taken


def last_lamp(bots: str, seed: int, games: int = 1000) -> list[float]:
    """As `theirs_for`. The time includes reading the file."""
    began = time.process_time()
    run = crosscut.simulate("homebrew", pack=LAST_LAMP, bots=bots, seats=3, games=games, seed=seed, jobs=1)
    return [run.moves, time.process_time() - began, games, run.metrics["dawn"].mean * games]


def homebrew_against_peer() -> None:
    with peer("last-lamp") as node:
        theirs_for(node, 6)
        last_lamp("random", 0, games=10)
        rounds = [(theirs_for(node, 1), last_lamp("random", n), last_lamp("sensible", n)) for n in range(ROUNDS)]
    sides = dict(
        zip(("boardgame.io, random", "Crosscut, random", "Crosscut, sensible"), zip(*rounds, strict=True), strict=True)
    )
    paces = {name: median(moves / taken for moves, taken, *_ in runs) for name, runs in sides.items()}
    print(f"| Last Lamp | Moves a second of processor time | Ratio | Moves a game | Ends at dawn |\n|{'---|' * 5}")
    dawn = []
    for name, runs in sides.items():
        moves, _, games, dawns = map(sum, zip(*runs, strict=True))
        ratio = paces[name] / paces["boardgame.io, random"]
        print(f"| {name} | {paces[name]:,.0f} | {ratio:.1f} | {moves / games:.1f} | {dawns / games:.1%} |")
        dawn.append((dawns / games, games))
    # Four standard errors, at most.
    if abs(dawn[0][0] - dawn[1][0]) > 2 * (1 / dawn[0][1] + 1 / dawn[1][1]) ** 0.5:
        sys.exit("The two do not end alike, so they are not the same game.")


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
    with peer() as node:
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
    parser.add_argument("--homebrew", action="store_true")
    args = parser.parse_args()
    if args.homebrew:
        homebrew_against_peer()
    elif not (other := args.against):
        against_peer()
    elif (other / "src" / "crosscut").is_dir():
        against_checkout(other)
    else:
        parser.error(f"{other} is not a checkout of Crosscut.")


if __name__ == "__main__":
    main()
