"""Real dice. A move that needs them is held, then decided afresh with the faces that were typed in."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from crosscut.engine import match
from crosscut.engine.fields import Args, Faces, check_all
from crosscut.engine.game import AnyGame, Waiting
from crosscut.engine.lines import Hand, Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GameState, SeatId, Seats
from crosscut.engine.step import Step, Throw
from crosscut.errors import Gone, Invalid, Problem
from crosscut.tables.draft import Draft
from crosscut.tables.events import HeldArgs, TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import AwaitedRoll, TableState, Thrown
from crosscut.tables.table import Setting

HANDFUL = 30


class DiceChosen(TableEvent, frozen=True, tag="table.dice-chosen.1"):
    seat: SeatId
    real: bool

    def apply(self, state: TableState) -> TableState:
        return replace(state, real_dice=state.real_dice | {self.seat} if self.real else state.real_dice - {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{seats.name(self.seat)} will roll {'real' if self.real else 'the server’s'} dice.", "note")


class RollAwaited(TableEvent, frozen=True, tag="table.roll-awaited.1"):
    in_play: ClassVar[bool] = True

    seat: SeatId
    owner: SeatId
    offer: str
    args: HeldArgs
    throws: tuple[Thrown, ...]

    def apply(self, state: TableState) -> TableState:
        number = state.rolls_awaited + 1
        held = AwaitedRoll(self.seat, self.owner, self.offer, self.args, self.throws, number)
        return replace(state, awaited=(*state.awaited, held), rolls_awaited=number)


class FacesGiven(TableEvent, frozen=True, tag="table.faces.1"):
    in_play: ClassVar[bool] = True

    number: int
    place: int
    faces: tuple[int, ...]
    # Who typed them in. With nobody, the server rolled after all.
    seat: SeatId | None = None

    def apply(self, state: TableState) -> TableState:
        def filled(held: AwaitedRoll) -> AwaitedRoll:
            throws = [replace(t, faces=self.faces) if at == self.place else t for at, t in enumerate(held.throws)]
            return replace(held, throws=tuple(throws))

        return replace(state, awaited=tuple(filled(h) if h.number == self.number else h for h in state.awaited))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        if self.seat:
            throw = _held(table, self.number).throws[self.place].throw
            text = f"{seats.name(self.seat)} rolled real dice: {', '.join(map(str, self.faces))}."
            yield Line(text, "note", hands=(Hand(self.faces, throw.sides, throw.label),))


class RollReleased(TableEvent, frozen=True, tag="table.roll-released.1"):
    in_play: ClassVar[bool] = True

    number: int

    def apply(self, state: TableState) -> TableState:
        return replace(state, awaited=tuple(held for held in state.awaited if held.number != self.number))


class RollDropped(RollReleased, frozen=True, tag="table.roll-dropped.1"):
    owner: SeatId
    why: str

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"Your roll did not count. {self.why}", "moment", only=only(self.owner))


def _held(state: TableState, number: int) -> AwaitedRoll:
    return next(held for held in state.awaited if held.number == number)


def _wanted(thrown: Thrown, state: TableState, seats: Seats) -> SeatId | None:
    """The person whose real dice this throw still waits for."""
    by = thrown.throw.by
    if thrown.faces is None and by in state.real_dice and seats[by].in_person and 0 < thrown.throw.count <= HANDFUL:
        return by
    return None


class _FacesNeeded(Exception):
    def __init__(self, throws: Sequence[Thrown]) -> None:
        self.throws = tuple(throws)


class _TableStep(Step[Any]):
    """Repeats the throws already made for this move, so that waiting for faces never re-rolls them."""

    def __init__(self, draft: Draft, seat: SeatId, earlier: Sequence[Thrown]) -> None:
        super().__init__(draft.match, seat, draft.dice)
        self._draft, self._earlier = draft, list(earlier)
        self._made: list[Thrown] = []

    def throw(self, *throws: Throw) -> list[tuple[int, ...]]:
        self.rolled = True
        known, self._earlier = self._earlier[: len(throws)], self._earlier[len(throws) :]
        if tuple(thrown.throw for thrown in known) != throws:
            known, self._earlier = [Thrown(throw) for throw in throws], []
        if any(_wanted(thrown, self._draft.state, self._draft.seats) for thrown in known):
            raise _FacesNeeded(self._made + known)
        faces = [t.faces or self.dice.roll(t.throw.count, t.throw.sides) for t in known]
        self._made += map(Thrown, throws, faces)
        return faces


def play(draft: Draft, seat: SeatId, owner: SeatId, offer: Offer, args: Args, earlier: Sequence[Thrown] = ()) -> None:
    """Makes a game move for `seat`, or holds it for real dice."""
    step = _TableStep(draft, seat, earlier)
    try:
        match.play(draft.game, step, offer, args)
    except _FacesNeeded as needed:
        draft.emit(RollAwaited(seat, owner, offer.id, args, needed.throws))
        return
    # A move that shares its commit with another change to the game cannot be undone alone.
    draft.owner = owner if draft.match is draft.table.match else None
    draft.move = draft.game.move_name(offer) if offer.kind == "play" and not offer.secret else ""
    draft.take(step)


def resume(draft: Draft) -> None:
    """Goes on with each held move that waits for nobody, and drops any that play has left behind."""
    # One that goes on may overtake any other, so each change starts the round again.
    while any(_resumed(draft, held) for held in draft.state.awaited):
        pass


def held_offer(game: AnyGame, state: GameState, seat: SeatId, offer_id: str) -> Offer | None:
    """The game's offer of that id, whether or not the table lets the seat take it just now."""
    if not state.started or state.over:
        return None
    view = game.view(state, seat)
    open_to_it = (*game.offers(view), *game.asides(view), *game.corrections(view))
    return next((each for each in open_to_it if each.id == offer_id), None)


