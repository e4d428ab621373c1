"""What the host may do. None of it gives sight of a secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Args, Choice
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GmChanged, SeatId, SeatLeft, Seats
from crosscut.tables.draft import INVITE, SCREEN, Draft, Handler, seat_options
from crosscut.tables.events import TableEvent
from crosscut.tables.state import TableState
from crosscut.tables.table import Table


class HostChanged(TableEvent, frozen=True, tag="table.host.1"):
    seat: SeatId

    def apply(self, state: TableState) -> TableState:
        return replace(state, host=self.seat)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{seats.name(self.seat)} is now the host.", "note")


class Locked(TableEvent, frozen=True, tag="table.locked.1"):
    locked: bool

    def apply(self, state: TableState) -> TableState:
        return replace(state, locked=self.locked)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The table is locked." if self.locked else "The table is open to newcomers again.", "note")


class OddsShown(TableEvent, frozen=True, tag="table.odds.1"):
    shown: bool

    def apply(self, state: TableState) -> TableState:
        return replace(state, show_odds=self.shown)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"Odds are {'shown' if self.shown else 'hidden'} before rolls.", "note")


class InviteChanged(TableEvent, frozen=True, tag="table.invite.1"):
    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The invite has changed. The old one no longer works.", "note")


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    state = table.state
    if seat != state.host:
        yield Offer("leave", "Leave for good", confirm="You will lose this seat and its secrets. To return, step away.")
        return
    others = [each for each in table.seats.seated if each.id != seat]
    yield Offer("unlock", "Unlock the table") if state.locked else Offer("lock", "Lock the table")
    yield Offer("hide_odds", "Hide the odds") if state.show_odds else Offer("show_odds", "Show the odds")
    yield Offer("change_invite", "Change the invite", confirm="The old link and any shared screens will stop working.")
    if people := [each for each in others if not each.bot]:
        heir, confirm = Choice("seat", "To", seat_options(people)), "You cannot take hosting back by yourself."
        yield Offer("hand_hosting", "Hand over hosting", (heir,), confirm=confirm, whom="seat")
    if others:
        who = Choice("seat", "Who", seat_options(others))
        yield Offer(
            "remove_seat",
            "Remove someone",
            (who,),
            confirm="They will lose their seat and its secrets, for good.",
            whom="seat",
        )
    yield Offer("delete_table", "Delete the table", confirm="The game and its story will be gone, for everyone.")


def _vacate(draft: Draft, seat: SeatId) -> None:
    draft.emit(SeatLeft(seat))
    draft.revokes.append(seat)
    if draft.seats.gm == seat and not draft.match.started:
        draft.emit(GmChanged(draft.state.host))


def _change_invite(draft: Draft, offer: Offer, args: Args) -> None:
    draft.emit(InviteChanged())
    draft.revokes += [INVITE, SCREEN]


def _delete(draft: Draft, offer: Offer, args: Args) -> None:
    draft.deletes = True


MOVES: dict[str, Handler] = {
    "lock": lambda draft, offer, args: draft.emit(Locked(True)),
    "unlock": lambda draft, offer, args: draft.emit(Locked(False)),
    "show_odds": lambda draft, offer, args: draft.emit(OddsShown(True)),
    "hide_odds": lambda draft, offer, args: draft.emit(OddsShown(False)),
    "hand_hosting": lambda draft, offer, args: draft.emit(HostChanged(args["seat"])),
    "remove_seat": lambda draft, offer, args: _vacate(draft, args["seat"]),
    "leave": lambda draft, offer, args: _vacate(draft, draft.seat),
    "change_invite": _change_invite,
    "delete_table": _delete,
}
