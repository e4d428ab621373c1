"""After the end, letting the others replay the game on your own board."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState


class OpenBoard(TableMove, tag="open_board"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.table.match.over and at.seat not in at.table.state.open_boards:
            confirm = "Everyone here can then replay all that your board showed you, and all that the game told you."
            yield cls.offer("Let the others replay my board", confirm=f"{confirm} Whispers and cards stay private.")

    def decide(self, draft: Draft) -> None:
        draft.emit(BoardOpened(draft.seat, True))


class CloseBoard(TableMove, tag="close_board"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.seat in at.table.state.open_boards:
            yield cls.offer("Close my board again")

    def decide(self, draft: Draft) -> None:
        draft.emit(BoardOpened(draft.seat, False))


class BoardOpened(TableEvent, frozen=True, tag="table.board-opened.1"):
    seat: SeatId
    open: bool

    def apply(self, state: TableState) -> TableState:
        boards = state.open_boards
        return replace(state, open_boards=boards | {self.seat} if self.open else boards - {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        did = "opens their board for everyone to replay" if self.open else "closes their board"
        yield Line(f"{seats.name(self.seat)} {did}.", "note")
