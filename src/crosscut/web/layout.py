"""Which regions a viewer's page has, and where each offer goes."""

from collections.abc import Iterator

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed
from crosscut.tables.outlook import Outlook, outlook, recap
from crosscut.tables.table import Table

# A region, with the folder that its template is in.
Placed = tuple[str, Region]

_DICE_MOVES = ("enter_faces", "server_roll")


def _own(key: str, template: str, piece: object = None, offers: tuple[Offer, ...] = ()) -> Placed:
    return "table", Region(key, key.partition("-")[0], piece, offers, template)


class _Sorted(Struct, frozen=True):
    """A viewer's passing offers, by where they go. Most moves leave most viewers' offers as they were."""

    offers: tuple[Offer, ...]
    undo: list[Placed]
    corrections: tuple[Offer, ...]
    lent: list[Offer]
    own: list[Offer]


def _sorted(table: Table, viewer: SeatId | None, offers: tuple[Offer, ...]) -> _Sorted:
    last: _Sorted | None = table.latest.get(("sorted", viewer))
    if last is None or last.offers != offers:
        undo, corrections = [], []
        lent: list[Offer] = []
        own: list[Offer] = []
        for offer in offers:
            if offer.move == "undo":
                undo.append(_own("undo", "status.html", None, (offer,)))
            elif offer.kind == "correction":
                corrections.append(offer)
            elif offer.move not in _DICE_MOVES:
                (lent if offer.for_seat else own).append(offer)
        last = table.latest["sorted", viewer] = _Sorted(offers, undo, tuple(corrections), lent, own)
    return last


def layout(table: Table, viewer: SeatId | None, invite: str | None, here: str) -> dict[str, list[Placed]]:
    """The regions in each area of the page, in order. `invite` is the link, and `here` the page's own path."""
    seen = outlook(table, viewer)
    key = ("layout", viewer, invite, here)
    if key not in table.lasting_memo:
        table.lasting_memo[key] = _lasting(seen, invite, here)
    areas: dict[str, list[Placed]] = dict(table.lasting_memo[key])
    standing, offers = seen.standing, _sorted(table, viewer, seen.passing_offers)
    areas["status"] = [_own("waiting", "status.html", _status(seen, viewer))]
    if table.missed or table.state.awaited:
        areas["notices"] = [*areas["notices"], *_passing_notices(table, seen, viewer, here)]
    if standing.started:
        areas["board"] = _board(table, seen, offers)
    areas["undo"], corrections = offers.undo, offers.corrections
    by_vote = standing.you is not None and not standing.you.gm
    areas["corrections"] = [_own("corrections", "menu.html", by_vote, corrections)] if corrections else []
    return areas


def _status(seen: Outlook, viewer: SeatId | None) -> tuple[bool, str]:
    """Whether it is this viewer's move, and what to say."""
    if seen.standing.pause or seen.standing.over:
        return False, "Paused." if seen.standing.pause else "The game is over."
    for each in seen.waiting:
        if each.seat == viewer:
            return True, each.to
    if not seen.waiting:
        return False, ""
    first = seen.waiting[0]
    alike = {each.name: None for each in seen.waiting if each.to == first.to}
    rest = {each.name: None for each in seen.waiting if each.to != first.to and each.name != first.name}
    return False, f"Waiting for {listed(alike)} to {first.to}" + (f", and for {listed(rest)}" if rest else "")


def _lasting(seen: Outlook, invite: str | None, here: str) -> dict[str, list[Placed]]:
    standing, offers = seen.standing, seen.table_offers
    notices = []
    if standing.pause:
        notices.append(_own("pause", "status.html", standing.pause, offered(offers, "resume")))
    if standing.you and standing.you.away:
        notices.append(_own("away", "status.html", None, offered(offers, "come_back")))
    for vote in standing.votes:
        answers = offered(offers, "vote", "withdraw_vote", about=str(vote.number))
        notices.append(_own(f"vote-{vote.number}", "status.html", (vote, standing.you), answers))
    if standing.over:
        notices.append(_own("over", "status.html", here))
    lobby = [] if standing.started else [_own("lobby", "lobby.html", (standing, invite), offers)]
    return {
        "notices": notices,
        "board": lobby,
        "talk": [_own("talk", "journal.html", None, offered(offers, "say", "whisper", "roll"))] if offers else [],
        "secrets": [_own("secrets", "menu.html", standing.secrets, offers)] if offers else [],
        "people": [_own("people", "menu.html", (standing, invite, here), offers)],
        "safety": [_own("safety", "menu.html", (standing.notes, standing.boundaries), offers)],
    }


def _passing_notices(table: Table, seen: Outlook, viewer: SeatId | None, here: str) -> Iterator[Placed]:
    if missed := recap(table, viewer):
        told = tuple((line.story or line.text, line.quote) for line in missed)
        yield _own("recap", "status.html", (told, here), offered(seen.table_offers, "caught_up"))
    if table.state.awaited:
        asked = offered(seen.passing_offers, *_DICE_MOVES) + offered(seen.table_offers, "cancel_roll")
        if asked:
            yield _own("faces", "status.html", None, asked)


def _board(table: Table, seen: Outlook, offers: _Sorted) -> list[Placed]:
    game, board = table.game, []
    for lender in dict.fromkeys([offer.for_seat for offer in offers.lent]):
        theirs = tuple(offer for offer in offers.lent if offer.for_seat == lender)
        board.append(_own(f"tray-{lender}", "status.html", f"Playing for {table.seats.name(lender)}", theirs))
    regions = list(game.board(seen.board, offers.own))
    left = _left_over(offers.own, regions)
    if moves := tuple([offer for offer in left if offer.kind == "play"]):
        board.append(_own("tray", "status.html", "Your move", moves))
    board += [(game.id, region) for region in regions]
    if asides := tuple([offer for offer in left if offer.kind != "play"]):
        board.append(_own("asides", "status.html", None, asides))
    return board


def _left_over(offers: list[Offer], regions: list[Region]) -> list[Offer]:
    placed: set[Offer] = set().union(*[region.offers for region in regions])
    left = [offer for offer in offers if offer not in placed]
    if len(placed) + len(left) == len(offers):
        return left
    # The game has placed an altered copy of one.
    ids = {offer.id for offer in placed}
    return [offer for offer in left if offer.id not in ids]
