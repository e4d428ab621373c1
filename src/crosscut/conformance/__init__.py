"""What the table and the lab rely on in a game, checked by playing it. `crosscut verify` runs this."""

import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from crosscut.conformance import endings, replaying, screens, secrets, undoing
from crosscut.conformance.playing import Failed, Trial
from crosscut.engine.game import AnyGame

# Each says what it checks in its docstring, and returns what it found to check it on.
CHECKS = (
    endings.random_play,
    endings.defaults,
    endings.bots,
    endings.comings_and_goings,
    undoing.undo,
    undoing.real_dice,
    undoing.erasing,
    secrets.views,
    secrets.lines,
    secrets.stage,
    replaying.as_seen,
    screens.forms,
    screens.board,
)


class Result(Struct, frozen=True):
    check: str
    passed: bool
    found: str


def verify(game: AnyGame, pack: Any) -> Iterator[Result]:
    for check in CHECKS:
        claim = (check.__doc__ or "").partition("\n")[0]
        try:
            result = Result(claim, True, check(Trial(game, pack)))
        except Failed as failure:
            result = Result(claim, False, str(failure))
        except Exception as error:
            result = Result(claim, False, f"{type(error).__name__}: {error} ({_place(error, game)})")
        yield result


def _place(error: Exception, game: AnyGame) -> str:
    """The last line of the game's own that led to it."""
    frames, own = traceback.extract_tb(error.__traceback__), {module.__file__ for module in game.rules}
    frame = next((each for each in reversed(frames) if each.filename in own), frames[-1])
    return f"{Path(frame.filename).name}, line {frame.lineno}"
