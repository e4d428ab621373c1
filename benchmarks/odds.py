"""Cold exact odds, against icepool, and the solver's time.

python benchmarks/odds.py
python benchmarks/odds.py --homebrew      (every move with dice in the starter games and Last Lamp)

Each figure is the first answer of a fresh process, after its imports. Both sides' answers must be equal.
ROUNDS in the environment is how many processes each figure is the median of.
"""

import os
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path
from statistics import median
from zlib import crc32

ROUNDS = int(os.environ.get("ROUNDS", 5))
CHALLENGES = [(player, gm) for player in range(1, 7) for gm in range(1, 10)]
CASES = [
    "54 challenges",
    "4d6kh3",
    "20d10kh5",
    "100d6",
    "10d6!",
    "7d10!!kh3",
    "{3d6+2d8+2d12}kh2",
    "8d6ro<=2",
    "doubles on 6d10",
]
ROOT = Path(__file__).parents[1]
FILES = {
    path.stem.replace("_", "-"): path
    for path in (
        ROOT / "tests/games/homebrew/last_lamp.toml",
        *sorted((ROOT / "src/crosscut/games/homebrew/starters").glob("*.toml")),
    )
}
# Each move's settings, and the same question for icepool: a kind of roll, and its numbers.
MOVES = {
    "last-lamp.face": ({"stat": "nerve", "me.nerve": 2}, "two dice", 2),
    "before-the-water.listen": ({"me.lore": 2, "me.weary": 2}, "two dice", 1),
    "before-the-water.coax": ({"me.tongue": 1, "known": True, "helped": True}, "two dice", 3),
    "before-the-water.shift": ({"me.back": 0}, "two dice", 0),
    "borrowed-skins.sea": ({"scene.kind": "sea", "helped": True, "me.salt": 4}, "hits", 4, range(1, 5)),
    "borrowed-skins.shore": ({"scene.kind": "sea", "me.salt": 4}, "hits", 2, range(5, 7)),
    "unredeemed.act": ({"me.hands": 2, "push": True, "helped": True, "edge": True}, "highest", 6, True),
    "unredeemed.smother": ({}, "highest", 2, False),
}


def ours(case: str):
    import crosscut.games
    import crosscut.lab.questions
    from crosscut.lab import own_questions

    odds = crosscut.odds
    if case == CASES[-1]:
        return lambda: own_questions.answer(["6d10"], ["doubles: roll.matches = 2"]).cases[0].odds.outcomes.values()
    if case == CASES[0]:
        # A game is imported and checked when it is first asked for.
        crosscut.games.named("far-apart")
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

    def doubles():
        chance = d(10).pool(6).largest_count().probability(2)
        return chance, 1 - chance

    mixed = [d(6)] * 3 + [d(8)] * 2 + [d(12)] * 2
    return {
        CASES[0]: challenges,
        "4d6kh3": lambda: d(6).highest(4, 3).probabilities(),
        "20d10kh5": lambda: d(10).highest(20, 5).probabilities(),
        "100d6": lambda: (100 @ d(6)).probabilities(),
        "10d6!": lambda: (10 @ d(6).explode(depth=9)).probabilities(),
        "7d10!!kh3": lambda: d(10).explode(depth=9).highest(7, 3).probabilities(),
        "{3d6+2d8+2d12}kh2": lambda: icepool.Pool(mixed).highest(2).sum().probabilities(),
        "8d6ro<=2": lambda: (8 @ d(6).reroll([1, 2], depth=1)).probabilities(),
        CASES[-1]: doubles,
    }[case]


def reading(name: str):
    from crosscut.games import GAMES
    from crosscut.lab.simulation import read_pack

    game = GAMES["homebrew"]
    return lambda: [question.name for question in game.for_pack(read_pack("homebrew", FILES[name])).questions]


def our_move(case: str):
    """With the file read and its questions listed, as on a page that offers them. No odds are known yet."""
    from crosscut.lab import questions, simulation

    name, _, move = case.partition(".")
    pack = simulation.read_pack("homebrew", FILES[name])
    questions.question_named(f"homebrew.{move}", pack)
    return lambda: questions.answer(f"homebrew.{move}", MOVES[case][0], pack).outcomes.values()


def icepools_move(case: str):
    """The chance of each outcome, from the best down."""
    from icepool import Die, d

    def two_dice(bonus: int):
        roll = 2 @ d(6) + bonus
        hit, miss = roll.probability(">=", 10), roll.probability("<", 7)
        return hit, 1 - hit - miss, miss

    def hits(count: int, faces: range):
        found = count @ Die([int(face in faces) for face in range(1, 7)])
        return found.probability(">=", 3), *(found.probability(n) for n in (2, 1, 0))

    def highest(count: int, criticals: bool):
        best = d(6).highest(count)
        six, low = best.probability(6), best.probability("<", 4)
        twice = [(count @ Die([0, 0, 0, 0, 0, 1])).probability(">=", 2)] if criticals else []
        return *twice, six - sum(twice), 1 - six - low, low

    _, kind, *numbers = MOVES[case]
    return lambda: map(Fraction, {"two dice": two_dice, "hits": hits, "highest": highest}[kind](*numbers))


def solver(periods: str):
    import crosscut.games.far_apart.solver

    solve = crosscut.solve
    return lambda: solve("far-apart", periods=int(periods), gm_offset=3).metrics.values()


def cold(side: str, case: str) -> tuple[float, str]:
    """Milliseconds of processor time, and a digest of the answer."""
    runs = [subprocess.check_output([sys.executable, __file__, side, case], text=True).split() for _ in range(ROUNDS)]
    return median(float(taken) for taken, _ in runs), runs[0][1]


def compare(cases, us: str, them: str) -> None:
    print(f"| Cold odds | Crosscut, ms | icepool, ms | Ratio |\n|{'---|' * 4}")
    for case in cases:
        (mine, my_answer), (theirs, their_answer) = cold(us, case), cold(them, case)
        if my_answer != their_answer:
            sys.exit(f"The answers differ for {case}")
        print(f"| {case} | {mine:.2f} | {theirs:.2f} | {theirs / mine:.1f} |", flush=True)


def homebrew() -> None:
    from crosscut.lab.questions import every_question

    asked = {name.replace("homebrew", game, 1) for game, path in FILES.items() for name in every_question(str(path))}
    if asked != set(MOVES):
        sys.exit(f"These moves are in the games or in this script, but not in both: {sorted(asked ^ set(MOVES))}")
    compare(MOVES, "our_move", "icepools_move")
    print("\n| Before that: building the parser, reading the file and listing its questions | ms |\n|---|---|")
    for name in FILES:
        print(f"| {name} | {cold('reading', name)[0]:.0f} |", flush=True)


def main() -> None:
    compare(CASES, "ours", "icepools")
    print("\n| Solving Far Apart | ms |\n|---|---|")
    for periods in ("12", "200"):
        print(f"| {periods} periods | {cold('solver', periods)[0]:,.0f} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["--homebrew"]:
        homebrew()
    elif sys.argv[1:]:
        work = globals()[sys.argv[1]](sys.argv[2])
        began = time.thread_time()
        answer = list(work())
        print((time.thread_time() - began) * 1000, crc32(repr(answer).encode()))
    else:
        main()
