"""The board: your dossier, the plan of the house, your desk, and the record of every vote."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.events import ERASED
from crosscut.engine.offers import Offer
from crosscut.engine.text import listed
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.bargains import AnswerBargain, JudgePromise, OfferBargain, stands
from crosscut.games.conspiracy.rules.day import Search, Show
from crosscut.games.conspiracy.rules.deal import Ready
from crosscut.games.conspiracy.rules.dusk import Ballot, Propose
from crosscut.games.conspiracy.rules.mornings import TellMorning
from crosscut.games.conspiracy.rules.night import ChangeChoice, KeepWatch
from crosscut.games.conspiracy.state import NOTHING, Clue, Phase, Watch
from crosscut.games.conspiracy.timeline import timeline
from crosscut.games.conspiracy.view import Billing, Person, Post, View
from crosscut.games.conspiracy.wording import day_name, verdict

_DESK_MOVES = (Search, Show, Propose, Ballot, KeepWatch, ChangeChoice)


class Folder(Struct, frozen=True):
    dossier: Dossier
    names: tuple[str, ...]
    open_stakes: tuple[StakeId, ...]
    deal: int
    # The day, from its dusk until its night, and otherwise 0. The new page arrives shut, on every screen alike.
    dusk: int
    first_choice: bool
    sealed: tuple[str, ...]
    public: bool


class Room(Struct, frozen=True):
    post: Post
    tonight: Watch | None


class House(Struct, frozen=True):
    rooms: tuple[Room, ...]
    names: tuple[str, ...]
    phase: Phase


class Desk(Struct, frozen=True):
    """It looks the same whatever its owner wants, since a neighbour may see it."""

    billing: Billing
    phase: Phase
    posts: tuple[Post, ...]
    leader: Person
    leading: bool
    rejections: int
    watch_size: int
    clues: tuple[Clue, ...]
    found: Clue | None
    # True for a latecomer, and None for the shared screen.
    onlooker: bool | None


class Slip(Struct, frozen=True):
    """A bargain, as one of its two parties reads it."""

    day: int
    by: int
    other: str
    mine: bool
    # Each finishes "... will".
    yours: str
    theirs: str
    standing: Literal["open", "accepted", "declined", "lapsed"]
    # Who wrote each, and what.
    notes: tuple[tuple[str, str], ...]


def _slips(view: View, own: Dossier) -> Iterator[Slip]:
    names, posts = view.names, view.billing.posts
    for each in reversed(view.bargains):
        mine = each.by == own.player
        other, yours, theirs = (each.to, each.gives, each.asks) if mine else (each.by, each.asks, each.gives)
        written = (names[each.by], each.note), (names[each.to], each.reply)
        yield Slip(
            each.day,
            each.by,
            names[other],
            mine,
            yours.worded(posts, names[other]),
            theirs.worded(posts, "you"),
            "lapsed" if each.answer == "open" and not stands(view, each) else each.answer,
            tuple(note for note in written if note[1] not in ("", ERASED)),
        )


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


def _first_choice(view: View) -> bool:
    """By post nobody is waited for to read the deal, so it is still on the board for this."""
    if view.billing.days:
        return view.phase == "search" and view.day == 1
    return view.phase in ("plan", "ballot") and len(view.plans) == (view.phase == "ballot")


def _folder(view: View, own: Dossier) -> Folder:
    open_stakes = tuple(post.stake for post in view.posts if not post.fate)
    dusk = view.day if view.billing.days and view.phase in ("dusk", "plan", "ballot") else 0
    return Folder(
        own,
        view.names,
        open_stakes,
        view.deal,
        dusk,
        _first_choice(view),
        tuple(_sealed(view, own)),
        bool(view.people[own.player].character),
    )


def _room(view: View, post: Post) -> Room:
    tonight = view.plans[-1].watches if view.phase in ("ballot", "night") else ()
    return Room(post, next((watch for watch in tonight if watch.stake == post.stake), None))


def _desk(view: View) -> Desk:
    own = view.dossier
    clues, found = (own.clues if own and view.phase == "show" else ()), None
    if own and clues:
        found = next((each.clue for each in own.lessons if each.place and each.day == view.day), None)
    leader = view.people[view.plans[-1].leader if view.phase == "ballot" else view.leader]
    leading, onlooker = leader.seat == view.you, None if view.you is None else own is None
    return Desk(
        view.billing, view.phase, view.posts, leader, leading, view.rejections, view.watch_size, clues, found, onlooker
    )


def _exhibits(view: View) -> tuple[tuple[Clue, str], ...]:
    """Each fact that is common knowledge, newest first, and who made it so."""
    shown: dict[Clue, list[str]] = {}
    for lesson in view.shown_to_all:
        assert lesson.clue and lesson.by is not None
        shown.setdefault(lesson.clue, []).append(view.names[lesson.by])
    return tuple((clue, listed(dict.fromkeys(names))) for clue, names in reversed(shown.items()))


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    names, over = view.names, view.phase == "end"
    yield Region("dateline", "dateline", (view.billing, view.phase, day_name(view.day) if view.day else ""))
    if _first_choice(view):
        yield Region("deal", "deal", (view.billing, view.posts), template="desk.html")
    if view.dossier and not over:
        yield Region("dossier", "dossier", _folder(view, view.dossier), Ready.among(offers), "dossier.html")
    house = Region("floor", "house", House(tuple(_room(view, post) for post in view.posts), names, view.phase))
    desk = Region("desk", "desk", _desk(view), tuple(o for o in offers if o.makes in _DESK_MOVES), "desk.html")
    telling = TellMorning.among(offers)
    morning = [Region("morning", "morning", None, telling)] if telling else []
    if over:
        result = verdict([name for name, each in zip(names, view.unmasked, strict=True) if each.won])
        yield Region("winners", "winners", result, template="reveal.html")
        yield house
        yield Region("unmasked", "unmasked", (names, view.unmasked), template="reveal.html")
        yield from morning
        moments = timeline(view)
        days = tuple((day_name(day), tuple(m for m in moments if m.day == day)) for day in range(view.day + 1))
        yield Region("timeline", "timeline", days, JudgePromise.among(offers), "reveal.html")
    else:
        # The house comes first when it has news: a plan, a watch, or what the morning found.
        news = view.phase in ("plan", "ballot", "night") or (view.phase == "search" and view.day > 1)
        yield from (house, desk) if news else (desk, house)
        if view.dossier and view.billing.bargains and view.day:
            piece = view.deal, view.day, view.phase == "night", tuple(_slips(view, view.dossier))
            haggling = (*AnswerBargain.among(offers), *OfferBargain.among(offers))
            yield Region("bargains", "bargains", piece, haggling, "bargains.html")
        yield from morning
    yield Region("household", "household", (view.people, None if over else view.leader, view.undecided))
    yield Region("cards", "cards", (names, view.billing.places if view.billing.days else ()))
    if view.plans:
        yield Region("ledger", "ledger", (names, tuple((post.stake, post.post) for post in view.posts), view.plans))
    if view.shown_to_all and not over:
        yield Region("exhibits", "exhibits", _exhibits(view))
