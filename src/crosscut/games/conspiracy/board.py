"""The board: your dossier, the plan of the house, your desk, and the record of every vote."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.games.conspiracy.dossier import Clue, Dossier
from crosscut.games.conspiracy.narration import day_name, verdict
from crosscut.games.conspiracy.state import NOTHING, Phase, Plan, Watch
from crosscut.games.conspiracy.timeline import timeline
from crosscut.games.conspiracy.view import Billing, Person, Post, View

_DESK_MOVES = ("ready", "search", "show", "propose", "ballot", "watch", "change")


class Folder(Struct, frozen=True):
    dossier: Dossier
    names: tuple[str, ...]
    posts: tuple[Post, ...]
    # The deal, and the last dusk that added a page. A new edition arrives shut, on every screen alike.
    deal: int
    dusk: int
    unread: bool
    sealed: tuple[str, ...]


class Room(Struct, frozen=True):
    post: Post
    tonight: Watch | None
    last_night: Watch | None


class House(Struct, frozen=True):
    rooms: tuple[Room, ...]
    names: tuple[str, ...]
    phase: Phase


class Desk(Struct, frozen=True):
    """It looks the same whatever its owner wants, since a neighbour may see it."""

    billing: Billing
    phase: Phase
    posts: tuple[Post, ...]
    leader: str
    rejections: int
    watch_size: int
    clues: tuple[Clue, ...]
    found: Clue | None
    # True for a latecomer, and None for the shared screen.
    onlooker: bool | None


class Ledger(Struct, frozen=True):
    people: tuple[Person, ...]
    posts: tuple[Post, ...]
    plans: tuple[Plan, ...]
    leader: int | None
    undecided: tuple[int, ...]


def _sealed(view: View, own: Dossier) -> Iterator[str]:
    for stake, choice in view.choices:
        if choice is None:
            continue
        if stake:
            yield f"{view.post(stake).post}: you {choice.pick}."
        elif view.phase == "search":
            yield f"You will search: {view.billing.places[int(choice.pick)]}."
        elif view.phase == "ballot":
            yield f"You {'approve' if choice.pick == 'yes' else 'reject'} the plan."
        elif view.phase == "show" and choice.pick == NOTHING:
            yield "You will show nothing."
        elif view.phase == "show":
            name = next(clue.name for clue in own.clues if clue.id == choice.pick)
            yield f"You will show {'everyone' if choice.to is None else view.names[choice.to]}: {name}."


def _folder(view: View, own: Dossier) -> Folder:
    dusk = min(view.day - (view.phase in ("search", "show")), view.billing.days)
    unread = view.phase in ("brief", "dusk") and own.player in view.undecided
    return Folder(own, view.names, view.posts, view.deal, dusk, unread, tuple(_sealed(view, own)))


def _room(view: View, post: Post) -> Room:
    watches = [watch for plan in view.plans for watch in plan.watches if watch.stake == post.stake]
    kept = [watch for watch in watches if watch.strikes is not None]
    tonight = watches[-1] if view.phase in ("ballot", "night") and not post.fate else None
    return Room(post, tonight, kept[-1] if kept else None)


def _desk(view: View) -> Desk:
    own = view.dossier
    clues, found = (own.clues if own and view.phase == "show" else ()), None
    if own and clues:
        found = next((each.clue for each in own.lessons if each.place and each.day == view.day), None)
    leader, onlooker = view.names[view.leader], None if view.you is None else own is None
    return Desk(view.billing, view.phase, view.posts, leader, view.rejections, view.watch_size, clues, found, onlooker)


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    names, over = view.names, view.phase == "end"
    yield Region("dateline", "dateline", (view.billing, view.phase, day_name(view.day) if view.day else ""))
    if view.dossier and not over:
        yield Region("dossier", "dossier", _folder(view, view.dossier), template="dossier.html")
    house = Region("house", "house", House(tuple(_room(view, post) for post in view.posts), names, view.phase))
    desk = Region("desk", "desk", _desk(view), offered(offers, *_DESK_MOVES), "desk.html")
    if over:
        result = verdict([name for name, each in zip(names, view.unmasked, strict=True) if each.won])
        yield Region("unmasked", "unmasked", (result, names, view.unmasked), template="reveal.html")
        yield house
        moments = timeline(view)
        days = tuple((day_name(day), tuple(m for m in moments if m.day == day)) for day in range(1, view.day + 1))
        yield Region("timeline", "timeline", days, template="reveal.html")
    else:
        # By day the desk matters most. From dusk it is the watch that people need to see.
        yield from (desk, house) if view.phase in ("brief", "search", "show", "dusk") else (house, desk)
    leader = None if over else view.leader
    yield Region("ledger", "ledger", Ledger(view.people, view.posts, view.plans, leader, view.undecided))
    if view.shown_to_all and not over:
        yield Region("exhibits", "exhibits", (names, view.shown_to_all))
