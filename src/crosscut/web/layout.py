"""Which regions a viewer's page has, and where each offer goes."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crosscut.binder import links
from crosscut.binder.contents import CardText
from crosscut.binder.state import TABLE, SeenBinder
from crosscut.engine.attempts import Answered, Attempts, Ruling, Try
from crosscut.engine.board import Region
from crosscut.engine.game import AnyGame
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, offered
from crosscut.engine.seats import BOT, SeatId, Seats
from crosscut.engine.text import listed, shortened
from crosscut.tables.moves.real_dice import GiveFaces, UseRealDice
from crosscut.tables.moves.standing_orders import OrderMove
from crosscut.tables.moves.undo import Undo
from crosscut.tables.seat_view import SeatView, Standing, WaitingFor, lent_view, recap, seat_view, standing_in
from crosscut.tables.table import Table
from crosscut.web import post_regions
from crosscut.web.card_markdown import as_html

# A region, with the folder that its template is in.
Placed = tuple[str, Region]

# As much of a name as the top bar has room for.
_NAME_SHOWN = 24
# How much of a scene heads the board: the characters of its face, and the cards that are in it.
_SCENE_SHOWN = 400
_CAST = 12
# What a ruling sets off may be a whole new scene, which the board tells better.
_VERDICT_LINES = 4
_STOPPED = {"pause": "Paused.", "x-card": "The X-card is on the table."}


def is_secret(line: Line) -> bool:
    return line.only is not None or line.style == "private"


def _own(key: str, template: str, piece: object = None, offers: tuple[Offer, ...] = ()) -> Placed:
    return "table", Region(key, key.partition("-")[0], piece, offers, template)


class _Sorted(Struct, frozen=True):
    """A viewer's passing offers, by where they go."""

    undo: list[Placed]
    corrections: list[Offer]
    lent: list[Offer]
    attempts: list[Offer]
    own: list[Offer]
    orders: list[Offer]


def _sorted(offers: tuple[Offer, ...]) -> _Sorted:
    found = _Sorted([], [], [], [], [], [])
    for offer in offers:
        if offer.makes is Undo:
            found.undo.append(_own("undo", "status.html", None, (offer,)))
        elif offer.kind == "correction":
            found.corrections.append(offer)
        elif issubclass(offer.makes, Try):
            found.attempts.append(offer)
        elif offer.secret and issubclass(offer.makes, OrderMove):
            found.orders.append(offer)
        elif not issubclass(offer.makes, GiveFaces):
            (found.lent if offer.for_seat else found.own).append(offer)
    return found


def layout(table: Table, viewer: SeatId | None, invite: str | None, here: str) -> dict[str, list[Placed]]:
    """The regions in each area of the page, in order. `invite` is the link, and `here` the page's own path."""
    seen = seat_view(table, viewer)
    standing, offers = seen.standing, _sorted(seen.passing_offers)
    whose = viewer, table.seats.gm, invite is None
    areas = dict(table.reuse(whose, _lasting, standing, seen.table_offers, invite, here, table.game))
    standing_for = standing_in(seen, viewer) if offers.lent else None
    # Standing orders wait for a reader no more than bots do.
    with_bots = viewer is not None and bool(table.state.post or any(seat.automated for seat in table.seats.seated))
    status = (*_status(table, seen, standing_for), standing.pause, with_bots, bool(table.state.post))
    areas["status"] = [_own("waiting", "status.html", status)]
    if table.missed or table.state.awaited:
        areas["notices"] = [*areas["notices"], *_passing_notices(table, seen, viewer, here)]
    if standing.started:
        areas["board"] = [*_verdict(table, viewer), *_board(table, seen, offers, standing_for)]
    areas["words"] = _writing_box(table, seen, viewer, offers.attempts) if standing.started and viewer else []
    binder = table.state.binder.seen_by(viewer)
    areas["scene"] = table.reuse(whose, _scene, binder, seen.table_offers, here) if binder.scene else []
    if binder.cards and (shown := table.reuse(whose, _shown, binder, table.seats, here)):
        areas["scene"] = [shown, *areas["scene"]]
    areas["due"], areas["orders"] = list(post_regions.due(table, viewer)) if table.state.post else [], []
    if viewer and offers.orders:
        early, areas["orders"] = post_regions.orders(table, viewer, offers.orders)
        areas["notices"] = [*areas["notices"], *early]
    areas["undo"], corrections = offers.undo, tuple(offers.corrections)
    by_vote = standing.you is not None and not standing.you.gm
    areas["corrections"] = [_own("corrections", "menu.html", by_vote, corrections)] if corrections else []
    return areas


