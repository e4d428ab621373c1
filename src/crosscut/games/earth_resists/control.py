"""Which seat may act with which character, and who makes the group's decisions."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from crosscut.cast import moves as cast_moves
from crosscut.cast.events import SheetsDealt
from crosscut.cast.state import Cast, Sheet
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.step import Step, Throw
from crosscut.games.earth_resists.state import Awaited, Character, State


def restaff(step: Step[State]) -> None:
    living = [who.id for who in step.state.characters if not who.dead]
    cast_moves.restaff(step, living, everyone_plays=True)


def adopt(step: Step[State], id: str, seat: SeatId | None) -> None:
    """Where players keep several characters, this one becomes the seat's."""
    state = step.state
    if state.cast.staffing in ("several", "alternates") and seat in [each.id for each in state.seats.players]:
        sheet = Sheet(id, seat)
        if sheet not in state.cast.sheets:
            step.emit(SheetsDealt((sheet,)))


def cast(state: State) -> Cast:
    """With alternates a player has one character in play, and any others of theirs in the field are pooled."""
    if state.cast.staffing != "alternates":
        return state.cast
    fielded, leads = state.in_the_field, dict[SeatId | None, str]()
    for id in fielded:
        leads.setdefault(owner(state, id), id)
    extras = set(fielded) - set(leads.values())
    return replace(
        state.cast, sheets=tuple(Sheet(s.character) if s.character in extras else s for s in state.cast.sheets)
    )


def owner(state: State, id: str) -> SeatId | None:
    return next((sheet.owner for sheet in state.cast.sheets if sheet.character == id), None)


def roller(step: Step[State], id: str) -> SeatId:
    """Who would roll real dice for this character."""
    seat = owner(step.state, id)
    return seat if seat and step.state.seats[seat].present else step.seat


def d6_each(step: Step[State], people: Iterable[Character], what: str) -> list[tuple[Character, int]]:
    throws = {who: Throw(1, 6, roller(step, who.id), f"{who.name}’s {what}") for who in people}
    return [(who, face) for who, (face,) in zip(throws, step.throw(*throws.values()), strict=True)]


def players(seats: Seats) -> list[SeatId]:
    """Those who may play characters. A GM who is left alone plays them all."""
    return [seat.id for seat in seats.players] or ([seats.gm] if seats.gm else [])


def deciders(seats: Seats) -> list[SeatId]:
    """Whom a group decision waits for. The GM does not plan the war for players who have only stepped out."""
    return seats.people_first([seat.id for seat in seats.players if seat.present]) or players(seats)


def to_act(state: State, awaited: Awaited | None) -> list[str]:
    """The characters who could take the next action."""
    if awaited == "orders" and state.skirmish:
        return [each.id for each in state.skirmish.active if not each.acted]
    if awaited == "lead" and state.shadow:
        agents = [each.id for each in state.shadow.active]
        return [id for id in agents if id != state.shadow.last_agent] or agents
    return []


def playable(state: State, seat: SeatId, able: Sequence[str]) -> list[str]:
    """The seat's own first, then any from the pool."""
    now = cast(state)
    ids = [id for id in able if not now.why_not(state.seats, seat, id, able)]
    return sorted(ids, key=lambda id: now[id].owner != seat)


def actors(state: State, able: Sequence[str]) -> list[SeatId]:
    """Whom an action waits for. People go before bots, so that they choose the way and the bots follow."""
    seats = state.seats
    return seats.people_first(cast(state).able_players(seats, able)) or players(seats)


def idle(state: State) -> list[SeatId]:
    """The players present who have nobody to play on either mission."""
    now, seats = cast(state), state.seats
    controllers = {now.controller(seats, id) for id in state.in_the_field}
    return [] if None in controllers else [s.id for s in seats.players if s.present and s.id not in controllers]
