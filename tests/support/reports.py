"""Finished tables, for "How it went"."""

from random import Random

from crosscut.engine.fields import check_all
from crosscut.tables import archive
from tests.support.playing import open_offers, ready
from tests.support.servers import Seat


def played_out(table, seed=0):
    """A game's ready start, or a table in hand, played to its end by people who do as the bots would."""
    table = ready(table, seed=seed) if isinstance(table, str) else table
    policy, random = table.game.policy("sensible", check_all(table.game.bot_settings, {})), Random(seed)
    while not table.state.over:
        seat = table.waiting()[0]
        offer, args = policy(table.view(seat), open_offers(table, seat), random)
        table.take(seat, offer.id, args)
    return table


def archived(table):
    return archive.write(table.table, table.stored())


def imported(server, table):
    reply = server.http.post("/api/archives", content=archived(table)).raise_for_status().json()
    return [Seat(server.http, reply | seat) for seat in reply["seats"]]
