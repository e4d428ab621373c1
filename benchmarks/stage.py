"""What a move costs to push to the stage, beside what it costs to push to one phone at the same table.

`python benchmarks/stage.py [GAMES]` plays that many seeded games of each, 3 unless told.
"""

import sys
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

from crosscut.games import GAMES  # noqa: E402
from crosscut.web.screen import Screen  # noqa: E402
from crosscut.web.stage import StageFeed  # noqa: E402
from tests.support.playing import ready, wander  # noqa: E402
from tests.support.sitting import RENDERER  # noqa: E402


def costs(game, seeds):
    """For the stage and for a phone: seconds of CPU and bytes, for each move."""
    stage, phone, moves = [0.0, 0], [0.0, 0], 0
    for seed in seeds:
        table = ready(game, seed=seed)
        room = SimpleNamespace(table=table.table, keys=(), invite=lambda secret: "invite")
        callers = {seat: SimpleNamespace(room=room, viewer=seat, secret="", path="") for seat in (*table.seats, None)}
        feeds = [(Screen(RENDERER, callers[seat], ""), phone, len(table.seats)) for seat in table.seats]
        feeds.append((StageFeed(RENDERER, callers[None], ""), stage, 1))
        for _ in wander(table, Random(seed), meddling=0):
            moves += 1
            for feed, total, among in feeds:
                start = time.process_time()
                frame = feed() or b""
                total[0] += (time.process_time() - start) / among
                total[1] += len(frame) / among
    return [[each / moves for each in total] for total in (stage, phone)]


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else 3
    print("| Game | Stage, ms | One phone, ms | Ratio | Stage, bytes | One phone, bytes |\n|---|--:|--:|--:|--:|--:|")
    for id, game in GAMES.items():
        # The first game compiles the templates.
        costs(id, [0])
        (stage, sent), (phone, usual) = costs(id, range(1, games + 1))
        times = f"{1000 * stage:.2f} | {1000 * phone:.2f} | {stage / phone:.2f}"
        print(f"| {game.name} | {times} | {sent:.0f} | {usual:.0f} |")


if __name__ == "__main__":
    main()
