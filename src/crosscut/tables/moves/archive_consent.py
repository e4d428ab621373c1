"""Agreeing to an archive, which holds everyone's secrets."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState
from crosscut.tables.table import Setting, Table


class ArchiveAgreed(TableEvent, frozen=True, tag="table.archive.1"):
    seat: SeatId
    agrees: bool

    def apply(self, state: TableState) -> TableState:
        agreed = state.archive_agreed
        return replace(state, archive_agreed=agreed | {self.seat} if self.agrees else agreed - {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        verb = "agrees" if self.agrees else "no longer agrees"
        yield Line(f"{seats.name(self.seat)} {verb} to an archive of the table, secrets and all.", "note")


def yet_to_agree(table: Table | Setting, asker: SeatId | None) -> list[str]:
    """The names of everyone else at the table who has not agreed."""
    settled = table.state.archive_agreed | {asker}
    return [seat.name for seat in table.seats.seated if not seat.bot and seat.id not in settled]


class AgreeToArchive(TableMove, tag="agree_archive"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.seat not in at.table.state.archive_agreed:
            confirm = "Once all agree, anyone here can download every secret and whisper so far."
            yield cls.offer("Agree to an archive", confirm=f"{confirm} A copy cannot be taken back.")

    def decide(self, draft: Draft) -> None:
        draft.emit(ArchiveAgreed(draft.seat, True))


class WithholdArchive(TableMove, tag="withhold_archive"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.seat in at.table.state.archive_agreed:
            yield cls.offer("Withdraw my agreement")

    def decide(self, draft: Draft) -> None:
        draft.emit(ArchiveAgreed(draft.seat, False))
