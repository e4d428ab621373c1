"""The game as it stood after any commit, from the nearest of a few kept states."""

from collections.abc import Iterable

from msgspec import Struct

from crosscut.engine.events import Event
from crosscut.engine.game import AnyGame
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.seats import GameState, SeatId
from crosscut.tables.events import Commit, OptionsChanged, Prepared, TableEvent
from crosscut.tables.preparation import Preparation, Repacked

# They thin out as the log grows, so a long table keeps no more than a short one.
KEPT = 32
FIRST_SPACING = 32


class Checkpoint(Struct, frozen=True):
    # How many commits had been made.
    length: int
    match: GameState
    preparation: Preparation


class Past:
    def __init__(self, game: AnyGame, first: Checkpoint) -> None:
        self._game = game
        self._checkpoints = [first]
        self._spacing = FIRST_SPACING
        # Each commit that was undone, and the commit that undid it.
        self.undone: dict[int, int] = {}
        # The commits that changed the game, rather than only the table, and whose move each was.
        self.played: dict[int, SeatId | None] = {}
        # The commit that started it.
        self.started = 0

    def add(self, length: int, match: GameState, preparation: Preparation) -> None:
        if length % self._spacing == 0:
            self._checkpoints.append(Checkpoint(length, match, preparation))
            if len(self._checkpoints) > KEPT:
                self._checkpoints, self._spacing = self._checkpoints[::2], self._spacing * 2

    def start_for(self, seq: int) -> Checkpoint:
        """The latest that holds no move which had been undone by then."""
        undone = [(move, undo) for move, undo in self.undone.items() if undo <= seq]
        earlier = (each for each in reversed(self._checkpoints) if each.length <= seq)
        return next(each for each in earlier if not any(move < each.length <= undo for move, undo in undone))

    def after(self, start: Checkpoint, commits: Iterable[Commit[Event]], seq: int) -> tuple[GameState, list[Line]]:
        """Given the commits from `start` to `seq`: the game then, and what the game itself told of the last."""
        match, preparation, lines = start.match, start.preparation, list[Line]()
        for commit in commits:
            for event in commit.events if self.undone.get(commit.seq, seq + 1) > seq else ():
                if type(event) is Prepared or type(event) is OptionsChanged:
                    preparation = preparation.after(event)
                    match = Repacked(self._game, preparation).apply(match)
                elif not isinstance(event, TableEvent):
                    match = event.apply(match)
                    if commit.seq == seq and isinstance(event, GameEvent):
                        lines += event.lines(match)
        return match, lines
