"""What is true in a game, and the records that it is made of."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from crosscut.cast.state import Cast, CastState
from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Args
from crosscut.engine.game_events import GameEvent
from crosscut.engine.seats import SeatId, Seats
from crosscut.games.homebrew.language.meaning import Env, Held
from crosscut.games.homebrew.loading.effects import Place
from crosscut.games.homebrew.loading.rulemaking import rules_of
from crosscut.games.homebrew.loading.rules import Phase, Rules
from crosscut.games.homebrew.pack import Card, Pack

Sheet = dict[str, Held]
# Who may see a part of a move: everyone, the seat that made it, or nobody.
Seen = Literal["all", "own", "none"]


class Person(Struct, frozen=True, omit_defaults=True):
    """With no name, a character goes by its player's."""

    name: str = ""
    first_seat: SeatId = ""
    needs: Literal["playbook", "details", ""] = ""


class Change(Struct, frozen=True, array_like=True):
    # "" for the table.
    who: str
    key: str
    was: Held
    now: Held


class Rolled(Struct, frozen=True, omit_defaults=True):
    name: str
    total: int
    # Each one's sides and face, and whether it was kept.
    dice: tuple[tuple[int, int, bool], ...]
    seen: Seen = "all"
    # Whether its total means anything, or only its faces do.
    totalled: bool = True
    # Whose it is, if it was made for each character.
    who: str = ""


class Drawn(Struct, frozen=True, omit_defaults=True):
    # A deck, or a list.
    source: str
    card: Card
    # Its place in the deck, and whether the deck was started again for it. An entry of a list has none.
    at: int | None = None
    afresh: bool = False
    only_for: SeatId | None = None


class Result(GameEvent, frozen=True):
    """What came of a move, of a choice after one, or of a phase."""

    title: str
    # A phase has neither, and the GM has no character.
    seat: SeatId = ""
    who: str = ""
    # The key of the file's move, if it was one.
    move: str = ""
    outcome: str = ""
    answers: dict[str, Held] = {}
    rolls: tuple[Rolled, ...] = ()
    cards: tuple[Drawn, ...] = ()
    changes: tuple[Change, ...] = ()
    reveals: tuple[Change, ...] = ()
    say: str = ""
    tells: tuple[tuple[SeatId, str], ...] = ()
    words: Words = ""
    kind: Literal["move", "choice", "pass", "phase"] = "move"
    secret: bool = False
    # The answers that only its maker may see, and whether anything at all is kept from anyone.
    own: tuple[str, ...] = ()
    hides: bool = False
    telling: bool = False
    # Who has now had their turn, if it took one; and the phase that play goes to.
    acted: tuple[SeatId, ...] | None = None
    next: str = ""
    number: int = 0


class Making(Struct, frozen=True, omit_defaults=True):
    """A move that is under way."""

    seat: SeatId
    who: str
    move: str
    takes_turn: bool = False
    # Its asks, cards and rolls so far.
    locals: dict[str, Held] = {}


class Pending(Struct, frozen=True, omit_defaults=True):
    """A choice that everyone waits for: whether to help, which of an outcome's options, or which move comes next."""

    kind: Literal["help", "choose", "then"]
    seat: SeatId
    making: Making
    # The outcome that it comes of, by its place.
    outcome: int = 0
    # The form for each move that may come next, or else one under "".
    forms: dict[str, tuple[AnyField, ...]] = {}
    # The locals that whoever chooses may not see.
    hidden: tuple[str, ...] = ()


class Finale(Struct, frozen=True, omit_defaults=True):
    # With no name, the table ended it.
    name: str = ""
    say: str = ""
    winners: tuple[str, ...] | None = None
    scores: tuple[tuple[str, int], ...] = ()
    reveals: tuple[Change, ...] = ()


class Roster(NamedTuple):
    in_play: tuple[str, ...]
    owners: Mapping[str, SeatId | None]
    # The characters that each seat can move with, and those whose owner's secrets it sees.
    hands: Mapping[SeatId, tuple[str, ...]]
    knows: Mapping[SeatId | None, frozenset[str]]
    # Whose turns come, with the GM's last.
    order: tuple[SeatId, ...]
    # Who answers for the table: the people who are there, or else the bots.
    deciders: tuple[SeatId, ...]


@lru_cache(maxsize=256)
def roster(cast: Cast, seats: Seats) -> Roster:
    hands, knows = {}, dict[SeatId | None, frozenset[str]]()
    for seat in seats.ever:
        pooled = seat.id != seats.gm and not seat.gone
        its = [s for s in cast.sheets if s.owner == seat.id or (pooled and s.owner is None and not s.benched)]
        knows[seat.id] = frozenset(sheet.character for sheet in its)
        hands[seat.id] = tuple(sheet.character for sheet in its if pooled and not sheet.benched)
    players = [seat.id for seat in seats.players if seat.present] or [seat.id for seat in seats.players]
    gm = [seats.gm] if seats.gm and (seats[seats.gm].present or not players) else []
    present = [seat.id for seat in seats.ever if seat.present] or [*players, *gm]
    owners = {sheet.character: sheet.owner for sheet in cast.sheets}
    return Roster(tuple(cast.in_play), owners, hands, knows, (*players, *gm), tuple(seats.people_first(present)))


