"""In each game, played by post beside a bot, whoever is waited for has been told."""

import pytest

from crosscut.games import GAMES
from crosscut.tables import bots
from crosscut.tables.stirring import asked_at
from tests.notify.seats import drained, play
from tests.support.servers import until

MOVES = 8


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_persons_latest_notification_is_of_what_they_are_asked(server, services, game):
    ana, *_ = seats = server.table(*["Ana", "Ben", "Cy", "Di", "Ed"][: max(2, game.min_seats - 1)], game=game.id)
    for move in ("add_bot", "play_by_post"):
        ana.do(move)
    for seat in seats:
        seat.do("set_own_webhook", url=f"{services.url}/{seat.id}")
    ana.do("set_webhook", url=f"{services.url}/table")
    ana.do("start")
    room = server.registry.rooms[ana.table]
    for _ in range(MOVES):
        until(lambda: not bots.due(room.table))
        drained(server)
        for seat, task in asked_at(room.table).items():
            assert f": {task}." in services.texts(seat)[-1]
            assert f" to {task}." in services.texts("table")[-1]
        if room.table.match.over or not asked_at(room.table):
            break
        play(seats)


def test_a_message_says_how_long_is_left_before_a_bot_steps_in(server, services):
    ana = server.host()
    for move in ("add_bot", "play_by_post"):
        ana.do(move)
    ana.do("set_deadline", hours=72)
    ana.do("start")
    ana.do("set_own_webhook", url=services.url)
    services.heard("A bot steps in after about 3 days.")
