"""Tables of four that have been played for a while, for serving.py to store and play on."""

import tomllib

import tomlkit

from crosscut.games import GAMES
from crosscut.games.way_of_the_earth import pack
from crosscut.tables.moves.secrets import KEPT_EACH
from tests.support.sitting import Sitting


def far_apart(moves, secrets=False):
    """Played as the load plays. With `secrets`, everyone has as many as they may keep, of 10,000 characters each."""
    game = Sitting("far-apart", 4)
    for seat in game.seats * (KEPT_EACH * secrets):
        game.do(seat, "keep_secret", text=f"{len(game.commits):04} " + "word " * 1999)
    for _ in range(moves):
        seat = game.waiting()[0]
        offer = game.offers(seat, kind="play")[0]
        game.take(seat, offer.id, {"dice": 1} if offer.move == "pool" else {})
    return game


def way(full=False):
    """The ready adventure, several times over. When `full`, every shelf and sheet is at its limit."""
    content = tomllib.loads(GAMES["way-of-the-earth"].pack_text)
    content["adventure"]["scenes"] *= 50 // len(content["adventure"]["scenes"])

    def fill(shelf, most, entry):
        shelf += [entry(n) for n in range(most - len(shelf))]

    if full:
        fill(content["foes"], pack.LARGEST_LIBRARY, lambda n: {"id": f"beast-{n}", "name": f"Beast {n}"})
        fill(content["spaces"], pack.LARGEST_LIBRARY, lambda n: {"id": f"shrine-{n}", "name": f"Shrine {n}"})
        fill(content["factions"], pack.MOST_FACTIONS, lambda n: {"id": f"house-{n}", "name": f"House {n}"})
        for hero in content["party"]:
            fill(hero["abilities"], pack.MOST_ABILITIES, lambda n: {"name": f"Knack {n}", "kind": "guard"})
            hero["threads"] = {each["id"]: 1 for each in content["factions"]} | hero["threads"]
    return Sitting("way-of-the-earth", 4, pack=tomlkit.dumps(content))
