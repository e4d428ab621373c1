"""What a seat knows."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosscut.cast.state import Cast
from crosscut.engine.seats import SeatId, Seats
from crosscut.games.homebrew.language.meaning import Env, Read
from crosscut.games.homebrew.loading.effects import Place
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.state import (
    Drawn,
    Finale,
    Making,
    Pending,
    Person,
    Result,
    Roster,
    Sheet,
    State,
    name_of,
    roster,
)

_SIGHTS_KEPT = 200


class Sight(NamedTuple):
    """Who is looking."""

    seat: SeatId | None
    gm: bool
    knows: frozenset[str]
    rules: Rules

    def allows(self, seen_by: str, who: str) -> bool:
        return seen_by == "all" or (self.gm and "gm" in seen_by) or (who in self.knows and "owner" in seen_by)

    def sees(self, who: str, key: str) -> bool:
        slot = self.rules.values.at(who, key)
        return slot is not None and self.allows(slot.spec.seen_by, who)

    def hidden(self, who: str) -> tuple[str, ...]:
        """The keys on this sheet, or with no `who` on the table, that it may not see unless they are revealed."""
        secret = self.rules.secret_sheet if who else self.rules.secret_shared
        return tuple([key for key in secret if not self.sees(who, key)])

    def result(self, result: Result) -> Result:
        if not result.hides:
            return result
        own = result.seat == self.seat
        if result.secret and not own:
            result = replace(result, title="", move="", outcome="", answers={}, rolls=(), words="", kind="move", own=())
        return replace(
            result,
            answers={key: value for key, value in result.answers.items() if own or key not in result.own},
            rolls=tuple([roll for roll in result.rolls if roll.seen == "all" or (own and roll.seen == "own")]),
            cards=tuple([card for card in result.cards if card.only_for in (None, self.seat)]),
            changes=tuple([change for change in result.changes if self.sees(change.who, change.key)]),
            tells=tuple([tell for tell in result.tells if tell[0] == self.seat]),
            hides=False,
            telling=False,
        )

    def pending(self, pending: Pending | None) -> Pending | None:
        if pending is None:
            return None
        making = pending.making
        if pending.seat != self.seat:
            return Pending("help" if pending.kind == "help" else "choose", pending.seat, Making(making.seat, "", ""))
        seen = {key: value for key, value in making.locals.items() if key.partition(".")[0] not in pending.hidden}
        return replace(pending, making=replace(making, locals=seen))

    def cards(self, cards: dict[str, Drawn]) -> dict[str, Drawn]:
        return {deck: card for deck, card in cards.items() if card.only_for in (None, self.seat)}


def sight(state: State, viewer: SeatId | None) -> Sight:
    gm = viewer is not None and viewer == state.seats.gm
    return Sight(viewer, gm, state.roster.knows.get(viewer, frozenset()), state.rules)


class Book(Struct, eq=False, dict=True):
    """Carries the rules to whatever makes offers and boards. Only its name is ever sent, as they hold secret lists."""

    name: str


class View(Struct, frozen=True):
    """A value that is hidden is left out."""

    you: SeatId | None
    game: Book
    seats: Seats
    cast: Cast
    people: dict[str, Person]
    shared: Sheet
    sheets: dict[str, Sheet]
    revealed: tuple[Place, ...]
    round: int
    phase: str | None
    movers: tuple[SeatId, ...]
    acted: tuple[SeatId, ...]
    pending: Pending | None
    recent: tuple[Result, ...]
    left: dict[str, int]
    # For decks whose cards everyone has seen.
    drawn: dict[str, tuple[int, ...]]
    cards: dict[str, Drawn]
    stuck: bool
    open_ended: bool
    done: tuple[SeatId, ...]
    moves: int
    finale: Finale | None

    @property
    def rules(self) -> Rules:
        rules: Rules = self.game.__dict__["rules"]
        return rules

    @property
    def roster(self) -> Roster:
        return roster(self.cast, self.seats)

    @property
    def is_gm(self) -> bool:
        return self.you is not None and self.you == self.seats.gm

    @property
    def sight(self) -> Sight:
        return Sight(self.you, self.is_gm, self.roster.knows.get(self.you, frozenset()), self.rules)

    def name_of(self, character: str) -> str:
        return name_of(character, self.people, self.roster.owners, self.seats)

    def env(self) -> Env:
        cast = roster(self.cast, self.seats).in_play
        return Env(self.shared, self.sheets, cast, self.round or 1, self.phase or "", self.left, self.name_of)

    def can_read(self, read: Read, me: str) -> bool:
        if read.seen_by == "all":
            return True
        if read.whose == "card":
            return False
        whose = {"me": [me], "shared": [""]}.get(read.whose, self.roster.in_play)
        return all(self.sight.allows(read.seen_by, who) or (who, read.key) in self.revealed for who in whose)


def _book(rules: Rules) -> Book:
    if "book" not in rules.kept:
        rules.kept["book"] = Book(rules.pack.name)
        vars(rules.kept["book"])["rules"] = rules
    book: Book = rules.kept["book"]
    return book


def _open_decks(state: State) -> Mapping[str, tuple[int, ...]]:
    moves = state.pack.moves.values()
    unseen = {deck for move in moves if move.secret for deck in move.draw.values()}
    decks = (key for key, deck in state.pack.decks.items() if deck.seen_by == "all" and key not in unseen)
    return {key: state.drawn.get(key, ()) for key in decks}


def _without(values: Sheet, who: str, hidden: tuple[str, ...], revealed: frozenset[Place]) -> Sheet:
    seen = values.copy()
    for key in hidden:
        if not (revealed and (who, key) in revealed):
            seen.pop(key, None)
    return seen


_Sighted = tuple[Sight, Book, dict[str, tuple[str, ...]]]


def _sighted(state: State, viewer: SeatId | None) -> _Sighted:
    """What stays the same from move to move: who is looking, the rules, and what is hidden on each sheet."""
    kept: dict[Hashable, _Sighted] = state.rules.kept.setdefault("sights", {})
    key = (viewer, state.cast, state.seats, *state.sheets)
    if (found := kept.get(key)) is None:
        if len(kept) >= _SIGHTS_KEPT:
            kept.clear()
        seen = sight(state, viewer)
        found = kept[key] = seen, _book(seen.rules), {who: seen.hidden(who) for who in ("", *state.sheets)}
    return found


def view(state: State, viewer: SeatId | None) -> View:
    (seen, book, hidden), revealed, decks = _sighted(state, viewer), state.revealed, bool(state.pack.decks)
    sheets, recent = state.sheets, state.recent
    if seen.rules.secret_sheet:
        sheets = {who: _without(values, who, hidden[who], revealed) for who, values in sheets.items()}
    for each in recent:
        if each.hides:
            recent = tuple(map(seen.result, recent))
            break
    return View(
        viewer,
        book,
        state.seats,
        state.cast,
        state.people,
        _without(state.shared, "", hidden[""], revealed) if hidden[""] else state.shared,
        sheets,
        tuple(sorted(revealed)) if revealed else (),
        state.round,
        state.phase,
        state.movers,
        state.acted,
        state.pending and seen.pending(state.pending),
        recent,
        state.left if decks else {},
        dict(_open_decks(state)) if decks else {},
        seen.cards(state.cards) if decks else {},
        state.stuck,
        state.open_ended,
        state.done,
        state.moves,
        state.finale,
    )


def as_known_to(state: State, viewer: SeatId | None) -> State:
    seen = view(state, viewer)
    drawn = {deck: seen.drawn.get(deck, (0,) * len(places)) for deck, places in state.drawn.items()}
    known = replace(state, shared=seen.shared, sheets=seen.sheets, dealt={}, drawn=drawn, cards=seen.cards)
    return replace(known, pending=seen.pending, recent=seen.recent)
