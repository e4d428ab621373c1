"""All that a small game imports. `docs/your-own-game.md` builds one, and lists what is promised."""

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game_events import GameEvent as Event
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.kit.game import Game
from crosscut.kit.moves import Move
from crosscut.kit.state import Shown, State
from crosscut.kit.telling import Told, line

__all__ = [
    "Choice",
    "Ended",
    "Event",
    "Flag",
    "Game",
    "Line",
    "Move",
    "Number",
    "Offer",
    "Option",
    "Picks",
    "Refused",
    "Shown",
    "State",
    "Step",
    "Text",
    "Told",
    "Words",
    "line",
    "replace",
]
