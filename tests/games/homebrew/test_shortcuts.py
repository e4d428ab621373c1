"""What is kept or skipped for speed gives what working it out in full would."""

from itertools import islice
from pathlib import Path
from random import Random

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.bots import at_random
from crosscut.engine.game import Game
from crosscut.games import homebrew
from crosscut.games.homebrew.rules import moving
from crosscut.lab import plan, simulation

FILES = sorted([*Path(__file__).parent.glob("*.toml"), *(Path(homebrew.__file__).parent / "starters").glob("*.toml")])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_on_a_plain_turn_nothing_else_is_on_offer(file):
    planned = plan.plan("homebrew", {}, pack=simulation.read_pack("homebrew", file))
    game, dice, plain = planned.rules, SeededDice(1), 0
    state = match.begin(game, planned.options, planned.pack, planned.names, dice).state
    for step in islice(match.play_out(game, state, at_random, dice, Random(1)), 80):
        for seat in step.state.seats.seated:
            if offers := moving.plain_turn(view := game.view(step.state, seat.id)):
                assert offers == Game.offers(game, view)
                plain += 1
    assert plain or any(phase.guarded for phase in state.rules.phases.values())
