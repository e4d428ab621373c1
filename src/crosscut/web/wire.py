"""The API's shapes. They are promises: add to them, and change nothing."""

from typing import Any

from msgspec import Struct

from crosscut.engine.fields import AnyField
from crosscut.engine.offers import Kind, Offer
from crosscut.engine.seats import SeatId
from crosscut.tables import clock
from crosscut.tables.journal import Shown
from crosscut.tables.seat_view import PostShown, SeatShown, SeatView, SecretShown, VoteShown, WaitingFor, seat_view
from crosscut.tables.state import Boundary, Pause
from crosscut.tables.table import Table

PAGE = 500
PAGE_CHARACTERS = 1_000_000


class Failure(Struct):
    detail: str


class SeatRange(Struct):
    min: int
    max: int


class GameListed(Struct):
    id: str
    name: str
    seats: SeatRange
    options: tuple[AnyField, ...]


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    title: str
    name: str
    options: dict[str, Any] | None = None
    pack: str | None = None
    host_key: str | None = None


class Joining(Struct, forbid_unknown_fields=True):
    invite: str
    name: str


class Joined(Struct):
    table: str
    seat: str
    token: str


class Hosted(Joined):
    invite: str


class ImportedSeat(Struct):
    seat: str
    name: str
    token: str
    link: str


class Imported(Struct):
    table: str
    invite: str
    seats: list[ImportedSeat]


class Move(Struct, forbid_unknown_fields=True):
    id: str
    offer: str
    args: dict[str, Any] = {}
    words: str = ""
    voice: str = ""


class Moved(Struct, omit_defaults=True):
    ok: bool
    invite: str | None = None


class Offered(Struct, frozen=True, omit_defaults=True):
    id: str
    move: str
    kind: Kind
    label: str
    fields: tuple[AnyField, ...]
    default: dict[str, Any]
    blocked: str | None
    hint: str = ""
    odds: str = ""
    confirm: str = ""
    for_seat: str = ""


class TableView(Struct):
    title: str
    game: str
    you: SeatShown | None
    seats: tuple[SeatShown, ...]
    waiting: tuple[WaitingFor, ...]
    started: bool
    over: bool
    locked: bool
    pause: Pause | None
    notes: str
    house_rules: str
    boundaries: tuple[Boundary, ...]
    votes: tuple[VoteShown, ...]
    secrets: tuple[SecretShown, ...]
    board: Any
    offers: list[Offered]
    by_post: PostShown | None


class JournalLine(Struct):
    n: int
    text: str
    replaces: int | None
    # ISO 8601 in UTC, to the minute. Null for a safety move, and for a line from before there were times.
    at: str | None


class JournalPage(Struct):
    lines: list[JournalLine]
    more: bool


def offered(o: Offer) -> Offered:
    extras = o.hint, o.odds, o.confirm, o.for_seat
    return Offered(o.id, o.move, o.kind, o.label, o.fields, o.default(), o.blocked, *extras)


def _all_offered(offers: tuple[Offer, ...]) -> list[Offered]:
    return [offered(offer) for offer in offers]


def table_view(table: Table, viewer: SeatId | None) -> TableView:
    seen = seat_view(table, viewer)
    lasting = table.reuse((viewer, table.seats.gm), _all_offered, seen.table_offers)
    return view_of(seen, _all_offered(seen.passing_offers) + lasting)


def view_of(seen: SeatView, offers: list[Offered]) -> TableView:
    standing = seen.standing
    return TableView(
        title=standing.title,
        game=standing.game,
        you=standing.you,
        seats=standing.seats,
        waiting=seen.waiting,
        started=standing.started,
        over=standing.over,
        locked=standing.locked,
        pause=standing.pause,
        notes=standing.notes,
        house_rules=standing.house_rules,
        boundaries=standing.boundaries,
        votes=standing.votes,
        secrets=standing.secrets,
        board=seen.board,
        offers=offers,
        by_post=standing.by_post,
    )


def journal_line(shown: Shown) -> JournalLine:
    return JournalLine(shown.n, shown.text, shown.replaces, clock.iso(shown.entry.at))


def journal_page(table: Table, viewer: SeatId | None, after: int) -> JournalPage:
    lines: list[JournalLine] = []
    size = 0
    for each in table.journal.after(viewer, after, PAGE + 1):
        if len(lines) == PAGE or size >= PAGE_CHARACTERS:
            return JournalPage(lines, True)
        lines.append(journal_line(each))
        size += len(lines[-1].text)
    return JournalPage(lines, False)
