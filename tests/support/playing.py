"""Seeded random play of any game."""

from crosscut.conformance.playing import LONGEST, meddle, open_offers, random_move, wander
from crosscut.games import GAMES
from tests.support.sitting import Sitting

__all__ = ["LONGEST", "meddle", "open_offers", "random_move", "ready", "wander"]


def ready(game, seats=None, **more):
    return Sitting(game, seats or GAMES[game].trial.seats, **GAMES[game].trial.options, **more)
