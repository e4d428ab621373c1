"""Rolling any dice expression, openly or in private."""

from collections.abc import Iterator
from itertools import groupby

from crosscut import limits
from crosscut.dice.rolling import Die, rolled
from crosscut.engine.events import Words
from crosscut.engine.fields import Flag, Text
from crosscut.engine.lines import Hand, Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import shortened
from crosscut.tables.draft import Draft, Handler
from crosscut.tables.events import TableEvent
from crosscut.tables.state import TableState
from crosscut.tables.table import Table

# More dice than this are summed up in the line, and not drawn.
MOST_DRAWN = 40
LONGEST_WORKING = 600

_OFFER = Offer(
    "roll",
    "Roll dice",
    (
        Text("expression", "Dice", placeholder="2d6+1 to climb the wall", max=limits.EXPRESSION),
        Text("faces", "Rolled real dice? Type their faces", optional=True, placeholder="3, 4", max=limits.TEXT),
        Flag("private", "Only I see it"),
    ),
)


class DiceRolled(TableEvent, frozen=True, tag="table.dice-rolled.1"):
    seat: SeatId
    expression: str
    reading: str
    working: str
    total: int
    # The sides and faces of each handful to draw, and whether it counted.
    hands: tuple[tuple[int, tuple[int, ...], bool], ...] = ()
    label: Words = ""
    real: bool = False
    private: bool = False

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        how = " with real dice" * self.real + " in private" * self.private
        audience = only(self.seat) if self.private else None
        yield Line(
            f"{seats.name(self.seat)} rolls {self.expression}{how} and gets {self.total}{':' if self.label else '.'}",
            "private" if self.private else "talk",
            self.label,
            tuple(Hand(faces, sides, "" if kept else "dropped") for sides, faces, kept in self.hands),
            only=audience,
            seat=self.seat,
        )
        yield Line(f"{self.reading.removesuffix('.')}: {self.working} = {self.total}.", "note", only=audience)


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    yield _OFFER


def _hands(dice: tuple[Die, ...]) -> tuple[tuple[int, tuple[int, ...], bool], ...]:
    if len(dice) > MOST_DRAWN:
        return ()
    kinds = groupby(sorted(dice, key=lambda die: not die.kept), lambda die: (die.sides, die.kept))
    return tuple((sides, tuple(die.face for die in alike), kept) for (sides, kept), alike in kinds)


def roll_for(draft: Draft, expression: str, faces: str = "", private: bool = False) -> None:
    roll = rolled(expression, draft.dice, faces or None)
    draft.emit(
        DiceRolled(
            draft.seat,
            roll.expression,
            shortened(roll.reading, LONGEST_WORKING),
            shortened(roll.working, LONGEST_WORKING),
            roll.total,
            _hands(roll.dice),
            roll.label,
            real=bool(faces),
            private=private,
        )
    )


MOVES: dict[str, Handler] = {"roll": lambda draft, offer, args: roll_for(draft, **args)}