def _resumed(draft: Draft, held: AwaitedRoll) -> bool:
    offer = held_offer(draft.game, draft.match, held.seat, held.offer)
    try:
        if offer is None or offer.blocked:
            raise Gone(offer.blocked if offer else "Play moved on before the dice were in.")
        check_all(offer.fields, held.args)
        if any(_wanted(thrown, draft.state, draft.seats) for thrown in held.throws):
            return False
        play(draft, held.seat, held.owner, offer, held.args, held.throws)
    except Problem as problem:
        why = "What you chose is no longer possible." if isinstance(problem, Invalid) else str(problem)
        draft.emit(RollDropped(held.number, held.owner, why))
    else:
        draft.emit(RollReleased(held.number))
    return True


def _owed(table: Setting) -> Iterator[tuple[SeatId, AwaitedRoll, int]]:
    for held in table.state.awaited:
        for place, thrown in enumerate(held.throws):
            if seat := _wanted(thrown, table.state, table.seats):
                yield seat, held, place


def waiting(table: Setting) -> list[Waiting]:
    return [Waiting(seat, "type in the dice") for seat in dict.fromkeys(seat for seat, _, _ in _owed(table))]


class GiveFaces(TableMove):
    """Answers one throw of a held move."""

    number: int
    place: int

    @classmethod
    def offers(cls, at: Place) -> Iterator[Offer]:
        for owes, held, place in _owed(at.table):
            if owes == at.seat:
                yield cls.for_throw(held.throws[place].throw, {"number": held.number, "place": place})

    @classmethod
    def for_throw(cls, throw: Throw, about: dict[str, int]) -> Offer:
        raise NotImplementedError


class ServerRoll(GiveFaces, tag="server_roll"):
    """First, so that a client that sends defaults gets a true roll."""

    @classmethod
    def for_throw(cls, throw: Throw, about: dict[str, int]) -> Offer:
        return cls.offer("Roll them for me", about=about)

    def decide(self, draft: Draft) -> None:
        throw = _held(draft.state, self.number).throws[self.place].throw
        draft.emit(FacesGiven(self.number, self.place, draft.dice.roll(throw.count, throw.sides)))


class EnterFaces(GiveFaces, tag="enter_faces"):
    faces: tuple[int, ...]

    @classmethod
    def for_throw(cls, throw: Throw, about: dict[str, int]) -> Offer:
        label = f"Roll {throw.count}d{throw.sides}" + (f" for {throw.label}" if throw.label else "")
        return cls.offer("That’s my roll", Faces("faces", label, throw.count, throw.sides), about=about)

    def decide(self, draft: Draft) -> None:
        draft.emit(FacesGiven(self.number, self.place, self.faces, draft.seat))


class UseRealDice(TableMove, tag="use_real_dice"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.seat not in at.table.state.real_dice:
            yield cls.offer("Use my own dice", hint="You roll, and type in the faces.")

    def decide(self, draft: Draft) -> None:
        draft.emit(DiceChosen(draft.seat, True))


class UseServerDice(TableMove, tag="use_server_dice"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.seat in at.table.state.real_dice:
            yield cls.offer("Use the server’s dice")

    def decide(self, draft: Draft) -> None:
        draft.emit(DiceChosen(draft.seat, False))


class CancelRoll(TableMove, tag="cancel_roll"):
    number: int

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        for held in at.table.state.awaited:
            if held.owner == at.seat and all(thrown.faces is None for thrown in held.throws):
                yield cls.offer("Not yet", about={"number": held.number})

    def decide(self, draft: Draft) -> None:
        draft.emit(RollReleased(self.number))
