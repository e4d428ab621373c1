"""Seeded random play of any game."""

from crosscut.engine.bots import at_random
from crosscut.engine.fields import Text
from crosscut.errors import Refused
from crosscut.games import GAMES
from crosscut.tables import menu
from tests.support.sitting import Sitting

# A random GM may replay missions many times before it comes to the last.
LONGEST = 20_000


def ready(game, seats=None, **more):
    return Sitting(game, seats or GAMES[game].trial.seats, **GAMES[game].trial.options, **more)


def open_offers(table, seat, kind="play"):
    return [offer for offer in table.offers(seat, kind=kind) if not offer.blocked]


def random_move(table, random):
    waiting = table.waiting()
    assert waiting, "nobody is waited for, and the game is not over"
    for seat in waiting:
        assert open_offers(table, seat), f"{seat} is waited for, and has no move"
    seat = random.choice(waiting)
    offer, args = at_random(None, open_offers(table, seat), random)
    table.take(seat, offer.id, args)
    return seat


def meddle(table, random, words=""):
    """An aside or a correction, which may be refused but must leave the game playable."""
    seat = random.choice(table.seats)
    choices = [o for o in menu.passing_offers(table.table, seat) if o.kind != "play" and not (o.blocked or o.confirm)]
    if choices:
        offer, args = at_random(None, choices, random)
        args |= {field.name: words for field in offer.fields if words and isinstance(field, Text) and field.long}
        before = len(table.commits)
        try:
            table.take(seat, offer.id, args)
        except Refused:
            assert len(table.commits) == before
        for vote in table.table.state.votes:
            for voter in table.seats:
                if any(offer.about == str(vote.number) for offer in table.offers(voter, "vote")):
                    table.do(voter, "vote", about=str(vote.number), answer="yes")


def wander(table, random, meddling=0.15):
    """Plays to the end, pausing before each move and once at the end."""
    for _ in range(LONGEST):
        yield
        if table.state.over:
            return
        meddle(table, random) if random.random() < meddling else random_move(table, random)
