"""What the host may do. None of it gives sight of a secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GmChanged, SeatId, SeatLeft, Seats
from crosscut.tables.draft import INVITE, SCREEN, Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove, seat_choice
from crosscut.tables.state import TableState


class Lock(TableMove, tag="lock"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and not at.table.state.locked:
            yield cls.offer("Lock the table")

    def decide(self, draft: Draft) -> None:
        draft.emit(Locked(True))


class Unlock(TableMove, tag="unlock"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and at.table.state.locked:
            yield cls.offer("Unlock the table")

    def decide(self, draft: Draft) -> None:
        draft.emit(Locked(False))


class Locked(TableEvent, frozen=True, tag="table.locked.1"):
    locked: bool

    def apply(self, state: TableState) -> TableState:
        return replace(state, locked=self.locked)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The table is locked." if self.locked else "The table is open to newcomers again.", "note")


class HideOdds(TableMove, tag="hide_odds"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and at.table.state.show_odds:
            yield cls.offer("Hide the odds")

    def decide(self, draft: Draft) -> None:
        draft.emit(OddsShown(False))


class ShowOdds(TableMove, tag="show_odds"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and not at.table.state.show_odds:
            yield cls.offer("Show the odds")

    def decide(self, draft: Draft) -> None:
        draft.emit(OddsShown(True))


class OddsShown(TableEvent, frozen=True, tag="table.odds.1"):
    shown: bool

    def apply(self, state: TableState) -> TableState:
        return replace(state, show_odds=self.shown)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"Odds are {'shown' if self.shown else 'hidden'} before rolls.", "note")


class ChangeInvite(TableMove, tag="change_invite"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting:
            yield cls.offer("Change the invite", confirm="The old link and any shared screens will stop working.")

    def decide(self, draft: Draft) -> None:
        draft.emit(InviteChanged())
        draft.revokes += [INVITE, SCREEN]


class InviteChanged(TableEvent, frozen=True, tag="table.invite.1"):
    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The invite has changed. The old one no longer works.", "note")


class HandHosting(TableMove, tag="hand_hosting"):
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and at.people:
            confirm = "You cannot take hosting back by yourself."
            yield cls.offer("Hand over hosting", seat_choice("To", at.people), confirm=confirm, whom="seat")

    def decide(self, draft: Draft) -> None:
        draft.emit(HostChanged(self.seat))


class HostChanged(TableEvent, frozen=True, tag="table.host.1"):
    seat: SeatId

    def apply(self, state: TableState) -> TableState:
        return replace(state, host=self.seat)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{seats.name(self.seat)} is now the host.", "note")


def _vacate(draft: Draft, seat: SeatId) -> None:
    draft.emit(SeatLeft(seat))
    draft.revokes.append(seat)
    if draft.seats.gm == seat and not draft.match.started:
        draft.emit(GmChanged(draft.state.host))


class RemoveSeat(TableMove, tag="remove_seat"):
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and (others := [each for each in at.seats.seated if each.id != at.seat]):
            confirm = "They will lose their seat and its secrets, for good."
            yield cls.offer("Remove someone", seat_choice("Who", others), confirm=confirm, whom="seat")

    def decide(self, draft: Draft) -> None:
        _vacate(draft, self.seat)


class Leave(TableMove, tag="leave"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if not at.hosting:
            yield cls.offer("Leave for good", confirm="You will lose this seat and its secrets. To return, step away.")

    def decide(self, draft: Draft) -> None:
        _vacate(draft, draft.seat)


class DeleteTable(TableMove, tag="delete_table"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting:
            yield cls.offer("Delete the table", confirm="The game and its story will be gone, for everyone.")

    def decide(self, draft: Draft) -> None:
        draft.deletes = True
