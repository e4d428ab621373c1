"""The recent past of the game, kept so that a move can be taken out of it."""

from collections import Counter, deque
from collections.abc import Container, Iterator

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.seats import GameState, SeatId

KEPT = 24


class Played(Struct, frozen=True):
    seq: int
    owner: SeatId | None
    before: GameState
    events: tuple[Event, ...]
    touches: frozenset[str]
    # The start, the end and a new GM: every earlier move is settled by them.
    touches_all: bool
    disclosed: bool
    rolled: bool

    def settles(self, earlier: "Played") -> bool:
        """Whether the earlier move can no longer be undone, now that this one is made."""
        return self.owner == earlier.owner or self.touches_all or not self.touches.isdisjoint(earlier.touches)


class UndoHistory:
    def __init__(self) -> None:
        self._played: deque[Played] = deque()
        # Each seat's last move, while nothing depends on it.
        self.undoable: dict[SeatId, Played] = {}
        # Each seat's own count of moves and undos, which dates its offer to undo.
        self.count: Counter[SeatId | None] = Counter()

    def add(self, played: Played, needed: Container[int]) -> None:
        """`needed` holds the commits that the rest of the log is known to retract."""
        self._played.append(played)
        self.count[played.owner] += 1
        self._weigh(played)
        while len(self._played) > KEPT:
            oldest = self._played[0]
            if oldest.seq in needed or self.undoable.get(oldest.owner or "") is oldest:
                break
            self._played.popleft()

    def _weigh(self, played: Played) -> None:
        self.undoable = {seat: earlier for seat, earlier in self.undoable.items() if not played.settles(earlier)}
        if played.owner and not played.disclosed:
            self.undoable[played.owner] = played

    def backwards(self) -> Iterator[Played]:
        return reversed(self._played)

    def without(self, seq: int) -> tuple[list[Played], GameState]:
        """The history and the state, had that move never been made."""
        state = next(played.before for played in self._played if played.seq == seq)
        kept = [played for played in self._played if played.seq < seq]
        for played in self._played:
            if played.seq > seq:
                kept.append(replace(played, before=state))
                for event in played.events:
                    state = event.apply(state)
        return kept, state

    def retract(self, seq: int, by: SeatId) -> None:
        self._played = deque(self.without(seq)[0])
        self.count[by] += 1
        self.undoable = {}
        for played in self._played:
            self._weigh(played)
