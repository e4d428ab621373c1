"""Playing by post, and the deadline that a table agrees."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import counted, listed
from crosscut.errors import Refused
from crosscut.tables.clock import Minute
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.moves.votes import agreed
from crosscut.tables.post_state import ByPost
from crosscut.tables.state import TableState

# Enough for one person's turn in any game, and not for the rest of a game in which only they are waited for.
MOVES_WHILE_LATE = 12


def span(hours: int) -> str:
    return counted(hours, "hour") if hours % 24 or hours == 24 else counted(hours // 24, "day")


DEADLINE = Choice(
    "hours",
    "A bot moves for anyone who keeps the table waiting for",
    (Option(0, "No deadline"), *(Option(hours, span(hours)) for hours in (6, 12, 24, 48, 72, 168))),
)


def changed(state: TableState, **changes: object) -> TableState:
    return replace(state, post=replace(state.post, **changes)) if state.post else state


class PlayByPost(TableMove, tag="play_by_post"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and not (at.table.state.post or at.table.match.over):
            yield cls.offer("Play by post")

    def decide(self, draft: Draft) -> None:
        draft.emit(PaceSet(by_post=True))


class PlayTogether(TableMove, tag="play_together"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting and at.table.state.post and not at.table.match.over:
            yield cls.offer(
                "Stop playing by post", confirm="The deadline and everyone’s standing orders will be dropped."
            )

    def decide(self, draft: Draft) -> None:
        draft.emit(PaceSet(by_post=False))


class PaceSet(TableEvent, frozen=True, tag="table.pace.1"):
    by_post: bool

    def apply(self, state: TableState) -> TableState:
        return replace(state, post=ByPost() if self.by_post else None)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        if self.by_post:
            yield Line("The table plays by post. Move when you can, and leave standing orders for the rest.", "note")
        else:
            yield Line("The table no longer plays by post. No deadline or standing order holds.", "note")


class SetDeadline(TableMove, tag="set_deadline"):
    hours: int

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if (post := at.table.state.post) and not (at.away or at.table.match.over):
            yield editing(cls.offer("Propose a deadline", replace(DEADLINE, preset=post.hours)))

    def decide(self, draft: Draft) -> None:
        if draft.state.post and draft.state.post.hours == self.hours:
            raise Refused("That is already so.")
        question = (
            f"Let a bot move for anyone who takes over {span(self.hours)}?" if self.hours else "Drop the deadline?"
        )
        if agreed(draft, question):
            draft.emit(DeadlineSet(self.hours))


class DeadlineSet(TableEvent, frozen=True, tag="table.deadline.1"):
    hours: int

    def apply(self, state: TableState) -> TableState:
        # Nobody is late by a deadline that did not hold when their wait began.
        return changed(state, hours=self.hours, since={}, late={})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text = f"The deadline is {span(self.hours)}. After that, a bot moves for whoever is waited for."
        yield Line(text if self.hours else "There is no deadline.", "note")


class WaitsChanged(TableEvent, frozen=True, tag="table.waits.1"):
    since: dict[SeatId, Minute] = {}
    late: dict[SeatId, int] = {}
    missed: int = 0

    def apply(self, state: TableState) -> TableState:
        return changed(state, since=self.since, late=self.late, missed=self.missed)


class DeadlineMissed(TableEvent, frozen=True, tag="table.deadline-missed.1"):
    seats: tuple[SeatId, ...]

    def apply(self, state: TableState) -> TableState:
        post = state.post or ByPost()
        return changed(state, late=post.late | dict.fromkeys(self.seats, MOVES_WHILE_LATE), missed=post.missed + 1)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"The deadline has passed, so a bot moves for {listed(map(seats.name, self.seats))}.", "note")