def _writing_box(table: Table, seen: SeatView, seat: SeatId, attempts: list[Offer]) -> list[Placed]:
    own = tuple(voice.name for voice in table.game.voices(seen.board, None))
    supporting = tuple(name for by, name in reversed(table.state.supporting) if by == seat and name not in own)
    acting = own[0] if own else "" if seat == table.seats.gm else table.seats.name(seat)
    offers = (*offered(seen.table_offers, "narrate"), *attempts)
    return [_own("box", "writing_box.html", (acting, own[1:] + supporting), offers)] if offers else []


def _verdict(table: Table, viewer: SeatId | None) -> Iterator[Placed]:
    """How an attempt came out: for everyone until the next move, and for whoever made it until their own."""
    if not getattr(table.match, "attempts", Attempts()).made:
        return
    journal, latest = table.journal, True
    for played in table.history.backwards():
        lines = [line for at in journal.from_commit(played.seq) if (line := journal.entries[at].line).reaches(None)]
        if any(type(event) is Answered and (latest or event.seat == viewer) for event in played.events):
            told = tuple((line.text, line.quote, line.hands) for line in lines[:_VERDICT_LINES])
            yield _own("verdict", "writing_box.html", told)
            return
        if viewer and played.owner == viewer:
            return
        # A hidden move must not show by taking this away.
        latest = latest and not lines


def _scene(binder: SeenBinder, offers: tuple[Offer, ...], here: str) -> list[Placed]:
    assert binder.scene
    scene = binder.scene
    cast = tuple((card.id, card.text.title, card.text.picture) for card in links.linked_from(binder, scene)[:_CAST])
    others = tuple((card.id, card.text.title) for card in binder.scenes if card is not scene)
    return [_own("scene", "scene.html", (scene.id, _face(scene.text), cast, others, here), offered(offers, "cut_to"))]


def _face(card: CardText) -> CardText:
    return replace(card, face=shortened(" ".join(links.plain(card.face).split()), _SCENE_SHOWN), back="")


def _shown(binder: SeenBinder, seats: Seats, here: str) -> Placed | None:
    """The card that this viewer came to know last, if someone showed it to them."""
    card = binder.cards[-1]
    if card.own or card.text.kind == "scene" or card in binder.scenes:
        return None
    piece = card.id, _face(card.text), seats.name(card.keeper), TABLE in card.shown_to, here
    return _own("shown", "scene.html", piece)


def _status(table: Table, seen: SeatView, standing_for: WaitingFor | None) -> tuple[bool, str]:
    """Whether it is this viewer's move, and what to say."""
    you, seats = seen.standing.you, table.seats
    if seen.standing.pause or seen.standing.over:
        return False, _STOPPED[seen.standing.pause] if seen.standing.pause else "The game is over."
    for vote in seen.standing.votes:
        if you and you.name in vote.undecided:
            return True, f"answer {shortened(vote.by, _NAME_SHOWN)}"
    if standing_for:
        return True, f"{standing_for.to} (for {shortened(standing_for.name, _NAME_SHOWN)})"
    for each in seen.waiting:
        if you and each.seat == you.id and not you.lent_to:
            too_few = not seen.standing.started and len(seats.seated) < table.game.min_seats
            return True, "invite the others" if too_few else each.to
    if not seen.waiting:
        return False, ""
    tasks = [(_mover(seats, each), each.to) for each in seen.waiting]
    first, task = tasks[0]
    alike = {name: None for name, to in tasks if to == task}
    rest = {name: None for name, to in tasks if to != task and name != first}
    words = f"Waiting for {listed(alike)} to {task}" + (f", and for {listed(rest)}" if rest else "")
    return False, f"{words}. You can move too." if not table.game.hidden_roles and _can_move(seen) else words


def _can_move(seen: SeatView) -> bool:
    return any(o.kind == "play" and not (o.blocked or o.secret or o.for_seat) for o in seen.passing_offers)


def _mover(seats: Seats, waited: WaitingFor) -> str:
    stand_in, name = seats[waited.seat].lent_to, shortened(waited.name, _NAME_SHOWN)
    return name if stand_in in (None, BOT) else f"{shortened(seats.name(stand_in or ''), _NAME_SHOWN)} (for {name})"


