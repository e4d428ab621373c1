"""A pack that someone brings to the Lab. The page holds it and sends it with each question, so none is stored."""

from collections.abc import Iterator
from itertools import islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crosscut import limits
from crosscut.engine import packs, saved_text
from crosscut.errors import TooLarge
from crosscut.games import GAMES
from crosscut.lab.forms import PLAYTEST, Form, forms_for

# As many as a menu can usefully hold. The command line sweeps any of them.
MOST_NUMBERS = 1000


class Brought(Struct, frozen=True):
    game: str
    # The name of the game that it makes.
    name: str
    text: str
    json: str
    forms: dict[str, Form]
    metrics: list[str]


def read(saved: bytes | str) -> Iterator[Brought]:
    if len(saved) > limits.PACK_BYTES:
        raise TooLarge("A pack may be at most 1 MB.")
    owner, pack = packs.read(saved, GAMES)
    game, offered = owner.for_pack(pack), forms_for(owner, pack)
    playtest = offered[PLAYTEST]
    offered[PLAYTEST] = replace(playtest, numbers=dict(islice(playtest.numbers.items(), MOST_NUMBERS)))
    text, encoded = saved_text.decode(saved, "pack"), msgspec.json.encode(pack).decode()
    yield Brought(game.id, game.name, text, encoded, offered, list(game.metric_labels.values()))
