"""The one gate outward: all that a viewer is told, apart from journal lines."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from crosscut.engine.game import Waiting
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables import chronicle, menu
from crosscut.tables.moves import archive_consent, by_post, secrets, votes
from crosscut.tables.state import Boundary, Pause
from crosscut.tables.table import Setting, Table

RECAP_LINES = 8


class SeatShown(Struct, frozen=True):
    id: SeatId
    name: str
    host: bool
    gm: bool
    bot: bool
    away: bool
    # While away: another seat's id, "bot", or null for nobody.
    lent_to: str | None
    real_dice: bool


class WaitingFor(Struct, frozen=True):
    seat: SeatId
    name: str
    to: str


class VoteShown(Struct, frozen=True):
    number: int
    by: str
    question: str
    quote: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    undecided: tuple[str, ...]


class SecretShown(Struct, frozen=True):
    # Null when it is someone else's, whose count of secrets is their own business.
    number: int | None
    owner: str
    text: str
    shared_with: tuple[str, ...]


class PostShown(Struct, frozen=True):
    # With 0 there is no deadline.
    deadline_hours: int

    @property
    def deadline(self) -> str:
        return by_post.span(self.deadline_hours)


class Standing(Struct, frozen=True):
    """The part of a seat’s view that game moves seldom change."""

    title: str
    game: str
    you: SeatShown | None
    seats: tuple[SeatShown, ...]
    started: bool
    over: bool
    locked: bool
    pause: Pause | None
    notes: str
    house_rules: str
    boundaries: tuple[Boundary, ...]
    votes: tuple[VoteShown, ...]
    secrets: tuple[SecretShown, ...]
    archive_needs: tuple[str, ...]
    # Whose seats have been re-issued, and wait to be taken up.
    unclaimed: tuple[str, ...]
    by_post: PostShown | None


class SeatView(Struct, frozen=True):
    standing: Standing
    waiting: tuple[WaitingFor, ...]
    board: Any
    passing_offers: tuple[Offer, ...]
    table_offers: tuple[Offer, ...]


def seat_view(table: Table, viewer: SeatId | None) -> SeatView:
    standing = table.reuse((viewer, table.seats.gm), _standing, table.setting, viewer)
    waiting = table.reuse(None, _named, menu.waiting(table), table.seats)
    offers = (menu.passing_offers(table, viewer), menu.table_offers(table, viewer)) if viewer else ((), ())
    return SeatView(standing, waiting, menu.view(table, viewer), *offers)


def _named(waiting: Sequence[Waiting], seats: Seats) -> tuple[WaitingFor, ...]:
    return tuple([WaitingFor(each.seat, seats.name(each.seat), each.to) for each in waiting])


def standing_in(seen: SeatView, viewer: SeatId | None) -> WaitingFor | None:
    """The lent seat whose move it is for this viewer to make, when the game is not waiting for the viewer too."""
    lenders = {offer.for_seat for offer in seen.passing_offers if not offer.blocked}
    if any(each.seat == viewer for each in seen.waiting):
        return None
    return next((each for each in seen.waiting if each.seat in lenders), None)


def lent_view(table: Table, lender: SeatId) -> Any:
    """What a stand-in may see of the lender's board, if the game allows any."""
    return menu.view(table, lender) if table.game.lends_view(table.match, lender) else None


def _standing(table: Setting, viewer: SeatId | None) -> Standing:
    state, seats = table.state, table.seats

    def names(ids: set[SeatId] | frozenset[SeatId]) -> tuple[str, ...]:
        return tuple(seat.name for seat in seats.ever if seat.id in ids)

    host, gm, real_dice = state.host, seats.gm, state.real_dice
    shown = tuple(
        SeatShown(s.id, s.name, s.id == host, s.id == gm, s.bot, s.away, s.lent_to, s.id in real_dice)
        for s in seats.seated
    )
    open_votes = tuple(
        VoteShown(
            v.number,
            "Someone on a new device" if v.unseated else seats.name(v.by),
            v.question,
            v.quote,
            names(v.yes),
            names(v.no),
            names(votes.voters(v, seats) - v.yes - v.no),
        )
        for v in state.votes
    )
    # Sorted, as the order in which different people wrote theirs is not the viewer's to know.
    known = sorted(secrets.known_to(state, viewer), key=lambda secret: (secret.owner != viewer, secret.owner))
    return Standing(
        title=state.title,
        game=table.game.id,
        you=next((seat for seat in shown if seat.id == viewer), None),
        seats=shown,
        started=table.match.started,
        over=table.match.over,
        locked=state.locked,
        pause=state.pause,
        notes=state.notes,
        house_rules=state.house_rules,
        boundaries=state.boundaries,
        votes=open_votes,
        secrets=tuple(
            SecretShown(s.number, seats.name(s.owner), s.text, names(s.shared))
            if s.owner == viewer
            else SecretShown(None, seats.name(s.owner), s.text, ())
            for s in known
        ),
        archive_needs=tuple(archive_consent.yet_to_agree(table, viewer)),
        unclaimed=tuple(seat.name for seat in seats.seated if seat.id in state.unclaimed),
        by_post=PostShown(state.post.hours) if state.post else None,
    )


def recap(table: Table, viewer: SeatId | None) -> tuple[Line, ...]:
    """The last of the story that a latecomer, or someone just back, has missed."""
    left, back = table.missed.get(viewer or "", (0, None))
    if back is None:
        return ()
    missed = islice(table.journal.backwards(viewer, back + 1), min(back - left, 500))
    lines = (shown.entry.line for shown in missed if shown.n > left and not shown.entry.undone)
    story = filter(chronicle.is_story, lines)
    told = list(islice(story, RECAP_LINES))
    # It opens with the heading of the scene that it starts in.
    if told and told[-1].style != "heading":
        told += islice((line for line in story if line.style == "heading"), 1)
    return tuple(told[::-1])
