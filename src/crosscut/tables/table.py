"""A table in memory: the fold of its log."""

from collections.abc import Container, Iterator, Sequence
from copy import copy, deepcopy
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.fields import Args
from crosscut.engine.game import AnyGame
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.seats import (
    CameBack,
    Ended,
    GameState,
    GmChanged,
    SeatEvent,
    SeatId,
    Seats,
    SeatTaken,
    Started,
    SteppedAway,
)
from crosscut.games import GAMES
from crosscut.tables.attendance import Attendance
from crosscut.tables.events import (
    CaughtUp,
    Commit,
    Opened,
    OptionsChanged,
    Prepared,
    Retracted,
    Reworded,
    TableEvent,
    is_play,
)
from crosscut.tables.journal import Journal
from crosscut.tables.past import Checkpoint, Past
from crosscut.tables.preparation import Preparation, Repacked
from crosscut.tables.reuse import Reuse
from crosscut.tables.seat_lines import seat_line
from crosscut.tables.state import TableState
from crosscut.tables.undo_history import Played, UndoHistory


@lru_cache(maxsize=32)
def _pack(game: AnyGame, stored: bytes) -> Any:
    """Most tables hold the same pack, so they share one copy."""
    return msgspec.json.decode(stored, type=game.pack_type)


class Outcome(Struct, frozen=True):
    """What a commit comes to. It is worked out before storing, so a commit that cannot be read never is."""

    commit: Commit[Event]
    state: TableState
    match: GameState
    lines: list[Line]
    played: Played | None
    preparation: Preparation


class Setting(Struct, frozen=True):
    """All of a table that its own offers may depend on. A game's moves seldom change it."""

    game: AnyGame
    state: TableState
    seats: Seats
    # Once the game has started, only what every game's state has.
    match: GameState
    # Only in the lobby.
    preparation: Preparation | None = None


