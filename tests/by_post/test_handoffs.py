import json

import pytest
from click.testing import CliRunner

from crosscut import cli
from crosscut.lab import handoffs


def run(*words):
    return CliRunner().invoke(cli.crosscut, ["handoffs", *words], catch_exceptions=False).output


def test_the_rounds_of_one_period_of_far_apart_are_as_counted_by_hand():
    paces = json.loads(run("far-apart", "periods=1", "start=6", "--seats", "2", "--games", "3", "--json"))["paces"]
    # Muster, two turns each, and the last epilogue. A seat's second challenge shares a visit with its first roll.
    assert [each["rounds"]["mean"] for each in paces.values()] == [1 + 5 + 5 + 1, 1 + 5 + 5 + 1, 1 + 1 + 1 + 1]
    assert [each["unasked"] for each in paces.values()] == [0, 0, 4]


@pytest.mark.parametrize(
    ("game", "most"),
    [("far-apart", 0.5), ("team-play", 0.5), ("earth-resists", 0.5), ("way-of-the-earth", 0.6), ("conspiracy", 0.75)],
)
def test_the_suggested_orders_cut_the_rounds_of_a_ready_start(game, most):
    plan = handoffs.ready_start(game, {})
    live, ordered = (handoffs.hand_offs(plan, pace, 4, 1) for pace in ("live", "with_orders"))
    assert live.unasked == live.unfinished == ordered.unfinished == 0
    assert ordered.rounds.mean <= most * live.rounds.mean


def test_the_same_seed_gives_the_same_figures():
    assert run("conspiracy", "--games", "2", "--seed", "5") == run("conspiracy", "--games", "2", "--seed", "5")
