"""Rolling any dice expression, openly or in private."""

from collections.abc import Iterator
from itertools import groupby

from crosscut import limits
from crosscut.dice.rolling import Die, rolled
from crosscut.dice.wording import ONE_IF
from crosscut.engine.events import Words
from crosscut.engine.fields import Flag, Text
from crosscut.engine.lines import Hand, Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import shortened
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState

# More dice than this are summed up in the line, and not drawn.
MOST_DRAWN = 40
LONGEST_WORKING = 600


class Roll(TableMove, tag="roll"):
    expression: str
    faces: str = ""
    private: bool = False

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer(
            "Roll dice",
            Text("expression", "Dice", placeholder="2d6+1 to climb the wall", max=limits.EXPRESSION),
            Text("faces", "Rolled real dice? Type their faces", optional=True, placeholder="3, 4", max=limits.TEXT),
            Flag("private", "Only I see it"),
        )

    def decide(self, draft: Draft) -> None:
        roll = rolled(self.expression, draft.dice, self.faces or None)
        told = shortened(roll.reading, LONGEST_WORKING), shortened(roll.working, LONGEST_WORKING)
        how = bool(self.faces), self.private
        draft.emit(DiceRolled(draft.seat, roll.expression, *told, roll.total, _hands(roll.dice), roll.label, *how))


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
        # Against a target, a bare 1 would read as a poor roll.
        tested = self.reading.startswith(ONE_IF)
        got = f"{self.total} ({'a success' if self.total else 'a failure'})" if tested else self.total
        yield Line(
            f"{seats.name(self.seat)} rolls {self.expression}{how} and gets {got}{':' if self.label else '.'}",
            "private" if self.private else "talk",
            self.label,
            tuple(Hand(faces, sides, "" if kept else "dropped") for sides, faces, kept in self.hands),
            only=audience,
            seat=self.seat,
        )
        sums = f"{self.working} {'gives' if tested else '='} {self.total}"
        yield Line(f"{self.reading.removesuffix('.')}: {sums}.", "note", only=audience)


def _hands(dice: tuple[Die, ...]) -> tuple[tuple[int, tuple[int, ...], bool], ...]:
    if len(dice) > MOST_DRAWN:
        return ()
    kinds = groupby(sorted(dice, key=lambda die: not die.kept), lambda die: (die.sides, die.kept))
    return tuple((sides, tuple(die.face for die in alike), kept) for (sides, kept), alike in kinds)
