"""The API's shapes. They are promises: add to them, and change nothing."""

from functools import lru_cache
from typing import Any

from msgspec import Raw, Struct, json

from crosscut.engine.fields import AnyField
from crosscut.engine.offers import Kind, Offer
from crosscut.engine.seats import SeatId
from crosscut.tables.outlook import SeatShown, SecretShown, VoteShown, WaitingFor, outlook
from crosscut.tables.state import Boundary, Pause
from crosscut.tables.table import Table

PAGE = 500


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


class Moved(Struct, omit_defaults=True):
    ok: bool
    invite: str | None = None


class Offered(Struct, frozen=True):
    id: str
    move: str
    kind: Kind
    label: str
    fields: tuple[AnyField, ...]
    default: dict[str, Any]
    blocked: str | None
    hint: str
    odds: str
    confirm: str
    for_seat: str | None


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
    boundaries: tuple[Boundary, ...]
    votes: tuple[VoteShown, ...]
    secrets: tuple[SecretShown, ...]
    board: Any
    offers: list[Offered]


class JournalLine(Struct):
    n: int
    text: str
    replaces: int | None


class JournalPage(Struct):
    lines: list[JournalLine]
    more: bool


@lru_cache(maxsize=4096)
def _offered(o: Offer) -> Any:
    """Already encoded. Offers are most of a view, and few of them change with a move."""
    seat = o.for_seat or None
    told = Offered(o.id, o.move, o.kind, o.label, o.fields, o.default(), o.blocked, o.hint, o.odds, o.confirm, seat)
    return Raw(json.encode(told))


def table_view(table: Table, viewer: SeatId | None) -> TableView:
    seen = outlook(table, viewer)
    standing, key = seen.standing, ("offered", viewer)
    if key not in table.lasting_memo:
        table.lasting_memo[key] = tuple(map(_offered, seen.table_offers))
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
        boundaries=standing.boundaries,
        votes=standing.votes,
        secrets=standing.secrets,
        board=seen.board,
        offers=[*map(_offered, seen.passing_offers), *table.lasting_memo[key]],
    )


def journal_page(table: Table, viewer: SeatId | None, after: int) -> JournalPage:
    lines = [JournalLine(each.n, each.text, each.replaces) for each in table.journal.after(viewer, after, PAGE)]
    return JournalPage(lines, after + len(lines) < table.journal.count(viewer))
