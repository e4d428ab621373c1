"""A finished table's log, counted as the bots' games are."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosscut.errors import Gone
from crosscut.lab.forecast import Record, Setup
from crosscut.tables.events import Retracted
from crosscut.tables.loading import Decoded
from crosscut.tables.table import Table

NOT_OVER = "This game has not ended yet, so there is nothing to set against the forecast."


@dataclass(frozen=True)
class RealPlay:
    title: str
    setup: Setup
    record: Record
    # False where bots have no rules to play by, as at an open table.
    foreseeable: bool


def counted(bodies: Sequence[bytes]) -> RealPlay:
    commits, record, seats = Decoded(bodies), Record(), 0
    undone = {event.seq for commit in commits for event in commit.events if isinstance(event, Retracted)}
    for commit, table in zip(commits, Table.replaying(commits), strict=True):
        played = next(table.history.backwards(), None)
        # The start is left out, as the bots' is.
        if seats and played and played.seq == commit.seq and commit.seq not in undone:
            record.note(played.before, played.events, commit.move or "")
            record.counted &= commit.move is not None or commit.owner is None
        if table.match.started and not seats:
            seats = len(table.seats.seated)
    if not table.match.over:
        raise Gone(NOT_OVER)
    game = table.game.for_state(table.match)
    record.close(game, table.match)
    # Rules that were changed in play are in the game's state, and the forecast is for them as they ended.
    pack = table.pack if game is table.game.for_pack(table.pack) else getattr(table.match, "pack", table.pack)
    foreseeable = not getattr(table.match, "open_ended", False)
    return RealPlay(table.state.title, Setup(game, table.options, pack, seats), record, foreseeable)
