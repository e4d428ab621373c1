from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.errors import Refused
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.support.sitting import Sitting

STAFFINGS = [
    {"staffing": "own", "no_repeat": True},
    {"staffing": "several", "no_repeat": True, "bonds": False},
    {"staffing": "alternates"},
    {"staffing": "spare", "token": True, "no_repeat": True, "squad": 5},
    {"staffing": "shared", "token": True, "no_repeat": True, "squad": 2},
]


def open_offers(table, seat, kind):
    return [offer for offer in table.offers(seat, kind=kind) if not offer.blocked]


def disturb(table, random):
    """Someone leaves or returns, or makes a move that nobody was waiting for."""
    seat = random.choice(table.seats)
    if table.table.seats[seat].away:
        table.do(seat, "come_back")
    elif seat != table.seats[0] and random.random() < 0.15:
        table.do(seat, "step_away")
    else:
        view = table.view(seat)
        optional = [*table.game.asides(view), *(table.game.corrections(view) if seat == table.seats[0] else ())]
        offer, args = at_random(None, [o for o in optional if not (o.blocked or o.confirm)], random)
        table.take(seat, offer.id, args)


@pytest.mark.parametrize("options", STAFFINGS, ids=lambda options: options["staffing"])
def test_whatever_is_done_to_a_table_the_defaults_still_finish_it(options):
    table, random = Sitting("team-play", 4, seed=1, **options), Random(1)
    for turn in range(2000):
        if table.state.over:
            break
        seat = random.choice(table.waiting())
        offers = open_offers(table, seat, "play")
        assert offers, f"{seat} is waited for, and has no move"
        if turn % 25 == 0:
            assert all(f'data-offer="{offer.id}"' in table.html(seat) for offer in offers)
        if turn < 250 and (random.random() < 0.4 or offers[0].move == "retire"):
            try:
                disturb(table, random)
            except Refused:
                continue
        else:
            offer, args = at_random(None, offers, random) if turn < 250 else (offers[0], {})
            table.take(seat, offer.id, args)
    assert table.state.over
    assert Table.replay(log.read(table.stored())).match == table.state
