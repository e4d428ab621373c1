"""Which regions a viewer's page has, and where each offer goes."""

from collections.abc import Iterator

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


def layout(table: Table, viewer: SeatId | None, invite: str | None, here: str) -> dict[str, list[Placed]]:
    """The regions in each area of the page, in order. `invite` is the link, and `here` the page's own path."""
    seen = outlook(table, viewer)
    key = ("layout", viewer, invite, here)
    if key not in table.lasting_memo:
        table.lasting_memo[key] = _lasting(seen, invite, here)
    areas: dict[str, list[Placed]] = dict(table.lasting_memo[key])
    standing = seen.standing
    undo = offered(seen.passing_offers, "undo")
    areas["status"] = [_own("waiting", "status.html", _status(seen, viewer))]
    areas["notices"] = [*areas["notices"], *_passing_notices(table, seen, viewer, here)]
    if standing.started:
        areas["board"] = list(_board(table, seen))
    areas["undo"] = [_own("undo", "status.html", None, undo)] if undo else []
    corrections = tuple(offer for offer in seen.passing_offers if offer.kind == "correction")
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


def _board(table: Table, seen: Outlook) -> Iterator[Placed]:
    game = table.game
    offers = [o for o in seen.passing_offers if o.move != "undo" and o.move not in _DICE_MOVES]
    for lender in dict.fromkeys(offer.for_seat for offer in offers if offer.for_seat):
        theirs = tuple(offer for offer in offers if offer.for_seat == lender)
        yield _own(f"tray-{lender}", "status.html", f"Playing for {table.seats.name(lender)}", theirs)
    own = [offer for offer in offers if not offer.for_seat and offer.kind != "correction"]
    regions = list(game.board(seen.board, own))
    placed = {offer.id for region in regions for offer in region.offers}
    left = [offer for offer in own if offer.id not in placed]
    if moves := tuple(offer for offer in left if offer.kind == "play"):
        yield _own("tray", "status.html", "Your move", moves)
    yield from ((game.id, region) for region in regions)
    if asides := tuple(offer for offer in left if offer.kind != "play"):
        yield _own("asides", "status.html", None, asides)
