"""Words that belong to the story: said as a character, as a supporting part, or by the GM as narrator."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import alike_key
from crosscut.engine.voices import Voice
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.state import TableState

VOICE = Text("voice", "Speaking as", optional=True, help="Leave it empty to speak as whoever is acting.")
# How many of a seat's supporting parts are remembered.
REMEMBERED = 8


def voices(draft: Draft, seat: SeatId, offer: Offer | None = None) -> Sequence[Voice]:
    game = draft.game
    return game.voices(game.view(draft.match, seat), offer) if draft.match.started else ()


def spoken(draft: Draft, own: Sequence[Voice], name: str, text: str) -> "Spoke":
    """Under that name, or with none, as the first of the seat's own voices."""
    seat = draft.seat
    if voice := next((each for each in own if not name or alike_key(each.name) == alike_key(name)), None):
        return Spoke(seat, text, voice.name, voice.key)
    if name:
        return Spoke(seat, text, name, supporting=True)
    return Spoke(seat, text, "" if seat == draft.seats.gm else draft.seats.name(seat))


class Spoke(TableEvent, frozen=True, tag="table.spoke.1"):
    seat: SeatId
    text: Words
    # With none, it is narration.
    name: Words = ""
    voice: str = ""
    supporting: bool = False
    private: bool = False

    def apply(self, state: TableState) -> TableState:
        part = self.seat, self.name
        if not self.supporting or self.name == ERASED or part in state.supporting:
            return state
        own = [each for each in state.supporting if each[0] == self.seat]
        forgotten = own[:1] if len(own) >= REMEMBERED else []
        return replace(state, supporting=(*(each for each in state.supporting if each not in forgotten), part))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        player = seats.name(self.seat)
        who = f"{player} narrates" if not self.name else player if self.name == player else f"{self.name} ({player})"
        audience = only(self.seat) if self.private else None
        yield Line(f"{who}:", "voice", self.text, only=audience, seat=self.seat, detail=self.name, voice=self.voice)
