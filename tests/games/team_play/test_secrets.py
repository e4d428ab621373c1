"""What only the GM knows."""

from itertools import islice
from random import Random

import msgspec

from crosscut.dice.sources import SeededDice
from crosscut.engine.bots import at_random
from crosscut.engine.match import play_out
from tests.games.team_play.squad import GM, on_mission
from tests.support.sitting import B


def test_a_seat_sees_and_may_do_the_same_without_what_it_must_not_know():
    table = on_mission()
    table.do(GM, "own_foe", name="Brakeman", count=0)
    game = table.game
    for step in islice(play_out(game, table.state, at_random, SeededDice(1), Random(1)), 300):
        for viewer in (None, *table.seats):
            known = game.as_known_to(step.state, viewer)
            assert game.view(known, viewer) == game.view(step.state, viewer)
            assert game.waiting(known) == game.waiting(step.state)


def test_what_is_yet_to_come_is_declared_secret_from_all_but_the_gm():
    table = on_mission()
    table.do(GM, "own_foe", name="Brakeman", count=0)
    state = table.state
    secrets = "Brakeman", state.scene.beats[-1], state.plan.scenes[1].text, state.plan.success
    for viewer in (None, B, GM):
        known = msgspec.json.encode(table.game.as_known_to(state, viewer))
        assert {msgspec.json.encode(secret) in known for secret in secrets} == {viewer == GM}
