"""People who take any offer at all, in any order, never break a screen, jam the game or spoil its log."""

import os
from contextlib import suppress
from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.engine.fields import Choice
from crosscut.errors import Problem
from crosscut.games import GAMES
from crosscut.tables import archive, bots, menu
from crosscut.tables.draft import Draft
from tests.support.playing import open_offers
from tests.support.sitting import Sitting

# Set TABLES for a longer search.
SEEDS = range(int(os.environ.get("TABLES", 3)))
UPHEAVALS = (
    "step_away", "come_back", "cover", "hand_gm", "replace_gm", "add_bot", "leave", "remove_seat", "use_real_dice",
    "use_server_dice", "cancel_roll", "undo", "vote", "hide_odds", "erase_all_words", "caught_up", "change_name",
)  # fmt: skip


def any_options(game, random):
    options = game.options(Sitting(game.id, 1, lobby=True).table.pack)
    return {**game.trial.options, **{each.name: each.sample(random) for each in options if isinstance(each, Choice)}}


def any_move(table, random):
    people = [seat.id for seat in table.table.seats.seated if not seat.bot]
    offers = [(seat, offer) for seat in people for offer in table.offers(seat) if not offer.blocked]
    kinds = (
        [(seat, offer) for seat, offer in offers if offer.kind == "play"],
        [(seat, offer) for seat, offer in offers if offer.kind != "play" and offer.move not in menu.MOVES],
        [(seat, offer) for seat, offer in offers if offer.move in UPHEAVALS[:6] + UPHEAVALS[8:]],
        [(seat, offer) for seat, offer in offers if offer.move in UPHEAVALS],
    )
    if choices := random.choices(kinds, (24, 6, 6, 1))[0]:
        seat, offer = random.choice(choices)
        table.take(seat, offer.id, at_random(None, [offer], random)[1])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_unruly_table_holds_together(game, seed):
    random = Random(seed)
    table = Sitting(game.id, game.trial.seats, seed=seed, **any_options(game, random))
    for turn in range(250):
        if table.state.over:
            break
        with suppress(Problem):
            table.join("Late") if random.random() < 0.02 else any_move(table, random)
        for seat in bots.due(table.table)[:1]:
            draft = Draft(table.table, seat, table.dice)
            bots.move(draft)
            table.commit(draft)
        waited = [table.table.seats[seat] for seat in table.waiting()]
        assert waited or table.state.over
        assert all(open_offers(table, seat.id) for seat in waited if seat.in_person)
        for viewer in (None, *table.seats):
            assert table.output(viewer) if turn % 25 == 0 else table.html(viewer)
    assert archive.read(archive.write(table.table, table.stored()))[1].match == table.state
