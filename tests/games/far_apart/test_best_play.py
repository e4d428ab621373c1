from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from crosscut import odds, simulate, solve
from crosscut.games.far_apart.contest import compare, win_chance


@pytest.mark.parametrize(
    ("periods", "offset", "giving", "keeping"),
    [(6, 3, 1, 1), (7, 0, 0.999877930, 0.968994141), (12, 3, 0.746631229, 0.115136339)],
)
def test_the_best_chance_of_reunion_is_as_known(periods, offset, giving, keeping):
    for sacrifices, known in ((True, giving), (False, keeping)):
        found = solve("far-apart", periods=periods, gm_offset=offset, sacrifices=sacrifices)
        assert found.metrics["reunion"] == pytest.approx(known, abs=1e-9)


def test_the_solver_agrees_with_a_search_of_every_choice_love_included():
    def spreads(room, total):
        return [each for each in product(*(range(n + 1) for n in room)) if sum(each) == total]

    @cache
    def turn(left, who, banned, partner, their_ban, received, love):
        if not left:
            return 1
        room = [6 - score for score in who]
        placed = [tuple(map(sum, zip(who, each, strict=True))) for each in spreads(room, min(received, sum(room)))]
        return max(face(left, own, at, partner, their_ban, love) for own in placed for at in range(3) if at != banned)

    def face(left, who, at, partner, their_ban, love):
        win = float(win_chance(who[at], who[at] + 1, 4))
        won, lost = ((*who[:at], score, *who[at + 1 :]) for score in (min(6, who[at] + 1), who[at] - 1))
        return win * give(left, won, at, partner, their_ban, love) + (1 - win) * give(
            left, lost, at, partner, their_ban, love
        )

    @cache
    def give(left, who, at, partner, their_ban, love):
        if 0 in who or left == 1:
            return int(0 not in who)
        return max(
            turn(left - 1, partner, their_ban, tuple(a - b for a, b in zip(who, gift, strict=True)), at, points, after)
            for points in range(love + 1)
            for gift in spreads([score - 1 for score in who], points)
            for after in range(max(0, love - 1), love + 2)
        )

    found = solve("far-apart", periods=3, gm_offset=1, die=4, start=1, start_love=0).metrics["reunion"]
    assert 0 < found == pytest.approx(turn(6, (1, 1, 1), None, (1, 1, 1), None, 0, 0))


@pytest.mark.parametrize(
    "war",
    [
        {"periods": 12, "gm_offset": 3},
        {"periods": 8, "gm_offset": 2, "sacrifices": False},
        {"periods": 5, "start": 2, "die": 6, "start_love": 0},
    ],
)
def test_the_optimal_bot_on_the_real_rules_lands_on_the_solvers_figure(war):
    played = simulate("far-apart", bots="optimal", seats=5, games=100, seed=1, jobs=1, **war).metrics["reunion"]
    # Half as wide again as the 95% interval, so that a change of seed is unlikely to fail this.
    reach = 0.75 * (played.high - played.low)
    assert reach < 0.07
    assert played.mean == pytest.approx(solve("far-apart", **war).metrics["reunion"], abs=reach)


@pytest.mark.parametrize("grief", ["as-written", "deep"])
def test_the_odds_of_the_shock_agree_with_trying_every_roll(grief):
    survives = Fraction(1)
    for score in (1, 2, 3):
        ends = Counter()
        for faces in product((1, 2, 3), repeat=score + 3):
            contest = compare(faces[:score], faces[score:])
            steps = max(1, sum(die > contest.player[0] for die in contest.gm)) if grief == "deep" else 1
            ends[contest.player_won or steps < score] += 1
        survives *= Fraction(ends[True], ends.total())
    found = odds("far-apart.shock", health=1, sanity=2, friends=3, love=3, grief=grief, die=3)
    assert found.outcomes["survives"] == survives
