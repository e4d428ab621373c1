"""Cold exact odds, against icepool, and the solver's time.

python benchmarks/odds.py

Each figure is the first answer of a fresh process, after its imports. Both sides' answers must be equal.
"""

import subprocess
import sys
import time
from fractions import Fraction
from statistics import median
from zlib import crc32

ROUNDS = 5
CHALLENGES = [(player, gm) for player in range(1, 7) for gm in range(1, 10)]
CASES = ["54 challenges", "4d6kh3", "20d10kh5", "100d6", "10d6!"]


def ours(case: str):
    import crosscut.lab.questions

    odds = crosscut.odds
    if case == CASES[0]:
        return lambda: [odds("far-apart.challenge", player=p, gm=g).outcomes["win"] for p, g in CHALLENGES]
    return lambda: list(odds(case).outcomes.values())


def icepools(case: str):
    import icepool
    from icepool import d

    class Contest(icepool.MultisetEvaluator):
        """Whoever has more of the highest face at which the pools differ."""

        def initial_state(self, order, outcomes, *sizes):
            return 0

        def next_state(self, state, order, outcome, player, gm):
            here = (player > gm) - (player < gm)
            return (here or state) if order > 0 else (state or here)

    def challenges():
        # One evaluator throughout, so that its cache is shared as ours is.
        contest, d10 = Contest(), d(10)
        results = (contest(d10.pool(p), d10.pool(g)) for p, g in CHALLENGES)
        return [each.probability(1) + Fraction(each.probability(0), 2) for each in results]

    return {
        CASES[0]: challenges,
        "4d6kh3": lambda: d(6).highest(4, 3).probabilities(),
        "20d10kh5": lambda: d(10).highest(20, 5).probabilities(),
        "100d6": lambda: (100 @ d(6)).probabilities(),
        "10d6!": lambda: (10 @ d(6).explode(depth=9)).probabilities(),
    }[case]


def solver(periods: str):
    import crosscut.games.far_apart.solver

    solve = crosscut.solve
    return lambda: solve("far-apart", periods=int(periods), gm_offset=3).metrics.values()


def cold(side: str, case: str) -> tuple[float, str]:
    """Milliseconds of processor time, and a digest of the answer."""
    runs = [subprocess.check_output([sys.executable, __file__, side, case], text=True).split() for _ in range(ROUNDS)]
    return median(float(taken) for taken, _ in runs), runs[0][1]


def main() -> None:
    print(f"| Cold odds | Crosscut, ms | icepool, ms | Ratio |\n|{'---|' * 4}")
    for case in CASES:
        (mine, my_answer), (theirs, their_answer) = cold("ours", case), cold("icepools", case)
        if my_answer != their_answer:
            sys.exit(f"The answers differ for {case}")
        print(f"| {case} | {mine:.1f} | {theirs:.1f} | {theirs / mine:.1f} |")
    print("\n| Solving Far Apart | ms |\n|---|---|")
    for periods in ("12", "200"):
        print(f"| {periods} periods | {cold('solver', periods)[0]:,.0f} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        work = globals()[sys.argv[1]](sys.argv[2])
        began = time.thread_time()
        answer = work()
        print((time.thread_time() - began) * 1000, crc32(repr(list(answer)).encode()))
    else:
        main()