class Table:
    def __init__(self, opened: Opened) -> None:
        self.game = GAMES[opened.game]
        self.preparation = self.as_opened = Preparation(_pack(self.game, bytes(opened.pack)), opened.options)
        self.state = TableState(opened.title, opened.host, opened.notes)
        self.match: GameState = self.game.initial(opened.options, self.pack)
        self.game = self.game.for_state(self.match)
        self.seats: Seats = self.match.seats
        self.journal = Journal()
        self.history = UndoHistory()
        self.attendance = Attendance()
        self.past = Past(self.game, Checkpoint(0, self.match, self.preparation))
        self.length = 0
        self.move_ids: set[tuple[SeatId | None, str]] = set()
        # For each seat that has missed something: how many lines it had when it left, and when it came back.
        self.missed: dict[SeatId, tuple[int, int | None]] = {}
        # The commit in which each seat last agreed to an archive.
        self.agreed_at: dict[SeatId, int] = {}
        self.reuse = Reuse()

    @property
    def pack(self) -> Any:
        return self.preparation.pack

    @property
    def options(self) -> Args:
        return self.preparation.options

    @property
    def setting(self) -> Setting:
        match = self.match
        bare = GameState(seats=match.seats, started=True, over=match.over) if match.started else match
        return Setting(self.game, self.state, match.seats, bare, None if match.started else self.preparation)

    @classmethod
    def replay(cls, commits: Sequence[Commit[Event]]) -> "Table":
        *_, table = cls.replaying(commits)
        return table

    @classmethod
    def replaying(cls, commits: Sequence[Commit[Event]]) -> Iterator["Table"]:
        """One table, again after each commit."""
        opened = commits[0].events[0]
        if not isinstance(opened, Opened):
            raise ValueError("the log does not begin by opening a table")
        table = cls(opened)
        needed = {event.seq for commit in commits for event in commit.events if type(event) is Retracted}
        for commit in commits:
            table.record(table.work_out(commit), needed)
            yield table

    def work_out(self, commit: Commit[Event]) -> Outcome:
        state, match, before = self.state, self.match, self.match
        preparation = self.preparation
        lines: list[Line] = []
        events: list[Event] = []
        touches: frozenset[str] = frozenset()
        touches_all = disclosed = False
        for event in commit.events:
            if isinstance(event, Retracted):
                before = match = self.history.without(event.seq)[1]
                lines += self._retraction_line(event)
            elif isinstance(event, TableEvent):
                state = event.apply(state)
                lines += event.lines(state, match.seats)
                if type(event) is Prepared or type(event) is OptionsChanged:
                    # It touches nothing, or a player's lost undo would betray it.
                    preparation = preparation.after(event)
                    events.append(Repacked(self.game, preparation))
                    match = events[-1].apply(match)
            elif isinstance(event, SeatEvent):
                match = event.apply(match)
                events.append(event)
                lines.append(seat_line(event, match.seats))
                touches_all |= isinstance(event, Started | Ended | GmChanged)
            else:
                assert isinstance(event, GameEvent)
                disclosed = disclosed or event.discloses(match)
                match = event.apply(match)
                events.append(event)
                touched = event.touches(match)
                touches = touches | touched if touches else touched
                lines += event.lines(match)
        # Agreement to an archive ends when play is seen to go on. Hidden play is only left out, or this would show it.
        if state.archive_agreed and any(map(is_play, commit.events)) and any(line.reaches(None) for line in lines):
            state = replace(state, archive_agreed=frozenset())
        played = None
        if events:
            seq, owner, rolled = commit.seq, commit.owner, commit.rolled
            played = Played(seq, owner, before, tuple(events), touches, touches_all, disclosed, rolled)
        return Outcome(commit, state, match, lines, played, preparation)

    def _retraction_line(self, event: Retracted) -> list[Line]:
        """Tells those who knew of the move, and nobody else."""
        undone = [self.journal.entries[at].line for at in self.journal.from_commit(event.seq)]
        text = f"{self.seats.name(event.by)} takes back a move."
        if any(line.reaches(None) for line in undone):
            return [Line(text, "note")]
        knew = {seat.id for seat in self.seats.ever if any(line.reaches(seat.id) for line in undone)}
        return [Line(text, "note", only=frozenset({event.by, *knew}))]

    def _resumes(self, outcome: Outcome) -> bool:
        return self.state.pause is not None and outcome.state.pause is None

    def ahead(self, outcome: Outcome) -> "Table":
        """To ask who will be waited for once this is stored. Its journal and history are still this table's."""
        table = copy(self)
        table.state, table.match, table.seats = outcome.state, outcome.match, outcome.match.seats
        table.preparation, table.length = outcome.preparation, outcome.commit.seq + 1
        table.attendance = deepcopy(self.attendance)
        table.attendance.add(outcome.commit, outcome.lines, self._resumes(outcome))
        return table

    def record(self, outcome: Outcome, needed: Container[int] = ()) -> None:
        commit, was = outcome.commit, self.match
        for event in commit.events:
            if isinstance(event, TableEvent | SeatEvent):
                self._note(event, commit.seq)
        self.journal.add(outcome.lines, commit.seq, commit.author, commit.at)
        self.attendance.add(commit, outcome.lines, self._resumes(outcome))
        if outcome.played:
            self.history.add(outcome.played, needed)
            self.past.played[commit.seq] = commit.owner
        if commit.id is not None:
            self.move_ids.add((commit.seat, commit.id))
        if commit.owner in self.missed and not was.seats[commit.owner].away:
            del self.missed[commit.owner]
        if outcome.state is not self.state:
            self.agreed_at |= dict.fromkeys(outcome.state.archive_agreed - self.state.archive_agreed, commit.seq)
        self.state, self.match, self.seats = outcome.state, outcome.match, outcome.match.seats
        self.game = self.game.for_state(self.match)
        self.preparation, self.length = outcome.preparation, commit.seq + 1
        self.past.add(self.length, self.match, self.preparation)

    def _note(self, event: Event, seq: int) -> None:
        match event:
            case Retracted():
                self.history.retract(event.seq, event.by)
                self.past.undone[event.seq] = seq
                for at in self.journal.from_commit(event.seq):
                    self.journal.supersede(at, seq, undone=True)
            case Reworded():
                for earlier, place in event.changed:
                    for at in self.journal.from_commit(earlier)[place : place + 1]:
                        self.journal.supersede(at, seq, edited=True)
            case SeatTaken(bot=False) if self.match.started:
                self.missed[event.seat] = 0, self.journal.count(event.seat)
            case SteppedAway() if not self.seats[event.seat].away:
                self.missed[event.seat] = self.journal.count(event.seat), None
            case CameBack() if event.seat in self.missed:
                self.missed[event.seat] = self.missed[event.seat][0], self.journal.count(event.seat)
            case Started():
                self.past.started = seq
            case CaughtUp():
                self.missed.pop(event.seat, None)
