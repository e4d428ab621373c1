"""Seeded play of any game, by people who take whatever is on offer."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from crosscut.conformance.sitting import Sitting
from crosscut.dice.sources import SeededDice
from crosscut.engine.bots import at_random
from crosscut.engine.fields import Choice, Text
from crosscut.engine.game import AnyGame
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.errors import Refused
from crosscut.tables import menu
from crosscut.tables.moves.votes import Answer

LONGEST = 20_000
# A random GM may replay missions many times before it comes to the last, so after this many moves all take defaults.
AT_RANDOM = 600


class Failed(Exception):
    """The game does not do what a check asks of it."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


class Trial(Struct, frozen=True):
    game: AnyGame
    pack: Any

    @property
    def sizes(self) -> range:
        return range(self.game.min_seats, self.game.max_seats + 1)

    def options(self, seed: int = 0) -> dict[str, Any]:
        """The ready start's, but for an odd seed with any choice of the others."""
        choices = (field for field in self.game.options(self.pack) if isinstance(field, Choice) and seed % 2)
        return {**{field.name: field.sample(Random(seed)) for field in choices}, **self.game.trial.options}

    def table(self, seats: int | None = None, seed: int = 0) -> Sitting:
        """Started, with the usual options."""
        table = Sitting(self.game, seats or self.game.trial.seats, SeededDice(seed), self.pack, self.options())
        table.take(table.seats[0], "start", {})
        return table


def open_offers(table: Sitting, seat: SeatId, kind: str = "play") -> list[Offer]:
    return [offer for offer in menu.offers(table.table, seat) if offer.kind == kind and not offer.blocked]


def stuck(table: Sitting) -> str:
    latest = next((shown.entry.line.text for shown in table.table.journal.backwards(None)), "")
    return f"With {len(table.seats)} seats, after {len(table.commits)} moves and the line “{latest}”"


def random_move(table: Sitting, random: Random, words: str = "") -> SeatId:
    if not (waiting := table.waiting()):
        raise Failed(f"{stuck(table)}, nobody is waited for, and the game is not over.")
    for seat in waiting:
        if not open_offers(table, seat):
            raise Failed(f"{stuck(table)}, {table.table.seats.name(seat)} is waited for, and has no move.")
    seat = random.choice(waiting)
    _take_any(table, seat, open_offers(table, seat), random, words)
    return seat


def default_move(table: Sitting, order: list[SeatId]) -> None:
    for seat in order:
        for offer in open_offers(table, seat):
            return table.take(seat, offer.id, offer.default())
    raise Failed(f"{stuck(table)}, nobody has a move.")


def _take_any(table: Sitting, seat: SeatId, offers: list[Offer], random: Random, words: str) -> None:
    offer, args = at_random(None, offers, random)
    args |= {field.name: words for field in offer.fields if words and isinstance(field, Text) and field.long}
    table.take(seat, offer.id, args)


def agree_to_all(table: Sitting) -> None:
    for vote in table.table.state.votes:
        for seat in table.seats:
            for offer in open_offers(table, seat, "table"):
                if offer.makes is Answer and Answer.of(offer).number == vote.number:
                    table.take(seat, offer.id, {"answer": "yes"})


def meddle(table: Sitting, random: Random, words: str = "") -> None:
    """An aside or a correction, which may be refused but must leave the game playable."""
    seat = random.choice(table.seats)
    # Those that ask first tend to end the game, so they are tried less often.
    bold = random.random() < 0.1
    offers = menu.passing_offers(table.table, seat)
    if choices := [o for o in offers if o.kind != "play" and not o.blocked and (bold or not o.confirm)]:
        before = len(table.commits)
        try:
            _take_any(table, seat, choices, random, words)
        except Refused:
            require(len(table.commits) == before, "A move that was refused changed the table.")
        agree_to_all(table)


def wander(table: Sitting, random: Random, meddling: float = 0.15, words: str = "") -> Iterator[None]:
    """Plays to the end, pausing before each move and once at the end."""
    for turn in range(LONGEST):
        yield
        if table.state.over:
            return
        if turn >= AT_RANDOM:
            default_move(table, table.seats)
        else:
            (meddle if random.random() < meddling else random_move)(table, random, words)
    raise Failed(f"With {len(table.seats)} seats, play had not ended after {LONGEST:,} moves.")
