"""The homebrew games that come ready to play, or to start from."""

import asyncio
import tomllib
from functools import cache
from pathlib import Path

from msgspec import Struct, convert

from crosscut.engine import packs
from crosscut.errors import NotFound
from crosscut.games import GAMES, homebrew
from crosscut.games.homebrew.pack import Pack

FOLDER = Path(homebrew.__file__).parent / "starters"
GAME = "homebrew"
BLANK = "blank"

_BLANK_TEXT = """format = 1
game = "homebrew"
name = "My game"
seats = { min = 2, max = 5 }
aim = "progress - danger"

[sheet]
skill = { start = 1, min = 0, max = 3 }

[shared]
progress = { min = 0, max = 8 }
danger = { min = 0, max = 4 }

[moves.act]
name = "Take a risk"
dice.roll = "2d6 + me.skill"
outcomes = [
  { name = "hit", when = "roll >= 7", add = { progress = 1 } },
  { name = "miss", add = { danger = 1 } },
]

[[endings]]
name = "triumph"
when = "progress >= 8"

[[endings]]
name = "ruin"
when = "danger >= 4"
"""


class Starter(Struct, frozen=True):
    key: str
    pack: Pack


@cache
def _texts() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.toml"))}


@cache
def _listed() -> tuple[Starter, ...]:
    """Only what is said of each on a shelf, so that the home page need not check four games' rules."""
    told = ("name", "pitch", "look", "seats", "gm")
    files = {key: tomllib.loads(text) for key, text in _texts().items()}
    return tuple(Starter(key, convert({k: file[k] for k in told if k in file}, Pack)) for key, file in files.items())


async def listed() -> tuple[Starter, ...]:
    return await asyncio.to_thread(_listed)


def text_of(key: str) -> str:
    if (text := _BLANK_TEXT if key == BLANK else _texts().get(key)) is None:
        raise NotFound("There is no such game to start from.")
    return text


@cache
def _pack(key: str) -> Pack:
    pack: Pack = packs.read(text_of(key), {GAME: GAMES[GAME]})[1]
    return pack


async def pack_of(key: str) -> Pack:
    return await asyncio.to_thread(_pack, key)
