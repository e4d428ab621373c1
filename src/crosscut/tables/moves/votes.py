"""Votes: a move that one person may not make alone is held until enough agree."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.events import HeldArgs, TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState, Vote

OPEN_EACH = 3


class VoteCalled(TableEvent, frozen=True, tag="table.vote-called.1"):
    by: SeatId
    offer: str
    args: HeldArgs
    question: str
    quote: Words = ""
    subject: SeatId | None = None
    decider: SeatId | None = None

    def apply(self, state: TableState) -> TableState:
        number = state.votes_called + 1
        vote = Vote(number, self.by, self.offer, self.args, self.question, self.quote, self.subject, self.decider)
        vote = replace(vote, yes=frozenset({self.by}))
        return replace(state, votes=(*state.votes, vote), votes_called=number)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        asked = seats.name(self.decider) if self.decider else "the table"
        yield Line(f"{seats.name(self.by)} asks {asked}: {self.question}", "note", self.quote)


class Voted(TableEvent, frozen=True, tag="table.voted.1"):
    number: int
    seat: SeatId
    agrees: bool

    def apply(self, state: TableState) -> TableState:
        def marked(vote: Vote) -> Vote:
            if self.agrees:
                return replace(vote, yes=vote.yes | {self.seat}, no=vote.no - {self.seat})
            return replace(vote, yes=vote.yes - {self.seat}, no=vote.no | {self.seat})

        return replace(state, votes=tuple(marked(v) if v.number == self.number else v for v in state.votes))


class VoteClosed(TableEvent, frozen=True, tag="table.vote-closed.1"):
    number: int
    question: str
    result: str

    def apply(self, state: TableState) -> TableState:
        return replace(state, votes=tuple(vote for vote in state.votes if vote.number != self.number))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{self.question} {self.result}", "note")


def voters(vote: Vote, seats: Seats, quiet: frozenset[SeatId] = frozenset()) -> set[SeatId]:
    if vote.decider and seats[vote.decider].in_person:
        return {vote.decider}
    present = {seat.id for seat in seats.ever if seat.in_person}
    # Or a GM could mark someone away, take their seat, and read their secrets.
    if vote.offer == "reissue" and vote.subject:
        present.add(vote.subject)
    if vote.subject in quiet and vote.subject not in vote.yes | vote.no:
        present.discard(vote.subject)
    return present


def verdict(vote: Vote, draft: Draft) -> bool | None:
    """A majority of the people present carries it. `None` while it could still go either way."""
    # Whoever holds a seat knows best whether it is they who ask for it.
    if vote.unseated and vote.by in vote.yes | vote.no:
        return vote.by in vote.yes
    present = voters(vote, draft.seats, draft.quiet)
    if len(vote.yes & present) * 2 > len(present):
        return True
    if vote.unseated:
        return False if present and len(vote.no & present) * 2 >= len(present) else None
    return False if len(vote.no & present) * 2 >= len(present) or not draft.seats[vote.by].in_person else None


def agreed(
    draft: Draft, question: str, *, quote: str = "", subject: SeatId | None = None, decider: SeatId | None = None
) -> bool:
    """Whether the move may go ahead now. If not, a vote is called and the move is made again when it carries."""
    if draft.carried:
        return True
    offer, args = draft.making
    asking = Vote(0, draft.seat, offer, args, question, subject=subject, decider=decider)
    if voters(asking, draft.seats, draft.quiet) == {draft.seat}:
        return True
    for vote in draft.state.votes:
        if (vote.offer, vote.args) == (offer, args) and (vote.unseated or vote.question == question):
            draft.emit(Voted(vote.number, draft.seat, True))
            return False
    if sum(vote.by == draft.seat and not vote.unseated for vote in draft.state.votes) >= OPEN_EACH:
        raise Refused(f"You have {OPEN_EACH} votes open already. Withdraw one first.")
    draft.emit(VoteCalled(draft.seat, offer, args, question, quote, subject, decider))
    return False


class Answer(TableMove, tag="vote"):
    number: int
    answer: Literal["yes", "no"]

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        answer = Choice("answer", "Your answer", (Option("yes", "Yes"), Option("no", "No")))
        for vote in at.table.state.votes:
            if at.seat in voters(vote, at.seats):
                yield cls.offer(vote.question, answer, about={"number": vote.number})

    def decide(self, draft: Draft) -> None:
        draft.emit(Voted(self.number, draft.seat, self.answer == "yes"))


class WithdrawVote(TableMove, tag="withdraw_vote"):
    number: int

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        for vote in at.table.state.votes:
            if at.seat == vote.by and not vote.unseated:
                yield cls.offer("Withdraw", about={"number": vote.number})

    def decide(self, draft: Draft) -> None:
        vote = next(vote for vote in draft.state.votes if vote.number == self.number)
        draft.emit(VoteClosed(vote.number, vote.question, "Withdrawn."))
