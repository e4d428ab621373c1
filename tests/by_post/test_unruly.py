"""Orders and deadlines hold up among people who take any offer at all."""

import os
from contextlib import suppress
from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.errors import Problem
from crosscut.games import GAMES
from crosscut.tables import archive, bots, waits
from tests.conformance.test_unruly_tables import any_move, any_options
from tests.support.post import PostSitting


@pytest.mark.parametrize("seed", range(int(os.environ.get("TABLES", 1))))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_unruly_table_by_post_holds_together(game, seed):
    random = Random(seed)
    table = PostSitting(game.id, hours=6, seed=seed, **any_options(game, random))
    for turn in range(150):
        if table.state.over:
            break
        seat = random.choice(table.seats)
        with suppress(Problem):
            if random.random() < 0.3 and (orders := table.offers(seat, "leave_order")):
                offer, args = at_random(None, orders, random)
                table.take(seat, offer.id, args)
            else:
                any_move(table, random)
        if random.random() < 0.1:
            table.pass_time(hours=7)
        for due in bots.due(table.table)[:2]:
            table.move_bot(due)
        if any(each.in_person for each in table.table.seats.ever) and not table.state.over:
            assert bots.due(table.table) or waits.summary(table.table).waits
        if turn % 10 == 0:
            assert table.html(seat)
    assert archive.read(archive.write(table.table, table.stored()))[1].state == table.table.state
