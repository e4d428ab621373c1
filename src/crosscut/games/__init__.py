"""The games, one folder each. None imports another."""

from importlib import import_module

from crosscut.engine.game import AnyGame
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid

_FOLDERS = [
    "far_apart",
    "earth_resists",
    "team_play",
    "way_of_the_earth",
    "conspiracy",
]

GAMES: dict[str, AnyGame] = {
    game.id: game for game in (import_module(f"{__name__}.{folder}.game").GAME for folder in _FOLDERS)
}


def named(id: str) -> AnyGame:
    if id not in GAMES:
        raise Invalid(f"There is no game “{shortened(id, 40)}”. Choose {listed(GAMES, 'or')}.")
    return GAMES[id]