def name_of(who: str, people: Mapping[str, Person], owners: Mapping[str, SeatId | None], seats: Seats) -> str:
    if not (person := people.get(who)):
        return "nobody"
    return person.name or seats.names.get(owners.get(who) or person.first_seat, "Someone")


class State(CastState, frozen=True, kw_only=True, dict=True):
    pack: Pack
    # The pack before any change of rules that was made in play.
    prepared: Pack
    options: Args
    shared: Sheet = {}
    sheets: dict[str, Sheet] = {}
    people: dict[str, Person] = {}
    # The places of the entries that each list has dealt, and of the cards that each deck has given.
    dealt: dict[str, tuple[int, ...]] = {}
    drawn: dict[str, tuple[int, ...]] = {}
    # The latest card from each deck.
    cards: dict[str, Drawn] = {}
    revealed: frozenset[Place] = frozenset()
    # Values that a change of rules has brought, and that have yet to be rolled or dealt.
    fresh: tuple[Place, ...] = ()
    # 0 while characters are being made.
    round: int = 0
    # None if no phase can be played.
    phase: str | None = None
    acted: tuple[SeatId, ...] = ()
    pending: Pending | None = None
    next: str = ""
    recent: tuple[Result, ...] = ()
    # Since the last move: how many phases have begun, and how many turns have been passed.
    idle: int = 0
    passes: int = 0
    # In a game with no endings, who would like to stop.
    done: tuple[SeatId, ...] = ()
    moves: int = 0
    dead_ends: int = 0
    finale: Finale | None = None

    @property
    def rules(self) -> Rules:
        return self.pack.__dict__.get("rules") or rules_of(self.pack)

    @property
    def roster(self) -> Roster:
        return roster(self.cast, self.seats)

    @property
    def ending(self) -> str:
        return self.finale.name if self.finale else ""

    def name_of(self, character: str) -> str:
        return name_of(character, self.people, self.roster.owners, self.seats)

    @property
    def left(self) -> dict[str, int]:
        if not self.pack.decks:
            return {}
        return {key: max(0, deck.size - len(self.drawn.get(key, ()))) for key, deck in self.rules.decks.items()}

    def env(self) -> Env:
        left, cast = self.left if self.pack.decks else {}, roster(self.cast, self.seats).in_play
        return Env(self.shared, self.sheets, cast, self.round or 1, self.phase or "", left, self.name_of)

    def held(self, who: str, key: str) -> Held:
        return (self.sheets[who] if who else self.shared)[key]

    def ready(self, seat: SeatId) -> list[str]:
        """The characters that this seat can move with."""
        return [who for who in self.roster.hands[seat] if not self.people[who].needs]

    def _can_move(self, seat: SeatId, hand: tuple[str, ...], phase: Phase, env: Env) -> bool:
        if seat in self.done:
            return False
        rules, hand = (phase.gm_moves, ("",)) if seat == self.seats.gm else (phase.moves, hand)
        for who in hand:
            if not (who and self.people[who].needs):
                env.of(who)
                for rule in rules:
                    if not rule.spec.free and (phase.guarded or rule.form(env) is not None):
                        return True
        return False

    @property
    def movers(self) -> tuple[SeatId, ...]:
        """Whose turn it is. With nobody, everyone who can has had theirs. No secret bears on it."""
        # Kept by hand, as cached_property takes a lock, and every move makes a new state.
        found: tuple[SeatId, ...] | None = self.__dict__.get("_movers")
        if found is None:
            found = self.__dict__["_movers"] = self._find_movers()
        return found

    def _find_movers(self) -> tuple[SeatId, ...]:
        phase = None if self.phase is None else self.rules.phases.get(self.phase)
        if phase is None or self.pending or self.over:
            return ()
        known, acted = roster(self.cast, self.seats), self.acted
        if phase.turns == "round":
            for seat in known.order:
                if seat not in acted and self._can_move(seat, known.hands[seat], phase, self.env()):
                    return (seat,)
            return ()
        env = self.env()
        able = [seat for seat in known.order if self._can_move(seat, known.hands[seat], phase, env)]
        if phase.turns == "together":
            return tuple([seat for seat in able if seat not in acted])
        awaited = [seat for seat in able if seat != self.seats.gm] or able
        return tuple(able) if any(seat not in acted for seat in awaited) else ()

    @property
    def open_ended(self) -> bool:
        """With no ending and no turns to take, as at an open table, play is simply talk."""
        return not self.pack.endings and all(move.free for move in self.pack.moves.values())

    @property
    def stuck(self) -> bool:
        """Nobody can move; or, where that would be a secret, nobody has for three rounds."""
        if self.movers:
            return self.passes > 0 and self.passes >= 3 * len(self.roster.order) * len(self.rules.phases)
        return bool(self.round) and not (self.over or self.pending or self.open_ended)
