"""Talk, in and out of character, and whispers."""

from collections.abc import Callable, Iterator
from functools import partial

from crosscut import limits
from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import clean
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves import commands
from crosscut.tables.moves.base import Place, TableMove, seat_choice
from crosscut.tables.moves.roller import Roll
from crosscut.tables.moves.speech import VOICE, spoken, voices
from crosscut.tables.state import TableState

_TEXT = Text("text", "Your words", long=True)


class Say(TableMove, tag="say"):
    text: str
    voice: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        voice = Text("voice", "In character as", optional=True, help="Lines said in character go in the chronicle.")
        yield cls.offer("Say", _TEXT, voice)

    def decide(self, draft: Draft) -> None:
        in_character = partial(spoken, draft, voices(draft, draft.seat), self.voice)
        talk(draft, self.text, self.voice, in_character if self.voice else partial(Said, draft.seat))


class Narrate(TableMove, tag="narrate"):
    text: str
    voice: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Say it", _TEXT, VOICE)

    def decide(self, draft: Draft) -> None:
        talk(draft, self.text, self.voice, partial(spoken, draft, voices(draft, draft.seat), self.voice))


def talk(draft: Draft, typed: str, voice: str, said: Callable[[str], TableEvent]) -> None:
    """Does what a slash command asks, and otherwise emits what `said` makes of the words."""
    name, text = commands.command(typed)
    # After two slashes, the first line is meant to be said as it stands.
    escaped = name is None and text != typed
    commands.hold_back_whispers([text.partition("\n")[2] if escaped else text, voice])
    if name is None:
        draft.emit(said(text))
    elif name in commands.WHISPER:
        to, words = commands.addressed(text, draft.seats, draft.seat)
        draft.emit(Whispered(draft.seat, to.id, words))
    elif name in commands.ROLL + commands.PRIVATE_ROLL:
        Roll(clean(text, "Dice", limits.EXPRESSION), private=name in commands.PRIVATE_ROLL).decide(draft)
    elif name in commands.ACTION:
        draft.emit(said(f"*{clean(text, 'What you do', limits.TEXT - 2, lines=True)}*"))
    elif name in commands.OUT_OF_CHARACTER:
        draft.emit(Said(draft.seat, clean(text, "Your words", limits.TEXT, lines=True)))
    else:
        raise commands.unknown(name)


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


class Whisper(TableMove, tag="whisper"):
    seat: SeatId
    text: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.people:
            yield cls.offer("Whisper", seat_choice("To", at.people), _TEXT, whom="seat")

    def decide(self, draft: Draft) -> None:
        draft.emit(Whispered(draft.seat, self.seat, self.text))


class Whispered(TableEvent, frozen=True, tag="table.whispered.1"):
    seat: SeatId
    to: SeatId
    text: Words

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text = f"{seats.name(self.seat)} whispers to {seats.name(self.to)}:"
        yield Line(text, "private", self.text, only=only(self.seat, self.to), seat=self.seat)
