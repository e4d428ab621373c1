"""Agreeing to an archive, which holds everyone's secrets."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.draft import Handler
from crosscut.tables.events import TableEvent
from crosscut.tables.state import TableState
from crosscut.tables.table import Table


class ArchiveAgreed(TableEvent, frozen=True, tag="table.archive.1"):
    seat: SeatId
    agrees: bool

    def apply(self, state: TableState) -> TableState:
        agreed = state.archive_agreed
        return replace(state, archive_agreed=agreed | {self.seat} if self.agrees else agreed - {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        verb = "agrees" if self.agrees else "no longer agrees"
        yield Line(f"{seats.name(self.seat)} {verb} to an archive of the table, secrets and all.", "note")


def yet_to_agree(table: Table, asker: SeatId | None) -> list[str]:
    """The names of everyone else at the table who has not agreed."""
    settled = table.state.archive_agreed | {asker}
    return [seat.name for seat in table.seats.seated if not seat.bot and seat.id not in settled]


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    if seat in table.state.archive_agreed:
        yield Offer("withhold_archive", "Withdraw my agreement")
    else:
        confirm = (
            "Once all agree, anyone here can download every secret and whisper so far. A copy cannot be taken back."
        )
        yield Offer("agree_archive", "Agree to an archive", confirm=confirm)


MOVES: dict[str, Handler] = {
    "agree_archive": lambda draft, offer, args: draft.emit(ArchiveAgreed(draft.seat, True)),
    "withhold_archive": lambda draft, offer, args: draft.emit(ArchiveAgreed(draft.seat, False)),
}
