from random import Random
from statistics import fmean

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.fields import check_all
from crosscut.games.conspiracy.suspicion import suspicions
from tests.games.conspiracy.stacked import GAME, Evening
from tests.support.sitting import NAMES, A, B, C, D, E

SENSIBLE = GAME.policy("sensible", check_all(GAME.bot_settings, {}))


def choices(table, seat, name):
    offers = table.offers(seat, kind="play")
    return [SENSIBLE(table.view(seat), offers, Random(seed))[1].get(name) for seed in range(40)]


def test_a_loyal_bot_shuns_whoever_shared_its_breached_watch():
    table = Evening("teams")
    table.night((C, "life"), watchers=[B])
    assert not any(C in watch for watch in choices(table, B, "life"))
    table.propose()
    table.vote(*table.seats)
    table.propose(B, C)
    assert set(choices(table, B, "answer")) == {"no"}


def test_backing_a_plan_that_was_breached_draws_suspicion():
    table = Evening("teams")
    table.propose(A, C)
    table.vote(D)
    table.watch((C, "life"))
    chances = suspicions(table.view(B), "life", 1)
    assert chances[3] < chances[4] < chances[2]


def test_a_plotter_lies_low_at_times_but_not_when_the_night_decides():
    table = Evening("crossed")
    for expected in ({"guard", "strike"}, {"guard", "strike"}, {"strike"}):
        table.propose(E)
        table.vote()
        assert set(choices(table, E, "act")) == expected
        table.watch()


def test_a_bot_shows_only_what_helps_its_own_side():
    table = Evening()
    table.search()
    assert (set(choices(table, A, "fact")), set(choices(table, D, "fact"))) == ({"deed"}, {None})
    assert {"all", B} <= set(choices(table, A, "to"))


@pytest.mark.parametrize(
    ("mode", "seats"), [("teams", 5), ("teams", 7), ("crossed", 5), ("beliefs", 5), ("beliefs", 7)]
)
def test_stakes_fall_about_half_the_time_and_a_few_players_turn(mode, seats):
    pack, games = packs.built_in(GAME), []
    for seed in range(90):
        dice, options = SeededDice(seed), {"mode": mode, "scenario": pack.scenarios[seed % 3].id}
        dealt = match.begin(GAME, options, pack, NAMES[:seats], dice).state
        *_, last = match.play_out(GAME, dealt, SENSIBLE, dice, Random(-seed - 1))
        games.append(GAME.metrics(last.state))
    means = {name: fmean(game[name] for game in games if name in game) for name in games[0]}
    # Wider than the aim of 35% to 65%, by about one standard error of so few games.
    assert all(0.3 < mean < 0.7 for name, mean in means.items() if name.endswith("falls"))
    assert (means["turned"] > 0.5 and means["table_turned"] < 1 / 3) if mode == "beliefs" else means["turned"] == 0
