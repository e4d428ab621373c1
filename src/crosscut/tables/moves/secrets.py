"""Personal secrets. Until one is shared or revealed, nobody else learns that it exists."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import shortened
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove, seat_choice
from crosscut.tables.state import Secret, TableState

KEPT_EACH = 100


def _find(state: TableState, owner: SeatId, number: int) -> Secret:
    return next(s for s in state.secrets if (s.owner, s.number) == (owner, number))


def _with(state: TableState, secret: Secret, **changes: object) -> TableState:
    return replace(state, secrets=tuple(replace(s, **changes) if s is secret else s for s in state.secrets))


class KeepSecret(TableMove, tag="keep_secret"):
    text: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        text = Text("text", "A piece of backstory", long=True, help="Nobody else learns that it exists.")
        yield cls.offer("Keep it secret", text)

    def decide(self, draft: Draft) -> None:
        if len(_kept_by(draft.state, draft.seat)) >= KEPT_EACH:
            raise Refused(f"The limit is {KEPT_EACH} secrets each. Reveal or erase one first.")
        draft.emit(SecretKept(draft.seat, self.text))


class SecretKept(TableEvent, frozen=True, tag="table.secret-kept.1"):
    seat: SeatId
    text: Words

    def apply(self, state: TableState) -> TableState:
        number = sum(secret.owner == self.seat for secret in state.secrets) + 1
        return replace(state, secrets=(*state.secrets, Secret(self.seat, number, self.text)))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line("You keep a secret:", "private", self.text, only=only(self.seat), seat=self.seat)


class ShareSecret(TableMove, tag="share_secret"):
    secret: int
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.people and (own := _kept_by(at.table.state, at.seat)):
            fields = _which(own), seat_choice("Share with", at.people)
            yield cls.offer("Share", *fields, confirm="They cannot be made to forget it.", whom="seat")

    def decide(self, draft: Draft) -> None:
        if self.seat in _find(draft.state, draft.seat, self.secret).shared:
            raise Refused(f"{draft.seats.name(self.seat)} knows that one already.")
        draft.emit(SecretShared(draft.seat, self.secret, self.seat))


class SecretShared(TableEvent, frozen=True, tag="table.secret-shared.1"):
    seat: SeatId
    number: int
    to: SeatId

    def apply(self, state: TableState) -> TableState:
        secret = _find(state, self.seat, self.number)
        return _with(state, secret, shared=secret.shared | {self.to})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text = f"{seats.name(self.seat)} shares a secret with {seats.name(self.to)}:"
        secret = _find(table, self.seat, self.number)
        yield Line(text, "private", secret.text, only=only(self.seat, self.to), seat=self.seat)


class RevealSecret(TableMove, tag="reveal_secret"):
    secret: int

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if own := _kept_by(at.table.state, at.seat):
            yield cls.offer("Reveal to all", _which(own), confirm="Everyone will read it. This cannot be undone.")

    def decide(self, draft: Draft) -> None:
        draft.emit(SecretRevealed(draft.seat, self.secret))


class SecretRevealed(TableEvent, frozen=True, tag="table.secret-revealed.1"):
    seat: SeatId
    number: int

    def apply(self, state: TableState) -> TableState:
        return _with(state, _find(state, self.seat, self.number), revealed=True)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text, secret = f"{seats.name(self.seat)} reveals a secret:", _find(table, self.seat, self.number)
        yield Line(text, "moment", secret.text, story="A secret came out.", seat=self.seat)


def known_to(state: TableState, seat: SeatId | None) -> list[Secret]:
    """Those that are still secrets, and that this seat keeps or was told."""
    hidden = (secret for secret in state.secrets if not secret.revealed and secret.text != ERASED)
    return [secret for secret in hidden if seat == secret.owner or seat in secret.shared]


def _kept_by(state: TableState, seat: SeatId) -> list[Secret]:
    return [secret for secret in known_to(state, seat) if secret.owner == seat]


def _which(own: list[Secret]) -> Choice:
    return Choice("secret", "Which secret", tuple(Option(secret.number, shortened(secret.text)) for secret in own))
