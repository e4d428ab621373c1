"""Talk, in and out of character, and whispers."""

from collections.abc import Iterator

from crosscut import limits
from crosscut.engine.events import Words
from crosscut.engine.fields import Args, Choice, Text
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import clean
from crosscut.tables.draft import Draft, Handler, seat_options
from crosscut.tables.events import TableEvent
from crosscut.tables.moves import commands
from crosscut.tables.moves.roller import roll_for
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
    (name, text), voice = commands.command(args["text"]), args["voice"]
    # After two slashes, the first line is meant to be said as it stands.
    escaped = name is None and text != args["text"]
    commands.hold_back_whispers([text.partition("\n")[2] if escaped else text, voice])
    if name is None:
        draft.emit(Said(draft.seat, text, voice))
    elif name in commands.WHISPER:
        to, words = commands.addressed(text, draft.seats, draft.seat)
        draft.emit(Whispered(draft.seat, to.id, words))
    elif name in commands.ROLL + commands.PRIVATE_ROLL:
        roll_for(draft, clean(text, "Dice", limits.EXPRESSION), private=name in commands.PRIVATE_ROLL)
    elif name in commands.ACTION:
        draft.emit(Said(draft.seat, f"*{clean(text, 'What you do', limits.TEXT - 2, lines=True)}*", voice))
    elif name in commands.OUT_OF_CHARACTER:
        draft.emit(Said(draft.seat, clean(text, "Your words", limits.TEXT, lines=True)))
    else:
        raise commands.unknown(name)


def _whisper(draft: Draft, offer: Offer, args: Args) -> None:
    draft.emit(Whispered(draft.seat, args["seat"], args["text"]))


MOVES: dict[str, Handler] = {"say": _say, "whisper": _whisper}
