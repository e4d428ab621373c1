"""Game files for tests."""

from pathlib import Path

from crosscut.engine import packs
from crosscut.games import GAMES
from tests.support.sitting import Sitting

HEAD = 'format = 1\ngame = "homebrew"\n'
FOLDER = Path(__file__).parent
LAST_LAMP, SALT_RUN = ((FOLDER / f"{name}.toml").read_text("utf-8") for name in ("last_lamp", "salt_run"))
# For a file whose test never comes to its end.
ENDLESS = '[[endings]]\nname = "late"\nwhen = "round > 1000"\n'


def whole(text):
    return text if text.startswith(("format", "#")) else HEAD + text


def read(text):
    return packs.read(whole(text), GAMES)[1]


def game_of(text):
    return GAMES["homebrew"].for_pack(read(text))


def table_of(text, seats=2, **more):
    return Sitting("homebrew", seats, pack=whole(text), **more)


def plays(table, seat):
    return [offer.move for offer in table.offers(seat, kind="play")]


def values(table, key):
    return [sheet[key] for sheet in table.state.sheets.values()]
