"""Talk, in and out of character, and whispers."""

from collections.abc import Iterator

from crosscut.engine.events import Words
from crosscut.engine.fields import Args, Choice, Text
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables.draft import Draft, Handler, seat_options
from crosscut.tables.events import TableEvent
from crosscut.tables.state import TableState
from crosscut.tables.table import Table


class Said(TableEvent, frozen=True, tag="table.said.1"):
    seat: SeatId
    text: Words
    voice: Words = ""

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        name = seats.name(self.seat)
        if self.voice:
            yield Line(f"{self.voice} ({name}):", "voice", self.text, seat=self.seat, detail=self.voice)
        else:
            yield Line(f"{name}:", "talk", self.text, seat=self.seat)


class Whispered(TableEvent, frozen=True, tag="table.whispered.1"):
    seat: SeatId
    to: SeatId
    text: Words

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text = f"{seats.name(self.seat)} whispers to {seats.name(self.to)}:"
        yield Line(text, "private", self.text, only=only(self.seat, self.to), seat=self.seat)


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    text = Text("text", "Your words", long=True)
    voice = Text("voice", "In character as", optional=True, help="Lines said in character go in the chronicle.")
    yield Offer("say", "Say", (text, voice))
    if people := [each for each in table.seats.seated if not each.bot and each.id != seat]:
        yield Offer("whisper", "Whisper", (Choice("seat", "To", seat_options(people)), text), whom="seat")


def _say(draft: Draft, offer: Offer, args: Args) -> None:
    draft.emit(Said(draft.seat, args["text"], args["voice"]))


def _whisper(draft: Draft, offer: Offer, args: Args) -> None:
    draft.emit(Whispered(draft.seat, args["seat"], args["text"]))


MOVES: dict[str, Handler] = {"say": _say, "whisper": _whisper}
