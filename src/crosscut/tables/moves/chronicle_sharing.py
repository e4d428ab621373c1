"""Agreeing to a link to the chronicle. It takes everyone to make one, and anyone to end it."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import listed
from crosscut.tables.chronicle_link import READER
from crosscut.tables.draft import Draft
from crosscut.tables.edition import Edition
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.moves.chronicle_edits import EditionEvent
from crosscut.tables.state import TableState

_MEANS = (
    "Once all agree, anyone with the link can read what the whole table has seen, with your names, words and pictures,"
    " and follow it as you play on. Any of you can withdraw it."
)


def yet_to_agree(edition: Edition, seats: Seats) -> list[str]:
    return [seat.name for seat in seats.seated if not seat.bot and seat.id not in edition.agreed]


class ShareChronicle(TableMove, tag="share_chronicle"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        edition = at.table.state.edition
        if edition.shared:
            return
        if not edition.agreed:
            yield cls.offer("Share it by a link", confirm=_MEANS)
        elif at.seat not in edition.agreed:
            asking = listed(map(at.seats.name, edition.agreed))
            yield cls.offer("Agree", hint=f"{asking} would like to share the chronicle by a link.", confirm=_MEANS)
        elif not yet_to_agree(edition, at.seats):
            # Whoever had not agreed has left.
            yield cls.offer("Make the link")

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer | None:
        # An archive holds the agreement, and not the link.
        return cls.offer("Make the link") if at.table.state.edition.shared else None

    def decide(self, draft: Draft) -> None:
        if draft.state.edition.shared:
            return
        if draft.seat not in draft.state.edition.agreed:
            draft.emit(SharingAgreed(draft.seat))
        if not yet_to_agree(draft.state.edition, draft.seats):
            draft.emit(ChronicleShared())


class SharingAgreed(EditionEvent, frozen=True, tag="table.sharing-agreed.1"):
    seat: SeatId

    def change(self, edition: Edition) -> Edition:
        return replace(edition, agreed=(*edition.agreed, self.seat))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        verb = "asks" if table.edition.agreed == (self.seat,) else "agrees"
        yield Line(f"{seats.name(self.seat)} {verb} to share the chronicle by a link.", "note")


class ChronicleShared(EditionEvent, frozen=True, tag="table.chronicle-shared.1"):
    def change(self, edition: Edition) -> Edition:
        return replace(edition, shared=True)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("The chronicle is shared. Its link is on its page, under Share.", "note")


class WithdrawChronicle(TableMove, tag="withdraw_chronicle"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        edition = at.table.state.edition
        if edition.shared:
            yield cls.offer("Withdraw the link", confirm="It will never work again. A new one needs everyone to agree.")
        elif edition.agreed:
            yield cls.offer("Stop asking" if at.seat in edition.agreed else "No, keep it private")

    def decide(self, draft: Draft) -> None:
        draft.emit(SharingEnded())
        draft.revokes.append(READER)


class SharingEnded(EditionEvent, frozen=True, tag="table.sharing-ended.1"):
    def change(self, edition: Edition) -> Edition:
        return replace(edition, agreed=(), shared=False)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        # Nobody should have to explain a no.
        yield Line("The chronicle is private. No link leads to it.", "note")
