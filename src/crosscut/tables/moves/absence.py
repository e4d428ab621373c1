"""Stepping away and coming back, and what the table can do about someone who has vanished."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import BOT, CameBack, GmChanged, Seat, SeatId, Seats, SteppedAway
from crosscut.errors import Gone, Refused
from crosscut.tables.draft import Draft, gm_in_person
from crosscut.tables.events import CaughtUp, TableEvent
from crosscut.tables.moves.base import Place, TableMove, seat_choice, seat_options
from crosscut.tables.moves.hosting import HostChanged
from crosscut.tables.moves.votes import agreed
from crosscut.tables.state import TableState, Vote

NOBODY = "nobody"


class Reissued(TableEvent, frozen=True, tag="table.reissued.1"):
    seat: SeatId

    def apply(self, state: TableState) -> TableState:
        return replace(state, unclaimed=state.unclaimed | {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{seats.name(self.seat)} can take their seat again by opening the invite.", "note")


class SeatAskedFor(TableEvent, frozen=True, tag="table.seat-asked-for.1"):
    """Someone with the invite, and no seat, calls a vote to re-issue what they say is theirs."""

    seat: SeatId
    question: str

    def apply(self, state: TableState) -> TableState:
        number = state.votes_called + 1
        vote = Vote(number, self.seat, "reissue", {"seat": self.seat}, self.question, subject=self.seat, unseated=True)
        return replace(state, votes=(*state.votes, vote), votes_called=number)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"Someone on a new device says that they are {seats.name(self.seat)}.", "note")


def being_reissued(state: TableState, seat: SeatId) -> bool:
    return any(vote.offer == "reissue" and vote.subject == seat for vote in state.votes)


def ask_for(draft: Draft, seat: SeatId) -> None:
    if not any(each.id == seat and not each.bot for each in draft.seats.seated):
        raise Gone("That seat is no longer at the table.")
    if seat in draft.state.unclaimed or being_reissued(draft.state, seat):
        return
    if draft.state.locked:
        raise Gone(f"The table is locked. Ask someone there to re-issue {draft.seats.name(seat)}’s seat.")
    name = draft.seats.name(seat)
    draft.emit(SeatAskedFor(seat, f"Is that {name}? If so, give them {name}’s seat, with its secrets?"))


def asked_offer(draft: Draft, vote: Vote) -> Offer | None:
    """What a vote that was called from the invite would carry out."""
    lost = draft.seats[vote.by]
    return None if lost.gone or lost.id in draft.state.unclaimed else Reissue.for_one_of([lost])


class StepAway(TableMove, tag="step_away"):
    lend_to: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if not at.away:
            stand_ins = (Option(NOBODY, "Nobody", "play goes on around you"), Option(BOT, "A bot"))
            people = seat_options(each for each in at.people if each.in_person)
            lend_to = Choice("lend_to", "Who plays for you?", stand_ins + people)
            yield cls.offer("Step away", lend_to, hint="A bot makes any choices that are secret.")

    def decide(self, draft: Draft) -> None:
        draft.emit(SteppedAway(draft.seat, None if self.lend_to == NOBODY else self.lend_to))


class ComeBack(TableMove, tag="come_back"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.away:
            yield cls.offer("I’m back")

    def decide(self, draft: Draft) -> None:
        draft.emit(CameBack(draft.seat))


class CatchUp(TableMove, tag="caught_up"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if not at.away:
            yield cls.offer("I’m caught up")

    def decide(self, draft: Draft) -> None:
        # When someone was reading could place an X-card.
        draft.at = None
        if draft.seat in draft.table.missed or draft.table.attendance.last.get(draft.seat) != draft.table.length - 1:
            draft.emit(CaughtUp(draft.seat))


class Cover(TableMove, tag="cover"):
    seat: SeatId
    lend_to: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.people and not at.away:
            covers = (Option(BOT, "A bot"), Option(at.seat, "I will"), Option(NOBODY, "Nobody", "skip them"))
            fields = seat_choice("Who is missing?", at.people), Choice("lend_to", "Who plays for them?", covers)
            yield cls.offer("Play on without someone", *fields, whom="seat")

    def decide(self, draft: Draft) -> None:
        stand_in, seats = None if self.lend_to == NOBODY else self.lend_to, draft.seats
        if seats[self.seat].away and seats[self.seat].lent_to == stand_in:
            raise Refused("That is already so.")
        how = f"with {'a bot' if stand_in == BOT else seats.name(stand_in)} playing" if stand_in else "skipping them"
        question = f"Play on without {seats.name(self.seat)}, {how}?"
        if draft.seat == gm_in_person(seats) or agreed(draft, question, subject=self.seat):
            draft.emit(SteppedAway(self.seat, stand_in))


class Reissue(TableMove, tag="reissue"):
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.people and not at.away:
            yield cls.for_one_of(at.people)

    @classmethod
    def for_one_of(cls, people: list[Seat]) -> Offer:
        return cls.offer(
            "Re-issue a lost seat",
            seat_choice("Who lost their seat?", people),
            hint="For a dead phone or a cleared browser.",
            confirm="Their devices will be signed out. Whoever takes the seat from the invite can read its secrets.",
            whom="seat",
        )

    def decide(self, draft: Draft) -> None:
        if agreed(draft, f"Re-issue {draft.seats.name(self.seat)}’s seat?", subject=self.seat):
            draft.emit(Reissued(self.seat))
            draft.revokes.append(self.seat)


class ReplaceGm(TableMove, tag="replace_gm"):
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.heirs and at.seat != at.seats.gm and not (at.away or at.table.match.over):
            confirm = "The new GM will see whatever the GM sees." if at.table.match.started else ""
            yield cls.offer("Replace the GM", seat_choice("With", at.heirs, at.seat), confirm=confirm, whom="seat")

    def decide(self, draft: Draft) -> None:
        if agreed(draft, f"Make {draft.seats.name(self.seat)} the GM?", subject=draft.seats.gm):
            draft.emit(GmChanged(self.seat))


class ReplaceHost(TableMove, tag="replace_host"):
    seat: SeatId

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if not (at.hosting or at.away):
            hosts = [each for each in at.seats.seated if each.in_person and each.id != at.table.state.host]
            yield cls.offer("Replace the host", seat_choice("With", hosts, at.seat), whom="seat")

    def decide(self, draft: Draft) -> None:
        if agreed(draft, f"Make {draft.seats.name(self.seat)} the host?", subject=draft.state.host):
            draft.emit(HostChanged(self.seat))


def relend(draft: Draft) -> None:
    """A bot takes over from a stand-in who has left in turn."""
    for seat in draft.seats.ever:
        if seat.lent_to and seat.lent_to != BOT and not draft.seats[seat.lent_to].in_person:
            draft.emit(SteppedAway(seat.id, BOT))