def _lasting(
    standing: Standing, offers: tuple[Offer, ...], invite: str | None, here: str, game: AnyGame
) -> dict[str, list[Placed]]:
    offers = tuple(offer for offer in offers if game.has_dice or offer.makes is not UseRealDice)
    notices = []
    if standing.pause:
        notices.append(_own("pause", "status.html", standing.pause, offered(offers, "resume")))
    if standing.you and standing.you.away:
        notices.append(_own("away", "status.html", None, offered(offers, "come_back")))
    for vote in standing.votes:
        answers = offered(offers, "vote", "withdraw_vote", about=str(vote.number))
        notices.append(_own(f"vote-{vote.number}", "status.html", (vote, standing.you), answers))
    if len(asked := offered(offers, "share_chronicle", "withdraw_chronicle")) == 2 and asked[0].hint:
        notices.append(_own("sharing", "status.html", here, asked))
    if standing.over:
        opening = offered(offers, "open_board") if game.hidden_roles else ()
        notices.append(_own("over", "status.html", (here, standing.you is not None), opening))
    lobby = [] if standing.started else [_own("lobby", "lobby.html", (standing, invite), offers)]
    keeping = offered(offers, "keep_secret", "share_secret", "reveal_secret")
    writing = offered(offers, "write_card", "write_list")
    house = as_html(standing.house_rules, {}) if standing.house_rules else "", offered(offers, "set_house_rules")
    return {
        "notices": notices,
        "board": lobby,
        "talk": [_own("talk", "journal.html", None, offered(offers, "say", "whisper", "roll"))] if offers else [],
        "writing": [_own("writing", "binder.html", here, writing)] if offers else [],
        "secrets": [_own("secrets", "secrets.html", standing.secrets, keeping)] if offers else [],
        "people": [_own("people", "menu.html", (standing, invite, here), offers)],
        "rules": [_own("house", "house_rules.html", *house)],
        "safety": [_own("safety", "menu.html", (standing.notes, standing.boundaries), offers)],
    }


def _passing_notices(table: Table, seen: SeatView, viewer: SeatId | None, here: str) -> Iterator[Placed]:
    if missed := recap(table, viewer):
        told = tuple(
            (line.story or line.text, line.quote, line.style == "heading" and not line.story, is_secret(line))
            for line in missed
        )
        yield _own("recap", "status.html", (told, here), offered(seen.table_offers, "caught_up"))
    if table.state.awaited:
        asked = GiveFaces.among(seen.passing_offers) + offered(seen.table_offers, "cancel_roll")
        if asked:
            yield _own("faces", "status.html", None, asked)


def _board(table: Table, seen: SeatView, offers: _Sorted, standing_for: WaitingFor | None) -> list[Placed]:
    game, view, shown, board = table.game, seen.board, offers.own, []
    put_away: list[Placed] = []
    for lender in dict.fromkeys([offer.for_seat for offer in offers.lent]):
        theirs, name = tuple(offer for offer in offers.lent if offer.for_seat == lender), table.seats.name(lender)
        if not standing_for or lender != standing_for.seat:
            put_away.append(_own(f"drawer-{lender}", "status.html", f"Play for {name}", theirs))
        elif (lent := lent_view(table, lender)) is None:
            board.append(_own(f"tray-{lender}", "status.html", f"Playing for {name}", theirs))
        else:
            view, shown = lent, list(theirs)
            put_away.append(_own("drawer", "status.html", "Your own moves", tuple(offers.own)))
    if rulings := Ruling.among(shown):
        board.append(_own("ruling", "writing_box.html", None, rulings))
        shown = [offer for offer in shown if offer not in rulings]
    regions = list(game.board(view, shown))
    left = _left_over(shown, regions)
    if moves := tuple([offer for offer in left if offer.kind == "play"]):
        board.append(_own("tray", "status.html", "Your move", moves))
    board += [(game.id, region) for region in regions]
    if asides := tuple([offer for offer in left if offer.kind != "play"]):
        board.append(_own("asides", "status.html", None, asides))
    return board + put_away


def _left_over(offers: list[Offer], regions: list[Region]) -> list[Offer]:
    placed = [offer for region in regions for offer in region.offers]
    # By identity first: hashing an offer would read every option in it.
    same = set(map(id, placed))
    if left := [offer for offer in offers if id(offer) not in same]:
        # The game may have placed an altered copy of one.
        ids = {offer.id for offer in placed}
        return [offer for offer in left if offer.id not in ids]
    return []
