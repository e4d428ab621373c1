"""Journal lines for the engine's own events."""

from crosscut.engine import seats as events
from crosscut.engine.lines import Line
from crosscut.engine.seats import BOT, SeatEvent, Seats


def seat_line(event: SeatEvent, seats: Seats) -> Line:
    return Line(_text(event, seats), "note")


def _text(event: SeatEvent, seats: Seats) -> str:
    match event:
        case events.SeatTaken(name=name, bot=bot):
            return f"{name}, a bot, sits down." if bot else f"{name} sits down."
        case events.SeatRenamed(was=was, name=name):
            return f"{was} is now called {name}."
        case events.SeatLeft(seat=seat):
            return f"{seats.name(seat)} leaves the table."
        case events.SteppedAway(seat=seat, lent_to=None):
            return f"{seats.name(seat)} is away."
        case events.SteppedAway(seat=seat, lent_to=str(stand_in)):
            name = "a bot" if stand_in == BOT else seats.name(stand_in)
            return f"{seats.name(seat)} is away, and {name} plays for them."
        case events.CameBack(seat=seat):
            return f"{seats.name(seat)} is back."
        case events.GmChanged(seat=seat):
            return f"{seats.name(seat)} takes the GM’s chair."
        case events.Started():
            return "The game begins."
    return "The game is over."
